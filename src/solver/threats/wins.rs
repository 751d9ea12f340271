//! The wins that have been proven, filed by the winner's marks alone.
//!
//! One proof serves every position where the winner has the same marks, and the loser's differ in
//! ways that do not matter. A mark that the loser lacks cannot help it, since a mark never hurts its
//! owner. A mark that it has in addition is judged by the proof's zones.

use rustc_hash::FxHashMap;

use super::{
    field::{Field, Marks},
    spots::Spots,
    zones::Win,
};

/// An entry, what the allocator adds, and its share of a hash table at the moment when that doubles.
const ENTRY_BYTES: usize = size_of::<Entry>() + 16 + 4 * size_of::<(Spots, Vec<Entry>)>();

struct Entry {
    loser: Spots,
    win: Win,
    /// The playouts that it took.
    effort: u32,
}

pub struct Wins {
    by_winner: FxHashMap<Spots, Vec<Entry>>,
    len: usize,
    capacity: usize,
}

impl Wins {
    pub fn new(bytes: usize) -> Self {
        Self { by_winner: FxHashMap::default(), len: 0, capacity: bytes / ENTRY_BYTES }
    }

    pub fn insert(&mut self, marks: Marks, win: Win, effort: u32) {
        if self.len >= self.capacity {
            self.forget_cheaper_half();
        }
        let entries = self.by_winner.entry(marks.mover).or_default();
        entries.reserve_exact(1);
        entries.push(Entry { loser: marks.other, win, effort });
        self.len += 1;
    }

    fn forget_cheaper_half(&mut self) {
        let mut efforts: Vec<u32> = self.by_winner.values().flatten().map(|e| e.effort).collect();
        efforts.sort_unstable();
        let Some(&median) = efforts.get(efforts.len() / 2) else { return };
        self.by_winner.retain(|_, entries| {
            entries.retain(|entry| entry.effort > median);
            entries.shrink_to_fit();
            !entries.is_empty()
        });
        self.by_winner.shrink_to_fit();
        self.len = self.by_winner.values().map(Vec::len).sum();
    }

    /// The cheapest proof that holds here. Failing that, the first move of the latest one among the
    /// nearest misses, which often still wins.
    pub fn recall(&self, field: &Field, marks: Marks) -> Result<Win, Spots> {
        let (mut found, mut least_effort) = (None, u32::MAX);
        let (mut hint, mut fewest_extras) = (Spots::NONE, usize::MAX);
        for entry in self.by_winner.get(&marks.mover).into_iter().flatten() {
            let extras = marks.other - entry.loser;
            if entry.effort < least_effort
                && (extras & entry.win.zones.first()).is_empty()
                && let Some(zones) = entry.win.zones.after_all_of(field, extras)
            {
                (found, least_effort) = (Some(Win { zones, ..entry.win }), entry.effort);
            } else if found.is_none() && extras.len() <= fewest_extras {
                (hint, fewest_extras) = (entry.win.spot.into(), extras.len());
            }
        }
        found.ok_or(hint)
    }
}
