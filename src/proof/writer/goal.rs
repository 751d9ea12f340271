//! The value that the writer sets out to prove, and the play of each side that this needs.

use super::{LAWFUL, ProofReport, claims::Writer, draft::Job};
use crate::{
    proof::format::{Case, Conclusion},
    rules::{Board, Value},
    search::budget::{Meter, Part, Stop},
    solver::{Aim, Scope, Task},
};

/// The part of the budget for the first search for the value.
const FIRST_SEARCH: Part = Part::share(0.1).at_most(100_000);

/// Below this [`danger`] a draw is the likely value. The hard boards that are known to be drawn have
/// less, and 10x10 with k=5 has more.
const MAX_DANGER_OF_A_DRAW: f64 = 1.0 / 17.0;

/// A guess for a position that a short search did not settle. A wrong one costs only time.
fn likely_value(board: Board) -> Option<Value> {
    match board.ply() {
        _ if board.rules().is_misere() => None,
        _ if danger(board) < MAX_DANGER_OF_A_DRAW => Some(Value::Draw),
        0 => Some(Value::Win),
        1 => Some(Value::Loss),
        _ => None,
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

impl Job {
    /// A long search for the value would leave nothing in the file. So if a short one fails, the
    /// likely value is spelt out part by part, and the long search comes only if that breaks down.
    pub fn conclude(
        &self,
        meter: &mut Meter,
        on_progress: &mut dyn FnMut(ProofReport),
    ) -> Result<Conclusion, Stop> {
        let search =
            |meter: &mut Meter| self.inquiry.search_on(self.board, Scope::BestMove, meter).value();
        let mut spell_out = |value, is_guess, meter: &mut Meter| {
            self.write().answered = Default::default();
            let work = |meter: &mut Meter, on_progress: &mut dyn FnMut(ProofReport)| {
                Writer::new(self, meter, on_progress).conclusion(value, is_guess)
            };
            meter.race(self.threads, |own| work(own, on_progress), |its| work(its, &mut |_| {}))
        };
        let mut value = meter.within(FIRST_SEARCH, search);
        if value.is_none() {
            if let Some(value) = likely_value(self.board)
                && let Some(conclusion) = spell_out(value, true, meter)?
            {
                return Ok(conclusion);
            }
            value = search(meter);
        }
        Ok(spell_out(value.ok_or(Stop)?, false, meter)?.expect("a proven value can be spelt out"))
    }
}

impl Writer<'_, '_> {
    /// The play of each side that does not lose, or `None` if the value is out of reach.
    fn conclusion(&mut self, value: Value, is_guess: bool) -> Result<Option<Conclusion>, Stop> {
        let board = self.job.board;
        let aim = match value {
            Value::Draw if is_guess => Aim::Block,
            Value::Draw => Aim::Hold,
            _ => Aim::Win,
        };
        let task = |side| Task { hero: board.marks(side), opponent: board.marks(!side), aim };
        let [has_mover, has_waiter] = Conclusion::sides(board, value);
        // On an empty board, the first player can make any move and then copy the second's defence.
        let steals = has_waiter && board.ply() == 0 && !board.rules().is_misere();
        let moves = board.legal_moves().len();
        let waiters_parts = if has_waiter { moves } else { 0 };
        let movers_parts = if has_mover && !steals { moves - 1 } else { 0 };
        self.job.write().report.parts = waiters_parts + movers_parts;

        let waiter = if has_waiter { self.sequel(task(!board.turn()), None)? } else { None };
        if has_waiter && waiter.is_none() {
            return Ok(None);
        }
        let (first, size) = (task(board.turn()), board.rules().size());
        let centre = size.cell(size.height() / 2, size.width() / 2).expect("a board has a middle");
        let mover = match waiter.clone() {
            _ if !has_mover => None,
            Some(sequel) if steals => Some(Case { answer: centre, sequel }),
            _ if is_guess && board.ply() == 0 => self.case_with(first, centre)?,
            _ => self.case(first)?,
        };
        if has_mover && mover.is_none() {
            return Ok(None);
        }
        let conclusion = Conclusion { value, mover, waiter };
        self.job.read().checker.conclusion(board, &conclusion).expect(LAWFUL);
        Ok(Some(conclusion))
    }
}
