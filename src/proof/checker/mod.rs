//! Checks claims one after another, each against those before it. It never searches, and it shares
//! only cells, sets of cells and the legality of the first position with the rest of the crate.

mod lines;
pub mod misere;
mod plan;

use super::{
    error::Flaw,
    format::{Basis, Case, Claim, Conclusion, Sequel, Sides},
};
use crate::rules::{Board, Cell, Rules, Side, Value};
pub use lines::{LineList, Symmetry};
pub use plan::{Footing, Plan};

pub struct Checker {
    pub lines: LineList,
    /// What each claim so far has proven.
    pub plans: Vec<Plan>,
}

impl Checker {
    pub fn new(rules: Rules) -> Self {
        Self { lines: LineList::new(rules), plans: Vec::new() }
    }

    fn is_misere(&self) -> bool {
        self.lines.rules.is_misere()
    }

    /// The plan of a claim, which the caller adds to [`Self::plans`].
    pub fn claim(&self, claim: &Claim) -> Result<Plan, Flaw> {
        let check = |case: &Case| Ok((case.answer, self.case(case, claim.marks)?));
        let cases = claim.cases.iter().map(check).collect::<Result<Vec<_>, Flaw>>()?;
        self.by_cases(claim.marks, &cases)
    }

    /// The same, once each case has its plan.
    pub fn by_cases(&self, marks: Sides, cases: &[(Cell, Plan)]) -> Result<Plan, Flaw> {
        let rule = if self.is_misere() { misere::by_cases } else { Plan::by_cases };
        rule(&Footing::new(&self.lines, marks), cases)
    }

    /// The plan of a case, with the hero to move.
    pub fn case(&self, case: &Case, marks: Sides) -> Result<Plan, Flaw> {
        let mut plan = self.sequel(&case.sequel, marks.after_hero(case.answer))?;
        if self.is_misere() && !plan.needs.contains(case.answer) {
            return Err("in misère, a case rests on a claim that has its answer".into());
        }
        plan.start_with(&self.lines, case.answer);
        Ok(plan)
    }

    /// The plan of a sequel, with the opponent to move.
    pub fn sequel(&self, Sequel { pairs, basis }: &Sequel, marks: Sides) -> Result<Plan, Flaw> {
        if self.is_misere() && !(pairs.is_empty() && matches!(basis, Basis::Claim { .. })) {
            return Err("in misère, a case has no pairs and rests on a claim".into());
        }
        let mut plan = match *basis {
            Basis::Nothing => Plan::nothing(&self.lines),
            Basis::Line => Plan::line(&self.lines, marks)?,
            // Only earlier claims are known, so no proof can go round in a circle.
            Basis::Claim { index, symmetry } => {
                let later = || format!("it rests on claim {index}, which does not come before it");
                let plan = self.plans.get(index).ok_or_else(later)?;
                let by = self.lines.symmetries.get(symmetry);
                let by = by.ok_or("a board that is not square cannot be transposed")?;
                if symmetry == 0 { plan.clone() } else { plan.turned(by) }
            }
        };
        pairs.iter().try_for_each(|&pair| plan.set_aside(&self.lines, pair))?;
        Ok(plan)
    }

    /// Whether the hero does not lose by a plan, in this position.
    pub fn holds(&self, plan: &Plan, marks: Sides) -> bool {
        self.fits(plan, marks) && self.stops_every_line(plan, marks)
    }

    fn fits(&self, plan: &Plan, marks: Sides) -> bool {
        if self.is_misere() { misere::fits(&self.lines, plan, marks) } else { plan.fits(marks) }
    }

    fn stops_every_line(&self, plan: &Plan, marks: Sides) -> bool {
        self.is_misere() || plan.stops_every_line(&Footing::new(&self.lines, marks))
    }

    /// A position is won if one side can always win, and drawn if both can always avoid a loss.
    pub fn conclusion(&self, board: Board, conclusion: &Conclusion) -> Result<(), Flaw> {
        let (mover, value) = (board.turn(), conclusion.value);
        let result = match board.winner() {
            Some(winner) if winner == mover => Value::Win,
            Some(_) => Value::Loss,
            None => Value::Draw,
        };
        if board.is_over() && value != result {
            return Err("the game is over, and ended otherwise".into());
        }
        if let Some(case) = &conclusion.mover {
            self.start(board, mover, &self.case(case, Sides::of(board, mover))?, value)?;
        }
        if let Some(sequel) = &conclusion.waiter {
            self.start(board, !mover, &self.sequel(sequel, Sides::of(board, !mover))?, -value)?;
        }
        Ok(())
    }

    fn start(&self, board: Board, hero: Side, plan: &Plan, value: Value) -> Result<(), Flaw> {
        let marks = Sides::of(board, hero);
        let flaw = if !self.fits(plan, marks) {
            "does not fit the position"
        } else if !self.stops_every_line(plan, marks) {
            "leaves the opponent a line"
        } else if value == Value::Win && !plan.wins {
            "does not always win"
        } else {
            return Ok(());
        };
        Err(format!("the play for {hero} {flaw}").into())
    }
}
