//! The `noughts` command. It reads, asks the library and prints; it has no game logic.

mod args;
mod commands;
mod dashes;
mod draw;
mod exit;
pub mod input;
mod player_name;
mod program;
mod terminal;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use exit::{Exit, Failure, unless_closed};

/// Runs the command with the arguments of this process.
pub fn run_command() -> ExitCode {
    let exit = commands::run(dashes::parse_arguments())
        .and_then(|exit| unless_closed(terminal::output().flush()).map(|()| exit));
    ExitCode::from(exit.unwrap_or_else(report) as u8)
}

fn report(failure: Failure) -> Exit {
    let (message, exit) = match failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return Exit::Answered;
        }
        Failure::Output(error) => (format!("cannot write the output: {error}"), Exit::BadInput),
        Failure::Interrupted => return Exit::Interrupted,
        Failure::Input(message) => (message, Exit::BadInput),
        Failure::Usage(message) => (message, Exit::Usage),
    };
    terminal::error(message);
    exit
}
