//! Why a move is good or bad. `docs/reviewing.md` defines the terms.
//!
//! [`Board::threats`](crate::Board::threats) and [`Board::reasons`](crate::Board::reasons) need only
//! the rules, and no allocator. Traps, refutations and the review of a game need values, so they
//! come from the solver's `explain`, `hint` and `review`.

#[cfg(feature = "std")]
mod advice;
#[cfg(feature = "std")]
mod deeds;
#[cfg(feature = "std")]
mod explanation;
#[cfg(feature = "std")]
mod grammar;
#[cfg(feature = "std")]
mod hindsight;
mod reasons;
#[cfg(feature = "std")]
mod review;
#[cfg(feature = "std")]
mod verdict;
#[cfg(feature = "std")]
mod wording;

pub use reasons::Reason;
#[cfg(feature = "std")]
pub use {
    advice::Advice,
    explanation::{ExplainedMove, Explanation},
    review::{Attempt, IllegalAttempt, Review},
};
