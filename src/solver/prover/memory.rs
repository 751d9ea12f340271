//! What the prover remembers of the positions that it has settled.

use super::{Verdict, node::indices};
use crate::{Size, search::cache::Cache, solver::symmetry::symmetries};

/// Deeper than this, positions are seldom reflections of each other, and looking costs more than it saves.
const MAX_MARKS_FOR_SYMMETRY: u32 = 10;

/// A position with everything on no open line blanked out, so that many share a key. A cell is in
/// `attacker`, in `defender`, in neither (empty) or in both (blanked).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed)]
struct Key {
    attacker: u64,
    defender: u64,
    context: u8,
}

/// A key, and the symmetry that turns its position into the one that is stored.
#[derive(Clone, Copy)]
pub struct Address(Key, usize);

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Known {
    zone: u64,
    holds_for: u8,
    wins_within: Option<std::num::NonZeroU8>,
}

/// A symmetry, as the image of each value of each nibble.
struct Turn([[u64; 16]; 16]);

impl Turn {
    fn new(images: &[usize]) -> Self {
        let image = |cells: u64| {
            indices(cells).filter_map(|cell| images.get(cell)).fold(0, |all, to| all | 1 << to)
        };
        Self(std::array::from_fn(|nibble| {
            std::array::from_fn(|value| image((value as u64) << (4 * nibble)))
        }))
    }

    fn apply(&self, cells: u64) -> u64 {
        self.0
            .iter()
            .zip(0..)
            .fold(0, |all, (images, nibble)| all | images[(cells >> (4 * nibble)) as usize % 16])
    }

    fn undo(&self, cells: u64) -> u64 {
        (0..64)
            .filter(|cell| self.0[cell / 4][1 << (cell % 4)] & cells != 0)
            .fold(0, |all, cell| all | 1 << cell)
    }
}

pub struct Memory {
    cache: Cache<Key, Known>,
    turns: Vec<Turn>,
    board: u64,
}

impl Memory {
    pub fn new(size: Size, bytes: usize) -> Self {
        let turns = symmetries(size).iter().map(|images| Turn::new(images)).collect();
        Self { cache: Cache::new(bytes), turns, board: size.cells().bits() }
    }

    /// `open` is the cells of each side's open lines. `context` is whatever else the verdict depends on.
    #[inline]
    pub fn address(&self, open: [u64; 2], empty: u64, context: u8) -> Address {
        let blanked = self.board & !(open[0] | open[1]);
        let marks = open.map(|cells| cells & !empty | blanked);
        let ([attacker, defender], turn) =
            if (self.board ^ empty).count_ones() <= MAX_MARKS_FOR_SYMMETRY {
                let turned = self.turns.iter().map(|turn| marks.map(|cells| turn.apply(cells)));
                turned.zip(0..).min().unwrap_or((marks, 0))
            } else {
                (marks, 0)
            };
        Address(Key { attacker, defender, context }, turn)
    }

    #[inline]
    pub fn recall(&self, Address(key, turn): Address, plies: u8) -> Option<Verdict> {
        let known = self.cache.get(&key)?;
        if known.wins_within.is_some_and(|within| within.get() <= plies) {
            return Some(Verdict::Wins);
        }
        let zone = if turn == 0 { known.zone } else { self.turns[turn].undo(known.zone) };
        (known.holds_for >= plies).then_some(Verdict::Holds(zone))
    }

    /// `plies` is at least 1, and `nodes` is what the verdict cost.
    pub fn store(&mut self, Address(key, turn): Address, plies: u8, verdict: Verdict, nodes: u64) {
        let mut known =
            self.cache.get(&key).unwrap_or(Known { zone: 0, holds_for: 0, wins_within: None });
        match verdict {
            Verdict::Wins => known.wins_within = plies.try_into().ok(),
            Verdict::Holds(zone) => {
                known.zone = if turn == 0 { zone } else { self.turns[turn].apply(zone) };
                known.holds_for = plies;
            }
        }
        self.cache.insert(key, known, nodes);
    }
}
