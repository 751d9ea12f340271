//! The order to try moves in, and the moves that need no try.

use super::node::{ATTACKER, Node, indices};

pub struct Moves {
    /// The weight of the lines through each cell.
    weights: [u32; 64],
    /// For each cell, the cells that lie on every line through it.
    companions: [u64; 64],
    /// The most that one mark takes from, or adds to, the attacker's potential.
    pub heaviest: u32,
}

impl Moves {
    pub fn new(node: &Node) -> Self {
        let mut moves = Self { weights: [0; 64], companions: [u64::MAX; 64], heaviest: 0 };
        for (side, lines) in node.lines.iter().enumerate() {
            for line in lines {
                for cell in indices(line.cells & node.empty) {
                    moves.weights[cell] += line.weight();
                    moves.companions[cell] &= line.cells;
                }
            }
            if side == ATTACKER {
                moves.heaviest = moves.weights.iter().copied().max().unwrap_or(0);
            }
        }
        moves
    }

    /// The cell among `cells` with the most weight, or 0 if there are none.
    #[inline]
    pub fn best_of(&self, cells: u64) -> u64 {
        let keys = indices(cells).map(|cell| self.weights[cell] << 6 | (63 - cell as u32));
        keys.max().map_or(0, |key| 1 << (63 - key % 64))
    }

    /// The cell among `cells` with the least weight, or 0 if there are none.
    pub fn worst_of(&self, cells: u64) -> u64 {
        indices(cells).min_by_key(|&cell| self.weights[cell]).map_or(0, |cell| 1 << cell)
    }

    /// The cells that either side may as well mark instead of `cell`: they help and block all the
    /// lines that it does.
    #[inline]
    pub fn as_good_as(&self, cell: u64) -> u64 {
        self.companions[cell.trailing_zeros() as usize % 64] & !cell
    }
}
