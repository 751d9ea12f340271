use core::hash::{Hash, Hasher};

use super::{
    Cell, CellSet, IllegalMove, IllegalPosition, OddLabels, Rows, Rules, Side, Status, U256,
    legality,
};

/// A legal position under any [`Rules`].
///
/// It also knows which way its [`Rows`] are numbered. That has no part in whether boards are equal.
///
/// ```
/// use noughts::{Board, Cell, Rules, Side};
///
/// let board = Board::new(Rules::new(4, 3, 3)?, Side::X).play(Cell::new(5).unwrap())?;
/// assert_eq!(board.to_string(), "..../.X../.... o");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Board {
    mover: CellSet,
    opponent: CellSet,
    rules: Rules,
    turn: Side,
    status: Status,
    rows: Rows,
    /// Set if the board was read from a grid that calls its cells by other names than ours.
    pub(crate) odd_labels: Option<OddLabels>,
}

/// The empty 3x3 board, with X to move.
impl Default for Board {
    fn default() -> Self {
        Self::new(Rules::CLASSIC, Side::X)
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.sides(), self.rules, self.turn) == (other.sides(), other.rules, other.turn)
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sides(), self.rules, self.turn).hash(state);
    }
}

impl Board {
    /// The side that made, or is to make, the game's first move.
    #[cfg(feature = "std")]
    pub(crate) fn starter(self) -> Side {
        if self.ply().is_multiple_of(2) { self.turn() } else { !self.turn() }
    }

    /// The empty board, with `first` to move.
    pub const fn new(rules: Rules, first: Side) -> Self {
        Self {
            mover: CellSet::EMPTY,
            opponent: CellSet::EMPTY,
            rules,
            turn: first,
            status: Status::Ongoing,
            rows: Rows::Down,
            odd_labels: None,
        }
    }

    /// The position with these marks, if a game reaches it.
    pub fn from_marks(
        rules: Rules,
        x: CellSet,
        o: CellSet,
        turn: Side,
    ) -> Result<Self, IllegalPosition> {
        Self::settle(rules, (x, o), Some(turn), None)
    }

    /// Like `from_marks`, from whatever is known of who moves and who started.
    #[inline(always)]
    pub(crate) fn settle(
        rules: Rules,
        marks: (CellSet, CellSet),
        turn: Option<Side>,
        first: Option<Side>,
    ) -> Result<Self, IllegalPosition> {
        let (turn, has_line) = legality::side_to_move(rules, marks, turn, first)?;
        Ok(Self::assemble(rules, turn.first(marks), turn, has_line))
    }

    /// For marks that are known to be legal.
    #[inline(always)]
    pub(crate) fn trusted(rules: Rules, (mover, opponent): (CellSet, CellSet), turn: Side) -> Self {
        Self::assemble(rules, (mover, opponent), turn, rules.has_line(opponent))
    }

    #[inline(always)]
    fn assemble(
        rules: Rules,
        (mover, opponent): (CellSet, CellSet),
        turn: Side,
        has_line: bool,
    ) -> Self {
        let is_full = mover | opponent == rules.size().cells();
        let status = Status::of(turn, has_line, is_full, rules.is_misere());
        Self { mover, opponent, rules, turn, status, rows: Rows::Down, odd_labels: None }
    }

    /// The marks of the side to move, then its opponent's.
    #[inline]
    pub(crate) const fn sides(self) -> (CellSet, CellSet) {
        (self.mover, self.opponent)
    }

    /// Like `sides`, for a board of up to 64 cells.
    #[inline]
    pub(crate) fn masks(self) -> (u64, u64) {
        debug_assert!(self.rules.size().area() <= 64);
        (self.mover.mask(), self.opponent.mask())
    }

    /// The game being played.
    #[inline]
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// Which way the rows are numbered. A move keeps it.
    #[inline]
    pub const fn rows(self) -> Rows {
        self.rows
    }

    /// The same position, with its rows numbered this way.
    #[inline]
    #[must_use]
    pub const fn with_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// The side to move. In a finished game, the side that did not move last.
    #[inline]
    pub const fn turn(self) -> Side {
        self.turn
    }

    /// Whether the game is over, and how it ended.
    #[inline]
    pub const fn status(self) -> Status {
        self.status
    }

    /// Whether the game has ended, in a win or a draw.
    #[inline]
    pub const fn is_over(self) -> bool {
        !matches!(self.status, Status::Ongoing)
    }

    /// The side that has won, or `None` in a draw or an unfinished game.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        self.status.winner()
    }

    /// How the game has ended for the side to move, or `None` if it goes on.
    #[cfg(feature = "std")]
    pub(crate) fn result(self) -> Option<super::Value> {
        use super::Value::{Draw, Loss, Win};
        let for_mover = |winner| if winner == self.turn { Win } else { Loss };
        self.is_over().then(|| self.winner().map_or(Draw, for_mover))
    }

    /// How many moves have been played.
    #[inline]
    pub const fn ply(self) -> usize {
        self.taken().count_ones() as usize
    }

    #[inline]
    const fn taken(self) -> U256 {
        self.mover.0.or(self.opponent.0)
    }

    /// The cells that `side` has marked.
    #[inline]
    pub fn marks(self, side: Side) -> CellSet {
        if side == self.turn { self.mover } else { self.opponent }
    }

    /// Whose mark is in `cell`.
    pub fn mark_at(self, cell: Cell) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.marks(side).contains(cell))
    }

    /// The empty cells, or none when the game is over.
    #[inline]
    pub const fn legal_moves(self) -> CellSet {
        match self.status {
            Status::Ongoing => CellSet(self.rules.size().cells().0.without(self.taken())),
            _ => CellSet::EMPTY,
        }
    }

    /// Every cell of a completed line.
    pub fn winning_cells(self) -> CellSet {
        match self.status {
            Status::Won(_) => {
                CellSet(self.rules.lines_in(self.opponent.0).fold(U256::ZERO, U256::or))
            }
            _ => CellSet::EMPTY,
        }
    }

    /// The position after the side to move marks `cell`.
    #[inline(always)]
    pub fn play(self, cell: Cell) -> Result<Self, IllegalMove> {
        if self.legal_moves().contains(cell) {
            Ok(self.after(cell))
        } else {
            Err(IllegalMove::of(cell, self.rules.size(), self.is_over()))
        }
    }

    /// For a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(self, cell: Cell) -> Self {
        debug_assert!(self.legal_moves().contains(cell));
        let next = Self::trusted(self.rules, (self.opponent, self.mover | cell.into()), !self.turn);
        Self { rows: self.rows, odd_labels: self.odd_labels, ..next }
    }
}
