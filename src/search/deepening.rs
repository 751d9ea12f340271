//! Searches deeper and deeper, so that there is an answer whenever the budget ends.

use super::{
    Evaluator, Found, Game,
    alpha_beta::{Searcher, move_to_front},
    budget::Stop,
    evaluation::Evaluation,
    score::{FULL_WINDOW, Scored},
};
use crate::rules::Value;

/// Unless a search multiplies the nodes spent by this much, it has mostly repeated the earlier
/// ones, so the next takes a longer step.
const LEAST_GROWTH: u64 = 4;
/// So does a search that has hardly begun.
const FEW_NODES: u64 = 16;

impl<G: Game, E: Evaluator<G>> Searcher<'_, '_, G, E> {
    pub fn best_move(&mut self, game: &G) -> Found<G::Move> {
        let mut moves = Vec::new();
        if game.result().is_none() {
            game.moves(&mut moves);
        }
        let result = moves.is_empty().then(|| game.result().unwrap_or(Value::Draw));
        let mut evaluation = result.map(|value| Scored::result(value, 0).evaluation(0));
        let (mut depth, mut step) = (0, 1);
        while evaluation.and_then(Evaluation::value).is_none() && depth < self.max_depth {
            let (deeper, spent) = (self.max_depth.min(depth + step), self.meter.nodes());
            let Ok((best, scored)) = self.root(game, &moves, deeper) else { break };
            evaluation = Some(scored.evaluation(deeper));
            depth = evaluation.and_then(Evaluation::plies).unwrap_or(deeper);
            move_to_front(&mut moves, best);
            step = if self.meter.nodes() < LEAST_GROWTH * spent + FEW_NODES { step * 2 } else { 1 };
        }
        let evaluation = evaluation.unwrap_or_else(|| self.estimate(game).evaluation(0));
        let best = moves.first().copied();
        let line = best.map_or(Vec::new(), |best| self.line(game, best, depth));
        Found { best, evaluation, line, depth, nodes: self.meter.nodes() }
    }

    /// Evaluates each of `moves` in its own right, at the deepest depth that all of them finish.
    pub fn evaluate_moves(&mut self, game: &G, moves: &[G::Move]) -> Vec<Evaluation> {
        let mut evaluations = vec![Evaluation::UNKNOWN; moves.len()];
        for depth in 1..=self.max_depth {
            let deeper = moves.iter().zip(&evaluations).map(|(&mv, &known)| match known {
                Evaluation::Proven { .. } => Ok(known),
                _ => Ok(self.score_of(game, mv, depth, 0, FULL_WINDOW)?.evaluation(depth)),
            });
            let Ok(deeper) = deeper.collect::<Result<_, Stop>>() else { break };
            evaluations = deeper;
        }
        evaluations
    }

    /// Which of `moves` is best, and its exact score.
    fn root(&mut self, game: &G, moves: &[G::Move], depth: u32) -> Result<(usize, Scored), Stop> {
        let (mut best, mut best_score, mut complete) = (0, FULL_WINDOW.0, true);
        for (at, &mv) in moves.iter().enumerate() {
            // The least move wins a tie, so it need only equal the best.
            let to_beat = best_score - i32::from(mv < moves[best]);
            let scored = self.score_of(game, mv, depth, 0, (to_beat, FULL_WINDOW.1))?;
            complete &= scored.complete;
            if scored.score > to_beat {
                (best, best_score) = (at, scored.score);
            }
        }
        Ok((best, Scored { score: best_score, complete }))
    }
}
