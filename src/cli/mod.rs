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

use std::{io::Write, process::ExitCode};

use exit::{Failure, unless_closed};

/// Runs the command with the arguments of this process.
pub fn run_command() -> ExitCode {
    let ending = commands::run(dashes::parse_arguments());
    let flushed = unless_closed(terminal::Output.flush()).map_err(Failure::from);
    let exit = ending.and_then(|exit| flushed.map(|()| exit)).unwrap_or_else(|failure| {
        failure.message.into_iter().for_each(terminal::error);
        failure.exit
    });
    ExitCode::from(exit as u8)
}
