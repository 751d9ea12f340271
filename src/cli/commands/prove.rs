//! `prove`: writes the proof of a position's value to a file.

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::proof::ProofReport;
use clap::Args;
use indicatif::HumanBytes;

use super::{ask::AskArgs, check::statement};
use crate::cli::{
    exit::{self, Exit, Failure},
    terminal,
};

/// Where no bar can be drawn, as in a log, progress is noted at most this often.
const NOTE_PERIOD: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(
    mut_arg("position", |arg| arg.help("A position such as XO./.X./..O [default: the empty board]")),
    mut_arg("file", |arg| arg.help("Read the position from a file")),
    mut_arg("json", |arg| arg.help("Print the result as one JSON object")),
    mut_arg("time", |arg| arg.help("Stop after this long [default: no limit]")),
    mut_arg("depth", |arg| arg.hide(true)),
    mut_arg("require_proof", |arg| arg.hide(true)),
    after_help = "\
If it is stopped, in any way, the same command goes on from the finished parts.

Examples:
  noughts prove --size 7x7 --save 7x7.proof
  noughts prove X../.O./... --save corner.proof"
)]
pub struct ProveArgs {
    /// The file for the proof. One that holds anything else is left alone
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(ProveArgs { save, ask }: ProveArgs) -> Result<Exit, Failure> {
    if ask.depth.is_some() {
        return Err(Failure::usage("a proof goes to the end of the game, so it takes no --depth"));
    }
    if ask.require_proof {
        return Err(Failure::usage(
            "an unfinished proof always exits with 3, so drop --require-proof",
        ));
    }
    let board = ask.source.only()?;
    let solver = ask.budget.solver(None).stop_on(exit::catch_interrupt());
    let report = solver.prove(board, &save, show_progress());
    let report = report.map_err(|error| Failure::file("write the proof to", &save, error))?;

    let mut out = terminal::output();
    if report.value.is_none() {
        terminal::note(format_args!("stopped with {}; the same command goes on", progress(report)));
    }
    match report.value {
        _ if ask.json => terminal::write_json(&mut out, &report)?,
        Some(value) => {
            let (statement, size) = (statement(board, value), HumanBytes(report.bytes));
            writeln!(out, "Proven: {statement}.\nThe proof is in {save:?} ({size}).")?;
        }
        None => {}
    }
    out.flush()?;
    Ok(Exit::after(false, report.value.is_none()))
}

fn show_progress() -> impl FnMut(ProofReport) {
    let (spinner, mut last_note) = (terminal::spinner("proving"), Instant::now());
    spinner.enable_steady_tick(Duration::from_millis(200));
    let mut parts_noted = None;
    move |report| {
        if !spinner.is_hidden() {
            spinner.set_message(progress(report));
        } else if last_note.elapsed() >= NOTE_PERIOD && parts_noted != Some(report.parts_done) {
            terminal::note(progress(report));
            (last_note, parts_noted) = (Instant::now(), Some(report.parts_done));
        }
    }
}

fn progress(ProofReport { parts, parts_done, bytes, .. }: ProofReport) -> String {
    match parts {
        0 => "the value not yet found".to_owned(),
        _ => format!("{parts_done} of {parts} parts done, and {} written", HumanBytes(bytes)),
    }
}
