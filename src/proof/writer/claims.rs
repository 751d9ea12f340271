//! Spells out a side's play as claims, depth first. Each is written as soon as its cases are.

use super::{Halt, ProofReport, draft::Draft, reuse::Known, task};
use crate::{
    proof::{
        checker::{Checker, misere, plan::Plan},
        format::{Basis, Case, Claim, Sequel, Sides},
    },
    rules::{Cell, CellSet, Rules},
    search::budget::Meter,
    solver::adviser::{Adviser, Aim, Pairs},
};

/// So few moves are not worth putting in order.
const FEW_MOVES: usize = 4;

pub struct Writer<'a, 'm> {
    pub adviser: &'a Adviser,
    pub meter: &'a mut Meter<'m>,
    pub draft: Draft,
    pub known: Known<'a>,
    pub report: ProofReport,
    pub on_progress: &'a mut dyn FnMut(ProofReport),
    /// How many claims are being worked on, one within the other.
    pub depth: usize,
    /// Until a run has added to an earlier one's file, it looks there before any search.
    pub is_retracing: bool,
}

/// The cases of a claim so far.
struct Cases {
    marks: Sides,
    unanswered: CellSet,
    cases: Vec<Case>,
    plans: Vec<(Cell, Plan)>,
}

impl Cases {
    /// Keeps the case if it answers any move that is left.
    fn offer(&mut self, checker: &Checker, case: Case) {
        let plan = checker.case(&case, self.marks).expect("the writer follows the rules");
        let left = self.unanswered & plan.spoilers(&checker.lines, self.marks);
        if left != self.unanswered {
            self.unanswered = left;
            self.plans.push((case.answer, plan));
            self.cases.push(case);
        }
    }
}

/// A pair blocks what a mark in each of its cells would, if the cells lie on the same lines.
fn with_pairs(marks: Sides, pairs: &[[Cell; 2]]) -> Sides {
    pairs.as_flattened().iter().copied().fold(marks, Sides::after_hero)
}

impl Writer<'_, '_> {
    fn rules(&self) -> Rules {
        self.report.board.rules()
    }

    /// The hero's play with the opponent to move, or `None` if it cannot reach its aim.
    pub fn sequel(&mut self, marks: Sides, aim: Aim) -> Result<Option<Sequel>, Halt> {
        let pairs = self.adviser.prover.pairs(task(marks, aim));
        if let Some(basis) = self.known_basis(marks, &pairs, aim) {
            return Ok(Some(Sequel { pairs: pairs.pairs, basis }));
        }
        if aim == Aim::Hold
            && self.adviser.prover.blocking_holds(task(marks, aim), self.meter)
            && let Some(sequel) = self.sequel(marks, Aim::Block)?
        {
            return Ok(Some(sequel));
        }
        let marks = with_pairs(marks, &pairs.pairs);
        if self.known.has_failed(marks, aim) {
            return Ok(None);
        }
        self.depth += 1;
        let index = self.claim(marks, aim);
        self.depth -= 1;
        let Some(index) = index? else {
            self.known.add_failure(marks, aim);
            return Ok(None);
        };
        Ok(Some(Sequel { pairs: pairs.pairs, basis: Basis::Claim { index, symmetry: 0 } }))
    }

    /// The same with the hero to move.
    pub fn case(&mut self, marks: Sides, aim: Aim) -> Result<Option<Case>, Halt> {
        if let Some(case) = self.win_at_once(marks, aim) {
            return Ok(Some(case));
        }
        let mut choices = marks.empty(self.rules().size());
        loop {
            let mut answer = match self.is_retracing {
                true => None,
                false => self.adviser.quick_answer(task(marks, aim), choices, self.meter),
            };
            if answer.is_none() {
                // The file may hold what the search has forgotten, or has not seen in this run.
                if let Some(case) =
                    choices.iter().find_map(|cell| self.known_case(marks, cell, aim))
                {
                    return Ok(Some(case));
                }
                self.draft.save_if_due()?;
                self.tell();
                answer = self.adviser.answer(task(marks, aim), choices, self.meter)?;
            }
            let Some(answer) = answer else { return Ok(None) };
            if let Some(case) = self.case_with(marks, answer, aim)? {
                return Ok(Some(case));
            }
            choices -= answer.into();
        }
    }

    pub fn case_with(
        &mut self,
        marks: Sides,
        answer: Cell,
        aim: Aim,
    ) -> Result<Option<Case>, Halt> {
        Ok(self.sequel(marks.after_hero(answer), aim)?.map(|sequel| Case { answer, sequel }))
    }

    /// Writes a claim with a case for every move, and returns its index.
    fn claim(&mut self, marks: Sides, aim: Aim) -> Result<Option<usize>, Halt> {
        self.meter.visit()?;
        let unanswered = self.moves_to_answer(marks, aim);
        let (parts_before, moves) = (self.report.parts_done, unanswered.len());
        let mut cases = Cases { marks, unanswered, cases: Vec::new(), plans: Vec::new() };

        // The win that follows a pass is the simplest, and so answers the most moves.
        if aim == Aim::Win && !self.rules().is_misere() || self.win_at_once(marks, aim).is_some() {
            let Some(case) = self.case(marks, aim)? else { return Ok(None) };
            cases.offer(&self.known.checker, case);
        }
        let in_order = match cases.unanswered {
            cells if cells.len() <= FEW_MOVES => Vec::from_iter(cells),
            cells => self.adviser.prover.strongest_first(task(marks, aim), cells),
        };
        for cell in in_order {
            if self.depth == 1 {
                self.report.parts_done = parts_before + moves - cases.unanswered.len();
                self.tell();
            }
            if cases.unanswered.contains(cell) {
                let Some(case) = self.case(marks.after_opponent(cell), aim)? else {
                    return Ok(None);
                };
                cases.offer(&self.known.checker, case);
            }
        }

        let index = self.known.add_claim(marks, aim, cases.plans);
        self.draft.add(&Claim { marks, cases: cases.cases })?;
        self.is_retracing = false;
        Ok(Some(index))
    }

    fn moves_to_answer(&self, marks: Sides, aim: Aim) -> CellSet {
        let lines = &self.known.checker.lines;
        match self.rules().is_misere() {
            false => marks.empty(self.rules().size()),
            true if aim == Aim::Hold && misere::cannot_lose(lines, marks) => CellSet::EMPTY,
            true => misere::moves_to_answer(lines, marks),
        }
    }

    fn win_at_once(&self, marks: Sides, aim: Aim) -> Option<Case> {
        let rules = self.rules();
        if aim == Aim::Block || rules.is_misere() {
            return None;
        }
        let answer = rules.completing_cells(marks.hero, marks.empty(rules.size())).first()?;
        Some(Case { answer, sequel: Sequel { pairs: Vec::new(), basis: Basis::Line } })
    }

    fn known_case(&self, marks: Sides, answer: Cell, aim: Aim) -> Option<Case> {
        let marks = marks.after_hero(answer);
        let pairs = self.adviser.prover.pairs(task(marks, aim));
        let basis = self.known_basis(marks, &pairs, aim)?;
        Some(Case { answer, sequel: Sequel { pairs: pairs.pairs, basis } })
    }

    /// What reaches the aim beside these pairs, with no new claim.
    fn known_basis(&self, marks: Sides, pairs: &Pairs, aim: Aim) -> Option<Basis> {
        match pairs.is_complete {
            true => Some(Basis::Nothing),
            false => self.known.claim(with_pairs(marks, &pairs.pairs), aim),
        }
    }

    fn tell(&mut self) {
        self.report.bytes = self.draft.bytes;
        (self.on_progress)(self.report);
    }
}
