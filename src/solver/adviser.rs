//! The searches, for a caller that spells out a side's whole play. Their advice needs no trust.

use std::sync::Arc;

pub use super::prover::{Aim, Task};
use super::{
    Inquiry,
    prover::{Advice, ProverAdvice},
    threats::{Threats, leads},
};
use crate::{
    rules::{Cell, CellSet, Rules, with_mask},
    search::budget::{Meter, Part, Stop},
};

/// Nodes for a quick answer from the threat search. A position that it has proven takes none.
const QUICK_NODES: u64 = 200;

/// On a roomy board, the threat search advises on wins. The prover advises on the rest.
pub struct Adviser {
    pub prover: Box<dyn Advice>,
    threats: Option<Arc<Threats>>,
    pub inquiry: Inquiry,
    pub rules: Rules,
}

impl Inquiry {
    pub fn adviser(self, rules: Rules) -> Adviser {
        let budget = self.solver.budget;
        let prover: Box<dyn Advice> = with_mask!(rules.size(), M => {
            let memory = self.solver.knowledge.prover::<M>(rules, budget);
            Box::new(ProverAdvice::new(rules, memory))
        });
        let threats = leads(rules).then(|| self.solver.knowledge.threats(rules, budget));
        Adviser { prover, threats, inquiry: self, rules }
    }
}

impl Adviser {
    /// As [`Advice::quick_answer`].
    pub fn quick_answer(&self, task: Task, choices: CellSet, meter: &mut Meter) -> Option<Cell> {
        if task.aim != Aim::Win || self.threats.is_none() {
            return self.prover.quick_answer(task, choices, meter);
        }
        let answer = |meter: &mut Meter| self.answer(task, choices, meter);
        meter.within(Part::nodes(QUICK_NODES), answer).ok().flatten()
    }

    /// As [`Advice::answer`].
    pub fn answer(
        &self,
        task: Task,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        match self.threats.as_ref().filter(|_| task.aim == Aim::Win) {
            Some(threats) => threats.winning_move((task.hero, task.opponent), choices, meter),
            None => self.prover.answer(task, choices, meter),
        }
    }
}
