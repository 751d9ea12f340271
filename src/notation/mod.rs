//! Text to positions and moves, and back. `docs/positions.md` lists the forms.

mod error;
#[cfg(feature = "alloc")]
mod forms;
mod moves;
mod plain;
mod print;
mod setup;
mod symbol;

use core::str::FromStr;

use crate::{Board, Position, Rules, Side, Size};
pub use error::ParseError;
use error::{Cause, Fault};
#[cfg(feature = "regex")]
pub use moves::PatternError;
pub use moves::{CellStyle, IllegalReply, ReplyReader};
use setup::Layout;
pub use symbol::Digits;
use symbol::Symbol;

/// Reads positions, with what the text alone cannot say. `str::parse` uses `Parser::new()`.
///
/// Rows (`XO./.X./..O`) and flat strings (`xo--x---o`) are always read. The `alloc` feature adds
/// separated cells, drawn grids, arrays and objects. Each setter takes a value or an `Option`.
///
/// ```
/// use noughts::Parser;
///
/// let parser = Parser::new().digits("0,1,-1".parse::<noughts::Digits>()?);
/// let board = parser.parse("[[1, -1, 0], [0, 1, 0], [0, 0, -1]]")?;
/// assert_eq!(board.to_string(), "XO./.X./..O x");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Parser {
    size: Option<Size>,
    k: Option<usize>,
    misere: bool,
    turn: Option<Side>,
    first: Option<Side>,
    digits: Option<Digits>,
}

impl Parser {
    /// The longest text that can be a position, in bytes.
    pub const MAX_LEN: usize = 64 * 1024;

    /// A parser that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// The board's shape. Needed for a flat string that is not square, and for a side under 3.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Marks in a line. The default is the shorter side, and at most 5.
    pub fn k(self, k: impl Into<Option<usize>>) -> Self {
        Self { k: k.into(), ..self }
    }

    /// Whether completing a line loses.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// The side to move. A position that contradicts it is an error.
    pub fn turn(self, turn: impl Into<Option<Side>>) -> Self {
        Self { turn: turn.into(), ..self }
    }

    /// The side that started the game. A position from the other kind of game is an error.
    pub fn first(self, first: impl Into<Option<Side>>) -> Self {
        Self { first: first.into(), ..self }
    }

    /// What numbers mean as cells.
    pub fn digits(self, digits: impl Into<Option<Digits>>) -> Self {
        Self { digits: digits.into(), ..self }
    }

    /// The empty board under these settings: 3x3 unless a size is set.
    pub fn empty_board(&self) -> Result<Board, ParseError> {
        self.read_bits(0, 0)
    }

    /// The position with these marks: 3x3 unless a size is set. Bit *i* is cell *i*.
    ///
    /// Unlike [`Board::from_bits`], this works out the side to move as it does for text.
    pub fn read_bits(&self, x: u64, o: u64) -> Result<Board, ParseError> {
        self.check(Layout { marks: (x, o), ..self.empty_layout() })
            .map_err(|fault| fault.locate(""))
    }

    /// Whether a 3x3 board is plain tic-tac-toe. Rules that are a constant are far quicker to check.
    #[inline]
    fn is_classic(&self) -> bool {
        !self.misere
            && self.k.is_none_or(|k| k == Rules::CLASSIC.k())
            && self.size.is_none_or(|size| size == Rules::CLASSIC.size())
    }

    /// Reads one position and checks that a game reaches it.
    #[inline(always)]
    pub fn parse(&self, text: &str) -> Result<Board, ParseError> {
        if self.is_classic()
            && let Some((marks, side)) = plain::classic(text.as_bytes())
            && (side.is_none() || self.turn.is_none())
            && let Ok(board) = Board::settle(Rules::CLASSIC, marks, side.or(self.turn), self.first)
        {
            return Ok(board);
        }
        self.parse_any(text)
    }

    /// Whether `text` is one cell: a mark, an empty symbol, a blank, or one of the digits.
    pub fn is_cell(&self, text: &str) -> bool {
        self.symbol(text).is_some()
    }

    /// Reads a side, written as its mark or its digit.
    pub fn parse_side(&self, text: &str) -> Result<Side, ParseError> {
        Ok(self.side(text)?)
    }

    fn side(&self, text: &str) -> Result<Side, Cause> {
        match self.symbol(text) {
            Some(Symbol::Mark(side)) => Ok(side),
            _ => Err(Cause::NotASide(text.into())),
        }
    }

    fn symbol(&self, text: &str) -> Option<Symbol> {
        match Symbol::read(text)? {
            Symbol::Number(number) => self.digits?.meaning(number),
            symbol => Some(symbol),
        }
    }

    #[inline(never)]
    fn parse_any(&self, text: &str) -> Result<Board, ParseError> {
        self.read(text).map_err(|fault| fault.locate(text))
    }

    fn read(&self, text: &str) -> Result<Board, Fault> {
        if text.len() > Self::MAX_LEN {
            return Err(Cause::TooLong.into());
        }
        match plain::read(text, self) {
            Ok(layout) => self.check(layout),
            #[cfg(feature = "alloc")]
            Err(_) => forms::read(text, self),
            #[cfg(not(feature = "alloc"))]
            Err(fault) => Err(fault),
        }
    }

    fn empty_layout(&self) -> Layout {
        Layout { size: self.size.unwrap_or(Rules::CLASSIC.size()), marks: (0, 0), side: None }
    }

    fn check(&self, layout: Layout) -> Result<Board, Fault> {
        let rules = Rules::on(layout.size, self.k).map_err(Cause::Rules)?.misere(self.misere);
        let turn = layout.with_side(self.turn)?.side;
        Ok(Board::settle(rules, layout.marks, turn, self.first).map_err(Cause::Illegal)?)
    }
}

impl FromStr for Board {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser::new().parse(text)
    }
}

impl FromStr for Position {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let board: Board = text.parse()?;
        Self::from_board(board).ok_or_else(|| Cause::NotClassic(board.rules()).into())
    }
}

/// Reads `x` or `o`, in either case.
impl FromStr for Side {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser::new().parse_side(text)
    }
}
