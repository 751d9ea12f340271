//! Remembers which rows of a save file may be out of step.
//!
//! If an agent prints one extra line, such as a banner, every later answer is taken for the next
//! position's. That shows for certain only when its input ends and a move is left over. So before a
//! run saves anything, it writes the number of the file's last line to `FILE.unchecked`, and it
//! removes that when it has passed the check. However the run is killed, the next one can tell.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::cli::{exit::Failure, input::quoted, terminal};

fn marker_of(save_file: &Path) -> PathBuf {
    save_file.with_added_extension("unchecked")
}

/// Marks the rows that will follow `last_line`, or with `None` no rows.
pub fn mark(save_file: &Path, last_line: Option<usize>) -> Result<(), String> {
    let marker = marker_of(save_file);
    let done = match last_line {
        Some(line) => fs::write(&marker, format!("{line}\n")),
        None if marker.exists() => fs::remove_file(&marker),
        None => Ok(()),
    };
    done.map_err(|error| format!("cannot change {marker:?}: {error}"))
}

/// Watches the rows of a file as they are read.
pub struct UncheckedRows {
    save_file: PathBuf,
    /// The last line that is known to be in step, unless all are.
    last_checked: Option<usize>,
    first_unchecked: Option<usize>,
}

impl UncheckedRows {
    pub fn of(save_file: &Path) -> Self {
        let marker = fs::read_to_string(marker_of(save_file)).ok();
        let last_checked = marker.map(|line| line.trim().parse().unwrap_or(0));
        Self { save_file: save_file.to_owned(), last_checked, first_unchecked: None }
    }

    /// Refuses a run that began with what looks like a banner. Only the user knows if it was one.
    /// `no_move` is the row's reply, if that names no cell.
    pub fn check(&mut self, line: usize, no_move: Option<&str>) -> Result<(), Failure> {
        if self.first_unchecked.is_some() || self.last_checked.is_none_or(|last| line <= last) {
            return Ok(());
        }
        self.first_unchecked = Some(line);
        let Some(text) = no_move else { return Ok(()) };
        let cause = format!(
            "the answers from line {line} on were never checked for an extra line, and the first is \
             no move: {}. If that was a banner, they are all out of step, so delete those lines. \
             If it was the agent's answer, delete {:?}",
            quoted(text),
            marker_of(&self.save_file),
        );
        Err(Failure::file("trust", &self.save_file, cause))
    }

    pub fn warn(&self) {
        let Some(line) = self.first_unchecked else { return };
        terminal::note(format_args!(
            "the answers from line {line} of {:?} come from a run that did not finish, so they were \
             not checked. If the agent printed an extra line, they are out of step",
            self.save_file
        ));
    }
}
