//! Data sets for training a player, and an exact grade for the policy that it learns.
//!
//! A [`DataSet`] chooses positions and gives their answers, and [`grade_policy`] measures how far a
//! policy is from perfect play.

mod data_set;
mod filter;
mod policy;
mod returns;
mod sample;
mod sieve;

pub use data_set::DataSet;
pub use filter::{Label, parse_plies, parse_value};
pub use policy::{InvalidPredictions, PolicyReport, Predictions, grade_policy};
pub use sample::MAX_SAMPLE;
