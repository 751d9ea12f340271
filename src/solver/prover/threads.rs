//! Lets several threads work on one question.
//!
//! Each runs the same search from the top, over the same table. Where every move needs a search, a
//! thread claims the move that it is in, and the others take different ones first. When only claimed
//! moves are left they join in, and share out the moves further down. Claims only change the order
//! of the moves, so a wrong or a lost one costs time and nothing else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{CellMask, Prover, memory::Address};
use crate::{
    rules::U256,
    search::budget::{Meter, Stop},
};

/// Less work than this is not worth the start of a thread.
const MIN_NODES: u64 = 8192;

const CLAIM_SLOTS: usize = 4096;

/// The moves that threads are in, by a hash of their position. They are turned as the table turns
/// them, so that threads in mirror images of one position share its moves too. A lone thread has none.
#[derive(Clone, Copy, Default)]
pub struct Claims<'a>(Option<&'a [Slot]>);

/// The words of a set of cells.
type Slot = [AtomicU64; 4];

/// Lasts until it is dropped.
pub struct Claim<'a>(&'a AtomicU64, u64);

fn free_slots() -> Vec<Slot> {
    (0..CLAIM_SLOTS).map(|_| Slot::default()).collect()
}

impl<'a> Claims<'a> {
    /// Those of `cells` that no thread has claimed, or all of them if there are none.
    #[inline]
    pub fn unclaimed<M: CellMask>(self, address: &Address<M>, cells: M) -> M {
        let Some(slots) = self.0 else { return cells };
        let words = slots[address.slot(CLAIM_SLOTS)].each_ref().map(|word| word.load(Relaxed));
        let claimed = address.to_board(M::truncate(U256(words)));
        if cells.is_subset(claimed) { cells } else { cells & !claimed }
    }

    #[inline]
    pub fn claim<M: CellMask>(self, address: &Address<M>, cell: M) -> Option<Claim<'a>> {
        let (slot, cell) = (&self.0?[address.slot(CLAIM_SLOTS)], address.to_stored(cell).index());
        let (word, bit) = (&slot[cell / 64], 1 << (cell % 64));
        (word.fetch_or(bit, Relaxed) & bit == 0).then(|| Claim(word, bit))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.fetch_and(!self.1, Relaxed);
    }
}

impl<M: CellMask> Prover<'_, '_, M> {
    /// Runs `work` on every thread, for at most `nodes` each, until one of them has an answer.
    pub(super) fn together<T: Send>(
        &mut self,
        nodes: u64,
        work: impl Fn(&mut Prover<M>) -> Result<T, Stop> + Sync,
    ) -> Option<T> {
        if self.threads == 1 || nodes < MIN_NODES || self.meter.check().is_err() {
            return self.capped(nodes, |prover| work(prover));
        }
        let slots = free_slots();
        let (map, memory) = (self.map, self.memory);
        let run = |meter: &mut Meter| {
            let claims = Claims(Some(&slots));
            let mut prover = Prover { claims, ..Prover::new(map, memory, 1, meter) };
            prover.capped(nodes, |prover| work(prover)).ok_or(Stop)
        };
        self.meter.race(self.threads, run, run).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{LineMap, memory::Question, node::Node},
        *,
    };
    use crate::rules::{Board, Side};

    #[test]
    fn a_claim_holds_in_the_mirror_image_until_it_is_dropped() {
        let address = |text: &str| {
            let board: Board = text.parse().unwrap();
            let map = LineMap::<u64>::new(board.rules());
            let node = Node::new(&map, board, Side::X);
            Address::new(&node, node.open_cells(), Question::Blocking)
        };
        let (left, right) = (address("X.../O.../..../...."), address("...X/...O/..../...."));
        let slots = free_slots();
        let claims = Claims(Some(&slots));

        let claim = claims.claim(&left, 0b0010);
        assert_eq!(claims.unclaimed(&left, 0b0110), 0b0100);
        assert_eq!(claims.unclaimed(&right, 0b0110), 0b0010);
        drop(claim);
        assert_eq!(claims.unclaimed(&right, 0b0110), 0b0110);
    }
}
