//! Finds, among the claims that the file holds, one that serves a new position too.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::adviser::{Adviser, Aim};
use crate::{
    proof::{
        checker::{Checker, plan::Plan},
        format::{Basis, Case, Marks, Sequel},
    },
    rules::{Cell, CellSet},
};

/// How many winning cases are kept at hand.
const RECENT_WINS: usize = 512;

pub struct Known<'a> {
    adviser: &'a dyn Adviser,
    pub checker: Checker,
    /// The latest claim for each of the adviser's keys.
    by_key: FxHashMap<u64, usize>,
    /// The hero's marks in each case, the case and its plan. The last one used comes first.
    recent_wins: VecDeque<(CellSet, Box<(Case, Plan)>)>,
}

impl<'a> Known<'a> {
    /// `positions` has the marks of each claim that `checker` has seen.
    pub fn new(adviser: &'a dyn Adviser, checker: Checker, positions: &[Marks]) -> Self {
        let mut by_key = FxHashMap::default();
        for (index, (&marks, plan)) in positions.iter().zip(&checker.plans).enumerate() {
            by_key.insert(adviser.key(marks, Aim::Hold), index);
            if plan.needs.is_empty() {
                by_key.insert(adviser.key(marks, Aim::Block), index);
            }
        }
        Self { adviser, checker, by_key, recent_wins: VecDeque::new() }
    }

    /// Checks a new claim by the plans of its cases, and returns its index.
    pub fn add_claim(&mut self, marks: Marks, aim: Aim, cases: &[(Cell, Plan)]) -> usize {
        let index = self.checker.plans.len();
        self.checker.by_cases(marks, cases).expect("every move has a case");
        self.by_key.insert(self.adviser.key(marks, aim), index);
        index
    }

    /// A claim that reaches the aim with the opponent to move.
    pub fn claim(&self, marks: Marks, aim: Aim) -> Option<Basis> {
        let index = *self.by_key.get(&self.adviser.key(marks, aim))?;
        let symmetries = 0..self.checker.lines.symmetries.len();
        symmetries.map(|symmetry| Basis::Claim { index, symmetry }).find(|&basis| {
            let plan = self.checker.sequel(&Sequel { pairs: Vec::new(), basis }, marks);
            plan.is_ok_and(|plan| self.serves(&plan, marks, aim))
        })
    }

    /// Keeps a case at hand. A win uses few cells, so it often serves in other positions.
    pub fn add_win(&mut self, marks: Marks, case: &Case) {
        let plan = self.checker.case(case, marks).expect("the writer follows the rules");
        self.recent_wins.truncate(RECENT_WINS - 1);
        self.recent_wins.push_front((marks.hero, Box::new((case.clone(), plan))));
    }

    /// A recent case that wins with the hero to move.
    pub fn win(&mut self, marks: Marks) -> Option<Case> {
        let at = self.recent_wins.iter().position(|(hero, found)| {
            hero.is_subset(marks.hero) && self.serves(&found.1, marks, Aim::Win)
        })?;
        let entry = self.recent_wins.remove(at)?;
        let case = entry.1.0.clone();
        self.recent_wins.push_front(entry);
        Some(case)
    }

    fn serves(&self, plan: &Plan, marks: Marks, aim: Aim) -> bool {
        let reaches_aim = match aim {
            // Some of the hero's marks stand for pairs, so a block may not count on any of them.
            Aim::Block => ((plan.needs | plan.reach()) & marks.hero).is_empty(),
            Aim::Hold => true,
            Aim::Win => plan.wins,
        };
        reaches_aim && self.checker.fits(plan, marks) && self.checker.stops_every_line(plan, marks)
    }
}
