//! A move as a log has it, before it is known to be a cell.

use alloc::string::String;
use core::fmt;

use super::Role;
use crate::{
    notation::{IllegalReply, ReplyReader},
    rules::{Board, Cell},
};

/// The text of a move, or the places where that text is.
#[derive(Clone, Debug)]
pub enum Written<T = String> {
    Whole(T),
    RowAndColumn(T, T),
}

impl<T> Written<T> {
    /// Where a record has its move. The roles that the user has placed come first.
    pub(crate) fn find<E>(
        is_placed: impl Fn(Role) -> bool,
        place: impl Fn(Role) -> Result<T, E>,
    ) -> Result<Self, E> {
        let pair = || Ok(Self::RowAndColumn(place(Role::Row)?, place(Role::Column)?));
        match place(Role::Move).map(Self::Whole) {
            whole if is_placed(Role::Move) => whole,
            _ if is_placed(Role::Row) || is_placed(Role::Column) => pair(),
            whole => whole.or_else(|lack| pair().map_err(|_| lack)),
        }
    }

    /// The text at these places.
    pub(crate) fn fetch<'a, E>(
        &self,
        text: impl Fn(&T) -> Result<&'a str, E>,
    ) -> Result<Written, E> {
        Ok(match self {
            Self::Whole(place) => Written::Whole(text(place)?.into()),
            Self::RowAndColumn(row, column) => {
                Written::RowAndColumn(text(row)?.into(), text(column)?.into())
            }
        })
    }

    pub(crate) fn is_row_and_column(&self) -> bool {
        matches!(self, Self::RowAndColumn(..))
    }
}

impl Written {
    pub(crate) fn read(&self, reader: &ReplyReader, board: Board) -> Result<Cell, IllegalReply> {
        match self {
            Self::Whole(text) => reader.read(text, board),
            Self::RowAndColumn(row, column) => reader.read_pair(row, column, board),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Whole(text) => text.len(),
            Self::RowAndColumn(row, column) => row.len() + column.len(),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(text) => f.write_str(text),
            Self::RowAndColumn(row, column) => write!(f, "{row},{column}"),
        }
    }
}
