//! Games as they are written down: lists of moves, objects, SGF and Piskvork's `.psq`.
//!
//! A [`LogReader`] turns any of them into a [`GameLog`], and a [`PlayedGame`] is written as SGF.
//! `docs/files.md` has the rules.
//!
//! ```
//! use noughts::{Solver, log::LogReader};
//!
//! for text in ["b2 b1", "{moves: [4, 1]}", "(;GM[4]SZ[3];B[bb];W[ba])"] {
//!     let game = LogReader::default().read(text)?;
//!     assert_eq!(game.end()?.to_string(), ".O./.X./... x");
//!     assert!(Solver::new().review_log(&game).deciding_move().is_some());
//! }
//! # Ok::<(), noughts::ParseError>(())
//! ```

pub(crate) mod columns;
mod game;
pub(crate) mod moves;
mod played;
mod psq;
mod reader;
pub(crate) mod record;
mod rule;
mod sgf;
mod start;

pub use game::{GameLog, LoggedMove};
pub use played::{Forfeit, PlayedGame};
pub use reader::{LogReader, has_moves, read_position};
pub use record::{is_record, records};
