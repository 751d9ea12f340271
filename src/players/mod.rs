//! Whatever can be asked for a move, and the built-in opponents of every strength.

mod agent;
mod at_a_glance;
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
