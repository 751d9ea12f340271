//! What the best response to a policy earns, for all positions with one number of marks.

use crate::{rules::Board, solver::table::bits};

/// The best response's expected return from one position, from -1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Returns {
    /// If it is the side to move.
    pub on_turn: f64,
    /// If the policy is the side to move.
    pub off_turn: f64,
}

/// Holds the [`Returns`] of one ply, without gaps. Symmetric positions are kept apart, since a
/// policy may treat them differently.
///
/// Each set of occupied cells has a row, with a slot for each way to split those cells between the
/// sides. The largest ply of 4x4 takes 32 MB.
pub struct Layer<'a> {
    ranks: &'a [u16],
    pub ply: usize,
    row_len: usize,
    returns: Vec<Returns>,
}

impl<'a> Layer<'a> {
    pub fn new(ranks: &'a [u16], area: usize, ply: usize) -> Self {
        let row_len = bits::with_count(ply, ply / 2).count();
        let returns = vec![Returns::default(); bits::with_count(area, ply).count() * row_len];
        Self { ranks, ply, row_len, returns }
    }

    pub fn get(&self, board: Board) -> Returns {
        self.returns[self.slot(board)]
    }

    pub fn set(&mut self, board: Board, returns: Returns) {
        let slot = self.slot(board);
        self.returns[slot] = returns;
    }

    fn slot(&self, board: Board) -> usize {
        let (mover, opponent) = board.masks();
        let occupied = (mover | opponent) as u16;
        let split = bits::extract(mover as u16, occupied);
        let [row, place] = [occupied, split].map(|mask| usize::from(self.ranks[usize::from(mask)]));
        row * self.row_len + place
    }
}

/// For each mask, how many smaller masks have as many bits set.
pub fn ranks(area: usize) -> Vec<u16> {
    let mut seen = vec![0; area + 1];
    let rank = |mask: u32| {
        let count = &mut seen[mask.count_ones() as usize];
        *count += 1;
        *count - 1
    };
    (0..1 << area).map(rank).collect()
}
