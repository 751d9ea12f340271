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

pub use agents::{Agent, Strategy};
pub use notation::{CellStyle, Parser};
pub use rules::{
    Board, Cell, CellSet, Outcome, Position, Rules, Side, Size, Status, Symmetry, Value,
};
#[cfg(feature = "std")]
pub use solver::{Analysis, Answer, Budget, Evaluation, Solver, Table};

/// Why a move, a position, a text or a setting is refused. Each can also be named from the root.
pub mod errors {
    #[cfg(feature = "regex")]
    pub use crate::notation::PatternError;
    #[cfg(feature = "std")]
    pub use crate::solver::{OptionError, TooLargeForTable};
    pub use crate::{
        agents::StrategyError,
        notation::{IllegalReply, ParseError},
        rules::{IllegalMove, IllegalPosition, RulesError},
    };
}

/// What a front end needs, and what some methods return. Each can also be named from the root.
pub mod details {
    #[cfg(feature = "std")]
    pub use crate::solver::{Counts, Method, OpenLines, Options, Stats};
    pub use crate::{
        notation::{Digits, Key, ReplyReader, Setup},
        rules::Cells,
    };
}

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use notation::GameLog;
#[doc(hidden)]
pub use {details::*, errors::*};

/// Runs the manual's examples with the doc tests.
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
