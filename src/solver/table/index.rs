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
use crate::{Size, solver::symmetry::symmetries};

/// Slots in a row with this many marks.
#[inline]
pub fn row_len(marks: usize) -> usize {
    1 << marks.saturating_sub(1)
}

struct Symmetry {
    images: [u8; 16],
    shuffle: Shuffle<1>,
}

/// Where one set of occupied cells is stored.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub start: usize,
    /// Turns the set into the one that the row is laid out by.
    symmetry: &'a Symmetry,
    turned: u16,
}

impl Row<'_> {
    /// For each occupied cell, its bit in a split.
    #[inline]
    pub fn bits(self) -> impl Fn(usize) -> u16 {
        let rank = bits::ranks_in(self.turned);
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
    symmetries: Vec<Symmetry>,
}

impl Index {
    pub fn new(size: Size) -> Self {
        const UNPLACED: u32 = u32::MAX;
        let area = size.area();
        let images = symmetries(size);
        let undoes = |a: &[usize], b: &[usize]| (0..area).all(|cell| a[b[cell]] == cell);
        let inverses: Vec<usize> =
            images.iter().filter_map(|b| images.iter().position(|a| undoes(a, b))).collect();
        let symmetries: Vec<Symmetry> = images.iter().map(|images| Symmetry::new(images)).collect();

        let mut places = vec![UNPLACED; 1 << area];
        let mut layers = vec![Vec::new(); area + 1];
        let mut slots = 0;
        for (marks, rows) in layers.iter_mut().enumerate() {
            for occupied in bits::with_count(area, marks) {
                if places[usize::from(occupied)] == UNPLACED {
                    for (symmetry, &inverse) in symmetries.iter().zip(&inverses) {
                        places[usize::from(symmetry.turn(occupied, area))] =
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
        Row { start: place >> 3, symmetry, turned: symmetry.turn(occupied, self.area) }
    }

    #[inline]
    pub fn slot(&self, (mover, opponent): (u64, u64)) -> usize {
        let row = self.row((mover | opponent) as u16);
        let without_top = row.turned & 0x7fff_u16.unbounded_shr(row.turned.leading_zeros());
        row.start
            + usize::from(bits::extract(row.symmetry.turn(mover as u16, self.area), without_top))
    }
}

impl Symmetry {
    fn new(images: &[usize]) -> Self {
        let mut shuffle = Shuffle::UNSET;
        shuffle.set(&images.iter().map(|cell| [1 << cell]).collect::<Vec<_>>());
        Self {
            images: std::array::from_fn(|cell| images.get(cell).map_or(0, |&to| to as u8)),
            shuffle,
        }
    }

    #[inline]
    fn turn(&self, cells: u16, area: usize) -> u16 {
        self.shuffle.apply(Halves::new(cells, area))[0]
    }
}
