//! Files and pipes, as [`Questions`] to answer, [`Game`]s to review, or [`Answer`]s to grade.
//!
//! Bytes become [`Text`]. `detect` tells what kind of stream that is, and `lines`, `table`, `grids` or
//! `list` cuts it into the [`Records`] that those three read. `docs/files.md` has the rules.

mod answers;
mod detect;
mod fields;
mod games;
mod grids;
mod header;
mod lines;
mod list;
mod problem;
mod questions;
mod record;
mod records;
mod request;
mod shapes;
mod stencil;
mod table;
mod text;

use crate::log::columns::Columns;
pub use answers::{Answer, answers};
pub use fields::{fields_in, split};
pub use games::{Game, GameArgs, games};
pub use problem::{Problem, quoted};
pub use questions::{PositionArgs, Question, Questions};
use record::Record;
pub use records::Records;
use request::{Kind, Request};
pub use text::Text;
