//! Spends one budget on a whole game, most of it on the earliest point at which the end is proven.

use super::ExplainedMove;
use crate::{
    rules::{Board, Cell, Value},
    search::budget::{Meter, Part},
    solver::{Analysis, Evaluation, Scope, Solver},
};

/// For each step back from the end. The step that fails leaves the rest to the other positions.
const STEP_BACK: Part = Part::share(0.6);

/// For a move's distance from defeat, and for the line of a blunder that did not end the game.
const SIDE_QUESTION: Part = Part::nodes(5000);

/// A loss that is further off than this is not measured.
const HORIZON: u32 = 8;

const MOST_SAFER_MOVES: usize = 5;

impl Solver {
    /// Analyses each position of a game.
    pub(super) fn analyze_game(
        &self,
        boards: &[Board],
        moves: &[Cell],
        meter: &mut Meter,
    ) -> Vec<Analysis> {
        if !self.searches(boards[0].rules()) {
            return self.analyze_all(boards, meter);
        }
        // Late positions are the quickest to prove, and what they prove helps with the earlier ones.
        let backwards = Vec::from_iter(boards.iter().rev().copied());
        let (mut deep, mut at) = (Vec::new(), 0);
        while let Some(&board) = backwards.get(at) {
            let found = meter.within(STEP_BACK, |meter| self.search_on(board, Scope::Value, meter));
            let step = match found.value() {
                // The move into a lost position wins, so the one before it needs no search.
                Some(Value::Loss) => 2,
                Some(Value::Win) => 1,
                _ => boards.len(),
            };
            deep.push((at, found));
            at += step;
        }
        let mut analyses = self.analyze_all(&backwards, meter);
        for (at, found) in deep {
            // The longer search has the better estimates, and the more stubborn defence.
            let glance = std::mem::replace(&mut analyses[at], found);
            analyses[at].learn(glance.answer().evaluation(), glance.moves());
        }
        analyses.reverse();

        // What is proven of a position holds of the move into it, and the other way round.
        for (at, &cell) in moves.iter().enumerate().rev() {
            let worth = analyses[at + 1].answer().evaluation().for_opponent(1);
            analyses[at].learn(Evaluation::UNKNOWN, &[(cell, worth)]);
        }
        for (at, &cell) in moves.iter().enumerate() {
            let worth = analyses[at].evaluation_of(cell).expect("the move is legal");
            analyses[at + 1].learn(worth.for_opponent(-1), &[]);
        }
        analyses
    }

    /// Explains the moves of a game, given [its analyses](Self::analyze_game).
    pub(super) fn explain_game(
        &self,
        analyses: &[Analysis],
        cells: &[Cell],
        meter: &Meter,
    ) -> Vec<ExplainedMove> {
        let explain = |(at, &cell)| ExplainedMove::new(&analyses[at], cell, analyses.get(at + 1));
        let mut moves = Vec::from_iter(cells.iter().enumerate().map(explain));
        let last_in_question = moves.iter().rposition(ExplainedMove::is_in_question);
        let overtime = &mut self.overtime(meter);
        for (at, played) in moves.iter_mut().enumerate().rev() {
            match (played.evaluation.value(), analyses[at + 1].answer().evaluation()) {
                // The next position has had a search of its own, unless the budget was spent.
                (None, Evaluation::Estimate { depth: 0, .. }) => {
                    played.evaluation = Evaluation::UNKNOWN
                }
                (None, next) => played.evaluation = next.for_opponent(1),
                (Some(Value::Loss), _) => {
                    _ = overtime.within(SIDE_QUESTION, |meter| self.measure_loss(played, meter))
                }
                _ => {}
            }
            let turns =
                Some(at) == last_in_question && played.evaluation.value() == Some(Value::Loss);
            if turns {
                let best = analyses[at].moves().iter().take(MOST_SAFER_MOVES);
                played
                    .safer
                    .extend(best.filter(|mv| mv.1.value() != Some(Value::Loss)).map(|mv| mv.0));
            }
            if played.is_mistake() {
                let line = |meter: &mut Meter| {
                    self.line(&analyses[at], (played.cell, played.evaluation), meter)
                };
                played.line = overtime.within(if turns { Part::ALL } else { SIDE_QUESTION }, line);
                played.reply = played.line.get(1).copied().or(played.reply);
            }
        }
        moves
    }

    /// Finds how soon a losing move loses, and whether the best would have lasted two moves longer.
    fn measure_loss(&self, played: &mut ExplainedMove, meter: &mut Meter) -> Option<()> {
        let (board, best) = (played.board, played.best);
        self.probe(board.rules(), meter, |probe| {
            let mut distance = || probe.distance(board.after(played.cell), Value::Win, HORIZON - 1);
            let plies = played.evaluation.plies().or_else(|| Some(distance().ok()?? + 1))?;
            played.evaluation = Evaluation::Proven { value: Value::Loss, plies: Some(plies) };
            let is_soon = probe.ends_within(board.after(best), Value::Win, plies + 1).ok()?;
            played.holds_longer = (!is_soon && played.blunder().is_none()).then_some(best);
            Some(())
        })
    }
}
