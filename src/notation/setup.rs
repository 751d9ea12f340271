//! A position as it is stated, and the check that makes it a board.

use core::fmt;

use super::{Cause, Parser};
use crate::rules::{Board, CellSet, Rules, Side, Size};

/// Cells, side and rules as they are stated, not yet checked against the game.
///
/// [`Parser::read`] makes one from text, and [`Parser::check`] turns one into a [`Board`].
///
/// ```
/// use noughts::{Parser, Setup, Size};
///
/// let mut setup = Setup::new(Size::new(4, 4)?);
/// (setup.x, setup.o, setup.k) = (0b11, 0b1_0000, Some(3));
/// let board = Parser::new().check(setup)?;
/// assert_eq!(format!("{board:#}"), "XX../O.../..../.... o k=3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The board's shape.
    pub size: Size,
    /// X's marks in the first 64 cells. Bit *i* is cell *i*. [`marks`](Self::marks) has them all.
    pub x: u64,
    /// O's marks in the first 64 cells.
    pub o: u64,
    /// The side to move, if it is stated.
    pub turn: Option<Side>,
    /// Marks in a line, if that is stated.
    pub k: Option<usize>,
    /// Whether completing a line loses, if that is stated.
    pub misere: Option<bool>,
    /// X's and O's marks from cell 64 up.
    beyond: [[u64; 3]; 2],
}

impl Setup {
    /// An empty board, with nothing else stated.
    #[inline]
    pub const fn new(size: Size) -> Self {
        Self { size, x: 0, o: 0, turn: None, k: None, misere: None, beyond: [[0; 3]; 2] }
    }

    /// The cells that `side` has marked.
    #[inline]
    pub const fn marks(self, side: Side) -> CellSet {
        let [b, c, d] = self.beyond[side as usize];
        CellSet::from_words([if matches!(side, Side::X) { self.x } else { self.o }, b, c, d])
    }

    /// The same setup with these marks, on a board of any size.
    #[inline]
    #[must_use]
    pub const fn with_marks(self, x: CellSet, o: CellSet) -> Self {
        let ([x, x_beyond @ ..], [o, o_beyond @ ..]) = (x.words(), o.words());
        Self { x, o, beyond: [x_beyond, o_beyond], ..self }
    }

    /// The same setup with these marks in the first 64 cells, and none beyond.
    #[inline]
    pub(super) const fn with_bits(self, x: u64, o: u64) -> Self {
        self.with_marks(CellSet::from_bits(x), CellSet::from_bits(o))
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
    #[cfg(feature = "alloc")]
    pub(super) fn leaves_side_open(self, parser: &Parser) -> bool {
        self.marks(Side::X).len() == self.marks(Side::O).len()
            && self.turn.or(parser.turn).or(parser.first).is_none()
    }

    pub(super) fn check(self, parser: &Parser) -> Result<Board, Cause> {
        let flags = [
            parser.size.map(Fact::Size),
            parser.turn.map(Fact::Turn),
            parser.k.map(Fact::K),
            parser.misere.then_some(Fact::Misere(true)),
        ];
        let Self { size, turn, k, misere, .. } = self.with(flags).map_err(|cause| match cause {
            Cause::Contradiction(stated, given) => Cause::AgainstOption(stated, given),
            cause => cause,
        })?;
        let rules = Rules::on(size, k).map_err(Cause::Rules)?.misere(misere == Some(true));
        Board::settle(rules, (self.marks(Side::X), self.marks(Side::O)), turn, parser.first)
            .map_err(Cause::Illegal)
    }
}

/// One thing that a text, a field or a flag says about a position. It prints as its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Size(Size),
    Turn(Side),
    K(usize),
    Misere(bool),
}

impl Fact {
    pub fn option(self) -> &'static str {
        match self {
            Self::Size(_) => "size",
            Self::Turn(_) => "turn",
            Self::K(_) => "k",
            Self::Misere(_) => "misere",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Size(_) => "the size",
            Self::Turn(_) => "the side to move",
            _ => self.option(),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => size.fmt(f),
            Self::Turn(side) => side.fmt(f),
            Self::K(k) => k.fmt(f),
            Self::Misere(misere) => misere.fmt(f),
        }
    }
}
