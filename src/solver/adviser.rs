//! The searches, for a caller that spells out a side's whole play. Their advice needs no trust.

pub use super::prover::{Aim, Pairs, Task};
use super::{
    Solver,
    proof::estimate_bytes,
    prover::{Advice, ProverAdvice},
    threats::{Shelf, leads},
};
use crate::{
    rules::{Cell, CellSet, Rules, with_mask},
    search::budget::{Meter, Stop},
};

/// Nodes for a quick answer from the threat search. A position that it has proven takes none.
const QUICK_NODES: u64 = 200;

/// On a roomy board, the threat search advises on wins. The prover advises on the rest.
pub struct Adviser {
    pub prover: Box<dyn Advice>,
    shelf: Shelf,
    rules: Rules,
    bytes: usize,
}

impl Solver {
    pub(crate) fn adviser(&self, rules: Rules) -> Adviser {
        let budget = self.budget;
        let prover: Box<dyn Advice> = with_mask!(rules.size(), M => {
            let memory = self.memory::<M>(rules, budget);
            Box::new(ProverAdvice::new(rules, memory, budget.usable_threads()))
        });
        Adviser { prover, shelf: self.shelf(budget), rules, bytes: estimate_bytes(rules, budget) }
    }
}

impl Adviser {
    /// As [`Advice::quick_answer`].
    pub fn quick_answer(&self, task: Task, choices: CellSet, meter: &mut Meter) -> Option<Cell> {
        if task.aim != Aim::Win || !leads(self.rules) {
            return self.prover.quick_answer(task, choices, meter);
        }
        let limit = meter.cap(QUICK_NODES);
        let answer = self.answer(task, choices, meter);
        meter.restore(limit);
        answer.ok().flatten()
    }

    /// As [`Advice::answer`].
    pub fn answer(
        &self,
        task: Task,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        if task.aim != Aim::Win || !leads(self.rules) {
            return self.prover.answer(task, choices, meter);
        }
        self.shelf.with(self.rules, self.bytes, |threats| {
            threats.winning_move((task.hero, task.opponent), choices, meter)
        })
    }
}
