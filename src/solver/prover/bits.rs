//! Sets of cells as masks. A move is a mask with one bit.

use crate::rules::Mask;

#[inline]
pub fn has_several(cells: u64) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// The number of cells, or 2 if there are more.
#[inline]
pub fn count_to_two(cells: u64) -> u32 {
    u32::from(cells != 0) + u32::from(has_several(cells))
}

/// The lowest cell, or 0 if there are none.
#[inline]
pub fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The highest cell of a set that is not empty.
#[inline]
pub fn highest(cells: u64) -> u64 {
    1 << (cells | 1).ilog2()
}

/// The index of the lowest cell.
#[inline]
pub fn index(cell: u64) -> usize {
    cell.trailing_zeros() as usize % 64
}

/// Each cell as a mask of its own, lowest first.
#[inline]
pub fn each(cells: u64) -> impl Iterator<Item = u64> {
    Mask::each(cells)
}
