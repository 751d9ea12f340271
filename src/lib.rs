#![cfg_attr(feature = "std", doc = include_str!("front_page.md"))]
#![cfg_attr(not(feature = "std"), doc = "Perfect 3x3 tic-tac-toe, with no `std` and no allocator.")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod agents;
pub mod explain;
#[cfg(feature = "std")]
pub mod grade;
#[cfg(feature = "serde-core")]
mod json;
#[cfg(feature = "std")]
pub mod matches;
mod notation;
#[cfg(feature = "std")]
mod players;
#[cfg(feature = "proof")]
pub mod proof;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod records;
mod rules;
#[cfg(feature = "std")]
pub mod search;
#[cfg(feature = "std")]
mod solver;
mod table;
#[cfg(feature = "std")]
pub mod training;

// Each part lists its own public items.
pub use agents::*;
pub use notation::*;
pub use rules::*;
#[cfg(feature = "std")]
pub use solver::*;

/// Runs the manual's examples with the doc tests.
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
