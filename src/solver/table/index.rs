//! Where a position is in a table.
//!
//! A *row* holds every way to split one set of occupied cells between the two sides. A *split* has
//! one bit per occupied cell, set for the side to move, which has half of them, rounded down. That
//! count implies the top bit, and the other bits are the slot in the row. Most slots stay unused,
//! but finding one needs no table of ranks.
//!
//! Sets that are rotations or reflections of each other share a row. Rows with the same number of
//! marks form a *layer*, and the emptiest layer comes first.

use super::bits::{self, Halves, Shuffle};
use crate::rules::{Size, Symmetry};

/// Slots in a row with this many marks.
#[inline]
pub fn row_len(marks: usize) -> usize {
    1 << marks.saturating_sub(1)
}

/// A [`Symmetry`] as look-up tables, which are faster for the cells of a small board.
struct Mapping {
    images: [u8; 16],
    shuffle: Shuffle<1>,
}

/// Where one set of occupied cells is stored.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub start: usize,
    /// Turns the set into the one that the row is laid out by.
    symmetry: &'a Mapping,
    image: u16,
}

impl Row<'_> {
    /// For each occupied cell, its bit in a split.
    #[inline]
    pub fn bits(self) -> impl Fn(usize) -> u16 {
        let rank = bits::ranks_in(self.image);
        move |cell| 1 << rank(self.symmetry.images[cell].into())
    }
}

pub struct Index {
    area: usize,
    /// For each number of marks, the set that each row is laid out by.
    pub layers: Vec<Vec<u16>>,
    pub slots: usize,
    /// For each set of occupied cells: its row's start, and in the low three bits its symmetry.
    places: Vec<u32>,
    symmetries: Vec<Mapping>,
}

impl Index {
    pub fn new(size: Size) -> Self {
        const UNPLACED: u32 = u32::MAX;
        let area = size.area();
        let inverse_of = |by: Symmetry| size.symmetries().position(|other| other == by.inverse());
        let inverses: Vec<usize> = size.symmetries().filter_map(inverse_of).collect();
        let symmetries: Vec<Mapping> = size.symmetries().map(|by| Mapping::new(by, size)).collect();

        let mut places = vec![UNPLACED; 1 << area];
        let mut layers = vec![Vec::new(); area + 1];
        let mut slots = 0;
        for (marks, rows) in layers.iter_mut().enumerate() {
            for occupied in bits::with_count(area, marks) {
                if places[usize::from(occupied)] == UNPLACED {
                    for (symmetry, &inverse) in symmetries.iter().zip(&inverses) {
                        places[usize::from(symmetry.map(occupied, area))] =
                            (slots << 3 | inverse) as u32;
                    }
                    rows.push(occupied);
                    slots += row_len(marks);
                }
            }
        }
        Self { area, layers, slots, places, symmetries }
    }

    #[inline]
    pub fn row(&self, occupied: u16) -> Row<'_> {
        let place = self.places[usize::from(occupied)] as usize;
        let symmetry = &self.symmetries[place & 7];
        Row { start: place >> 3, symmetry, image: symmetry.map(occupied, self.area) }
    }

    #[inline]
    pub fn slot(&self, (mover, opponent): (u64, u64)) -> usize {
        let row = self.row((mover | opponent) as u16);
        let without_top = row.image & 0x7fff_u16.unbounded_shr(row.image.leading_zeros());
        row.start
            + usize::from(bits::extract(row.symmetry.map(mover as u16, self.area), without_top))
    }
}

impl Mapping {
    fn new(symmetry: Symmetry, size: Size) -> Self {
        let images: Vec<usize> =
            size.cells().iter().map(|cell| symmetry.map(cell).index()).collect();
        let mut shuffle = Shuffle::UNSET;
        shuffle.set(&images.iter().map(|cell| [1 << cell]).collect::<Vec<_>>());
        Self {
            images: std::array::from_fn(|cell| images.get(cell).map_or(0, |&to| to as u8)),
            shuffle,
        }
    }

    #[inline]
    fn map(&self, cells: u16, area: usize) -> u16 {
        self.shuffle.apply(Halves::new(cells, area))[0]
    }
}
