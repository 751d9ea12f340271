//! A position as it is stated, and the check that makes it a board.

use super::{Cause, Parser, fact::Fact};
use crate::rules::{Board, CellSet, OddLabels, Rows, Rules, Side, Size};

/// Cells, side and rules as they are stated, not yet checked against the game.
///
/// [`Parser::read`] makes one from text, and [`Parser::check`] turns one into a [`Board`].
///
/// ```
/// use noughts::Parser;
///
/// let mut setup = Parser::new().read("XX../O.../..../....")?;
/// setup.k.get_or_insert(3);
/// let board = Parser::new().check(setup)?;
/// assert_eq!(format!("{board:#}"), "XX../O.../..../.... o k=3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The board's shape.
    pub size: Size,
    /// X's marks.
    pub x: CellSet,
    /// O's marks.
    pub o: CellSet,
    /// The side to move, if it is stated.
    pub turn: Option<Side>,
    /// Marks in a line, if that is stated.
    pub k: Option<usize>,
    /// Whether completing a line loses, if that is stated.
    pub misere: Option<bool>,
    /// Which way the rows are numbered, if that is stated.
    pub rows: Option<Rows>,
    pub(super) odd_labels: Option<OddLabels>,
}

impl Setup {
    /// An empty board, with nothing else stated.
    #[inline]
    pub const fn new(size: Size) -> Self {
        let (x, o) = (CellSet::EMPTY, CellSet::EMPTY);
        Self { size, x, o, turn: None, k: None, misere: None, rows: None, odd_labels: None }
    }

    /// The same setup with these marks.
    #[inline]
    #[must_use]
    pub const fn with_marks(self, x: CellSet, o: CellSet) -> Self {
        Self { x, o, ..self }
    }

    /// Adds facts, each of which must agree with what is stated already.
    pub(super) fn with(
        mut self,
        facts: impl IntoIterator<Item = Option<Fact>>,
    ) -> Result<Self, Cause> {
        for fact in facts.into_iter().flatten() {
            let stated = match fact {
                Fact::Size(_) => Fact::Size(self.size),
                Fact::Turn(side) => Fact::Turn(*self.turn.get_or_insert(side)),
                Fact::K(k) => Fact::K(*self.k.get_or_insert(k)),
                Fact::Misere(misere) => Fact::Misere(*self.misere.get_or_insert(misere)),
                Fact::Rows(rows) => Fact::Rows(*self.rows.get_or_insert(rows)),
            };
            if stated != fact {
                return Err(Cause::Contradiction(stated, fact));
            }
        }
        Ok(self)
    }

    pub(super) fn with_side(self, side: Option<Side>) -> Result<Self, Cause> {
        self.with([side.map(Fact::Turn)])
    }

    /// Whether nothing but the custom that X starts says whose move it is.
    pub(super) fn leaves_side_open(self, parser: &Parser) -> bool {
        self.x.len() == self.o.len() && self.turn.or(parser.turn).or(parser.first).is_none()
    }

    pub(super) fn check(self, parser: &Parser) -> Result<Board, Cause> {
        let flags = [
            parser.size.map(Fact::Size),
            parser.turn.map(Fact::Turn),
            parser.k.map(Fact::K),
            parser.misere.then_some(Fact::Misere(true)),
            parser.rows.map(Fact::Rows),
        ];
        let Self { size, turn, k, misere, rows, .. } =
            self.with(flags).map_err(|cause| match cause {
                Cause::Contradiction(stated, given) => Cause::AgainstOption(stated, given),
                cause => cause,
            })?;
        let rules = Rules::on(size, k).map_err(Cause::Rules)?.misere(misere == Some(true));
        let mut board =
            Board::settle(rules, (self.x, self.o), turn, parser.first).map_err(Cause::Illegal)?;
        board.odd_labels = self.odd_labels;
        Ok(board.with_rows(rows.unwrap_or_default()))
    }
}
