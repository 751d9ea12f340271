//! The canonical form, and the full form that adds the rules to it.

use core::fmt;

use crate::rules::{Board, Position, Rows, Rules, Side};

/// 256 cells, 15 slashes, a space and the side.
const MAX_LEN: usize = 273;

/// Prints the rows from the top, then the side to move: `XO./.X./..O x`.
///
/// `{:#}` adds `k=N`, `misere` and `rows=up` where they are not the default, so that the text parses
/// as the same game: `XO../.X../..../.... o k=3 misere`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, size) = (self.rules(), self.rules().size());
        let [x, o] = [Side::X, Side::O].map(|side| self.marks(side).words());
        let mut cell = 0;
        let mut text = [b'/'; MAX_LEN];
        for row in text.chunks_mut(size.width() + 1).take(size.height()) {
            for symbol in &mut row[..size.width()] {
                let [x, o] = [x[cell / 64], o[cell / 64]].map(|word| word >> (cell % 64) & 1);
                *symbol = b".XO"[(x + 2 * o) as usize];
                cell += 1;
            }
        }
        let side = size.area() + size.height();
        text[side - 1] = b' ';
        text[side] = if self.turn() == Side::X { b'x' } else { b'o' };
        f.pad(str::from_utf8(&text[..=side]).map_err(|_| fmt::Error)?)?;

        if f.alternate() && Rules::on(size, None).map(Rules::k) != Ok(rules.k()) {
            write!(f, " k={}", rules.k())?;
        }
        f.write_str(if f.alternate() && rules.is_misere() { " misere" } else { "" })?;
        f.write_str(if f.alternate() && self.rows() == Rows::Up { " rows=up" } else { "" })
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
