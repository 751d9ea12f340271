//! The rules of proof for games in which a line loses.
//!
//! An extra mark can hurt its owner here, so a [`Plan`] is for one position only: the hero has exactly
//! the cells that it `needs`, and it `reserves` the empty cells. From there the hero does not lose, and
//! if the plan `wins`, the opponent does.

use super::{Footing, LineList, Plan, plan::no_case_for};
use crate::{
    proof::{error::Flaw, format::Sides},
    rules::{Cell, CellSet},
};

pub fn fits(lines: &LineList, plan: &Plan, marks: Sides) -> bool {
    plan.needs == marks.hero && plan.reserves == marks.empty(lines.rules.size())
}

/// The opponent's moves that neither complete a line nor fill the board.
pub fn moves_to_answer(lines: &LineList, marks: Sides) -> CellSet {
    let moves = survivable_moves(lines, marks);
    let is_last = marks.empty(lines.rules.size()).len() == 1;
    if is_last { CellSet::EMPTY } else { moves }
}

fn survivable_moves(lines: &LineList, marks: Sides) -> CellSet {
    let lacking = lines.each.iter().map(|&line| line - marks.opponent);
    let fatal = lacking.filter(|cells| cells.len() == 1).flatten().collect();
    marks.empty(lines.rules.size()) - fatal
}

/// Whether every line has a mark of the opponent's. Then the hero cannot lose, however it plays.
pub fn cannot_lose(lines: &LineList, marks: Sides) -> bool {
    lines.each.iter().all(|&line| !(line & marks.opponent).is_empty())
}

/// **Cases.** The game is not over, and each move that does not end it has a case for exactly the
/// position after it. An answer leads to a claim, which has no line, so it does not lose either.
pub fn by_cases(at: &Footing, cases: &[(Cell, Plan)]) -> Result<Plan, Flaw> {
    let (lines, marks) = (at.lines, at.sides);
    let Sides { hero, opponent } = marks;
    if !(hero & opponent | lines.completed(hero) | lines.completed(opponent)).is_empty() {
        return Err("the position already has a line, or a cell with two marks".into());
    }
    let empty = marks.empty(lines.rules.size());
    let mut plan = Plan::nothing(lines);
    (plan.needs, plan.reserves) = (hero, empty);
    if cases.is_empty() && cannot_lose(lines, marks) && !survivable_moves(lines, marks).is_empty() {
        return Ok(plan);
    }

    for cell in moves_to_answer(lines, marks) {
        if !cases.iter().any(|(_, case)| fits(lines, case, marks.after_opponent(cell))) {
            return Err(no_case_for(cell));
        }
    }
    let can_fill_board = empty.len() <= 1 && survivable_moves(lines, marks) == empty;
    plan.wins = !can_fill_board && cases.iter().all(|(_, case)| case.wins);
    Ok(plan)
}
