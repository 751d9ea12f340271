//! Files and pipes, as [`Questions`] to answer, [`Game`]s to review, or [`Answers`] to grade.
//!
//! Bytes become [`Text`]. `detect` tells what kind of stream that is, and `lines`, `table`, `grids`,
//! `list` or `recorded` cuts it into the [`Records`] that those three read. `docs/files.md` has the rules.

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
mod recorded;
mod records;
mod request;
mod shapes;
mod stencil;
mod table;
mod text;

pub use crate::log::columns::{Columns, Written};
pub use answers::{Answer, Answers};
pub use games::{Game, GameArgs};
pub use problem::{Problem, ReadError, quoted};
pub use questions::{PositionArgs, Question, Questions};
use record::Record;
use records::Records;
use request::{Kind, Request, Wanted};
pub use text::Text;
