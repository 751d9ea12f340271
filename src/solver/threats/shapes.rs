//! What the network sees: the lines that lack few marks, and how near each cell is to being in one.

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

use super::{
    field::{Field, Marks, STEPS},
    spots::{AREA, SIDE, Spot, Spots},
};

/// Lines that lack this many marks or more look alike.
const MOST_LACKING: u8 = 5;

/// What a line lacks that cannot be completed.
const NO_LINE: u8 = MOST_LACKING + 1;

/// What a mark of the other side adds to what a line lacks: more than a whole line of empty cells.
const BLOCKED: u8 = 32;

/// For each number of marks lacking, the shape before its first, and how many shapes it has.
const EARLIER_SHAPES: [u8; 16] = [0, 0, 1, 3, 6, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const OWN_SHAPES: [u8; 16] = [0, 1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Two rows are worked on at once, with one byte for each cell.
const SPAN: usize = 2 * SIDE;

/// A line that one side could complete with four marks or fewer.
#[derive(Clone, Copy)]
pub struct Line {
    start: u8,
    step: u8,
    kind: u8,
}

impl Line {
    pub const KINDS: usize = 8;

    /// From 0 to 3 for the mover's lines that lack 1 to 4 marks, and from 4 to 7 for the other's.
    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.kind) % Self::KINDS
    }

    /// The indices of its spots.
    #[inline(always)]
    pub fn cells(self, k: usize) -> impl Iterator<Item = usize> {
        (0..k as u8).map(move |n| self.start.wrapping_add(n.wrapping_mul(self.step)).into())
    }
}

pub struct Shapes {
    pub lines: Vec<Line>,
    /// For each direction and side, what the line that starts on each cell lacks. The first half is
    /// room for lines that start off the board.
    lacks: [[[u8; 2 * AREA]; 2]; 4],
    shapes: [[u8; AREA]; 4],
}

impl Shapes {
    /// For one side.
    pub const COUNT: usize = 16;

    pub const NONE: Self =
        Self { lines: Vec::new(), lacks: [[[NO_LINE; _]; _]; _], shapes: [[0; _]; _] };

    /// `k` is the field's. The loops are unrolled for a caller that gives a constant.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, field: &Field, k: usize, marks: Marks) {
        let (k, spans) = (k.min(SIDE), field.height.min(SIDE).div_ceil(2));
        let splat = |byte| u8x32::splat(simd, byte);
        self.lines.clear();
        for (side, marks) in [marks, marks.after_pass()].into_iter().enumerate() {
            // What each cell adds to what a line lacks.
            let mut costs = [1; 2 * AREA];
            for span in 0..spans {
                let cost = mask(simd, marks.other, span).select(splat(BLOCKED), splat(1));
                let cost = mask(simd, marks.mover, span).select(splat(0), cost);
                cost.store_slice(&mut costs[span * SPAN..][..SPAN]);
            }
            for (direction, step) in STEPS.into_iter().enumerate() {
                let (lacks, mut short) = (&mut self.lacks[direction][side][AREA..], Spots::NONE);
                for span in 0..spans {
                    let mut sum = splat(0);
                    for n in 0..k {
                        sum = sum.saturating_add(span_at(simd, &costs, span * SPAN + n * step));
                    }
                    let is_open = mask(simd, field.starts[direction], span) & sum.simd_lt(BLOCKED);
                    let sum = is_open.select(sum.min(MOST_LACKING), splat(NO_LINE));
                    sum.store_slice(&mut lacks[span * SPAN..][..SPAN]);
                    let is_short = sum.simd_lt(MOST_LACKING).to_bitmask();
                    short.0[span / 2] |= is_short << (span % 2 * SPAN);
                }
                for start in short.iter() {
                    let kind = (4 * side as u8 + lacks[start.index()]).wrapping_sub(1);
                    self.lines.push(Line { start: start.0, step: step as u8, kind });
                }
            }
        }
        for (direction, step) in STEPS.into_iter().enumerate() {
            for at in (0..spans).map(|span| span * SPAN) {
                let [mover, other] = &self.lacks[direction];
                let both = shapes(simd, mover, k, at, step) << 4 | shapes(simd, other, k, at, step);
                both.store_slice(&mut self.shapes[direction][at..][..SPAN]);
            }
        }
    }

    /// For each direction, the mover's shape in the high four bits and the other's in the low.
    ///
    /// A shape is the fewest marks that a line through the cell lacks, and how many lines lack so few:
    ///
    /// | lacking | no line | 1 | 2    | 3      | 4       | 5 or more |
    /// |---------|---------|---|------|--------|---------|-----------|
    /// | shapes  | 0       | 1 | 2, 3 | 4 to 6 | 7 to 10 | 11 to 15  |
    #[inline(always)]
    pub fn at(&self, spot: Spot) -> [usize; 4] {
        std::array::from_fn(|direction| self.shapes[direction][spot.index()].into())
    }
}

/// One side's shapes in one direction, for the span of cells from `at`.
#[inline(always)]
fn shapes<S: Simd>(simd: S, lacks: &[u8; 2 * AREA], k: usize, at: usize, step: usize) -> u8x32<S> {
    let (mut least, mut count) = (u8x32::splat(simd, NO_LINE), u8x32::splat(simd, 0));
    for n in 0..k {
        least = least.min(span_at(simd, lacks, AREA + at - n * step));
    }
    for n in 0..k {
        let is_least = least.simd_eq(span_at(simd, lacks, AREA + at - n * step));
        count = is_least.select(count + 1, count);
    }
    let earlier = u8x32::block_splat(u8x16::load_array(simd, EARLIER_SHAPES));
    let own = u8x32::block_splat(u8x16::load_array(simd, OWN_SHAPES));
    earlier.swizzle_dyn_within_blocks(least) + count.min(own.swizzle_dyn_within_blocks(least))
}

#[inline(always)]
fn span_at<S: Simd>(simd: S, bytes: &[u8; 2 * AREA], at: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[at..at + SPAN])
}

#[inline(always)]
fn mask<S: Simd>(simd: S, spots: Spots, span: usize) -> mask8x32<S> {
    mask8x32::from_bitmask(simd, spots.0[span / 2] >> (span % 2 * SPAN))
}
