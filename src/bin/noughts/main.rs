//! The `noughts` command. It reads, asks the library and prints; it has no game logic.

mod analyze;
mod args;
mod ask;
mod dashes;
mod draw;
mod exit;
mod grade;
mod play;
mod records;
mod table;
mod terminal;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::CommandFactory;

use args::{Cli, Command};
use exit::{Exit, Failure};

fn main() -> ExitCode {
    match run(Cli::from_env().command) {
        Ok(exit) => exit.into(),
        Err(failure) => report(failure).into(),
    }
}

fn report(failure: Failure) -> Exit {
    let (message, exit) = match failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return Exit::Answered;
        }
        Failure::Output(error) => (format!("cannot write the output: {error}"), Exit::BadInput),
        Failure::Input(message) => (message, Exit::BadInput),
        Failure::Usage(message) => (message, Exit::Usage),
    };
    terminal::error(message);
    exit
}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Best(args) => ask::run(&args, ask::Question::Best),
        Command::Analyze(args) => ask::run(&args, ask::Question::Analyze),
        Command::Table(args) => table::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "noughts", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Answered)
        }
    }
}
