//! On a roomy board, the threat search advises on wins. The prover advises on the rest.

use super::adviser::{Adviser, Aim, Pairs};
use crate::{
    proof::format::Marks,
    rules::{Cell, CellSet, Rules},
    search::budget::{Meter, Stop},
    solver::threats::Shelf,
};

/// Nodes for a quick answer. A position that the search has proven takes none.
const QUICK_NODES: u64 = 200;

pub struct ThreatAdvice<'a> {
    pub prover: &'a dyn Adviser,
    pub shelf: &'a Shelf,
    pub rules: Rules,
    pub bytes: usize,
}

impl Adviser for ThreatAdvice<'_> {
    fn pairs(&self, marks: Marks, aim: Aim) -> Pairs {
        self.prover.pairs(marks, aim)
    }

    fn key(&self, marks: Marks, aim: Aim) -> u64 {
        self.prover.key(marks, aim)
    }

    fn strongest_first(&self, marks: Marks, aim: Aim, moves: CellSet) -> Vec<Cell> {
        self.prover.strongest_first(marks, aim, moves)
    }

    fn blocking_holds(&self, marks: Marks, meter: &mut Meter) -> bool {
        self.prover.blocking_holds(marks, meter)
    }

    fn quick_answer(
        &self,
        marks: Marks,
        aim: Aim,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Option<Cell> {
        if aim != Aim::Win {
            return self.prover.quick_answer(marks, aim, choices, meter);
        }
        let limit = meter.cap(QUICK_NODES);
        let answer = self.answer(marks, aim, choices, meter);
        meter.restore(limit);
        answer.ok().flatten()
    }

    fn answer(
        &self,
        marks: Marks,
        aim: Aim,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        match aim {
            Aim::Win => self.shelf.with(self.rules, self.bytes, |threats| {
                threats.winning_move((marks.hero, marks.opponent), choices, meter)
            }),
            _ => self.prover.answer(marks, aim, choices, meter),
        }
    }
}
