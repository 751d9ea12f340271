//! Text to positions and moves, and back. `docs/positions.md` lists the forms.
//!
//! Text is split into cells (`plain`, `forms`), the cells become a [`Setup`] (`cells`), and that is
//! checked to give a [`Board`] (`setup`).

mod cause;
pub(crate) mod cells;
mod error;
mod fact;
pub(crate) mod fast;
#[cfg(feature = "alloc")]
mod forms;
#[cfg(feature = "alloc")]
mod keys;
mod label;
#[cfg(feature = "alloc")]
pub(crate) mod literal;
#[cfg(feature = "alloc")]
pub(crate) mod looks;
mod moves;
#[cfg(feature = "alloc")]
pub(crate) mod named;
mod plain;
mod print;
mod setup;
mod symbol;

use core::str::FromStr;

use crate::rules::{Board, Position, Rows, Side, Size};
pub(crate) use cause::Cause;
pub(crate) use error::Fault;
pub use error::ParseError;
#[cfg(feature = "regex")]
pub use moves::PatternError;
pub use moves::{CellStyle, IllegalReply, ReplyReader};
pub use setup::Setup;
pub use symbol::Digits;
use symbol::Symbol;
#[cfg(feature = "alloc")]
pub(crate) use {forms::prose::is_prose, keys::Key, keys::yes_or_no};

/// Reads positions, with what the text alone cannot say. `str::parse` uses `Parser::new()`.
///
/// Rows (`XO./.X./..O x k=3`) and flat strings (`xo--x---o`) are always read. The `alloc` feature
/// adds separated cells, drawn grids, arrays and objects. Each setter takes a value or an `Option`.
/// A position that contradicts a setting is an error.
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
    pub(crate) size: Option<Size>,
    k: Option<usize>,
    misere: bool,
    turn: Option<Side>,
    pub(crate) first: Option<Side>,
    pub(crate) digits: Option<Digits>,
    rows: Option<Rows>,
}

impl Parser {
    /// The longest text that can be a position, in bytes.
    pub const MAX_LEN: usize = 64 << 10;

    /// A parser that takes everything from the text.
    #[inline]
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

    /// Whether completing a line loses. With `false`, the text may still say that it does.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// The side to move.
    pub fn turn(self, turn: impl Into<Option<Side>>) -> Self {
        Self { turn: turn.into(), ..self }
    }

    /// The side that started the game.
    pub fn first(self, first: impl Into<Option<Side>>) -> Self {
        Self { first: first.into(), ..self }
    }

    /// What numbers mean as cells.
    pub fn digits(self, digits: impl Into<Option<Digits>>) -> Self {
        Self { digits: digits.into(), ..self }
    }

    /// Which way row numbers run. The default is what a grid's labels say, and otherwise down.
    pub fn rows(self, rows: impl Into<Option<Rows>>) -> Self {
        Self { rows: rows.into(), ..self }
    }

    /// Reads one position and checks that a game reaches it.
    #[inline]
    pub fn parse(&self, text: &str) -> Result<Board, ParseError> {
        match self.parse_plain(text.as_bytes()) {
            Some(position) => Ok(self.board(position)),
            None => self.parse_any_form(text),
        }
    }

    #[inline(never)]
    fn parse_any_form(&self, text: &str) -> Result<Board, ParseError> {
        self.check(self.read(text)?)
    }

    /// Reads what the text states, without checking that a game reaches it.
    #[inline(always)]
    pub fn read(&self, text: &str) -> Result<Setup, ParseError> {
        match fast::read(text.as_bytes(), self) {
            Some(setup) => Ok(setup),
            None => read_any_form(text, self).map_err(|fault| fault.locate(text)),
        }
    }

    /// Adds these settings to what `setup` states, and checks that a game reaches the position.
    #[inline(always)]
    pub fn check(&self, setup: Setup) -> Result<Board, ParseError> {
        match fast::check(setup, self) {
            Some(position) => Ok(self.board(position)),
            None => Ok(setup.check(self)?),
        }
    }

    /// The empty board under these settings: 3x3 unless a size is set.
    pub fn empty_board(&self) -> Result<Board, ParseError> {
        self.check(self.empty_setup())
    }

    /// Whether `text` is one cell: a mark, an empty symbol, a blank, or one of the digits.
    pub(crate) fn is_cell(&self, text: &str) -> bool {
        self.symbol(text).is_some()
    }

    /// A position from the fast path, labelled as these settings say.
    #[inline(always)]
    pub(crate) fn board(&self, position: Position) -> Board {
        Board::from(position).with_rows(self.rows.unwrap_or_default())
    }

    fn width(&self) -> Option<usize> {
        self.size.map(Size::width)
    }

    pub(crate) fn side(&self, text: &str) -> Result<Side, Cause> {
        match self.symbol(text) {
            Some(Symbol::Mark(side)) => Ok(side),
            _ => Err(Cause::about(text, "is not a side to move; write x or o")),
        }
    }

    fn symbol(&self, text: &str) -> Option<Symbol> {
        match Symbol::read(text)? {
            Symbol::Number(number) => self.digits?.meaning(number),
            symbol => Some(symbol),
        }
    }

    #[inline]
    pub(crate) fn empty_setup(&self) -> Setup {
        Setup::new(self.size.unwrap_or(Position::SIZE))
    }
}

fn read_any_form(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    if text.len() > Parser::MAX_LEN {
        return Err(Cause::Says("the text is over the limit of 64 KiB").into());
    }
    let (board, rules) = plain::split_rules(text)?;
    #[cfg(feature = "alloc")]
    if !plain::is_plain(board) {
        return Ok(forms::read(board, parser)?.with(rules)?);
    }
    Ok(plain::read(board, parser)?.with(rules)?)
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
        Parser::new().parse_plain(text.as_bytes()).map_or_else(|| position_in_any_form(text), Ok)
    }
}

/// Kept apart, so that the fast path never makes room for a whole `Board`.
#[cold]
fn position_in_any_form(text: &str) -> Result<Position, ParseError> {
    let board = Parser::new().parse_any_form(text)?;
    Position::from_board(board).ok_or_else(|| Cause::NotClassic(board.rules()).into())
}

/// Reads `down` or `up`, in either case.
impl FromStr for Rows {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(plain::rows(text)?)
    }
}

/// Reads `x` or `o`, in either case.
impl FromStr for Side {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Parser::new().side(text)?)
    }
}
