//! The shapes that positions, answers and reports serialise to, for every front end.
//!
//! Each shape is a function that lists an object's entries, so one can be a part of another.

pub(crate) mod board;
mod entries;
#[cfg(feature = "serde")]
pub(crate) mod explain;
#[cfg(feature = "serde")]
pub(crate) mod reports;
mod rules;
#[cfg(feature = "serde")]
mod solver;
mod text;

pub(crate) use entries::{Entries, Field, Object, entries, objects};
use text::Text;
