//! The order to try moves in, and the moves that need no try.

use std::iter;

use super::{CellMask, node::Node};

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

pub struct Moves<M: CellMask> {
    /// The weight of the lines through each cell.
    weights: M::PerCell<u32>,
    /// For each cell, the empty cells that lie on every line through it.
    companions: M::PerCell<M>,
}

impl<M: CellMask> Moves<M> {
    #[inline]
    pub fn new(node: &Node<M>) -> Self {
        let mut moves = Self { weights: M::per_cell(0), companions: M::per_cell(!M::NONE) };
        for lines in node.lines {
            node.map.for_each(lines, |direction, line| {
                let empty = line & node.empty;
                let weight = LINE_WEIGHTS[empty.count_ones() as usize];
                // Marked cells are weighed too, since a loop of fixed length is faster.
                for step in 0..node.map.rules.k() {
                    let cell = (line.index() + step * node.map.steps[direction]) % M::CELLS;
                    moves.weights[cell] += weight;
                    moves.companions[cell] &= empty;
                }
            });
        }
        moves
    }

    #[inline]
    pub fn weight(&self, cell: M) -> u32 {
        self.weights[cell.index()]
    }

    /// The cell among `cells` with the most weight, if there are any.
    #[inline]
    pub fn best_of(&self, cells: M) -> M {
        // The low byte of a key holds the cell, reversed so that the lowest wins a tie.
        let keys = cells.indices().map(|cell| self.weights[cell] << 8 | u32::from(!(cell as u8)));
        keys.max().map_or(M::NONE, |key| M::bit(usize::from(!(key as u8)) % M::CELLS))
    }

    /// Each of `cells`, the one with the most weight first.
    #[inline]
    pub fn best_first(&self, mut cells: M) -> impl Iterator<Item = M> {
        iter::from_fn(move || {
            let best = self.best_of(cells);
            cells ^= best;
            (!best.is_empty()).then_some(best)
        })
    }

    /// The cell among `cells` with the least weight, if there are any.
    pub fn worst_of(&self, cells: M) -> M {
        cells.each().min_by_key(|&cell| self.weight(cell)).unwrap_or(M::NONE)
    }

    /// A cell that either side may as well mark instead of `cell`, which is on some line, if any.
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
    pub fn stand_in(&self, cell: M) -> M {
        let is_better = |&other: &M| other < cell || !self.companions[other.index()].meets(cell);
        (self.companions[cell.index()] & !cell).each().find(is_better).unwrap_or(M::NONE)
    }
}
