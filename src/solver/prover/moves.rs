//! The order to try moves in, and the moves that need no try.

use super::{
    bits::{each, index},
    node::Node,
};

/// A line's weight, by the marks that it needs. Each one divides the weight by 1.7.
pub const LINE_WEIGHTS: [u32; 17] = {
    let mut weights = [1 << 18; 17];
    let mut need = 1;
    while need < weights.len() {
        weights[need] = weights[need - 1] * 10 / 17;
        need += 1;
    }
    weights
};

pub struct Moves {
    /// The weight of the lines through each cell.
    weights: [u32; 64],
    /// For each cell, the empty cells that lie on every line through it.
    companions: [u64; 64],
}

impl Moves {
    #[inline]
    pub fn new(node: &Node) -> Self {
        let mut moves = Self { weights: [0; 64], companions: [u64::MAX; 64] };
        for lines in node.lines {
            node.grid.for_each(lines, |direction, line| {
                let empty = line & node.empty;
                let weight = LINE_WEIGHTS[empty.count_ones() as usize];
                // Marked cells are weighed too, since a loop of fixed length is faster.
                for step in 0..node.grid.rules.k() {
                    let cell = (index(line) + step * node.grid.steps[direction]) % 64;
                    moves.weights[cell] += weight;
                    moves.companions[cell] &= empty;
                }
            });
        }
        moves
    }

    #[inline]
    pub fn weight(&self, cell: u64) -> u32 {
        self.weights[index(cell)]
    }

    /// The cell among `cells` with the most weight, or 0 if there are none.
    #[inline]
    pub fn best_of(&self, cells: u64) -> u64 {
        let keys = each(cells).map(|cell| self.weight(cell) << 6 | (63 - index(cell) as u32));
        keys.max().map_or(0, |key| 1 << (63 - key % 64))
    }

    /// The cell among `cells` with the least weight, or 0 if there are none.
    pub fn worst_of(&self, cells: u64) -> u64 {
        each(cells).min_by_key(|&cell| self.weight(cell)).unwrap_or(0)
    }

    /// A cell that either side may as well mark instead of `cell`, which is on some line, or 0.
    ///
    /// It lies on every line through `cell`, so it helps and blocks all that `cell` does. Of two
    /// cells on the same lines, the lower stands in for the higher.
    ///
    /// ```text
    /// a b X X     With k = 4, the only open line through a is the top row, which
    /// O . O X     passes through b. The second column passes through b too, but
    /// X . O O     not through a. So b stands in for a.
    /// O . X X
    /// ```
    #[inline]
    pub fn stand_in(&self, cell: u64) -> u64 {
        let is_better = |&other: &u64| other < cell || self.companions[index(other)] & cell == 0;
        each(self.companions[index(cell)] & !cell).find(is_better).unwrap_or(0)
    }
}
