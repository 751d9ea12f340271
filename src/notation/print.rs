//! The canonical form, which is the only one that is ever printed.

use core::fmt;

use crate::{Board, Position, Side};

/// 64 cells, 15 slashes, a space and the side.
const MAX_LEN: usize = 81;

/// Prints the rows from the top, then the side to move: `XO./.X./..O x`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules().size();
        let (mut x, mut o) = (self.marks(Side::X).bits(), self.marks(Side::O).bits());
        let mut text = [b'/'; MAX_LEN];
        for row in text.chunks_mut(size.width() + 1).take(size.height()) {
            for symbol in &mut row[..size.width()] {
                *symbol = b".XO"[((x & 1) + 2 * (o & 1)) as usize];
                (x, o) = (x >> 1, o >> 1);
            }
        }
        let side = size.area() + size.height();
        text[side - 1] = b' ';
        text[side] = self.turn().first((b'x', b'o')).0;
        f.pad(str::from_utf8(&text[..=side]).map_err(|_| fmt::Error)?)
    }
}

/// Prints the rows from the top, then the side to move: `XO./.X./..O x`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
