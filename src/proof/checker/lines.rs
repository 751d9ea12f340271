//! A board's lines and symmetries, listed plainly. The solver finds its lines in another way, so that
//! no fault there can hide here.

use std::{array, collections::HashMap, iter};

use crate::{
    proof::format::SYMMETRIES,
    rules::{Cell, CellSet, Rules, Size},
};

/// Bit *i* is line *i*. At most four lines start in each of 256 cells.
#[derive(Clone, Copy, PartialEq)]
pub struct LineSet([u64; 16]);

impl LineSet {
    pub const NONE: Self = Self([0; 16]);

    pub fn union(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn insert(&mut self, line: usize) {
        self.0[line / 64] |= 1 << (line % 64);
    }

    fn contains(&self, line: usize) -> bool {
        self.0[line / 64] >> (line % 64) & 1 == 1
    }
}

pub struct Lines {
    pub rules: Rules,
    /// The cells of each line.
    pub each: Vec<CellSet>,
    pub all: LineSet,
    through: Vec<LineSet>,
    /// In the order of their numbers. Only a square has the last four.
    pub symmetries: Vec<Symmetry>,
}

/// Where each cell and each line goes.
pub struct Symmetry {
    cells: Vec<Cell>,
    lines: Vec<usize>,
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let size = rules.size();
        let mut each = Vec::new();
        for (row, column) in size.cells().iter().filter_map(|cell| size.row_column(cell)) {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = |step: usize| {
                    size.cell(row + down * step, column.checked_add_signed(right * step as isize)?)
                };
                each.extend((0..rules.k()).map(cell).collect::<Option<CellSet>>());
            }
        }

        let (mut all, mut through) = (LineSet::NONE, vec![LineSet::NONE; size.area()]);
        for (line, cells) in each.iter().enumerate() {
            all.insert(line);
            cells.iter().for_each(|cell| through[cell.index()].insert(line));
        }
        let count = if size.width() == size.height() { SYMMETRIES } else { SYMMETRIES / 2 };
        let symmetries = (0..count).map(|number| Symmetry::new(number, size, &each)).collect();
        Self { rules, each, all, through, symmetries }
    }

    pub fn through(&self, cell: Cell) -> LineSet {
        self.through[cell.index()]
    }

    /// The lines through any of `cells`.
    pub fn touching(&self, cells: CellSet) -> LineSet {
        cells.iter().fold(LineSet::NONE, |lines, cell| lines.union(self.through(cell)))
    }

    /// Every cell of the lines that lie wholly within `marks`.
    pub fn completed(&self, marks: CellSet) -> CellSet {
        let whole = self.each.iter().filter(|&&line| (line - marks).is_empty());
        whole.fold(CellSet::EMPTY, |cells, &line| cells | line)
    }
}

impl Symmetry {
    /// Bit 0 of the number reverses the columns, and bit 1 the rows. Then bit 2 swaps the two.
    fn new(number: usize, size: Size, lines: &[CellSet]) -> Self {
        let image = |cell: Cell| {
            let (row, column) = size.row_column(cell)?;
            let column = if number & 1 == 0 { column } else { size.width() - 1 - column };
            let row = if number & 2 == 0 { row } else { size.height() - 1 - row };
            if number & 4 == 0 { size.cell(row, column) } else { size.cell(column, row) }
        };
        let cells = size.cells().iter().filter_map(image).collect();
        let symmetry = Self { cells, lines: Vec::new() };
        let numbers: HashMap<CellSet, usize> = iter::zip(lines.iter().copied(), 0..).collect();
        let lines = lines.iter().map(|&line| numbers[&symmetry.cells(line)]).collect();
        Self { lines, ..symmetry }
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.cells[cell.index()]
    }

    pub fn cells(&self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.cell(cell)).collect()
    }

    pub fn lines(&self, lines: LineSet) -> LineSet {
        let mut images = LineSet::NONE;
        let listed = (0..self.lines.len()).filter(|&line| lines.contains(line));
        listed.for_each(|line| images.insert(self.lines[line]));
        images
    }
}
