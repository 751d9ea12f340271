//! Negamax with alpha-beta pruning and a transposition table, to one depth.

use std::mem;

use super::{
    Evaluator, Game,
    budget::{Budget, Meter, Stop},
    cache::Cache,
    score::{Bound, FULL_WINDOW, Scored, Window},
};
use crate::rules::Value;

const MAX_DEPTH: u32 = u8::MAX as u32;

/// A position that took fewer nodes is quicker to search again than to store and fetch.
const NODES_WORTH_STORING: u64 = 8;

/// Room for this many moves spares a small search from growing its lists.
const USUAL_MOVES: usize = 16;

#[derive(Clone, Copy)]
struct Entry<M> {
    /// Wins and losses are counted from the entry's own position.
    score: i32,
    complete: bool,
    bound: Bound,
    depth: u8,
    best: M,
}

impl<M> Entry<M> {
    /// The score that a search of the entry's position would return, if the entry tells.
    #[inline]
    fn answer(&self, depth: u32, ply: i32, window: Window) -> Option<Scored> {
        let scored = Scored { score: self.score, complete: self.complete }.delayed(ply);
        // An estimate from a deeper search would make the result depend on the table.
        let searched = u32::from(self.depth);
        let applies = depth == searched || (self.complete && depth > searched);
        let suffices = [Bound::Exactly, Bound::of(scored.score, window)].contains(&self.bound);
        (applies && suffices).then_some(scored)
    }
}

/// What the search keeps for each distance from the root.
struct Level<M> {
    /// Reused, to save allocations.
    moves: Vec<M>,
    /// The last two moves that refuted a position here. They often refute the next.
    killers: [Option<M>; 2],
}

pub(crate) struct Searcher<'a, 'm, G: Game, E> {
    evaluator: &'a E,
    pub(super) meter: &'a mut Meter<'m>,
    pub(super) max_depth: u32,
    cache: Cache<G::Key, Entry<G::Move>>,
    levels: Vec<Level<G::Move>>,
}

impl<'a, 'm, G: Game, E: Evaluator<G>> Searcher<'a, 'm, G, E> {
    pub fn new(evaluator: &'a E, budget: Budget, meter: &'a mut Meter<'m>) -> Self {
        let max_depth = budget.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        Self { evaluator, meter, max_depth, cache: Cache::new(budget.bytes()), levels: Vec::new() }
    }

    /// `first`, then the best moves that the table still holds from a search to `depth`.
    pub fn line(&self, game: &G, first: G::Move, depth: u32) -> Vec<G::Move> {
        let mut line = vec![first];
        let mut game = game.apply(first);
        while line.len() < depth as usize
            && let Some(Entry { bound: Bound::Exactly, best, .. }) = self.cache.get(&game.key())
        {
            line.push(best);
            game = game.apply(best);
        }
        line
    }

    /// The score of `mv` for the side that plays it, `ply` moves from the root. It is exact if it
    /// lies within the window, and otherwise a [`Bound`].
    #[inline(always)]
    pub(super) fn score_of(
        &mut self,
        game: &G,
        mv: G::Move,
        depth: u32,
        ply: i32,
        (alpha, beta): Window,
    ) -> Result<Scored, Stop> {
        self.meter.visit()?;
        let (next, ply) = (game.apply(mv), ply + 1);
        let fastest_win = Scored::result(Value::Win, ply + 1);
        let scored = match next.result() {
            Some(value) => Scored::result(value, ply),
            None if depth == 1 => self.estimate(&next),
            // Even if the opponent won at once, the move would reach beta.
            None if fastest_win.score <= -beta => fastest_win,
            None => self.negamax(&next, depth - 1, ply, (-beta, -alpha))?,
        };
        Ok(scored.flipped())
    }

    #[inline]
    pub(super) fn estimate(&self, game: &G) -> Scored {
        Scored::estimate(self.evaluator.evaluate(game))
    }

    /// For an unfinished position, and a depth of at least 1.
    fn negamax(&mut self, game: &G, depth: u32, ply: i32, window: Window) -> Result<Scored, Stop> {
        let key = game.key();
        let known = self.cache.get(&key);
        if let Some(scored) = known.and_then(|entry| entry.answer(depth, ply, window)) {
            return Ok(scored);
        }

        let start = self.meter.nodes();
        let mut moves = mem::take(&mut self.level(ply).moves);
        moves.clear();
        game.moves(&mut moves);
        // No move beats a win at once, and looking for one costs far less than searching a wrong move.
        let wins = |&mv: &G::Move| game.apply(mv).result() == Some(Value::Loss);
        let likeliest = match known {
            Some(entry) => Some(entry.best),
            None if depth > 1 => moves.iter().copied().find(wins),
            None => None,
        };
        let [newer, older] = self.level(ply).killers;
        for likely in [older, newer, likeliest].into_iter().flatten() {
            if let Some(at) = moves.iter().position(|&mv| mv == likely) {
                move_to_front(&mut moves, at);
            }
        }
        let found = self.best_of(game, &moves, depth, ply, window)?;
        self.level(ply).moves = moves;
        let Some((best, scored)) = found else { return Ok(Scored::result(Value::Draw, ply)) };

        let (bound, nodes) = (Bound::of(scored.score, window), self.meter.nodes() - start);
        // Only estimates make killers. A plain proof does better to keep the game's order, which
        // leads it to the same positions more often.
        let is_estimate = scored.score != 0 && !scored.is_decisive();
        if bound == Bound::AtLeast && is_estimate && newer != Some(best) {
            self.level(ply).killers = [Some(best), newer];
        }
        // The best line is read from the exact entries.
        if nodes >= NODES_WORTH_STORING || bound == Bound::Exactly {
            let Scored { score, complete } = scored.delayed(-ply);
            let entry = Entry { score, complete, bound, depth: depth as u8, best };
            self.cache.insert(key, entry, nodes);
        }
        Ok(scored)
    }

    /// The best of `moves`, or the first that reaches beta.
    #[inline(always)]
    fn best_of(
        &mut self,
        game: &G,
        moves: &[G::Move],
        depth: u32,
        ply: i32,
        (alpha, beta): Window,
    ) -> Result<Option<(G::Move, Scored)>, Stop> {
        let Some(&(mut best)) = moves.first() else { return Ok(None) };
        let beta = beta.min(Scored::result(Value::Win, ply + 1).score);
        let mut scored = Scored { score: FULL_WINDOW.0, complete: true };
        for &mv in moves {
            let tried = self.score_of(game, mv, depth, ply, (alpha.max(scored.score), beta))?;
            if tried.score >= beta {
                // This bound holds whatever the other moves are worth, estimated or not.
                return Ok(Some((mv, tried)));
            }
            scored.complete &= tried.complete;
            if tried.score > scored.score {
                (best, scored.score) = (mv, tried.score);
            }
        }
        Ok(Some((best, scored)))
    }

    #[inline]
    fn level(&mut self, ply: i32) -> &mut Level<G::Move> {
        while self.levels.len() <= ply as usize {
            self.levels.push(Level { moves: Vec::with_capacity(USUAL_MOVES), killers: [None; 2] });
        }
        &mut self.levels[ply as usize]
    }
}

/// Keeps the order of the others. On short lists this is quicker than `rotate_right`.
pub(super) fn move_to_front<M: Copy>(moves: &mut [M], at: usize) {
    let mv = moves[at];
    moves.copy_within(..at, 1);
    moves[0] = mv;
}
