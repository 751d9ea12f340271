//! Sets of lines, held as the first cell of each line, with one mask for each direction.
//!
//! Shifting a mask by its direction's step moves along all of its lines at once. With `k = 3`:
//!
//! ```text
//! first cells     shifted once    shifted twice   cells covered
//! # . . . .       . # . . .       . . # . .       # # # . .
//! . . # . .       . . . # .       . . . . #       . . # # #
//! ```

use std::{
    array,
    ops::{BitAnd, BitOr, Sub},
    sync::OnceLock,
};

use super::{
    bits::{each, index},
    images::Images,
};
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq)]
pub struct Lines(pub [u64; 4]);

impl Lines {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.merged() == 0
    }

    #[inline]
    fn merged(self) -> u64 {
        self.0.into_iter().fold(0, BitOr::bitor)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|direction| combine(self.0[direction], other.0[direction])))
    }
}

impl BitAnd for Lines {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Lines {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Lines {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// Where the lines of one game lie.
pub struct Grid {
    pub rules: Rules,
    /// The step from cell to cell in each direction, or 0 where no line fits.
    pub steps: [usize; 4],
    /// The cells of a line that starts at cell 0, in each direction.
    shapes: [u64; 4],
    through: [Lines; 64],
    /// Made on first use, since only positions near the opening need it.
    images: OnceLock<Images>,
}

impl Grid {
    pub fn new(rules: Rules) -> Self {
        let all = rules.line_starts(rules.size().cells().bits());
        let steps = all.map(|(step, starts)| if starts == 0 { 0 } else { step });
        let shapes = steps.map(|step| (1..rules.k()).fold(1, |shape, _| shape << step | 1));
        // The lines through a cell start where the shape, laid backward from that cell, falls.
        let backward = shapes.map(u64::reverse_bits);
        let through =
            array::from_fn(|cell| Lines(array::from_fn(|d| all[d].1 & backward[d] >> (63 - cell))));
        Self { rules, steps, shapes, through, images: OnceLock::new() }
    }

    #[inline]
    pub fn images(&self) -> &Images {
        self.images.get_or_init(|| Images::new(self.rules.size()))
    }

    /// The lines that lie wholly within `cells`.
    pub fn within(&self, cells: u64) -> Lines {
        Lines(self.rules.line_starts(cells).map(|(_, starts)| starts))
    }

    #[inline]
    pub fn through(&self, cell: u64) -> Lines {
        self.through[index(cell)]
    }

    /// The cells of the line that starts at `start`.
    #[inline]
    pub fn line(&self, direction: usize, start: u64) -> u64 {
        self.shapes[direction] << index(start)
    }

    /// Calls `visit` with the direction and the cells of each line.
    #[inline]
    pub fn for_each(&self, lines: Lines, mut visit: impl FnMut(usize, u64)) {
        for (direction, starts) in lines.0.into_iter().enumerate() {
            each(starts).for_each(|start| visit(direction, self.line(direction, start)));
        }
    }

    /// Every cell of every line.
    #[inline]
    pub fn cells(&self, lines: Lines) -> u64 {
        if lines.is_empty() { 0 } else { self.cover(lines).merged() }
    }

    /// The cells on at least one of `lines`, and those on at least two.
    #[inline]
    pub fn cells_and_crossings(&self, mut lines: Lines) -> (u64, u64) {
        let (mut once, mut twice) = (0, 0);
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
    pub fn by_need(&self, lines: Lines, empty: u64) -> [Lines; 3] {
        // Entry n has the lines with more than n empty cells so far.
        let mut over = [Lines::NONE; 4];
        let mut empty = Lines([empty; 4]);
        for _ in 0..self.rules.k() {
            for n in (1..4).rev() {
                over[n] = over[n] | over[n - 1] & empty;
            }
            over[0] = over[0] | empty;
            empty = Lines(array::from_fn(|d| empty.0[d] >> self.steps[d]));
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
    pub fn without_redundant(&self, lines: Lines, empty: u64) -> Lines {
        Lines(array::from_fn(|d| {
            let (step, mut starts) = (self.steps[d], lines.0[d]);
            let ending_in_a_mark = starts & !empty >> self.span(d);
            starts &= !(ending_in_a_mark >> step);
            let starting_with_a_mark = starts & !empty;
            starts & !(starting_with_a_mark << step)
        }))
    }

    /// Every cell of every line, and two empty cells that lie on exactly the same lines, or 0.
    ///
    /// Two cells share lines in one direction only, so neither may have a line in another. Then
    /// their lines are the same unless one ends or starts between them.
    #[inline]
    pub fn cells_and_twins(&self, lines: Lines, empty: u64) -> (u64, u64) {
        let cover = self.cover(lines);
        let [a, b, c, d] = cover.0;
        let crossed = (a | b) & (c | d) | a & b | c & d;
        let uncrossed = cover & Lines([empty & !crossed; 4]);
        let ends = Lines(array::from_fn(|d| lines.0[d] << self.span(d)));
        let mut reached = uncrossed;
        for distance in 1..self.rules.k() {
            reached = self.advance(reached - ends) - lines;
            let twins = reached & uncrossed;
            if !twins.is_empty() {
                let d = twins.0.iter().position(|&cells| cells != 0).unwrap_or(0);
                let later = 1 << index(twins.0[d]);
                return (cover.merged(), later | later >> (distance * self.steps[d]));
            }
        }
        (cover.merged(), 0)
    }

    /// The distance from a line's first cell to its last.
    #[inline]
    fn span(&self, direction: usize) -> usize {
        self.steps[direction] * (self.rules.k() - 1)
    }

    #[inline]
    fn advance(&self, cells: Lines) -> Lines {
        Lines(array::from_fn(|d| cells.0[d] << self.steps[d]))
    }

    /// The cells of the lines, with the directions kept apart.
    #[inline]
    fn cover(&self, lines: Lines) -> Lines {
        (1..self.rules.k()).fold(lines, |cells, _| self.advance(cells) | lines)
    }
}
