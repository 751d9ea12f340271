//! The value that the writer sets out to prove, and the play of each side that this needs.

use super::{Halt, claims::Writer};
use crate::{
    proof::format::{Case, Conclusion, Sides},
    rules::{Board, Cell, Value},
    solver::adviser::Aim,
};

/// Below this [`danger`] a draw is the likely value. The hard boards that are known to be drawn have
/// less, and 15x15 with k=5 has more.
const MAX_DANGER_OF_A_DRAW: f64 = 1.0 / 15.0;

#[derive(Clone, Copy)]
pub struct Goal {
    value: Value,
    aim: Aim,
    /// The first move, if it is not left to a search.
    opening: Option<Cell>,
}

impl Goal {
    pub fn proven(value: Value) -> Self {
        Self { value, aim: if value == Value::Draw { Aim::Hold } else { Aim::Win }, opening: None }
    }

    /// A guess for a position that a short search did not settle. A wrong one costs only time.
    pub fn likely(board: Board) -> Option<Self> {
        match board.ply() {
            _ if board.rules().is_misere() => None,
            _ if danger(board) < MAX_DANGER_OF_A_DRAW => {
                Some(Self { aim: Aim::Block, ..Self::proven(Value::Draw) })
            }
            0 => Some(Self { opening: Some(centre(board)), ..Self::proven(Value::Win) }),
            1 => Some(Self::proven(Value::Loss)),
            _ => None,
        }
    }
}

/// For each empty cell, how many lines the stronger side would get if every cell were tossed for.
fn danger(board: Board) -> f64 {
    let empty = board.legal_moves();
    let expected_lines = |side| -> f64 {
        let lines = board.rules().lines_in((board.marks(side) | empty).0);
        lines.map(|line| 0.5f64.powi((line & empty.0).count_ones() as i32)).sum()
    };
    expected_lines(board.turn()).max(expected_lines(!board.turn())) / empty.len() as f64
}

fn centre(board: Board) -> Cell {
    let size = board.rules().size();
    size.cell(size.height() / 2, size.width() / 2).expect("a board has a middle")
}

impl Writer<'_, '_> {
    /// The play of each side that does not lose, or `None` if the goal is out of reach.
    pub fn conclusion(
        &mut self,
        Goal { value, aim, opening }: Goal,
    ) -> Result<Option<Conclusion>, Halt> {
        let board = self.report.board;
        let [has_mover, has_waiter] = Conclusion::sides(board, value);
        // On an empty board, the first player can make any move and then copy the second's defence.
        let steals = has_waiter && board.ply() == 0 && !board.rules().is_misere();
        let moves = board.legal_moves().len();
        let waiters_parts = if has_waiter { moves } else { 0 };
        let movers_parts = if has_mover && !steals { moves - 1 } else { 0 };
        (self.report.parts, self.report.parts_done) = (waiters_parts + movers_parts, 0);

        let mut conclusion = Conclusion { value, mover: None, waiter: None };
        if has_waiter {
            conclusion.waiter = self.sequel(Sides::of(board, !board.turn()), aim)?;
            if conclusion.waiter.is_none() {
                return Ok(None);
            }
            self.report.parts_done = waiters_parts;
        }
        if has_mover {
            let marks = Sides::of(board, board.turn());
            conclusion.mover = match (conclusion.waiter.clone(), opening) {
                (Some(sequel), _) if steals => Some(Case { answer: centre(board), sequel }),
                (_, Some(answer)) => self.case_with(marks, answer, aim)?,
                _ => self.case(marks, aim)?,
            };
            if conclusion.mover.is_none() {
                return Ok(None);
            }
        }
        self.known.checker.conclusion(board, &conclusion).expect("the writer follows the rules");
        Ok(Some(conclusion))
    }
}
