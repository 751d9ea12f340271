//! Finds lines by shifting masks. On 4x3 the bits of a mask are
//!
//! ```text
//! 0  1  2  3
//! 4  5  6  7
//! 8  9 10 11
//! ```

use super::{
    CellSet, Mask, Rules, U256, classic,
    geometry::{MAX_CELLS, MAX_SIDE},
    with_mask,
};

/// The left column of a board of each width.
const LEFT_COLUMN: [U256; MAX_SIDE + 1] = {
    let mut columns = [U256::ZERO; MAX_SIDE + 1];
    let mut width = 1;
    while width <= MAX_SIDE {
        let mut cell = 0;
        while cell < MAX_CELLS {
            columns[width] = columns[width].or(U256::bit(cell));
            cell += width;
        }
        width += 1;
    }
    columns
};

impl Rules {
    /// Whether this is three in a row on 3x3, misère or not.
    #[inline(always)]
    pub(super) const fn has_classic_lines(self) -> bool {
        matches!(self.misere(false), Self::CLASSIC)
    }

    /// For each direction: the step from cell to cell, and the first cell of every line that lies
    /// within `marks`.
    #[inline(always)]
    pub(crate) fn line_starts<M: Mask>(self, marks: M) -> [(usize, M); 4] {
        let (width, k) = (self.size().width(), self.k());
        // Where a line can start without wrapping round an edge.
        let in_top_row = (1 << (width + 1).saturating_sub(k)) - 1;
        let room_right = M::truncate(LEFT_COLUMN[width]).wrapping_mul(in_top_row);
        let room_left = room_right << (k - 1);
        [
            self.runs(marks, 1, room_right),
            self.runs(marks, width, !M::NONE),
            self.runs(marks, width + 1, room_right),
            self.runs(marks, width - 1, room_left),
        ]
    }

    #[inline(always)]
    fn runs<M: Mask>(self, mut marks: M, step: usize, mut starts: M) -> (usize, M) {
        for _ in 0..self.k() {
            starts &= marks;
            marks = marks >> step;
        }
        (step, starts)
    }

    #[inline(always)]
    pub(crate) fn has_line(self, marks: CellSet) -> bool {
        if self.has_classic_lines() {
            classic::has_line(marks.mask::<u64>() as u16)
        } else if self.size().area() <= u64::CELLS {
            self.finds_line::<u64>(marks.mask())
        } else {
            self.finds_wide_line(marks)
        }
    }

    /// Out of line, so that the callers of `has_line` stay small.
    #[inline(never)]
    fn finds_wide_line(self, marks: CellSet) -> bool {
        self.finds_line::<U256>(marks.mask())
    }

    /// Like `has_line`, for a mask.
    #[inline(always)]
    pub(crate) fn finds_line<M: Mask>(self, marks: M) -> bool {
        let [across, down, falling, rising] = self.line_starts(marks);
        !(across.1 | down.1 | falling.1 | rising.1).is_empty()
    }

    /// Every line that lies within `marks`, as a mask.
    #[inline]
    pub(crate) fn lines_in<M: Mask>(self, marks: M) -> impl Iterator<Item = M> {
        let starts = self.line_starts(marks).into_iter();
        starts.flat_map(move |(step, starts)| starts.each().map(move |at| self.extend(at, step)))
    }

    /// The cells of the lines that start at `starts`, in the direction of `step`.
    #[inline]
    fn extend<M: Mask>(self, starts: M, step: usize) -> M {
        (1..self.k()).fold(starts, |cells, _| cells << step | starts)
    }

    /// The cells of `empty` that would complete a line of `own`.
    #[inline]
    pub(crate) fn completing_cells(self, own: CellSet, empty: CellSet) -> CellSet {
        with_mask!(self.size(), M => {
            CellSet::from_mask(self.nearly_complete::<M>(own.mask(), empty.mask())) & empty
        })
    }

    /// The cells of the lines that `own` could complete with one cell of `empty` at most.
    #[inline]
    fn nearly_complete<M: Mask>(self, own: M, empty: M) -> M {
        let mut cells = M::NONE;
        for (step, open) in self.line_starts(own | empty) {
            // The starts of the open lines that lack no mark so far, and of those that lack one at most.
            let (mut whole, mut nearly, mut marks) = (open, open, own);
            for _ in 0..self.k() {
                (whole, nearly) = (whole & marks, whole | nearly & marks);
                marks = marks >> step;
            }
            cells |= self.extend(nearly, step);
        }
        cells
    }
}
