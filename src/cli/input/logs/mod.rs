//! Logs of moves: whole [`Games`] to review, or single [`Answers`] to grade.
//!
//! `notation::log` says what the fields mean. This finds them in the records of a file.

mod answers;
mod games;
mod layout;

use super::{Place, Problem, ReadError, Records, Role, quoted};
use crate::notation::log::Written;
pub use answers::{Answer, Answers};
pub use games::{Game, Games};

/// Names are kept for as long as a log is read.
const MAX_NAME_BYTES: usize = 4096;

/// Where the records have their one move.
fn find_move(records: &Records) -> Result<Written<Place>, ReadError> {
    Written::find(|role| is_placed(records, role), |role| records.find(role))
}

/// Whether `--columns` says where a role is.
fn is_placed(records: &Records, role: Role) -> bool {
    records.request.columns.place(role).is_some()
}

/// A player's name or a game's id, which other records are compared with.
fn name(field: &str) -> Result<String, Problem> {
    let refuse = |cause: &str| Err(Problem::new(format_args!("{} {cause}", quoted(field))));
    if field.contains(char::REPLACEMENT_CHARACTER) {
        refuse("is not valid UTF-8, so it cannot be told from other names; save the file as UTF-8")
    } else if field.len() > MAX_NAME_BYTES {
        refuse(&format!("is over the limit of {MAX_NAME_BYTES} bytes for a name"))
    } else {
        Ok(field.trim().to_owned())
    }
}
