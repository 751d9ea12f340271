//! Finds, among the claims that the file holds, one that serves a new position too.

use std::{collections::VecDeque, iter};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    proof::{
        checker::{Checker, Plan},
        format::{Basis, Case, Sides},
    },
    rules::{Cell, CellSet},
    solver::{Adviser, Aim, Task},
};

/// An entry, and its share of a hash table at the moment when that doubles.
pub const ENTRY_BYTES: usize = 72;

/// So many precedents are kept for each move.
const PRECEDENTS: usize = 2048;

/// The number of the symmetry that undoes each. Only the quarter turns do not undo themselves.
const UNDOING: [usize; 8] = [0, 1, 2, 3, 4, 6, 5, 7];

#[derive(Default)]
pub struct Index {
    /// For each [key](Adviser::claim_key), the place of its latest entry.
    latest: FxHashMap<u64, u32>,
    /// A claim, and the place of the entry before it with the same key.
    entries: Vec<(u32, Option<u32>)>,
    /// The keys of blocks that failed, which many orders of moves may lead back to.
    pub failures: FxHashSet<u64>,
    /// The cases that have won after each move, the latest first.
    precedents: FxHashMap<Cell, VecDeque<Precedent>>,
}

/// A case that wins, with the part of its plan that rules out most positions at a glance.
struct Precedent {
    needs: CellSet,
    reserves: CellSet,
    case: Case,
}

pub fn sides(Task { hero, opponent, .. }: Task) -> Sides {
    Sides { hero, opponent }
}

impl Index {
    pub fn add(&mut self, key: u64, claim: usize) {
        let before = self.latest.insert(key, self.entries.len() as u32);
        self.entries.push((claim as u32, before));
    }

    /// Adds the file's next claim under each aim that it reaches, of which [`Aim::Hold`] is always
    /// one. Returns the memory taken.
    pub fn add_earlier(&mut self, adviser: &dyn Adviser, sides: Sides, plan: &Plan) -> usize {
        let claim = self.entries.last().map_or(0, |&(latest, _)| latest as usize + 1);
        let aims = [Aim::Block, Aim::Hold, Aim::Win].into_iter();
        let reached = aims.filter(|&aim| reaches(plan, sides, aim));
        let tasks = reached.map(|aim| Task { hero: sides.hero, opponent: sides.opponent, aim });
        tasks.map(|task| self.add(adviser.claim_key(task), claim)).count() * ENTRY_BYTES
    }

    /// A claim with this key that reaches the aim, with the opponent to move.
    pub fn claim(&self, checker: &Checker, key: u64, task: Task) -> Option<Basis> {
        let entry = |at: u32| self.entries[at as usize];
        let entries =
            iter::successors(Some(entry(*self.latest.get(&key)?)), |&(_, at)| at.map(entry));
        // Turning the position once is quicker than turning each plan.
        checker.lines.symmetries.iter().enumerate().find_map(|(number, by)| {
            let [hero, opponent] = [task.hero, task.opponent].map(|cells| by.cells(cells));
            let sides = Sides { hero, opponent };
            let index = entries.clone().map(|(claim, _)| claim as usize).find(|&claim| {
                let plan = &checker.plans[claim];
                reaches(plan, sides, task.aim) && checker.holds(plan, sides)
            })?;
            Some(Basis::Claim { index, symmetry: UNDOING[number] })
        })
    }

    /// Notes a case that wins after the `last` move. Returns the memory taken.
    pub fn add_precedent(&mut self, last: Cell, case: Case, plan: &Plan) -> usize {
        let list = self.precedents.entry(last).or_default();
        let room = list.capacity();
        list.truncate(PRECEDENTS - 1);
        list.push_front(Precedent { needs: plan.needs, reserves: plan.reserves, case });
        (list.capacity() - room) * size_of::<Precedent>()
    }

    /// A case that won after the same `last` move elsewhere, and wins here too. A win needs only a
    /// few of the hero's marks, so this finds far more than a key can.
    pub fn precedent(&self, checker: &Checker, last: Cell, sides: Sides) -> Option<(Case, Plan)> {
        let fits =
            |it: &&Precedent| ((it.needs - sides.hero) | (it.reserves & sides.opponent)).is_empty();
        self.precedents.get(&last)?.iter().filter(fits).find_map(|Precedent { case, .. }| {
            let plan = checker.case(case, sides).ok()?;
            checker.holds(&plan, sides).then(|| (case.clone(), plan))
        })
    }
}

/// Whether a plan that holds is of the kind that `aim` calls for.
fn reaches(plan: &Plan, sides: Sides, aim: Aim) -> bool {
    match aim {
        // Some of the hero's marks stand for pairs, so a block may not count on any of them.
        Aim::Block => plan.needs.is_empty() && (plan.reserves & sides.hero).is_empty(),
        Aim::Hold => true,
        Aim::Win => plan.wins,
    }
}
