//! Sets of lines, held as the first cell of each line, with one mask for each direction.
//!
//! Shifting a mask by its direction's step moves along all of its lines at once. With `k = 3`:
//!
//! ```text
//! first cells     shifted once    shifted twice   cells covered
//! # . . . .       . # . . .       . . # . .       # # # . .
//! . . # . .       . . . # .       . . . . #       . . # # #
//! ```

use std::{array, ops::BitOr, sync::OnceLock};

use super::{CellMask, images::Images};
use crate::rules::{Rules, operators::set_operators};

#[derive(Clone, Copy, PartialEq)]
pub struct LineSet<M>(pub [M; 4]);

impl<M: CellMask> LineSet<M> {
    pub const NONE: Self = Self([M::NONE; 4]);

    #[inline]
    pub fn all() -> Self {
        Self([!M::NONE; 4])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.merged().is_empty()
    }

    #[inline]
    fn merged(self) -> M {
        self.0.into_iter().fold(M::NONE, BitOr::bitor)
    }

    #[inline]
    fn zip(self, other: Self, mask: impl Fn(M, M) -> M) -> Self {
        Self(array::from_fn(|direction| mask(self.0[direction], other.0[direction])))
    }
}

set_operators!([M: CellMask] LineSet<M>, LineSet<M>);

/// Where the lines of one game lie.
pub struct LineMap<M: CellMask> {
    pub rules: Rules,
    /// The rules in 16 bits, for the table's keys.
    pub game: u32,
    /// The step from cell to cell in each direction, or 0 where no line fits.
    pub steps: [usize; 4],
    /// The cells of a line that starts at cell 0, in each direction.
    shapes: [M; 4],
    through: M::PerCell<LineSet<M>>,
    /// Made on first use, since only positions near the opening need it.
    images: OnceLock<Images<M>>,
}

impl<M: CellMask> LineMap<M> {
    pub fn new(rules: Rules) -> Self {
        let all = rules.line_starts(rules.size().cells().mask::<M>());
        let steps = all.map(|(step, starts)| if starts.is_empty() { 0 } else { step });
        let first = M::bit(0);
        let shapes = steps.map(|step| (1..rules.k()).fold(first, |shape, _| shape << step | first));
        // The lines through a cell start where the shape, laid backward from that cell, falls.
        let backward = shapes.map(M::reverse_bits);
        let mut through = M::per_cell(LineSet::NONE);
        for cell in 0..rules.size().area() {
            through[cell] =
                LineSet(array::from_fn(|d| all[d].1 & backward[d] >> (M::CELLS - 1 - cell)));
        }
        let (width, height) = (rules.size().width(), rules.size().height());
        let game = width | height << 5 | rules.k() << 10 | usize::from(rules.is_misere()) << 15;
        Self { rules, game: game as u32, steps, shapes, through, images: OnceLock::new() }
    }

    #[inline]
    pub fn images(&self) -> &Images<M> {
        self.images.get_or_init(|| Images::new(self.rules.size()))
    }

    /// The lines that lie wholly within `cells`.
    pub fn within(&self, cells: M) -> LineSet<M> {
        LineSet(self.rules.line_starts(cells).map(|(_, starts)| starts))
    }

    #[inline]
    pub fn through(&self, cell: M) -> LineSet<M> {
        self.through[cell.index()]
    }

    /// The cells of the line that starts at `start`.
    #[inline]
    pub fn line(&self, direction: usize, start: M) -> M {
        self.shapes[direction] << start.index()
    }

    /// Calls `visit` with the direction and the cells of each line.
    #[inline]
    pub fn for_each(&self, lines: LineSet<M>, mut visit: impl FnMut(usize, M)) {
        for (direction, starts) in lines.0.into_iter().enumerate() {
            starts.indices().for_each(|start| visit(direction, self.shapes[direction] << start));
        }
    }

    /// Every cell of every line.
    #[inline]
    pub fn cells(&self, lines: LineSet<M>) -> M {
        if lines.is_empty() { M::NONE } else { self.cover(lines).merged() }
    }

    /// The cells on at least one of `lines`, and those on at least two.
    #[inline]
    pub fn cells_and_crossings(&self, mut lines: LineSet<M>) -> (M, M) {
        let (mut once, mut twice) = (M::NONE, M::NONE);
        if !lines.is_empty() {
            for _ in 0..self.rules.k() {
                for cells in lines.0 {
                    twice |= once & cells;
                    once |= cells;
                }
                lines = self.advance(lines);
            }
        }
        (once, twice)
    }

    /// Those of `lines` with at most one empty cell, at most two, and at most three.
    #[inline(always)]
    pub fn by_need(&self, lines: LineSet<M>, empty: M) -> [LineSet<M>; 3] {
        // Entry n has the lines with more than n empty cells so far.
        let mut over = [LineSet::NONE; 4];
        let mut empty = LineSet([empty; 4]);
        for _ in 0..self.rules.k() {
            for n in (1..4).rev() {
                over[n] |= over[n - 1] & empty;
            }
            over[0] |= empty;
            empty = LineSet(array::from_fn(|d| empty.0[d] >> self.steps[d]));
        }
        [lines - over[1], lines - over[2], lines - over[3]]
    }

    /// Drops each line that needs all the empty cells that its neighbour needs. Its owner cannot
    /// complete it without completing the neighbour, so it never decides anything.
    ///
    /// ```text
    /// X X a b c     With k = 4, the line from the first cell needs a and b.
    ///               The line from the second needs a, b and c, and is dropped.
    /// ```
    #[inline]
    pub fn without_redundant(&self, lines: LineSet<M>, empty: M) -> LineSet<M> {
        LineSet(array::from_fn(|d| {
            let (step, mut starts) = (self.steps[d], lines.0[d]);
            let ending_in_a_mark = starts & !empty >> self.span(d);
            starts &= !(ending_in_a_mark >> step);
            let starting_with_a_mark = starts & !empty;
            starts & !(starting_with_a_mark << step)
        }))
    }

    /// Every cell of every line, and two empty cells that lie on exactly the same lines, if there are any.
    ///
    /// Two cells share lines in one direction only, so neither may have a line in another. Then
    /// their lines are the same unless one ends or starts between them.
    #[inline]
    pub fn cells_and_twins(&self, lines: LineSet<M>, empty: M) -> (M, M) {
        let cover = self.cover(lines);
        let [a, b, c, d] = cover.0;
        let crossed = (a | b) & (c | d) | a & b | c & d;
        let uncrossed = cover & LineSet([empty & !crossed; 4]);
        let ends = LineSet(array::from_fn(|d| lines.0[d] << self.span(d)));
        let mut reached = uncrossed;
        for distance in 1..self.rules.k() {
            reached = self.advance(reached - ends) - lines;
            let twins = reached & uncrossed;
            if !twins.is_empty() {
                let d = twins.0.iter().position(|&cells| !cells.is_empty()).unwrap_or(0);
                let later = twins.0[d].lowest();
                return (cover.merged(), later | later >> (distance * self.steps[d]));
            }
        }
        (cover.merged(), M::NONE)
    }

    /// The distance from a line's first cell to its last.
    #[inline]
    fn span(&self, direction: usize) -> usize {
        self.steps[direction] * (self.rules.k() - 1)
    }

    #[inline]
    fn advance(&self, cells: LineSet<M>) -> LineSet<M> {
        LineSet(array::from_fn(|d| cells.0[d] << self.steps[d]))
    }

    /// The cells of the lines, with the directions kept apart.
    #[inline]
    fn cover(&self, lines: LineSet<M>) -> LineSet<M> {
        (1..self.rules.k()).fold(lines, |cells, _| self.advance(cells) | lines)
    }
}
