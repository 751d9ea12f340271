//! Plain minimax, which the searches' tests are held to. The sides may have any numbers of marks.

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
