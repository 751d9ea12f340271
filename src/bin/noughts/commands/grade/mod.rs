//! `grade`: measures a program, a built-in player or a log of moves.

mod answers;
mod args;
mod describe;
#[cfg(unix)]
mod group;
mod live;
mod program;
mod replies;
mod save;

use std::io::Write;

use noughts::grade::{Report, Verdict};

use crate::{
    exit::{Exit, Failure},
    terminal,
};
pub use args::GradeArgs;
use args::Requirement;
use replies::Replies;

struct Graded {
    report: Report,
    /// How many of the answers came from the `--save` file.
    resumed: usize,
    has_bad_records: bool,
}

pub fn run(args: &GradeArgs) -> Result<Exit, Failure> {
    let mut replies = Replies::new(args)?;
    let Graded { report, resumed, has_bad_records } = match &args.answers {
        Some(path) => answers::grade(path, args, &mut replies)?,
        None => live::grade(args, &mut replies)?,
    };

    let mut out = terminal::output();
    let warning = replies.mostly_unreadable();
    if args.json {
        warning.into_iter().for_each(terminal::note);
        terminal::write_json(&mut out, &report)?;
    } else {
        let lead = warning.map(|warning| warning + "\n\n").unwrap_or_default();
        terminal::write_styled(&mut out, &(lead + &describe::report(&report, args, resumed)))?;
    }
    out.flush()?;
    replies.better_style().into_iter().for_each(terminal::note);

    let is_met = match args.require {
        None => true,
        Some(Requirement::Perfect) => report.verdict == Verdict::Perfect,
        Some(Requirement::Unbeatable) => {
            matches!(report.verdict, Verdict::Perfect | Verdict::Unbeatable)
        }
    };
    Ok(Exit::after(has_bad_records, !is_met))
}
