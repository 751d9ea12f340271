//! Perfect 3x3 play, from the table that `build.rs` writes.

mod layout;

use core::iter;

use crate::{Cell, CellSet, IllegalMove, Outcome, Position};
use layout::Entry;

include!(concat!(env!("OUT_DIR"), "/table.rs"));

impl Position {
    /// A `Position` is legal by construction, so the lookup cannot miss and the table has no keys.
    #[inline]
    fn entry(self) -> Entry {
        let hash = layout::hash(self.key(), SEED);
        Entry(ENTRIES[layout::slot(hash, &PILOTS, &PILOT_HASHES, ENTRIES.len())])
    }

    /// The first of the [best moves](Self::best_moves), or `None` when the game is over.
    #[inline]
    pub fn best_move(self) -> Option<Cell> {
        self.entry().best_move()
    }

    /// Every move that has the highest value and, with it, the fastest win or the slowest loss.
    #[inline]
    pub fn best_moves(self) -> CellSet {
        self.entry().best_moves()
    }

    /// How perfect play ends, for the side to move.
    #[inline]
    pub fn outcome(self) -> Outcome {
        self.entry().outcome()
    }

    /// How perfect play ends for the side to move if it plays `cell`. The plies count that move.
    #[inline]
    pub fn outcome_of(self, cell: Cell) -> Result<Outcome, IllegalMove> {
        Ok(self.play(cell)?.outcome().before_move())
    }

    /// The [best move](Self::best_move) for each side in turn, until the game ends.
    pub fn best_line(mut self) -> impl Iterator<Item = Cell> {
        iter::from_fn(move || {
            let cell = self.best_move()?;
            self = self.play(cell).ok()?;
            Some(cell)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Side;

    #[test]
    fn holds_the_same_entries_as_the_stock_map() {
        let stock: phf::Map<u32, u16> = include!(concat!(env!("OUT_DIR"), "/stock_map.rs"));
        assert_eq!(stock.len(), 5478);
        for (&key, &entry) in &stock {
            let position = Position::from_bits(key as u16, (key >> 16) as u16, Side::X).unwrap();
            assert_eq!(position.entry().0, entry);
        }
    }
}
