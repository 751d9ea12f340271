//! The ways to write a move.

mod error;
mod label;
#[cfg(feature = "regex")]
mod pattern;
mod reply;
mod words;

use core::{fmt, iter, str::FromStr};

use super::{Cause, ParseError};
use crate::rules::{Board, Cell, OddLabels, Position, Rows, Size};
pub(super) use error::MoveError;
use label::Label;
#[cfg(feature = "regex")]
pub use reply::PatternError;
pub use reply::{IllegalReply, ReplyReader};
use words::{number, words};

/// A way to write cells. A name is understood in every style.
///
/// ```text
/// index    number   numpad   name       rowcol        rowcol0
/// 0 1 2    1 2 3    7 8 9    a1 b1 c1   1,1 1,2 1,3   0,0 0,1 0,2
/// 3 4 5    4 5 6    4 5 6    a2 b2 c2   2,1 2,2 2,3   1,0 1,1 1,2
/// 6 7 8    7 8 9    1 2 3    a3 b3 c3   3,1 3,2 3,3   2,0 2,1 2,2
/// ```
///
/// Brackets, quotes, asterisks, a final full stop and a zero fraction are ignored on input.
///
/// ```
/// use noughts::{Board, CellStyle};
///
/// let board = CellStyle::RowCol.play("(2, 2) (1, 3)", "empty".parse::<Board>()?)?;
/// assert_eq!(board, CellStyle::Index.play("[4.0, 'c1']", "empty".parse()?)?);
/// assert_eq!(board.to_string(), "..O/.X./... x");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellStyle {
    /// From 0, row by row.
    #[default]
    Index,
    /// From 1, row by row.
    Number,
    /// As on a numeric keypad; 3x3 only.
    Numpad,
    /// Column letter and row number.
    Name,
    /// Row and column, from 1. On input a space or a `-` may stand for the comma.
    RowCol,
    /// Row and column, from 0.
    RowCol0,
}

impl CellStyle {
    const NAMES: [(Self, &str); 6] = [
        (Self::Index, "index"),
        (Self::Number, "number"),
        (Self::Numpad, "numpad"),
        (Self::Name, "name"),
        (Self::RowCol, "rowcol"),
        (Self::RowCol0, "rowcol0"),
    ];

    /// Checks that this style can write every cell of a board, and not against the labels of
    /// the grid that it was read from.
    #[inline]
    pub fn check(self, board: Board) -> Result<(), ParseError> {
        Ok(self.suits(board)?)
    }

    #[inline]
    fn suits(self, board: Board) -> Result<(), MoveError> {
        match (self, board.odd_labels) {
            (Self::Numpad, _) if board.rules().size() != Position::SIZE => {
                Err(MoveError::NumpadSize)
            }
            (Self::RowCol | Self::RowCol0, Some(OddLabels::OtherNames)) => Ok(()),
            (Self::Name | Self::RowCol | Self::RowCol0, Some(odd)) => Err(MoveError::Labels(odd)),
            _ => Ok(()),
        }
    }

    /// Whether this style writes a cell as two numbers.
    pub const fn is_row_and_column(self) -> bool {
        matches!(self, Self::RowCol | Self::RowCol0)
    }

    /// Reads a cell of a board. It may be one that is taken.
    pub fn parse(self, text: &str, board: Board) -> Result<Cell, ParseError> {
        self.check(board)?;
        Ok(self.read(text.trim(), board)?)
    }

    /// Plays a list of moves, such as `4,0,c3`. Commas or spaces separate them.
    pub fn play(self, moves: &str, board: Board) -> Result<Board, ParseError> {
        self.split(moves, board)?.try_fold(board, |board, text| {
            let play =
                |cell| board.play(cell).map_err(|why| MoveError::Unplayable(text.into(), why));
            let played = self.read(text, board).and_then(play);
            played.map_err(|error| Cause::Move(error).at(text).locate(moves))
        })
    }

    /// The text of each move in a list, whether it can be read or not.
    ///
    /// A list that could mean other moves is an error: `2,3 1,1` is four indices, or two rows and
    /// columns.
    pub fn split(
        self,
        moves: &str,
        board: Board,
    ) -> Result<impl Iterator<Item = &str>, ParseError> {
        self.check(board)?;
        if words::are_numbered(moves) {
            Err(MoveError::Numbered.into())
        } else if !self.is_row_and_column() && could_be_rows_and_columns(moves, board) {
            Err(MoveError::InPairs.into())
        } else {
            Ok(self.texts(moves))
        }
    }

    fn texts(self, moves: &str) -> impl Iterator<Item = &str> {
        let mut words = words(moves).peekable();
        iter::from_fn(move || {
            let first = words.next()?;
            let column = words.next_if(|next| self.is_row_and_column() && first.pairs_with(next));
            Some(&moves[first.start..column.unwrap_or(first).end()])
        })
    }

    fn read(self, text: &str, board: Board) -> Result<Cell, MoveError> {
        let mut words = words(text).map(|word| word.text);
        let written = match (words.next(), words.next(), words.next()) {
            (Some(word), None, None) => self.read_word(word),
            (Some(row), Some(column), None) => self.read_pair(row, column),
            _ => None,
        };
        let (style, label) = written.ok_or_else(|| MoveError::NotAMove(text.into(), self))?;
        style.suits(board)?;
        style
            .find(label, board)
            .ok_or_else(|| MoveError::OffBoard(text.into(), style, board.rules().size()))
    }

    /// The label that a word spells, and the style that it is in.
    fn read_word(self, word: &str) -> Option<(Self, Label)> {
        match word.bytes().next()?.to_ascii_lowercase() {
            column @ b'a'..=b'z' => {
                Some((Self::Name, Label::Name { row: number(&word[1..])?, column }))
            }
            _ if self.is_row_and_column() => {
                words::joined(word).and_then(|(row, column)| self.read_pair(row, column))
            }
            _ if self == Self::Name => None,
            _ => Some((self, Label::Number(number(word)?))),
        }
    }

    fn read_pair(self, row: &str, column: &str) -> Option<(Self, Label)> {
        let label = Label::Pair { row: number(row)?, column: number(column)? };
        self.is_row_and_column().then_some((self, label))
    }

    fn find(self, label: Label, board: Board) -> Option<Cell> {
        board.rules().size().cells().iter().find(|&cell| self.label_of(cell, board) == label)
    }

    /// Writes a cell of a board. Where [`check`](Self::check) fails, that is its name.
    #[inline]
    pub fn label(self, cell: Cell, board: Board) -> impl fmt::Display + Copy {
        self.label_of(cell, board)
    }

    #[inline]
    fn label_of(self, cell: Cell, board: Board) -> Label {
        self.label_in(cell, board.rules().size(), board.rows())
    }

    #[inline]
    fn label_in(self, cell: Cell, size: Size, rows: Rows) -> Label {
        let index = cell.index();
        let (from_top, column) = (index / size.width(), index % size.width());
        let row = rows.number(from_top, size) - 1;
        match self {
            Self::Index => Label::Number(index),
            Self::Number => Label::Number(index + 1),
            Self::Numpad if size == Position::SIZE && from_top < 3 => {
                Label::Number(7 + column - 3 * from_top)
            }
            Self::Numpad | Self::Name => Label::Name { row: row + 1, column: b'a' + column as u8 },
            Self::RowCol => Label::Pair { row: row + 1, column: column + 1 },
            Self::RowCol0 => Label::Pair { row, column },
        }
    }
}

impl Board {
    /// A cell's name, such as `b2`: its column's letter, and its row's number as [`Rows`] count.
    pub fn name_of(self, cell: Cell) -> impl fmt::Display + Copy {
        CellStyle::Name.label_of(cell, self)
    }

    /// The cell with this name, in either case. It may be one that is taken.
    pub fn cell_named(self, name: &str) -> Result<Cell, ParseError> {
        CellStyle::Name.parse(name, self)
    }
}

impl Position {
    /// A cell's name, from `a1` at the top left to `c3`.
    pub fn name_of(self, cell: Cell) -> impl fmt::Display + Copy {
        Board::from(self).name_of(cell)
    }

    /// The cell with this name, in either case. It may be one that is taken.
    pub fn cell_named(self, name: &str) -> Result<Cell, ParseError> {
        Board::from(self).cell_named(name)
    }
}

fn could_be_rows_and_columns(moves: &str, board: Board) -> bool {
    let fits = |style: CellStyle| style.texts(moves).all(|text| style.read(text, board).is_ok());
    words::are_numbers_in_pairs(moves) && (fits(CellStyle::RowCol) || fits(CellStyle::RowCol0))
}

impl fmt::Display for CellStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for CellStyle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let known = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        Ok(known.ok_or(MoveError::NotAStyle)?.0)
    }
}
