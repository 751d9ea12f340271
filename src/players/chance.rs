//! Random choices that a seed repeats on every platform. Saved runs rely on their not changing.

use fastrand::Rng;

use crate::rules::{Cell, CellSet};

pub fn pick(cells: CellSet, rng: &mut Rng) -> Option<Cell> {
    cells.iter().nth(below(cells.len().max(1), rng))
}

/// Drawn as a `u32`, since the width of a `usize` would change the result.
pub fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.u32(..bound as u32) as usize
}
