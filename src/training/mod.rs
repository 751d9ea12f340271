//! Data sets for training a player, and an exact grade for the policy that it learns.
//!
//! A [`DataSet`] chooses positions, a [`Labeller`] gives their answers, and [`grade_policy`]
//! measures how far a policy is from perfect play.

mod data_set;
mod filter;
mod labeller;
mod policy;
mod predictions;
mod returns;
pub(crate) mod sample;
mod sieve;

pub use data_set::DataSet;
pub use filter::{parse_plies, parse_value};
pub use labeller::{Label, Labeller};
pub use policy::{PolicyReport, grade_policy};
pub use predictions::{InvalidPredictions, Predictions};
pub use sample::MAX_SAMPLE;
