//! Finds lines by shifting masks. On 4x3 the bits of a mask are
//!
//! ```text
//! 0  1  2  3
//! 4  5  6  7
//! 8  9 10 11
//! ```

use super::{
    CellSet, Rules, classic,
    geometry::{MAX_CELLS, MAX_SIDE},
};

/// The left column of the tallest board of each width.
const LEFT_COLUMN: [u64; MAX_SIDE + 1] = {
    let mut columns = [0; MAX_SIDE + 1];
    let mut width = 1;
    while width <= MAX_SIDE {
        let mut row = 0;
        while row < MAX_CELLS / width {
            columns[width] |= 1 << (row * width);
            row += 1;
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
    pub(crate) const fn line_starts(self, marks: u64) -> [(usize, u64); 4] {
        let (width, k) = (self.size().width(), self.k());
        // Where a line can start without wrapping round an edge.
        let room_right = ((1u64 << (width + 1).saturating_sub(k)) - 1) * LEFT_COLUMN[width];
        let room_left = room_right << (k - 1);
        [
            self.runs(marks, 1, room_right),
            self.runs(marks, width, u64::MAX),
            self.runs(marks, width + 1, room_right),
            self.runs(marks, width - 1, room_left),
        ]
    }

    #[inline(always)]
    const fn runs(self, mut marks: u64, step: usize, mut starts: u64) -> (usize, u64) {
        let mut length = 0;
        while length < self.k() {
            starts &= marks;
            marks >>= step;
            length += 1;
        }
        (step, starts)
    }

    #[inline(always)]
    pub(crate) const fn has_line(self, marks: u64) -> bool {
        if self.has_classic_lines() {
            classic::has_line(marks as u16)
        } else {
            self.finds_line(marks)
        }
    }

    /// Like `has_line`, without the 3x3 table that is built from this.
    #[inline(always)]
    pub(super) const fn finds_line(self, marks: u64) -> bool {
        let [across, down, falling, rising] = self.line_starts(marks);
        across.1 | down.1 | falling.1 | rising.1 != 0
    }

    /// Every line that lies within `marks`, as a mask.
    #[inline]
    pub(crate) fn lines_in(self, marks: u64) -> impl Iterator<Item = u64> {
        self.line_starts(marks).into_iter().flat_map(move |(step, starts)| {
            let line = move |start: u64| (1..self.k()).fold(start, |line, _| line << step | start);
            CellSet(starts).iter().map(move |start| line(start.bit()))
        })
    }

    /// The cells of `empty` that would complete a line of `own`.
    #[inline]
    pub(crate) fn completing_cells(self, own: u64, empty: u64) -> u64 {
        let mut cells = 0;
        for (step, open) in self.line_starts(own | empty) {
            // The starts of the open lines that lack no mark so far, and of those that lack one at most.
            let (mut whole, mut nearly, mut marks) = (open, open, own);
            for _ in 0..self.k() {
                (whole, nearly) = (whole & marks, whole | nearly & marks);
                marks >>= step;
            }
            cells |= (1..self.k()).fold(nearly, |lines, _| lines << step | nearly);
        }
        cells & empty
    }
}
