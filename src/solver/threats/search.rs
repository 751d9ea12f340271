//! What every tree of one game shares: the wins, and the positions that are still in doubt.

use std::sync::atomic::AtomicBool;

use super::{
    field::{Field, Marks},
    fours::win_by_fours,
    node::Node,
    plan::Win,
    spots::Spots,
    store::Store,
    weights::Weights,
    wins::Wins,
};

const BUSY_FLAGS: usize = 1 << 12;

pub struct Search<'a> {
    pub field: Field,
    pub weights: &'a Weights,
    pub wins: Wins,
    pub nodes: Store<Node>,
    busy: Vec<AtomicBool>,
}

impl<'a> Search<'a> {
    /// Half of `bytes` is for the wins, and half for the nodes.
    pub fn new(field: Field, weights: &'a Weights, bytes: usize) -> Self {
        let busy = (0..BUSY_FLAGS).map(|_| AtomicBool::new(false)).collect();
        Self { field, weights, wins: Wins::new(bytes / 2), nodes: Store::new(bytes / 2), busy }
    }

    /// A win that takes no search, or else a hint.
    pub fn known_win(&self, marks: Marks) -> Result<Win, Spots> {
        win_by_fours(&self.field, marks).map_or_else(|| self.wins.recall(&self.field, marks), Ok)
    }

    /// Set while a thread works on this position. Positions share flags, so it is only advice.
    pub fn busy(&self, marks: Marks) -> &AtomicBool {
        &self.busy[marks.hash() as usize % BUSY_FLAGS]
    }
}
