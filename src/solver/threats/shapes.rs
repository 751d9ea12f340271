//! What the network sees of a cell: in each direction, how near each side is to a line through it.

use std::array;

use super::{
    field::{DIRECTIONS, Field, Marks},
    spots::{SIDE, Spot},
};

/// Lines that lack more marks than this look alike.
const MOST_LACKING: u8 = 5;

/// Counts for more than a whole line of empty cells.
const BLOCKED: u8 = 32;

/// One byte for each cell, with room on every side for a line to run off the board.
const STRIDE: usize = 2 * SIDE;
const MARGIN: usize = SIDE * STRIDE;
type Padded = [u8; 3 * MARGIN];

/// Whole rows are worked on at once, which compiles to vector instructions.
type Row = [u8; SIDE];

/// For each direction and cell, the mover's shape in the high four bits and the other's in the low.
///
/// A shape is the fewest marks that a line through the cell lacks, and how many lines lack so few:
///
/// | lacking | no line | 1 | 2    | 3      | 4       | 5 or more |
/// |---------|---------|---|------|--------|---------|-----------|
/// | shapes  | 0       | 1 | 2, 3 | 4 to 6 | 7 to 10 | 11 to 15  |
pub struct Shapes([[Row; SIDE]; 4]);

impl Shapes {
    pub const COUNT: usize = 256;

    pub fn of(field: &Field, marks: Marks) -> Self {
        let mut shapes = [[[0; SIDE]; SIDE]; 4];
        for marks in [marks, marks.after_pass()] {
            let mut costs = [BLOCKED; _];
            for row in 0..field.height {
                costs[start_of(row)..][..field.width].fill(1);
            }
            for (side, cost) in [(marks.mover, 0), (marks.other, BLOCKED)] {
                side.iter().for_each(|spot| costs[start_of(spot.row()) + spot.column()] = cost);
            }
            for ((down, right), shapes) in DIRECTIONS.into_iter().zip(&mut shapes) {
                add_side(field, &costs, (down * STRIDE as isize + right) as usize, shapes);
            }
        }
        Self(shapes)
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> [usize; 4] {
        array::from_fn(|direction| self.0[direction][spot.row()][spot.column()].into())
    }
}

fn start_of(row: usize) -> usize {
    MARGIN + row * STRIDE
}

#[inline(always)]
fn row_at(bytes: &Padded, at: usize) -> Row {
    *bytes[at..].first_chunk().expect("the margin is as long as a line")
}

#[inline(always)]
fn zip(a: Row, b: Row, join: impl Fn(u8, u8) -> u8) -> Row {
    array::from_fn(|column| join(a[column], b[column]))
}

/// Shifts one side's shapes for one direction into `shapes`.
fn add_side(field: &Field, costs: &Padded, step: usize, shapes: &mut [Row; SIDE]) {
    // What the line that starts on each cell lacks.
    let mut lacks: Padded = [BLOCKED; _];
    for at in (0..field.height).map(start_of) {
        let cells = (0..field.k).map(|n| row_at(costs, at + n * step));
        let sums = cells.fold([0; SIDE], |sums, cell| zip(sums, cell, u8::saturating_add));
        let capped = sums.map(|sum| if sum < BLOCKED { sum.min(MOST_LACKING) } else { BLOCKED });
        lacks[at..at + SIDE].copy_from_slice(&capped);
    }
    for (row, shapes) in shapes.iter_mut().enumerate().take(field.height) {
        let lines = (0..field.k).map(|n| row_at(&lacks, start_of(row) - n * step));
        let least = lines.clone().fold([BLOCKED; SIDE], |least, line| zip(least, line, u8::min));
        let counts = lines.fold([0; SIDE], |counts, line| {
            zip(counts, zip(line, least, |a, b| u8::from(a == b)), u8::wrapping_add)
        });
        let side = zip(least, counts, |least, count| {
            let earlier: u8 = (1..MOST_LACKING).map(|n| if n < least { n } else { 0 }).sum();
            if least < BLOCKED { earlier + count.min(least) } else { 0 }
        });
        *shapes = zip(*shapes, side, |high, low| high << 4 | low);
    }
}
