//! What `build.rs` and the lookup must agree on: where an entry is, and how it is packed.

use phf_shared::ptrhash::fast_reduct32;

use crate::rules::{Cell, CellSet, Outcome};

/// One multiply spreads these small keys well enough; rust-phf's own SipHash costs many times more.
#[inline]
pub const fn hash(key: u32, seed: u64) -> u64 {
    (key as u64).wrapping_mul(seed | 1)
}

/// rust-phf's `get_index`, with the hash of each of the 256 pilots looked up instead of multiplied out.
#[inline]
pub fn slot(hash: u64, pilots: &[u8], pilot_hashes: &[u32; 256], slots: usize) -> usize {
    let pilot = pilots[fast_reduct32(hash as u32, pilots.len() as u32) as usize];
    fast_reduct32((hash >> 32) as u32 ^ pilot_hashes[usize::from(pilot)], slots as u32) as usize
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
        const OUTCOMES: [Outcome; 8] = {
            let mut outcomes = [Outcome::DRAW; 8];
            let mut plies = 0;
            while plies < Entry::DRAW {
                outcomes[plies as usize] =
                    if plies % 2 == 1 { Outcome::win(plies) } else { Outcome::loss(plies) };
                plies += 1;
            }
            outcomes
        };
        OUTCOMES[self.0 as usize >> 13]
    }
}
