#![cfg_attr(feature = "std", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "std"), doc = "Perfect 3x3 tic-tac-toe, with no `std` and no allocator.")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod agents;
#[cfg(feature = "std")]
mod analysis;
#[cfg(feature = "std")]
pub mod grade;
#[cfg(feature = "serde")]
mod json;
#[cfg(feature = "std")]
mod mnk;
mod notation;
mod rules;
#[cfg(feature = "std")]
pub mod search;
#[cfg(feature = "std")]
mod solver;
mod table;

pub use agents::{Agent, Strategy, StrategyError};
pub use notation::{CellStyle, Digits, ParseError, Parser};
pub use rules::{
    Board, Cell, CellSet, Cells, IllegalMove, IllegalPosition, Outcome, Position, Rules,
    RulesError, Side, Size, Status, Value,
};
#[cfg(feature = "std")]
pub use {
    analysis::{Analysis, Answer, Method},
    mnk::{Counts, OpenLines, Stats, Table, TooLargeForTable},
    search::{budget::Budget, evaluation::Evaluation},
    solver::Solver,
};
