//! Boards other than 3x3: complete tables up to 16 cells, and search beyond.

mod game;
mod lookahead;
mod prover;
mod symmetry;
mod table;

pub use game::OpenLines;
pub(crate) use lookahead::{Findings, Scope, look_ahead, prove_or_estimate};
pub use table::{Counts, Stats, Table, TooLargeForTable};
