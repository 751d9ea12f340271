use super::{
    Board, Cell, CellSet, IllegalMove, IllegalPosition, Rules, Side, Size, Status, classic,
    legality,
};

/// The bit after a mask's nine cells, which is set in the mask that is O's.
const IS_O: u32 = 1 << 9;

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
    /// Two `u16`s: the mover's marks low, the opponent's high. Swapping them passes the turn.
    u32,
);

impl Position {
    /// The empty board, with X to move.
    pub const EMPTY: Self = Self::new(Side::X);

    /// 3x3. [`Size::cell`] turns a row and a column into a move.
    pub const SIZE: Size = Rules::CLASSIC.size();

    /// The empty board, with `first` to move.
    #[inline]
    pub const fn new(first: Side) -> Self {
        Self::from_key(0, first)
    }

    /// The position with these marks, if a game reaches it. Bit *i* is cell *i*.
    ///
    /// For masks held as (mover, opponent), pass them in that order with `Side::X`.
    #[inline(always)]
    pub const fn from_bits(x: u16, o: u16, turn: Side) -> Result<Self, IllegalPosition> {
        let key = swap_for(turn, x as u32 | (o as u32) << 16);
        if classic::is_legal(key) {
            Ok(Self::from_key(key, turn))
        } else {
            Err(legality::why_illegal(x, o, turn))
        }
    }

    /// [`from_bits`](Self::from_bits) for marks that are known to be on the board and apart.
    #[inline(always)]
    pub(crate) const fn if_reached(x: u16, o: u16, turn: Side) -> Option<Self> {
        let masks = swap_for(turn, x as u32 | (o as u32 | IS_O) << 16);
        if classic::is_reached(masks as u16, (masks >> 16) as u16) {
            Some(Self(masks))
        } else {
            None
        }
    }

    /// The same position, if `board` is under [`Rules::CLASSIC`].
    #[inline]
    pub fn from_board(board: Board) -> Option<Self> {
        (board.rules() == Rules::CLASSIC).then(|| Self::pack(board))
    }

    #[inline]
    pub(crate) fn pack(board: Board) -> Self {
        let (mover, opponent) = board.masks();
        Self::from_key(mover as u32 | (opponent as u32) << 16, board.turn())
    }

    /// For the key of a position that is known to be legal.
    #[inline]
    pub(crate) const fn from_key(key: u32, turn: Side) -> Self {
        Self(key | swap_for(turn, IS_O << 16))
    }

    /// The table's key. It leaves out the side, so games that O starts need no entries of their own.
    #[inline]
    pub(crate) const fn key(self) -> u32 {
        self.0 & !(IS_O | IS_O << 16)
    }

    /// The side to move. In a finished game, the side that did not move last.
    #[inline]
    pub const fn turn(self) -> Side {
        if self.0 & IS_O == 0 { Side::X } else { Side::O }
    }

    /// The cells that `side` has marked.
    #[inline]
    pub const fn marks(self, side: Side) -> CellSet {
        let x_then_o = swap_for(self.turn(), self.key());
        CellSet::from_bits(swap_for(side, x_then_o) as u16 as u64)
    }

    /// Whose mark is in `cell`.
    #[inline]
    pub fn mark_at(self, cell: Cell) -> Option<Side> {
        Board::from(self).mark_at(cell)
    }

    /// Whether the game is over, and how it ended.
    #[inline]
    pub const fn status(self) -> Status {
        classic::status((self.0 >> 16) as u16)
    }

    /// Whether the game has ended, in a win or a draw.
    #[inline]
    pub const fn is_over(self) -> bool {
        !matches!(self.status(), Status::Ongoing)
    }

    /// The side that has won, or `None` in a draw or an unfinished game.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        self.status().winner()
    }

    /// The empty cells, or none when the game is over.
    #[inline]
    pub const fn legal_moves(self) -> CellSet {
        CellSet::from_bits(classic::legal_moves(self.0 as u16, (self.0 >> 16) as u16) as u64)
    }

    /// Every cell of a completed line.
    pub fn winning_cells(self) -> CellSet {
        Board::from(self).winning_cells()
    }

    /// The position after the side to move marks `cell`.
    #[inline]
    pub const fn play(self, cell: Cell) -> Result<Self, IllegalMove> {
        if cell.index() < 16 && self.legal_moves().words()[0] >> cell.index() & 1 != 0 {
            Ok(Self((self.0 | 1 << cell.index()).rotate_left(16)))
        } else {
            Err(IllegalMove::of(cell, Self::SIZE, self.is_over()))
        }
    }
}

/// Swaps the two masks of a word if `side` is O.
#[inline]
const fn swap_for(side: Side, masks: u32) -> u32 {
    masks.rotate_left(16 * side as u32)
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
        let sides = (CellSet::from_bits(key & 0xffff), CellSet::from_bits(key >> 16));
        Self::trusted(Rules::CLASSIC, sides, position.turn())
    }
}
