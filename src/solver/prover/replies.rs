//! Notes the replies that a search finds to hold, for whoever spells out the play. Without them it
//! would look for each reply again, which costs about as much as the search did.
//!
//! A note is only a hint. A later one may take its place, so whoever takes one must prove it.

use std::{
    hash::BuildHasher,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rustc_hash::FxBuildHasher;

use super::{
    CellMask,
    node::{ATTACKER, Node},
};

/// A slot holds the reply in its low byte, and the rest of its position's hash above that.
const CELL: u64 = 0xff;
const SLOTS: usize = 1 << 19;

pub struct Replies(Vec<AtomicU64>);

#[cfg_attr(not(feature = "proof"), expect(dead_code))]
impl Replies {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    pub(super) fn note<M: CellMask>(&self, node: &Node<M>, reply: M) {
        let (slot, hash) = self.place(node);
        slot.store(hash | reply.index() as u64, Relaxed);
    }

    pub(super) fn recall<M: CellMask>(&self, node: &Node<M>) -> Option<M> {
        let (slot, hash) = self.place(node);
        let note = slot.load(Relaxed);
        (note & !CELL == hash).then(|| M::bit((note & CELL) as usize))
    }

    fn place<M: CellMask>(&self, node: &Node<M>) -> (&AtomicU64, u64) {
        let open = node.map.cells(node.lines[ATTACKER]);
        let hash = FxBuildHasher.hash_one((open, open & node.empty));
        (&self.0[hash as usize % self.0.len()], hash & !CELL)
    }
}
