//! Finds, among the claims that the file holds, one that serves a new position too.

use rustc_hash::{FxHashMap, FxHashSet};

use super::task;
use crate::{
    proof::{
        checker::{Checker, plan::Plan},
        format::{Basis, Sides},
    },
    rules::{Cell, CellSet},
    solver::adviser::{Adviser, Aim},
};

pub struct Known<'a> {
    adviser: &'a Adviser,
    pub checker: Checker,
    /// The latest claim for each of the adviser's keys.
    by_key: FxHashMap<u64, usize>,
    /// The claims that win, by the hero's marks. Most of the opponent's make no difference to a win.
    wins: FxHashMap<CellSet, Vec<usize>>,
    /// The keys of claims that could not be made, which many orders of moves may lead back to.
    failures: FxHashSet<u64>,
}

impl<'a> Known<'a> {
    /// `positions` has the marks of each claim that `checker` has seen.
    pub fn new(adviser: &'a Adviser, checker: Checker, positions: &[Sides]) -> Self {
        let mut known = Self {
            adviser,
            checker,
            by_key: FxHashMap::default(),
            wins: FxHashMap::default(),
            failures: FxHashSet::default(),
        };
        for (index, &marks) in positions.iter().enumerate() {
            for aim in [Aim::Block, Aim::Hold, Aim::Win] {
                if reaches(&known.checker.plans[index], marks, aim) {
                    known.file(index, marks, aim);
                }
            }
        }
        known
    }

    /// Checks a new claim by the plans of its cases, and returns its index.
    pub fn add_claim(&mut self, marks: Sides, aim: Aim, cases: Vec<(Cell, Plan)>) -> usize {
        let index = self.checker.plans.len();
        self.checker.by_cases(marks, cases).expect("every move has a case");
        self.file(index, marks, aim);
        index
    }

    pub fn add_failure(&mut self, marks: Sides, aim: Aim) {
        self.failures.insert(self.adviser.prover.key(task(marks, aim)));
    }

    pub fn has_failed(&self, marks: Sides, aim: Aim) -> bool {
        !self.failures.is_empty()
            && self.failures.contains(&self.adviser.prover.key(task(marks, aim)))
    }

    fn file(&mut self, index: usize, marks: Sides, aim: Aim) {
        self.by_key.insert(self.adviser.prover.key(task(marks, aim)), index);
        if aim == Aim::Win && !self.checker.lines.rules.is_misere() {
            self.wins.entry(marks.hero).or_default().push(index);
        }
    }

    /// A claim that reaches the aim with the opponent to move.
    pub fn claim(&self, marks: Sides, aim: Aim) -> Option<Basis> {
        let Checker { lines, plans } = &self.checker;
        let serves = |plan: &Plan| reaches(plan, marks, aim) && self.checker.holds(plan, marks);
        let wins = self.wins.get(&marks.hero).filter(|_| aim == Aim::Win);
        if let Some(&index) = wins.into_iter().flatten().find(|&&index| serves(&plans[index])) {
            return Some(Basis::Claim { index, symmetry: 0 });
        }
        let index = *self.by_key.get(&self.adviser.prover.key(task(marks, aim)))?;
        let symmetry = lines.symmetries.iter().position(|by| serves(&plans[index].turned(by)))?;
        Some(Basis::Claim { index, symmetry })
    }
}

/// Whether a plan that holds is of the kind that `aim` calls for.
fn reaches(plan: &Plan, marks: Sides, aim: Aim) -> bool {
    match aim {
        // Some of the hero's marks stand for pairs, so a block may not count on any of them.
        Aim::Block => plan.needs.is_empty() && (plan.reserves & marks.hero).is_empty(),
        Aim::Hold => true,
        Aim::Win => plan.wins,
    }
}
