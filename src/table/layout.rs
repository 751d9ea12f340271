//! What `build.rs` and the lookup must agree on: where an entry is, and how it is packed.

use crate::rules::{Cell, CellSet, Outcome};

/// One multiply spreads these small keys well enough; rust-phf's own SipHash costs many times more.
#[inline]
pub const fn hash(key: u32, seed: u64) -> u64 {
    (key as u64).wrapping_mul(seed | 1)
}

#[inline]
pub fn slot(key: u32, seed: u64, pilots: &[u8], slots: usize) -> usize {
    phf_shared::ptrhash::get_index(seed, hash(key, seed), pilots, &[], slots) as usize
}

/// ```text
/// 15 14 13 | 12 11 10 9 8 7 6 5 4 | 3 2 1 0
///  plies   |      best moves      | first best move, from 1
/// ```
///
/// The winner moves last, so odd plies are a win and even plies a loss.
#[derive(Clone, Copy)]
pub struct Entry(pub u16);

impl Entry {
    /// No forced win takes this long.
    const DRAW: u8 = 7;

    #[allow(dead_code, reason = "only build.rs packs entries")]
    pub fn new(outcome: Outcome, best_moves: CellSet) -> Self {
        let plies = outcome.plies().unwrap_or(Self::DRAW.into()) as u16;
        let first = best_moves.first().map_or(0, |cell| cell.index() as u16 + 1);
        Self(plies << 13 | (best_moves.bits() as u16) << 4 | first)
    }

    #[inline]
    pub const fn best_move(self) -> Option<Cell> {
        Cell::from_number(self.0 as u8 & 0xf)
    }

    #[inline]
    pub const fn best_moves(self) -> CellSet {
        CellSet(self.0 as u64 >> 4 & 0x1ff)
    }

    #[inline]
    pub const fn outcome(self) -> Outcome {
        match (self.0 >> 13) as u8 {
            Self::DRAW => Outcome::DRAW,
            plies if plies % 2 == 1 => Outcome::win(plies),
            plies => Outcome::loss(plies),
        }
    }
}
