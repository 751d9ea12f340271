//! Plain minimax, which the searches' tests are held to. The sides may have any numbers of marks.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::rules::{Cell, CellSet, Rules};

pub struct Minimax {
    pub rules: Rules,
    pub known: FxHashMap<(CellSet, CellSet), bool>,
}

impl Minimax {
    pub fn wins(&mut self, mover: CellSet, other: CellSet) -> bool {
        if let Some(&wins) = self.known.get(&(mover, other)) {
            return wins;
        }
        let empty = self.rules.size().cells() - mover - other;
        let wins = empty.iter().any(|cell| self.wins_by(cell, mover, other));
        self.known.insert((mover, other), wins);
        wins
    }

    pub fn wins_by(&mut self, cell: Cell, mover: CellSet, other: CellSet) -> bool {
        self.rules.has_line(mover | cell.into()) || self.loses(other, mover | cell.into())
    }

    pub fn loses(&mut self, mover: CellSet, other: CellSet) -> bool {
        let empty = self.rules.size().cells() - mover - other;
        let mut afters = empty.iter().map(|cell| mover | cell.into());
        !empty.is_empty()
            && afters.all(|after| !self.rules.has_line(after) && self.wins(other, after))
    }
}

/// Random marks with no line. The `empty` cells lie near each other, so that their lines cross, and
/// any cell where neither mark fits is empty too. The first side has most, and seldom a threat.
pub fn scattered(rules: Rules, empty: usize, rng: &mut Rng) -> (CellSet, CellSet) {
    let (size, [mut first, mut second]) = (rules.size(), [CellSet::EMPTY; 2]);
    let (row, column) = (rng.usize(..size.height()), rng.usize(..size.width()));
    let mut cells = Vec::from_iter(size.cells());
    cells.sort_by_cached_key(|&cell| {
        size.row_column(cell).map(|at| at.0.abs_diff(row) + at.1.abs_diff(column) + rng.usize(..5))
    });
    for cell in cells.into_iter().skip(empty).map(CellSet::from) {
        let free = size.cells() - first - second - cell;
        let fits = |marks| !rules.has_line(marks | cell);
        let is_quiet = rules.completing_cells(first | cell, free).is_empty();
        if fits(first) && (is_quiet && rng.u8(..4) > 0 || !fits(second)) {
            first |= cell;
        } else if fits(second) {
            second |= cell;
        }
    }
    (first, second)
}
