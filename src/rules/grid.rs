//! A board drawn as text.

use core::fmt;

use super::{Board, Position};

impl Board {
    /// The board drawn in plain ASCII, with no line break after the last row.
    ///
    /// ```
    /// let board: noughts::Board = "XO../.X../....".parse()?;
    /// assert_eq!(
    ///     board.grid().to_string(),
    ///     "X | O | . | .\n\
    ///      --+---+---+--\n\
    ///      . | X | . | .\n\
    ///      --+---+---+--\n\
    ///      . | . | . | ."
    /// );
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn grid(self) -> impl fmt::Display + Copy {
        Grid(self)
    }
}

impl Position {
    /// The board drawn in plain ASCII, as by [`Board::grid`].
    pub fn grid(self) -> impl fmt::Display + Copy {
        Grid(self.into())
    }
}

#[derive(Clone, Copy)]
struct Grid(Board);

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.rules().size();
        for cell in size.cells() {
            if cell.index() % size.width() > 0 {
                f.write_str(" | ")?;
            } else if cell.index() > 0 {
                f.write_str("\n-")?;
                (1..size.width()).try_for_each(|_| f.write_str("-+--"))?;
                f.write_str("\n")?;
            }
            match self.0.mark_at(cell) {
                Some(side) => write!(f, "{side}")?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
