//! Finds the least of a position's rotations and reflections, all at once from a table.

use std::array;

use super::CellMask;
use crate::rules::{Cell, Size, Symmetry};

/// The most that a board has.
const SYMMETRIES: usize = 8;

pub struct Images<M> {
    /// A board with fewer symmetries repeats them.
    symmetries: [Symmetry; SYMMETRIES],
    /// Where each symmetry takes each cell.
    of_cell: Vec<[M; SYMMETRIES]>,
}

impl<M: CellMask> Images<M> {
    pub fn new(size: Size) -> Self {
        let mut cycle = size.symmetries().cycle();
        let symmetries = array::from_fn(|_| cycle.next().expect("every board has the identity"));
        let images = |cell: Cell| symmetries.map(|by| by.map(cell).bit());
        Self { symmetries, of_cell: size.cells().iter().map(images).collect() }
    }

    /// The least image of two sets of cells, and a symmetry that gives it.
    #[inline]
    pub fn least(&self, sets: [M; 2]) -> ([M; 2], Symmetry) {
        let [first, second] = sets.map(|cells| self.of_set(cells));
        let by = (0..SYMMETRIES).min_by_key(|&by| (first[by], second[by])).unwrap_or(0);
        ([first[by], second[by]], self.symmetries[by])
    }

    #[inline]
    fn of_set(&self, cells: M) -> [M; SYMMETRIES] {
        cells.indices().fold([M::NONE; SYMMETRIES], |images, cell| {
            let more = &self.of_cell[cell];
            array::from_fn(|by| images[by] | more[by])
        })
    }
}
