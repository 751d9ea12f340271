//! Reads the move in a player's reply, which may be illegal or no move at all.

use core::{error::Error, fmt};

#[cfg(feature = "regex")]
use super::pattern::{Pattern, PatternError};
use super::{Cause, CellStyle};
use crate::rules::{Board, Cell};

/// Reads moves as programs and language models write them.
///
/// ```
/// use noughts::{Board, Cell, CellStyle, IllegalReply, ReplyReader};
///
/// let board: Board = "X../.../...".parse()?;
/// let reader = ReplyReader::new(CellStyle::RowCol0);
/// assert_eq!(reader.read("(1, 1).", board).map(Cell::index), Ok(4));
/// assert_eq!(reader.read("(3, 1)", board), Err(IllegalReply::OffBoard));
/// assert_eq!(reader.read("the centre", board), Err(IllegalReply::Unreadable));
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReplyReader {
    cells: CellStyle,
    #[cfg(feature = "regex")]
    pattern: Option<Pattern>,
}

impl ReplyReader {
    /// A reader of replies that are one move in this style, and nothing else.
    pub fn new(cells: CellStyle) -> Self {
        Self::default().in_style(cells)
    }

    /// Takes the move from the last match of a regular expression. One group is the move, and two
    /// are its row and column. With no group, the whole match is the move.
    #[cfg(feature = "regex")]
    pub fn extract(self, pattern: &str) -> Result<Self, PatternError> {
        let pattern = Pattern::of_move(pattern, self.cells.is_row_and_column())?;
        Ok(Self { pattern: Some(pattern), ..self })
    }

    /// The empty cell that a reply names. This does not check whether the game is over.
    pub fn read(&self, reply: &str, board: Board) -> Result<Cell, IllegalReply> {
        #[cfg(feature = "regex")]
        if let Some(pattern) = &self.pattern {
            let groups = pattern.last_match(reply).ok_or(IllegalReply::Unreadable)?;
            let group = |number| groups.get(number).map_or("", |group| group.as_str());
            return match groups.len() - 1 {
                2 if group(1).is_empty() || group(2).is_empty() => Err(IllegalReply::Unreadable),
                2 => self.read_bare(&format!("{},{}", group(1), group(2)), board),
                last => self.read_bare(group(last), board),
            };
        }
        self.read_bare(reply, board)
    }

    fn read_bare(&self, text: &str, board: Board) -> Result<Cell, IllegalReply> {
        match self.cells.read(text, board) {
            Ok(cell) if board.mark_at(cell).is_some() => Err(IllegalReply::Taken(cell)),
            Ok(cell) => Ok(cell),
            Err(Cause::OffBoard(..)) => Err(IllegalReply::OffBoard),
            Err(_) => Err(IllegalReply::Unreadable),
        }
    }

    pub(crate) fn cells(&self) -> CellStyle {
        self.cells
    }

    pub(crate) fn has_pattern(&self) -> bool {
        #[cfg(feature = "regex")]
        return self.pattern.is_some();
        #[cfg(not(feature = "regex"))]
        false
    }

    /// The same pattern, for moves in another style.
    #[allow(clippy::needless_update, reason = "only the feature `regex` adds a field")]
    pub(crate) fn in_style(&self, cells: CellStyle) -> Self {
        Self { cells, ..self.clone() }
    }
}

/// Why a reply is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalReply {
    /// It names this cell, which has a mark.
    Taken(Cell),
    /// It is written as a move, but the board has no such cell.
    OffBoard,
    /// No move can be read in it.
    Unreadable,
}

impl fmt::Display for IllegalReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Taken(_) => "the cell is taken",
            Self::OffBoard => "the cell is off the board",
            Self::Unreadable => "no move can be read in it",
        })
    }
}

impl Error for IllegalReply {}
