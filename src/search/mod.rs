//! Looks *N* plies ahead in any two-player game of perfect information.
//!
//! Implement [`Game`], supply an [`Evaluator`], and call [`best_move`]. `examples/hexapawn` is a
//! whole game; this is a small one.
//!
//! ```
//! use noughts::{Budget, Evaluation, Value, search::{self, Game}};
//!
//! /// Take one or two sticks. Whoever takes the last one wins.
//! struct Sticks(u8);
//!
//! impl Game for Sticks {
//!     type Move = u8;
//!     type Key = u8;
//!     fn result(&self) -> Option<Value> { (self.0 == 0).then_some(Value::Loss) }
//!     fn moves(&self, moves: &mut Vec<u8>) { moves.extend(1..=self.0.min(2)) }
//!     fn apply(&self, taken: u8) -> Self { Sticks(self.0 - taken) }
//!     fn key(&self) -> u8 { self.0 }
//! }
//!
//! let found = search::best_move(&Sticks(8), &|_: &Sticks| 0, Budget::new().depth(6));
//! assert_eq!(found.best, Some(2));
//! assert_eq!(found.evaluation, Evaluation::Proven { value: Value::Win, plies: Some(5) });
//! ```

mod alpha_beta;
pub(crate) mod budget;
pub(crate) mod cache;
mod deepening;
pub(crate) mod evaluation;
pub(crate) mod hasher;
mod score;
pub(crate) mod threads;

use std::hash::Hash;

use crate::rules::Value;
pub(crate) use alpha_beta::Searcher;
use budget::{Budget, Meter};
use evaluation::Evaluation;

/// A position in a game whose two sides move in turn.
///
/// The search assumes that no position comes twice in a game. Where one can, its wins and losses
/// still hold, but endless play is never proven a draw, so give the budget a limit. If repetition
/// ends the game, the history is part of the position and of its key.
pub trait Game: Sized {
    /// A move. Among equally good moves, the search picks the least.
    type Move: Copy + Ord;

    /// What the search remembers a position by. Positions that play differently need different
    /// keys: use the position itself if it is small, or else a wide hash of it.
    type Key: Copy + Eq + Hash;

    /// How the game has ended for the side to move, or `None` if it goes on.
    fn result(&self) -> Option<Value>;

    /// Adds every legal move to `moves`. The search is faster if the likeliest come first.
    /// A position with no result and no moves counts as a draw.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// The position after one of those moves.
    #[must_use]
    fn apply(&self, mv: Self::Move) -> Self;

    /// This position's key.
    fn key(&self) -> Self::Key;
}

/// Guesses how good an unfinished position is. Any `Fn(&G) -> i16` is one.
pub trait Evaluator<G> {
    /// Higher is better for the side to move, and 0 is as good as a draw.
    fn evaluate(&self, game: &G) -> i16;
}

impl<G, F: Fn(&G) -> i16> Evaluator<G> for F {
    fn evaluate(&self, game: &G) -> i16 {
        self(game)
    }
}

/// What a search found at the deepest depth that it finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<M> {
    /// The best move, or `None` when the game is over.
    pub best: Option<M>,
    /// The position's worth to the side to move.
    pub evaluation: Evaluation,
    /// The best move, then the expected replies as far as they are known.
    pub line: Vec<M>,
    /// The deepest depth finished, in plies. A proof ends the search early.
    pub depth: u32,
    /// Positions visited.
    pub nodes: u64,
}

/// Searches deeper and deeper until the value is proven or the budget ends. It adds a ply at a
/// time, or several where one would add little work.
///
/// The score at each depth is exactly that of plain minimax. Without a time limit the result is
/// deterministic. The depth is at most 255.
pub fn best_move<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    budget: Budget,
) -> Found<G::Move> {
    Searcher::new(evaluator, budget, &mut Meter::new(budget, None, None)).best_move(game)
}
