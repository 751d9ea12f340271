//! Whatever can be asked for a move, and the built-in opponents of every strength.

mod agent;
mod at_a_glance;
pub(crate) mod chance;
#[cfg(feature = "std")]
mod player;
#[cfg(feature = "std")]
mod searching;
mod strategy;
#[cfg(feature = "std")]
pub(crate) mod traps;

pub use agent::Agent;
#[cfg(feature = "std")]
pub use player::{Player, PlayerError, Reply};
pub use strategy::{Strategy, StrategyError};

/// The levels search this much at most, so that they are quick and do not depend on the clock. So do
/// `perfect` and `tricky` when they look for the equals of the best move, and for their traps.
#[cfg(feature = "std")]
const QUICK_NODES: u64 = 200_000;
