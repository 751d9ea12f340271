//! A board's lines and symmetries, listed plainly. The solver finds its lines in another way, so that
//! no fault there can hide here.

use std::{collections::HashMap, iter::zip};

use crate::{
    proof::format::SYMMETRIES,
    rules::{Cell, CellSet, Rules, Size},
};

pub struct LineList {
    pub rules: Rules,
    /// The cells of each line.
    pub each: Vec<CellSet>,
    /// For each cell, a 1 for each line through it and a 0 for each other.
    through: Vec<Vec<u8>>,
    /// In the order of their numbers. Only a square has the last four.
    pub symmetries: Vec<Symmetry>,
}

/// Where each cell and each line goes.
pub struct Symmetry {
    cells: Vec<Cell>,
    pub lines: Vec<usize>,
}

impl LineList {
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

        let flags = |cell| each.iter().map(|line| u8::from(line.contains(cell))).collect();
        let through = size.cells().iter().map(flags).collect();
        let count = if size.width() == size.height() { SYMMETRIES } else { SYMMETRIES / 2 };
        let symmetries = (0..count).map(|number| Symmetry::new(number, size, &each)).collect();
        Self { rules, each, through, symmetries }
    }

    pub fn through(&self, cell: Cell) -> &[u8] {
        &self.through[cell.index()]
    }

    /// For each line, how many of its cells are among `cells`.
    pub fn counts(&self, cells: CellSet) -> Vec<u8> {
        let others = self.rules.size().cells() - cells;
        // It is quicker to count whichever are fewer.
        if others.len() < cells.len() {
            let k = self.rules.k() as u8;
            return self.counts(others).into_iter().map(|count| k - count).collect();
        }
        let mut counts = vec![0; self.each.len()];
        for cell in cells {
            zip(&mut counts, self.through(cell)).for_each(|(count, flag)| *count += flag);
        }
        counts
    }

    /// Every cell of the lines for which `is_chosen` has a `true`.
    pub fn union(&self, is_chosen: impl Iterator<Item = bool> + Clone) -> CellSet {
        // Often there are none, which a loop with no branch finds out far sooner.
        if !is_chosen.clone().fold(false, |any, next| any | next) {
            return CellSet::EMPTY;
        }
        let chosen = zip(is_chosen, &self.each).filter(|&(is_chosen, _)| is_chosen);
        chosen.fold(CellSet::EMPTY, |cells, (_, &line)| cells | line)
    }

    /// Every cell of the lines that lie wholly within `marks`.
    pub fn completed(&self, marks: CellSet) -> CellSet {
        let k = self.rules.k() as u8;
        self.union(self.counts(marks).iter().map(|&count| count == k))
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
        let numbers: HashMap<CellSet, usize> = zip(lines.iter().copied(), 0..).collect();
        let lines = lines.iter().map(|&line| numbers[&symmetry.cells(line)]).collect();
        Self { lines, ..symmetry }
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.cells[cell.index()]
    }

    pub fn cells(&self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.cell(cell)).collect()
    }
}
