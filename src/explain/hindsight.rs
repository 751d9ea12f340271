//! Spends one budget on a whole game, most of it on the earliest point at which the end is proven.

use std::iter;

use super::{ExplainedMove, explanation::Replies};
use crate::{
    rules::{Board, Cell, Value},
    search::budget::{Meter, Part},
    solver::{Analysis, Evaluation, Inquiry, Scope},
};

/// For each step back from the end. The step that fails leaves the rest to the other positions.
const STEP_BACK: Part = Part::share(0.6);

/// For a move's distance from defeat, and for the line of a blunder that did not end the game.
const SIDE_QUESTION: Part = Part::nodes(5000);

/// A loss that is further off than this is not measured.
const HORIZON: u32 = 8;

const MOST_SAFER_MOVES: usize = 5;

impl Inquiry {
    /// Analyses each of `boards`, where `cells` lead from one to the next.
    pub(super) fn analyze_game(
        &self,
        boards: &[Board],
        cells: &[Cell],
        meter: &mut Meter,
    ) -> Vec<Analysis> {
        // Late positions are the quickest to prove, and what they prove helps with the earlier ones.
        let backwards = Vec::from_iter(boards.iter().rev().copied());
        let (mut deep, mut is_lost) = (Vec::new(), false);
        for &board in backwards.iter().filter(|board| self.solver.searches(board.rules())) {
            // The move into a lost position wins, so the one before it needs no search.
            if std::mem::take(&mut is_lost) {
                continue;
            }
            let found = meter.within(STEP_BACK, |meter| self.search(board, Scope::Value, meter));
            let value = found.answer().evaluation().value();
            is_lost = value == Some(Value::Loss);
            deep.push(found);
            if matches!(value, None | Some(Value::Draw)) {
                break;
            }
        }
        let mut analyses = self.analyze_all(&backwards, meter);
        analyses.reverse();
        for mut found in deep {
            let glance = &mut analyses[found.answer().board().ply() - boards[0].ply()];
            // Where nothing is proven, the longer search has the better estimates.
            if found.answer().evaluation().value().is_none() {
                std::mem::swap(glance, &mut found);
            }
            glance.learn(found.answer().evaluation(), found.moves());
        }

        // What is proven of a position holds of the move into it, and the other way round.
        for (at, &cell) in cells.iter().enumerate().rev() {
            let worth = analyses[at + 1].answer().evaluation().for_opponent(1);
            analyses[at].learn(Evaluation::UNKNOWN, &[(cell, worth)]);
        }
        for (at, &cell) in cells.iter().enumerate() {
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
        let overtime = &mut self.overtime(meter);
        let mut has_turned = false;
        let explain = |(pair, &cell): (&[Analysis], &Cell)| {
            let mut played = ExplainedMove::new(&pair[0], cell, Replies::of(&pair[1]));
            if played.evaluation.value().is_none() {
                // The next position has had a search of its own, unless the budget was spent.
                played.evaluation = match pair[1].answer().evaluation() {
                    Evaluation::Estimate { depth: 0, .. } => Evaluation::UNKNOWN,
                    next => next.for_opponent(1),
                };
            }
            let loses = played.evaluation.value() == Some(Value::Loss);
            if loses {
                overtime.within(SIDE_QUESTION, |meter| self.measure_loss(&mut played, meter));
            }
            let turns =
                played.is_in_question() && !std::mem::replace(&mut has_turned, true) && loses;
            if turns {
                let moves = pair[0].moves().iter().take(MOST_SAFER_MOVES);
                let holds = moves.filter(|(_, worth)| worth.value() != Some(Value::Loss));
                played.safer = holds.map(|&(cell, _)| cell).collect();
            }
            played.line = match turns || played.blunder().is_some() {
                true => overtime.within(if turns { Part::ALL } else { SIDE_QUESTION }, |meter| {
                    self.line(played.board, cell, played.evaluation, meter)
                }),
                false => Vec::new(),
            };
            if played.evaluation.plies().is_none() {
                played.reply = played.line.get(1).copied().or(played.reply);
            }
            played
        };
        let mut moves = Vec::from_iter(iter::zip(analyses.windows(2), cells).rev().map(explain));
        moves.reverse();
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
