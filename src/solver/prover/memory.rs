//! What the prover remembers of positions. Threads, searches and games can all share one table.
//!
//! It compares whole keys, and each shard of it has a lock, so neither a hash collision nor a
//! half-written entry can spoil a proof.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{CellMask, Costs, Finding, UNBOUNDED, node::Node};
use crate::{
    rules::{Size, Symmetry},
    search::cache::Cache,
};

/// Deeper than this, positions are seldom reflections of each other, and looking costs more than it saves.
/// On a small board, games meet each other for longer.
fn max_marks_for_symmetry(size: Size) -> u32 {
    if size.area() <= 32 { 9 } else { 6 }
}

/// Shards of a shared table, so that threads seldom wait for the same lock.
const MAX_SHARDS: usize = 64;

/// What is asked about a position.
#[derive(Clone, Copy)]
pub enum Question {
    /// Can the attacker win? `spare` counts the empty cells on no line, which matter in misère.
    Win { mover: usize, spare: u32 },
    /// Does blocking alone fail, with the attacker to move?
    Blocking,
}

/// A position with everything on no open line blanked out, so that many share a key. A cell is in
/// `attacker`, in `defender`, in neither (empty) or in both (blanked).
///
/// ```text
/// X X . .     X X . .     X X . .     With k = 4, only the top row is still
/// O X O .     X O . O     - - - -     open in these two positions, so they
/// X O O X     O X X O     - - - -     share the key on the right.
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed)]
struct Key<M: CellMask> {
    attacker: M,
    defender: M,
    /// The rules and the question.
    context: u32,
}

/// A key, and the symmetry that turns its position into the one that is stored.
#[derive(Clone, Copy)]
pub struct Address<M: CellMask> {
    key: Key<M>,
    symmetry: Option<Symmetry>,
}

impl<M: CellMask> Address<M> {
    /// `open` is the cells of each side's lines.
    #[inline]
    pub fn new(node: &Node<M>, open: [M; 2], question: Question) -> Self {
        let size = node.map.rules.size();
        let blanked = size.cells().mask::<M>() & !(open[0] | open[1]);
        let mut marks = open.map(|cells| cells & !node.empty | blanked);
        let mut symmetry = None;
        if (size.cells().mask::<M>() ^ node.empty).count_ones() <= max_marks_for_symmetry(size) {
            let (least, by) = node.map.images().least(marks);
            (marks, symmetry) = (least, Some(by));
        }
        let question = match question {
            Question::Win { mover, spare } => spare << 1 | mover as u32,
            Question::Blocking => u16::MAX.into(),
        };
        let context = question << 16 | node.map.game;
        Self { key: Key { attacker: marks[0], defender: marks[1], context }, symmetry }
    }

    /// Turns cells of the board in hand into those of the stored position.
    #[inline]
    pub fn to_stored(self, cells: M) -> M {
        map(self.symmetry, cells)
    }

    /// The reverse of [`Self::to_stored`].
    #[inline]
    pub fn to_board(self, cells: M) -> M {
        map(self.symmetry.map(Symmetry::inverse), cells)
    }

    /// A number under `count` that is spread evenly over positions.
    #[inline]
    pub fn slot(&self, count: usize) -> usize {
        let Key { attacker, defender, .. } = self.key;
        let fold = |cells: M| {
            cells.extend().0.into_iter().rfold(0, |sum: u64, word| sum.rotate_left(11) ^ word)
        };
        let hash =
            (fold(attacker) ^ fold(defender).rotate_left(23)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((hash >> 32) * count as u64) >> 32) as usize
    }
}

#[inline]
fn map<M: CellMask>(symmetry: Option<Symmetry>, cells: M) -> M {
    symmetry.map_or(cells, |symmetry| symmetry.map_mask(cells))
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Known<M> {
    /// The zone of the defence if `holds_for` is over 0, and otherwise the moves left to try.
    cells: M,
    /// Zero unless the position is open.
    costs: Costs,
    /// In plies, or 0 if nothing is proven.
    holds_for: u8,
    wins_within: u8,
}

/// Aligned, so that no two locks share a line of the processor's cache.
#[repr(align(64))]
struct Shard<M: CellMask>(Mutex<Cache<Key<M>, Known<M>>>);

pub struct Memory<M: CellMask> {
    shards: Vec<Shard<M>>,
    pub bytes: usize,
}

impl<M: CellMask> Memory<M> {
    /// A table that is not shared has one lock, and is quicker to set up.
    pub fn new(bytes: usize, is_shared: bool) -> Self {
        let count = if is_shared { (bytes >> 12).clamp(1, MAX_SHARDS) } else { 1 };
        let shards = (0..count).map(|_| Shard(Mutex::new(Cache::new(bytes / count)))).collect();
        Self { shards, bytes }
    }

    #[inline]
    fn lock(&self, address: &Address<M>) -> MutexGuard<'_, Cache<Key<M>, Known<M>>> {
        self.shards[address.slot(self.shards.len())]
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// `plies` is at least 1.
    #[inline]
    pub(super) fn recall(&self, address: Address<M>, plies: u8) -> Option<Finding<M>> {
        let Known { cells, costs, holds_for, wins_within } =
            self.lock(&address).get(&address.key)?;
        let cells = address.to_board(cells);
        if (1..=plies).contains(&wins_within) {
            Some(Finding::Wins)
        } else if holds_for >= plies {
            Some(Finding::Holds(cells))
        } else {
            (plies == UNBOUNDED && costs != [0.0; 2])
                .then_some(Finding::Open { costs, untried: cells })
        }
    }

    /// `plies` is at least 1, and `nodes` is what the finding cost.
    pub(super) fn store(&self, address: Address<M>, plies: u8, finding: Finding<M>, nodes: u64) {
        let mut cache = self.lock(&address);
        let old = cache.get(&address.key).unwrap_or_default();
        // Another thread may have proven more in the meantime.
        let new = match finding {
            Finding::Wins if (1..=plies).contains(&old.wins_within) => return,
            Finding::Wins => Known { wins_within: plies, ..old },
            _ if old.holds_for >= plies => return,
            Finding::Holds(zone) => {
                Known { cells: address.to_stored(zone), costs: [0.0; 2], holds_for: plies, ..old }
            }
            Finding::Open { costs, untried } => {
                Known { cells: address.to_stored(untried), costs, holds_for: 0, ..old }
            }
        };
        cache.insert(address.key, new, nodes);
    }
}
