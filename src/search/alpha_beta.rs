//! Negamax with alpha-beta pruning, iterative deepening and a transposition table.

use super::{
    Evaluator, Found, Game,
    budget::{Budget, Meter, Stop},
    cache::Cache,
    evaluation::Evaluation,
};
use crate::rules::Value;

const MAX_DEPTH: u32 = u8::MAX as u32;

/// A win `n` plies from the root scores `WIN - n`, far beyond any estimate.
const WIN: i32 = 1 << 20;
const FULL_WINDOW: (i32, i32) = (-2 * WIN, 2 * WIN);

#[derive(Clone, Copy)]
struct Scored {
    score: i32,
    /// No position was cut short and estimated, so a deeper search would say the same.
    complete: bool,
}

impl Scored {
    fn is_decisive(self) -> bool {
        self.score.abs() > WIN / 2
    }

    fn flipped(self) -> Self {
        Self { score: -self.score, ..self }
    }

    /// Moves a win or a loss this many plies further off.
    fn delayed(self, plies: i32) -> Self {
        let delay = if self.is_decisive() { self.score.signum() * plies } else { 0 };
        Self { score: self.score - delay, ..self }
    }

    /// For an exact score at the root.
    fn evaluation(self, depth: u32) -> Evaluation {
        if self.is_decisive() {
            let value = if self.score > 0 { Value::Win } else { Value::Loss };
            Evaluation::Proven { value, plies: Some(self.score.abs().abs_diff(WIN)) }
        } else if self.complete {
            Evaluation::Proven { value: Value::Draw, plies: None }
        } else {
            Evaluation::Estimate { score: self.score as i16, depth }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    AtLeast,
    Exactly,
    AtMost,
}

#[derive(Clone, Copy)]
struct Entry<M> {
    /// Wins and losses are counted from the entry's own position.
    scored: Scored,
    bound: Bound,
    depth: u8,
    best: M,
}

pub(crate) struct Searcher<'a, 'm, G: Game, E> {
    evaluator: &'a E,
    meter: &'a mut Meter<'m>,
    cache: Cache<G::Key, Entry<G::Move>>,
    max_depth: u32,
    spare_lists: Vec<Vec<G::Move>>,
    /// For each ply, the last two moves that refuted a position there. They often refute the next.
    killers: Vec<[Option<G::Move>; 2]>,
}

impl<'a, 'm, G: Game, E: Evaluator<G>> Searcher<'a, 'm, G, E> {
    pub fn new(evaluator: &'a E, budget: Budget, meter: &'a mut Meter<'m>) -> Self {
        let max_depth = budget.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        Self {
            evaluator,
            meter,
            cache: Cache::new(budget.memory),
            max_depth,
            spare_lists: Vec::new(),
            killers: Vec::new(),
        }
    }

    pub fn best_move(&mut self, game: &G) -> Found<G::Move> {
        let mut moves = self.moves(game);
        let mut evaluation = self.leaf(game, 0).evaluation(0);
        let mut depth = 0;
        if moves.is_empty() && game.result().is_none() {
            evaluation = Evaluation::Proven { value: Value::Draw, plies: None };
        }
        while evaluation.value().is_none() && depth < self.max_depth {
            let Ok((best, scored)) = self.root(game, &moves, depth + 1) else { break };
            depth += 1;
            evaluation = scored.evaluation(depth);
            move_to_front(&mut moves, best);
        }
        let best = moves.first().copied();
        let line = best.map_or(Vec::new(), |best| self.line(game, best, depth));
        Found { best, evaluation, line, depth, nodes: self.meter.nodes() }
    }

    /// Evaluates each of `moves` in its own right, at the deepest depth that all of them finish.
    pub fn evaluate_moves(&mut self, game: &G, moves: &[G::Move]) -> Vec<Evaluation> {
        let mut evaluations = vec![Evaluation::Estimate { score: 0, depth: 0 }; moves.len()];
        for depth in 1..=self.max_depth {
            let deeper = moves.iter().zip(&evaluations).map(|(&mv, &known)| match known {
                Evaluation::Proven { .. } => Ok(known),
                _ => Ok(self.after(game, mv, depth, 0, FULL_WINDOW)?.evaluation(depth)),
            });
            match deeper.collect::<Result<Vec<_>, Stop>>() {
                Ok(deeper) => evaluations = deeper,
                Err(Stop) => break,
            }
        }
        evaluations
    }

    /// `first`, then the best moves that the table still holds from a search to `depth`.
    pub fn line(&self, game: &G, first: G::Move, depth: u32) -> Vec<G::Move> {
        let mut line = vec![first];
        let mut game = game.apply(first);
        while line.len() < depth as usize
            && let Some(entry) = self.cache.get(&game.key())
            && entry.bound == Bound::Exactly
        {
            line.push(entry.best);
            game = game.apply(entry.best);
        }
        line
    }

    /// Which of `moves` is best, and its exact score.
    fn root(&mut self, game: &G, moves: &[G::Move], depth: u32) -> Result<(usize, Scored), Stop> {
        let (mut best, mut best_score, mut complete) = (0, FULL_WINDOW.0, true);
        for (at, &mv) in moves.iter().enumerate() {
            // The least move wins a tie, so it need only equal the best.
            let to_beat = best_score - i32::from(mv < moves[best]);
            let scored = self.after(game, mv, depth, 0, (to_beat, FULL_WINDOW.1))?;
            complete &= scored.complete;
            if scored.score > to_beat {
                (best, best_score) = (at, scored.score);
            }
        }
        Ok((best, Scored { score: best_score, complete }))
    }

    fn after(
        &mut self,
        game: &G,
        mv: G::Move,
        depth: u32,
        ply: i32,
        window: (i32, i32),
    ) -> Result<Scored, Stop> {
        Ok(self.negamax(&game.apply(mv), depth - 1, ply + 1, (-window.1, -window.0))?.flipped())
    }

    /// The score is exact if it is strictly between `alpha` and `beta`. At or under `alpha` it is an
    /// upper bound, and at or over `beta` a lower one.
    fn negamax(
        &mut self,
        game: &G,
        depth: u32,
        ply: i32,
        (alpha, beta): (i32, i32),
    ) -> Result<Scored, Stop> {
        self.meter.visit()?;
        if depth == 0 || game.result().is_some() {
            return Ok(self.leaf(game, ply));
        }
        let bound_of = |score: i32| match score {
            _ if score <= alpha => Bound::AtMost,
            _ if score >= beta => Bound::AtLeast,
            _ => Bound::Exactly,
        };

        let key = game.key();
        let known = self.cache.get(&key);
        if let Some(entry) = known {
            let scored = entry.scored.delayed(ply);
            // An estimate from a deeper search would make the result depend on the table.
            let applies =
                depth == entry.depth.into() || (scored.complete && depth > entry.depth.into());
            if applies && (entry.bound == Bound::Exactly || entry.bound == bound_of(scored.score)) {
                return Ok(scored);
            }
        }

        let mut moves = self.moves(game);
        let [newer, older] = *self.killers_at(ply);
        for likely in [older, newer, known.map(|entry| entry.best)].into_iter().flatten() {
            if let Some(at) = moves.iter().position(|&mv| mv == likely) {
                move_to_front(&mut moves, at);
            }
        }
        let Some(&(mut best)) = moves.first() else {
            return Ok(Scored { score: 0, complete: true });
        };
        let start = self.meter.nodes();
        let mut scored = Scored { score: FULL_WINDOW.0, complete: true };
        for &mv in &moves {
            let reply = self.after(game, mv, depth, ply, (alpha.max(scored.score), beta))?;
            scored.complete &= reply.complete;
            if reply.score > scored.score {
                (best, scored.score) = (mv, reply.score);
            }
            if scored.score >= beta {
                // Only estimates make killers. A plain proof does better to keep the game's order,
                // which leads it to the same positions more often.
                if newer != Some(mv) && scored.score != 0 && !scored.is_decisive() {
                    *self.killers_at(ply) = [Some(mv), newer];
                }
                break;
            }
        }
        self.spare_lists.push(moves);

        let entry = Entry {
            scored: scored.delayed(-ply),
            bound: bound_of(scored.score),
            depth: depth as u8,
            best,
        };
        self.cache.insert(key, entry, self.meter.nodes() - start);
        Ok(scored)
    }

    fn killers_at(&mut self, ply: i32) -> &mut [Option<G::Move>; 2] {
        let ply = ply as usize;
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, [None; 2]);
        }
        &mut self.killers[ply]
    }

    fn leaf(&self, game: &G, ply: i32) -> Scored {
        match game.result() {
            Some(value) => Scored { score: value as i32 * (WIN - ply), complete: true },
            // Kept within the range that can be negated.
            None => Scored {
                score: self.evaluator.evaluate(game).max(-i16::MAX).into(),
                complete: false,
            },
        }
    }

    fn moves(&mut self, game: &G) -> Vec<G::Move> {
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        moves.clear();
        if game.result().is_none() {
            game.moves(&mut moves);
        }
        moves
    }
}

/// Keeps the order of the others. On short lists this is quicker than `rotate_right`.
fn move_to_front<M: Copy>(moves: &mut [M], at: usize) {
    let mv = moves[at];
    moves.copy_within(..at, 1);
    moves[0] = mv;
}
