//! Why a move is good or bad. `docs/reviewing.md` defines the terms.
//!
//! [`Board::threats`](crate::Board::threats) and [`Board::reasons`](crate::Board::reasons) need only
//! the rules, and no allocator. Traps, refutations and the review of a game need values, so they
//! come from the solver's `explain`, `hint` and `review`.

mod advice;
mod deeds;
mod explanation;
mod grammar;
mod hindsight;
mod review;
mod verdict;
mod wording;

pub use crate::rules::Reason;
pub use advice::Advice;
pub use explanation::{ExplainedMove, Explanation};
pub use review::{Attempt, IllegalAttempt, Review};
