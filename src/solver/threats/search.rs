//! What every tree of one game shares: the wins, and the positions that are still in doubt.
//!
//! Wins are filed by the winner's marks alone. One proof serves every position where the winner has
//! the same marks, and the loser's differ in ways that do not matter. A mark that the loser lacks cannot
//! help it, since a mark never hurts its owner. A mark that it has in addition is judged by the zones.

use std::sync::atomic::AtomicBool;

use super::{
    field::{Field, Marks},
    fours::win_by_fours,
    node::Node,
    spots::Spots,
    store::{Cost, Store},
    weights::Weights,
    zones::Win,
};
use crate::search::hasher::hash;

const BUSY_FLAGS: usize = 1 << 12;

pub struct Search<'a> {
    pub field: Field,
    pub weights: &'a Weights,
    pub nodes: Store<Node>,
    /// Each with the loser's marks where it was found, the cheapest first.
    wins: Store<Vec<(Spots, Win)>>,
    busy: Vec<AtomicBool>,
}

impl<'a> Search<'a> {
    /// Half of `bytes` is for the wins, and half for the nodes.
    pub fn new(field: Field, weights: &'a Weights, bytes: usize) -> Self {
        let busy = (0..BUSY_FLAGS).map(|_| AtomicBool::new(false)).collect();
        Self { field, weights, nodes: Store::new(bytes / 2), wins: Store::new(bytes / 2), busy }
    }

    /// A win that takes no search.
    pub fn known_win(&self, marks: Marks) -> Option<Win> {
        win_by_fours(&self.field, marks).or_else(|| self.recall(marks))
    }

    /// The cheapest proof that holds here.
    pub fn recall(&self, marks: Marks) -> Option<Win> {
        let holds = |(loser, win): &(Spots, Win)| {
            Some(Win { zones: win.zones.after_all_of(&self.field, marks.other - *loser)?, ..*win })
        };
        self.wins.read(Marks { other: Spots::NONE, ..marks }, |wins| wins.iter().find_map(holds))?
    }

    pub fn remember(&self, marks: Marks, win: Win) {
        self.wins.write(Marks { other: Spots::NONE, ..marks }, |wins| {
            wins.reserve_exact(1);
            let at = wins.partition_point(|(_, kept)| kept.effort < win.effort);
            wins.insert(at, (marks.other, win));
            Cost { bytes: 24 + size_of_val(&wins[..]), effort: wins[wins.len() - 1].1.effort }
        });
    }

    /// Set while a thread works on this position. Positions share flags, so it is only advice.
    pub fn busy(&self, marks: Marks) -> &AtomicBool {
        &self.busy[hash(&marks) as usize % BUSY_FLAGS]
    }
}
