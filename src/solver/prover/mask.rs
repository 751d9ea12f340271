//! The masks that the prover runs on. A move is a mask with one bit.

use std::ops::IndexMut;

use crate::rules::{Mask, U256};

pub trait CellMask: Mask {
    /// An entry for each bit. Wide boards keep theirs on the heap: their games are long, and every
    /// ply of a search holds several.
    type PerCell<T: Copy + Sync>: IndexMut<usize, Output = T> + AsRef<[T]> + Sync;

    fn per_cell<T: Copy + Sync>(entry: T) -> Self::PerCell<T>;

    /// The number of cells, or 2 if there are more.
    #[inline]
    fn count_to_two(self) -> u32 {
        u32::from(!self.is_empty()) + u32::from(self.has_several())
    }
}

impl CellMask for u64 {
    type PerCell<T: Copy + Sync> = [T; 64];

    #[inline(always)]
    fn per_cell<T: Copy + Sync>(entry: T) -> [T; 64] {
        [entry; 64]
    }
}

impl CellMask for u128 {
    type PerCell<T: Copy + Sync> = Vec<T>;

    #[inline]
    fn per_cell<T: Copy + Sync>(entry: T) -> Vec<T> {
        vec![entry; Self::CELLS]
    }
}

impl CellMask for U256 {
    type PerCell<T: Copy + Sync> = Vec<T>;

    #[inline]
    fn per_cell<T: Copy + Sync>(entry: T) -> Vec<T> {
        vec![entry; Self::CELLS]
    }
}
