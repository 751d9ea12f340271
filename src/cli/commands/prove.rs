//! `prove`: writes the proof of a position's value to a file.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use indicatif::HumanBytes;

use super::check::statement;
use crate::{
    cli::{
        args::BudgetArgs,
        exit::{self, Exit, Failure},
        input::PositionArgs,
        terminal,
    },
    proof::ProofReport,
};

/// Where no bar can be drawn, as in a log, progress is noted at most this often.
const NOTE_PERIOD: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(
    mut_arg("position", |arg| arg.help("A position such as XO./.X./..O [default: from a pipe, or the empty board]")),
    mut_arg("file", |arg| arg.help("Read the position from a file")),
    mut_arg("time", |arg| arg.help("Stop after this long [default: no limit]")),
    mut_arg("memory", |arg| arg.help("The most memory for the whole run [default: 4000]")),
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
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: PositionArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(ProveArgs { save, json, source, budget }: ProveArgs) -> Result<Exit, Failure> {
    let board = source.only()?;
    let solver = budget.solver(None).stop_on(exit::catch_interrupt());
    let report = solver.prove(board, &save, show_progress());
    let report = report.map_err(|error| Failure::file("write the proof to", &save, error))?;

    if report.value.is_none() {
        terminal::note(why_unfinished(report));
    }
    if json {
        terminal::write_json(&report)?;
    } else if let Some(value) = report.value {
        let (statement, size) = (statement(board, value), HumanBytes(report.bytes));
        let text = format!("Proven: {statement}\nThe proof is in {save:?} ({size}).\n");
        terminal::write_styled(&text)?;
    }
    Ok(Exit::after(false, report.value.is_none()))
}

fn show_progress() -> impl FnMut(ProofReport) {
    let (spinner, mut last_note) = (terminal::spinner("proving"), Instant::now());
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

fn why_unfinished(report: ProofReport) -> String {
    let advice =
        "stopped with nothing added; to get further, a run needs a larger --time or --nodes";
    match report.reading.as_secs_f64() {
        _ if report.added > 0 => {
            format!("stopped with {}; the same command goes on", progress(report))
        }
        ..0.01 => advice.to_owned(),
        seconds => format!("{advice}. Reading the file back alone takes about {seconds:.2} s"),
    }
}

fn progress(ProofReport { parts, parts_done, bytes, .. }: ProofReport) -> String {
    format!("{parts_done} of {parts} parts done, and {} written", HumanBytes(bytes))
}
