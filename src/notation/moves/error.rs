//! Why text is not a move.

use core::fmt;

use super::CellStyle;
use crate::{
    notation::{
        ParseError,
        cause::{Cause, Excerpt},
    },
    rules::{IllegalMove, OddLabels, Rows, Side, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(in crate::notation) enum MoveError {
    NotAStyle,
    NumpadSize,
    Labels(OddLabels),
    NotAMove(Excerpt, CellStyle),
    OffBoard(Excerpt, CellStyle, Size),
    Unplayable(Excerpt, IllegalMove),
    InPairs,
    Numbered,
    RowAndColumnApart,
    NoMoveKey(Excerpt),
    /// The move's number from 1, and the side whose turn it is.
    OutOfTurn(usize, Side),
}

impl From<MoveError> for ParseError {
    fn from(error: MoveError) -> Self {
        Cause::Move(error).into()
    }
}

impl MoveError {
    pub fn option(&self) -> Option<&'static str> {
        matches!(self, Self::InPairs | Self::RowAndColumnApart).then_some("cells")
    }

    /// Writes the message, in which the front end calls its option `option`.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, option: &dyn fmt::Display) -> fmt::Result {
        match *self {
            Self::NotAStyle => {
                f.write_str("a cell style is index, number, numpad, name, rowcol or rowcol0")
            }
            Self::NumpadSize => f.write_str("numpad cells exist only on a 3x3 board"),
            Self::Labels(odd) => {
                let why = match odd {
                    OddLabels::RowOrder => "its row labels do not count up or down",
                    OddLabels::ColumnOrder => "its column labels skip a letter or are out of order",
                    OddLabels::OtherNames => "our names have a column's letter and a row from 1",
                };
                write!(f, "a cell would be named against the grid's labels: {why}; relabel it")
            }
            Self::NotAMove(text, CellStyle::Name) => {
                write!(f, "{text} is not a move; write a name such as b2")
            }
            Self::NotAMove(text, style) if style.is_row_and_column() => {
                write!(f, "{text} is not a move; write ROW,COLUMN or a name such as b2")
            }
            Self::NotAMove(text, style) => {
                write!(f, "{text} is not a move; write the cell's {style} or a name such as b2")
            }
            Self::OffBoard(text, style, size) => {
                let labels = size.cells().iter().map(|cell| style.label_in(cell, size, Rows::Down));
                let (low, high) = (labels.clone().min(), labels.max());
                write!(f, "{text} is off the {size} board")?;
                low.zip(high)
                    .map_or(Ok(()), |(low, high)| write!(f, ", whose cells are {low} to {high}"))
            }
            Self::Unplayable(text, why) => write!(f, "cannot play {text}: {why}"),
            Self::InPairs => write!(
                f,
                "these pairs could be rows and columns; if they are, give {option} rowcol (from 1) \
                 or rowcol0 (from 0), and if not, put one comma between every two numbers",
            ),
            Self::RowAndColumnApart => write!(
                f,
                "moves in a row and a column need {option} rowcol (from 1) or rowcol0 (from 0)"
            ),
            Self::NoMoveKey(object) => {
                write!(f, "{object} has no key `move`, nor the keys `row` and `column`")
            }
            Self::OutOfTurn(number, turn) => {
                write!(
                    f,
                    "in this game, move {number} is given to {}, but {turn} is to move",
                    !turn
                )
            }
            Self::Numbered => {
                f.write_str("'1.' could be a move or its place in the list; write only the moves")
            }
        }
    }
}
