//! The ways to write a move.

#[cfg(feature = "regex")]
mod pattern;
mod reply;
mod words;

use core::{fmt, iter, str::FromStr};

use super::{Cause, ParseError, label::Label};
use crate::rules::{Board, Cell, OddLabels, Position, Rows};
#[cfg(feature = "regex")]
pub use pattern::PatternError;
pub use reply::{IllegalReply, ReplyReader};
use words::{number, words};

const IN_PAIRS: &str = "these pairs could be rows and columns; if they are, give --cells rowcol \
    (from 1) or rowcol0 (from 0), and if not, put one comma between every two numbers";

/// A way to write cells. A name is understood in every style.
///
/// ```text
/// index    number   numpad   name       rowcol        rowcol0
/// 0 1 2    1 2 3    7 8 9    a1 b1 c1   1,1 1,2 1,3   0,0 0,1 0,2
/// 3 4 5    4 5 6    4 5 6    a2 b2 c2   2,1 2,2 2,3   1,0 1,1 1,2
/// 6 7 8    7 8 9    1 2 3    a3 b3 c3   3,1 3,2 3,3   2,0 2,1 2,2
/// ```
///
/// With [`Rows::Up`], the last three count their rows from the bottom.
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

    /// Checks that this style can write every cell of a board, and not against the labels of the
    /// grid that it was read from.
    #[inline]
    pub fn check(self, board: Board) -> Result<(), ParseError> {
        use {CellStyle::*, OddLabels::*};

        let refusal = match (self, board.odd_labels) {
            (Numpad, _) if board.rules().size() != Position::SIZE => {
                "numpad cells exist only on a 3x3 board"
            }
            (Name | RowCol | RowCol0, Some(RowOrder)) => {
                "the grid's row labels do not count up or down from the first row or the last, \
                 so a cell could be misnamed; correct or remove them"
            }
            (Name | RowCol | RowCol0, Some(ColumnOrder)) => {
                "the grid's column labels skip a letter or are out of order, \
                 so a cell could be misnamed; correct or remove them"
            }
            (Name, Some(OtherNames)) => {
                "a name such as b1 is a column's letter and a row from 1, \
                 which is another cell by the grid's labels; change or remove them"
            }
            _ => return Ok(()),
        };
        Err(Cause::Says(refusal).into())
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

    /// Plays a list of moves, such as `4,0,c3`, `h8i9j10` or `1. h8 i9 2. j10`.
    pub fn play(self, moves: &str, board: Board) -> Result<Board, ParseError> {
        self.play_each(moves, board, drop)
    }

    /// Like `play`, and tells `visit` of each move.
    pub(crate) fn play_each(
        self,
        moves: &str,
        board: Board,
        mut visit: impl FnMut(Cell),
    ) -> Result<Board, ParseError> {
        self.split(moves, board)?.try_fold(board, |board, text| {
            let located = |cause: Cause| cause.at(text).locate(moves);
            let cell = self.read_listed(text, board).map_err(located)?;
            visit(cell);
            board.play(cell).map_err(|why| located(Cause::Unplayable(text.into(), why)))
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
        let fits = |style: Self| style.texts(moves).all(|text| style.read(text, board).is_ok());
        let is_in_doubt = !self.is_row_and_column()
            && words::are_numbers_in_pairs(moves)
            && (fits(Self::RowCol) || fits(Self::RowCol0));
        if is_in_doubt { Err(Cause::Says(IN_PAIRS).into()) } else { Ok(self.texts(moves)) }
    }

    fn texts(self, moves: &str) -> impl Iterator<Item = &str> {
        let mut words = words::moves(moves).peekable();
        iter::from_fn(move || {
            let first = words.next()?;
            let column = words.next_if(|next| self.is_row_and_column() && first.pairs_with(next));
            Some(&moves[first.start..column.unwrap_or(first).end()])
        })
    }

    /// Reads a move of a list. One that is off the board likely lacks a flag, which the error names.
    pub(crate) fn read_listed(self, text: &str, board: Board) -> Result<Cell, Cause> {
        let fits = |(style, _): (Self, _)| style.read(text, board).is_ok();
        self.read(text, board).map_err(|mut cause| {
            if let Cause::OffBoard(.., advice) = &mut cause {
                *advice = match Self::NAMES.into_iter().any(fits) {
                    true => "; if the moves count another way, say so with --cells",
                    false => "; if the board is larger, give --size",
                };
            }
            cause
        })
    }

    fn read(self, text: &str, board: Board) -> Result<Cell, Cause> {
        let mut words = words(text).map(|word| word.text);
        let written = match (words.next(), words.next(), words.next()) {
            (Some(word), None, None) => self.read_word(word),
            (Some(row), Some(column), None) => self.read_pair(row, column),
            _ => None,
        };
        let advice = match self {
            Self::Index => "is not a move; write the cell's index or a name such as b2",
            Self::Number | Self::Numpad => {
                "is not a move; write the cell's number or a name such as b2"
            }
            Self::Name => "is not a move; write a name such as b2",
            Self::RowCol | Self::RowCol0 => "is not a move; write ROW,COLUMN or a name such as b2",
        };
        let (style, label) = written.ok_or_else(|| Cause::about(text, advice))?;
        style.check(board).map_err(|error| error.cause)?;
        style.find(label, board).ok_or_else(|| {
            let size = board.rules().size();
            let labels = size.cells().iter().map(|cell| style.label_of(cell, board));
            let ends = [labels.clone().min(), labels.max()].map(|end| end.unwrap_or(label));
            Cause::OffBoard(text.into(), size, ends, "")
        })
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
        let (size, first) = (board.rules().size(), self.first());
        let (row, column) = match label {
            Label::Number(number) => {
                let index = number.checked_sub(first)?;
                (index / size.width() as u16, index % size.width() as u16)
            }
            Label::Name { row, column } => (row.checked_sub(first)?, (column - b'a').into()),
            Label::Pair { row, column } => (row.checked_sub(first)?, column.checked_sub(first)?),
        };
        size.cell(self.rows(board).count(row.into(), size), column.into())
    }

    /// Writes a cell of a board. [`check`](Self::check) says whether this style suits it.
    #[inline]
    pub fn label(self, cell: Cell, board: Board) -> impl fmt::Display + Copy {
        self.label_of(cell, board)
    }

    /// `4 (b2)`, or just `b2` if that is the style.
    #[cfg(feature = "std")]
    pub(crate) fn named(self, cell: Cell, board: Board) -> String {
        let (label, name) = (self.label(cell, board), board.name_of(cell));
        if self == Self::Name { name.to_string() } else { format!("{label} ({name})") }
    }

    #[inline]
    fn label_of(self, cell: Cell, board: Board) -> Label {
        let (size, first) = (board.rules().size(), self.first());
        let row = self.rows(board).count(cell.index() / size.width(), size) as u16;
        let column = (cell.index() % size.width()) as u16;
        match self {
            Self::Name => Label::Name { row: row + first, column: b'a' + column as u8 },
            Self::RowCol | Self::RowCol0 => {
                Label::Pair { row: row + first, column: column + first }
            }
            _ => Label::Number(row * size.width() as u16 + column + first),
        }
    }

    /// The number that this style counts from.
    fn first(self) -> u16 {
        u16::from(!matches!(self, Self::Index | Self::RowCol0))
    }

    /// The way that this style counts the rows of a board.
    fn rows(self, board: Board) -> Rows {
        match self {
            Self::Index | Self::Number => Rows::Down,
            Self::Numpad => Rows::Up,
            Self::Name | Self::RowCol | Self::RowCol0 => board.rows(),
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

impl fmt::Display for CellStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for CellStyle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let known = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let unknown = Cause::Says("a cell style is index, number, numpad, name, rowcol or rowcol0");
        Ok(known.ok_or(unknown)?.0)
    }
}
