//! How a run ends.

use std::{
    fmt::Display,
    io,
    path::Path,
    process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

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

/// A flag that Ctrl-C sets, so that the run can end well. A second one ends it at once.
pub fn catch_interrupt() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let shared = Arc::clone(&flag);
    on_interrupt(move || shared.swap(true, Ordering::Relaxed));
    flag
}

/// Ctrl-C or a signal to terminate calls `ends_run`, and ends the run at once if that says so.
/// Where a signal is ignored, as under `nohup`, all of them are left as they are.
pub fn on_interrupt(ends_run: impl Fn() -> bool + Send + 'static) {
    let _ = ctrlc::try_set_handler(move || {
        if ends_run() {
            process::exit(Exit::Interrupted as i32);
        }
    });
}

/// Once the work is done, a reader that has left, such as `head`, does not change the verdict.
pub fn unless_closed(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|it| if it.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(it) })
}

/// What stops a run early.
pub struct Failure {
    pub exit: Exit,
    pub message: Option<String>,
}

impl Failure {
    pub const INTERRUPTED: Self = Self { exit: Exit::Interrupted, message: None };

    pub fn usage(cause: impl Display) -> Self {
        Self { exit: Exit::Usage, message: Some(cause.to_string()) }
    }

    pub fn input(cause: impl Display) -> Self {
        Self { exit: Exit::BadInput, message: Some(cause.to_string()) }
    }

    pub fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::input(format_args!("cannot {action} {path:?}: {cause}"))
    }
}

/// Writing to standard output failed.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::Interrupted => Self::INTERRUPTED,
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Answered, message: None },
            _ => Self::input(format_args!("cannot write the output: {error}")),
        }
    }
}
