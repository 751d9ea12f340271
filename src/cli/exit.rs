//! How a run ends.

use std::{
    fmt::Display,
    io,
    path::Path,
    process::{self, ExitCode},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::cli::input::ReadError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Answered = 0,
    BadInput = 1,
    Usage = 2,
    NotMet = 3,
    Interrupted = 130,
}

impl Exit {
    /// Bad input comes first, since it leaves a requirement untested.
    pub fn after(bad_input: bool, not_met: bool) -> Self {
        match (bad_input, not_met) {
            (true, _) => Self::BadInput,
            (false, true) => Self::NotMet,
            (false, false) => Self::Answered,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// A flag that Ctrl-C or a signal to terminate sets, so that the run can end well. A second one ends
/// it at once. Where a signal is ignored, as under `nohup`, all of them are left as they are.
pub fn catch_interrupt() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    catch_interrupt_while(Arc::clone(&flag), || true);
    flag
}

/// The same with a given flag, except that the run ends at once unless it `is_searching`.
pub fn catch_interrupt_while(
    flag: Arc<AtomicBool>,
    is_searching: impl Fn() -> bool + Send + 'static,
) {
    let _ = ctrlc::try_set_handler(move || {
        if !is_searching() || flag.swap(true, Ordering::Relaxed) {
            process::exit(Exit::Interrupted as i32);
        }
    });
}

/// What stops a run early.
pub enum Failure {
    Usage(String),
    Input(String),
    /// Writing to standard output failed.
    Output(io::Error),
    Interrupted,
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot {action} {path:?}: {cause}"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::Interrupted {
            Self::Interrupted
        } else {
            Self::Output(error)
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Input(error.to_string())
    }
}
