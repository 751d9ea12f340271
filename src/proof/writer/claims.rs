//! Spells out a side's play as claims, depth first. Each is written as soon as its cases are.
//!
//! Every thread does so from the top. Near the top, each leaves for last the moves that another is
//! answering. By then it finds their claims in the draft, or else it joins in further down.

use super::{
    LAWFUL, ProofReport,
    draft::Job,
    reuse::{self, sides},
};
use crate::{
    proof::{
        checker::{Footing, Plan, misere},
        format::{Basis, Case, Claim, Sequel, Sides},
    },
    rules::{Cell, CellSet},
    search::budget::{Meter, Stop},
    solver::{Aim, Task},
};

/// Threads share out the moves of so many claims, one within the other.
const SHARED_DEPTH: usize = 3;

/// One thread's work.
pub struct Writer<'a, 'm> {
    pub job: &'a Job,
    meter: &'a mut Meter<'m>,
    on_progress: &'a mut dyn FnMut(ProofReport),
    /// How many claims are being worked on, one within the other.
    depth: usize,
    /// Until it has added to an earlier run's claims, it looks among them before any search.
    is_retracing: bool,
}

/// `None` if the hero cannot reach its aim.
type Found<T> = Result<Option<T>, Stop>;

impl<'a, 'm> Writer<'a, 'm> {
    pub fn new(
        job: &'a Job,
        meter: &'a mut Meter<'m>,
        on_progress: &'a mut dyn FnMut(ProofReport),
    ) -> Self {
        let is_retracing = !job.read().checker.plans.is_empty();
        Self { job, meter, on_progress, depth: 0, is_retracing }
    }

    /// The hero's play with the opponent to move, after the hero's `last` move.
    pub fn sequel(&mut self, task: Task, last: Option<Cell>) -> Found<Sequel> {
        let (pairs, paired) = match self.known_sequel(task) {
            Ok(sequel) => return Ok(Some(sequel)),
            Err(start) => start,
        };
        if task.aim == Aim::Hold
            && self.job.adviser.blocking_holds(task, self.meter)
            && let Some(sequel) = self.sequel(Task { aim: Aim::Block, ..task }, last)?
        {
            return Ok(Some(sequel));
        }
        let key = self.job.adviser.claim_key(paired);
        if self.job.read().index.failures.contains(&key) {
            return Ok(None);
        }
        self.depth += 1;
        let claim = self.claim(paired, last);
        self.depth -= 1;

        let (claim, mut draft) = (claim?, self.job.write());
        draft.take(reuse::ENTRY_BYTES + claim.as_ref().map_or(0, |(_, plan)| plan.bytes()))?;
        let Some((claim, plan)) = claim else {
            draft.index.failures.extend((task.aim == Aim::Block).then_some(key));
            return Ok(None);
        };
        let index = draft.checker.plans.len();
        draft.checker.plans.push(plan);
        draft.index.add(key, index);
        draft.file.add(&claim).map_err(|error| draft.fail(error))?;
        self.is_retracing = false;
        Ok(Some(Sequel { pairs, basis: Basis::Claim { index, symmetry: 0 } }))
    }

    /// The same if it takes no new claim. Otherwise, the pairs to start with and the task they leave.
    fn known_sequel(&self, task: Task) -> Result<Sequel, (Vec<[Cell; 2]>, Task)> {
        let (pairs, is_complete) = self.job.adviser.pairs(task);
        if is_complete {
            return Ok(Sequel { pairs, basis: Basis::Nothing });
        }
        // A pair blocks what a mark in each of its cells would, if the cells lie on the same lines.
        let task = Task { hero: task.hero | pairs.iter().flatten().copied().collect(), ..task };
        let (key, draft) = (self.job.adviser.claim_key(task), self.job.read());
        match draft.index.claim(&draft.checker, key, task) {
            Some(basis) => Ok(Sequel { pairs, basis }),
            None => Err((pairs, task)),
        }
    }

    /// The hero's play when it is to move.
    pub fn case(&mut self, task: Task) -> Found<Case> {
        if let Some(answer) = self.win_at_once(task) {
            return Ok(Some(Case {
                answer,
                sequel: Sequel { pairs: Vec::new(), basis: Basis::Line },
            }));
        }
        let mut choices = self.empty(task);
        loop {
            let mut answer = match self.is_retracing || self.is_sharing() {
                true => None,
                false => self.job.adviser.quick_answer(task, choices, self.meter),
            };
            if answer.is_none() {
                // The file may hold what the search has forgotten, or has not seen in this run.
                for answer in choices {
                    if let Ok(sequel) = self.known_sequel(task.after_hero(answer)) {
                        return Ok(Some(Case { answer, sequel }));
                    }
                }
                self.tell()?;
                answer = self.job.adviser.answer(task, choices, self.meter)?;
            }
            let Some(answer) = answer else { return Ok(None) };
            if let Some(case) = self.case_with(task, answer)? {
                return Ok(Some(case));
            }
            choices -= answer.into();
        }
    }

    pub fn case_with(&mut self, task: Task, answer: Cell) -> Found<Case> {
        let sequel = self.sequel(task.after_hero(answer), Some(answer))?;
        Ok(sequel.map(|sequel| Case { answer, sequel }))
    }

    /// A claim with a case for every move.
    fn claim(&mut self, task: Task, last: Option<Cell>) -> Found<(Claim, Plan)> {
        self.meter.visit()?;
        let (job, marks) = (self.job, sides(task));
        let footing = Footing::new(&job.lines, marks);
        let mut left = match job.lines.rules.is_misere() {
            false => self.empty(task),
            true if task.aim == Aim::Hold && misere::cannot_lose(&job.lines, marks) => {
                CellSet::EMPTY
            }
            true => misere::moves_to_answer(&job.lines, marks),
        };
        // The win that follows a pass is the simplest, and so answers the most moves.
        let passes = self.is_race(task) || self.win_at_once(task).is_some();
        let (mut cases, mut plans, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        // The cells on which it matters to some case whether the opponent has a mark.
        let mut relevant = CellSet::EMPTY;

        while !left.is_empty() {
            let case = if passes && cases.is_empty() {
                self.case_after(task, last)?
            } else {
                if moves.is_empty() {
                    moves = job.adviser.strongest_first(task, left);
                }
                moves.retain(|&cell| left.contains(cell));
                self.case_for_one_of(&moves, task)?
            };
            let Some((case, plan)) = case else { return Ok(None) };
            let spoilers = plan.spoilers(&footing);
            left &= spoilers;
            relevant |= spoilers | plan.concedes;
            plans.push((case.answer, plan));
            cases.push(case);
            if self.depth == 1 {
                // The claims for the two heroes are one move apart.
                job.write().answered[self.empty(task).len() % 2] |= self.empty(task) - left;
                self.tell()?;
            }
        }

        // A win that concedes only the marks that matter serves many more positions.
        let opponent = if self.is_race(task) { marks.opponent & relevant } else { marks.opponent };
        let marks = Sides { opponent, ..marks };
        let plan = job.read().checker.by_cases(marks, &plans).expect(LAWFUL);
        Ok(Some((Claim { marks, cases }, plan)))
    }

    /// A case for the first of `moves` that no other thread has in hand, or else for the first of all.
    fn case_for_one_of(&mut self, moves: &[Cell], task: Task) -> Found<(Case, Plan)> {
        let job = self.job;
        let shared = moves.iter().take_while(|_| self.is_sharing());
        let mut keys = shared.map(|&cell| (cell, job.adviser.key(task.after_opponent(cell))));
        let taken = keys.find(|&(_, key)| job.write().in_hand.insert(key));
        let cell = taken.map_or(moves[0], |(cell, _)| cell);
        let case = self.case_after(task.after_opponent(cell), Some(cell));
        if let Some((_, key)) = taken {
            job.write().in_hand.remove(&key);
        }
        case
    }

    /// A case for the position after the `last` move, and its plan.
    fn case_after(&mut self, task: Task, last: Option<Cell>) -> Found<(Case, Plan)> {
        let last = last.filter(|_| self.is_race(task) && self.win_at_once(task).is_none());
        if let Some(last) = last {
            let draft = self.job.read();
            if let Some(found) = draft.index.precedent(&draft.checker, last, sides(task)) {
                return Ok(Some(found));
            }
        }
        let Some(case) = self.case(task)? else { return Ok(None) };
        let plan = self.job.read().checker.case(&case, sides(task)).expect(LAWFUL);
        if let Some(last) = last {
            let mut draft = self.job.write();
            let bytes = draft.index.add_precedent(last, case.clone(), &plan);
            draft.take(bytes)?;
        }
        Ok(Some((case, plan)))
    }

    fn empty(&self, task: Task) -> CellSet {
        sides(task).empty(self.job.lines.rules.size())
    }

    /// Whether the hero plays to be the first with a line.
    fn is_race(&self, task: Task) -> bool {
        task.aim == Aim::Win && !self.job.lines.rules.is_misere()
    }

    fn is_sharing(&self) -> bool {
        self.job.threads > 1 && self.depth <= SHARED_DEPTH
    }

    fn win_at_once(&self, task: Task) -> Option<Cell> {
        let rules = Some(self.job.lines.rules)
            .filter(|rules| !rules.is_misere() && task.aim != Aim::Block)?;
        rules.completing_cells(task.hero, self.empty(task)).first()
    }

    /// Saves what is due, and reports. It comes before anything that may take long.
    fn tell(&mut self) -> Result<(), Stop> {
        let mut draft = self.job.write();
        draft.file.save_if_due().map_err(|error| draft.fail(error))?;
        let report = draft.report();
        drop(draft);
        (self.on_progress)(report);
        Ok(())
    }
}
