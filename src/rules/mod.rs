//! The game itself. `build.rs` compiles these files too, so they use only `core` and `super`.

mod board;
mod cell;
pub(crate) mod classic;
mod geometry;
mod grid;
mod labels;
mod legality;
mod lines;
mod mask;
pub(crate) mod operators;
mod position;
mod reasons;
mod side;
mod symmetry;
mod u256;
mod value;

pub use board::Board;
pub use cell::{Cell, CellSet, Cells};
pub use geometry::{Rules, RulesError, Size};
pub(crate) use labels::OddLabels;
pub use labels::Rows;
pub use legality::{IllegalMove, IllegalPosition};
pub(crate) use mask::{Mask, with_mask};
pub use position::Position;
pub use reasons::Reason;
pub use side::{Side, Status};
pub use symmetry::Symmetry;
pub(crate) use u256::U256;
pub use value::{Outcome, Value};
