#![cfg_attr(feature = "std", doc = include_str!("front_page.md"))]
#![cfg_attr(not(feature = "std"), doc = "Perfect 3x3 tic-tac-toe, with no `std` and no allocator.")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "std")]
pub mod explain;
/// What a move does to the lines on the board.
#[cfg(not(feature = "std"))]
pub mod explain {
    pub use crate::rules::Reason;
}
#[cfg(feature = "std")]
pub mod grade;
#[cfg(feature = "serde-core")]
mod json;
#[cfg(feature = "std")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command reads tables"))]
pub mod log;
mod lookup;
#[cfg(feature = "std")]
pub mod matches;
#[cfg_attr(not(feature = "cli"), allow(unused, reason = "only the command reads tables"))]
mod notation;
mod players;
#[cfg(feature = "proof")]
pub mod proof;
mod rules;
#[cfg(feature = "std")]
pub mod search;
#[cfg(feature = "std")]
mod solver;
#[cfg(feature = "std")]
mod sort;
#[cfg(feature = "std")]
pub mod training;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command;
#[cfg(feature = "regex")]
pub use notation::PatternError;
pub use notation::{CellStyle, Digits, IllegalReply, ParseError, Parser, ReplyReader, Setup};
pub use players::{Agent, Strategy, StrategyError};
#[cfg(feature = "std")]
pub use players::{Player, PlayerError, Reply};
pub use rules::{
    Board, Cell, CellSet, Cells, IllegalMove, IllegalPosition, Outcome, Position, Rows, Rules,
    RulesError, Side, Size, Status, Symmetry, Value,
};
#[cfg(feature = "std")]
pub use solver::{
    Analysis, Answer, Budget, Counts, Evaluation, Method, OpenLines, OptionError, Options, Solver,
    Stats, Table, TooLargeForTable,
};

/// Runs the manual's examples with the doc tests.
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
