#![cfg_attr(feature = "std", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "std"), doc = "Perfect 3x3 tic-tac-toe, with no `std` and no allocator.")]
#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod notation;
mod rules;
mod table;

pub use notation::{CellStyle, Digits, ParseError, Parser};
pub use rules::{
    Board, Cell, CellSet, Cells, IllegalMove, IllegalPosition, Outcome, Position, Rules,
    RulesError, Side, Size, Status, Value,
};
