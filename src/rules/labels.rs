//! How a board's rows and columns are labelled. That changes what cells are called, and no value.

use core::fmt;

use super::Size;

/// Which way a board's row numbers run.
///
/// It governs names such as `b2`, rows and columns, and the labels of drawn boards. A cell's index
/// and the order of a position's text never change.
///
/// ```
/// use noughts::{Board, Rows};
///
/// let board: Board = "XX./OO./...".parse()?;
/// assert_eq!(board.cell_named("c1")?.index(), 2);
/// assert_eq!(board.with_rows(Rows::Up).cell_named("c1")?.index(), 8);
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rows {
    /// Row 1 is at the top.
    #[default]
    Down,
    /// Row 1 is at the bottom, as in gomoku and chess.
    Up,
}

impl Rows {
    /// Turns a row's place from the top into its place in this order, both from 0, and back.
    #[inline]
    pub(crate) fn count(self, row: usize, size: Size) -> usize {
        if self == Self::Up && row < size.height() { size.height() - 1 - row } else { row }
    }
}

/// Prints `down` or `up`.
impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Up { "up" } else { "down" })
    }
}

/// How the labels of a grid that was read differ from any that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "reading grids takes an allocator"))]
pub(crate) enum OddLabels {
    RowOrder,
    ColumnOrder,
    /// They are in order, but `b1` would mean another cell: rows have letters, or count from 0.
    OtherNames,
}
