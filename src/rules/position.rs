use super::{Board, Cell, CellSet, IllegalMove, IllegalPosition, Rules, Side, Status};

const O_TO_MOVE: u32 = 1 << 31;

/// A legal position of 3x3 tic-tac-toe, in four bytes. Every question about it is a table lookup.
///
/// ```
/// use noughts::{Position, Side, Value};
///
/// //  X X .      0 1 2
/// //  O O .      3 4 5
/// //  . . .      6 7 8
/// let position: Position = "XX./OO./...".parse()?;
/// assert_eq!(position, Position::from_bits(0b000_011, 0b011_000, Side::X)?);
/// assert_eq!(position.best_move().map(|cell| cell.index()), Some(2));
/// assert_eq!(position.outcome().value(), Value::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(
    /// Two `u16`s: the mover's marks low, the opponent's high, and `O_TO_MOVE` in a spare bit.
    u32,
);

impl Position {
    /// The empty board, with X to move.
    pub const EMPTY: Self = Self::new(Side::X);

    /// The empty board, with `first` to move.
    pub const fn new(first: Side) -> Self {
        Self(match first {
            Side::X => 0,
            Side::O => O_TO_MOVE,
        })
    }

    /// The position with these marks, if a game reaches it. Bit *i* is cell *i*.
    ///
    /// For masks held as (mover, opponent), pass them in that order with `Side::X`.
    #[inline]
    pub fn from_bits(x: u16, o: u16, turn: Side) -> Result<Self, IllegalPosition> {
        Board::settle(Rules::CLASSIC, (x.into(), o.into()), Some(turn), None).map(Self::pack)
    }

    /// The same position, if `board` is under [`Rules::CLASSIC`].
    #[inline]
    pub fn from_board(board: Board) -> Option<Self> {
        (board.rules() == Rules::CLASSIC).then(|| Self::pack(board))
    }

    #[inline]
    pub(crate) fn pack(board: Board) -> Self {
        let (mover, opponent) = board.masks();
        Self(mover as u32 | (opponent as u32) << 16 | Self::new(board.turn()).0)
    }

    /// The table's key. It leaves out the side, so games that O starts need no entries of their own.
    #[inline]
    pub(crate) const fn key(self) -> u32 {
        self.0 & !O_TO_MOVE
    }

    /// The side to move. In a finished game, the side that did not move last.
    #[inline]
    pub const fn turn(self) -> Side {
        if self.0 & O_TO_MOVE == 0 { Side::X } else { Side::O }
    }

    /// The cells that `side` has marked.
    #[inline]
    pub fn marks(self, side: Side) -> CellSet {
        Board::from(self).marks(side)
    }

    /// Whether the game is over, and how it ended.
    #[inline]
    pub fn status(self) -> Status {
        Board::from(self).status()
    }

    /// The empty cells, or none when the game is over.
    #[inline]
    pub fn legal_moves(self) -> CellSet {
        Board::from(self).legal_moves()
    }

    /// Every cell of a completed line.
    pub fn winning_cells(self) -> CellSet {
        Board::from(self).winning_cells()
    }

    /// The position after the side to move marks `cell`.
    #[inline]
    pub fn play(self, cell: Cell) -> Result<Self, IllegalMove> {
        Board::from(self).play(cell).map(Self::pack)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Position> for Board {
    #[inline(always)]
    fn from(position: Position) -> Self {
        let key = u64::from(position.key());
        Self::trusted(Rules::CLASSIC, (key & 0xffff, key >> 16), position.turn())
    }
}
