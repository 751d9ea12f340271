//! `grade`: measures a program, a built-in player or a log of moves.

mod args;
mod clues;
mod describe;
mod header;
mod live;
mod recorded;
mod save;
mod unchecked;

use std::io;

use crate::cli::{
    draw::BOLD,
    exit::{Exit, Failure, unless_closed},
    terminal,
};
use crate::json::{Object, entries, reports};
pub use args::GradeArgs;
use describe::Graded;
pub use header::field_of;

pub fn run(args: &GradeArgs) -> Result<Exit, Failure> {
    let (all, has_bad_records) = match &args.answers {
        Some(path) => recorded::grade(path, args)?,
        None => (vec![live::grade(args)?], false),
    };
    unless_closed(print(&all, args))?;
    let falls_short = all.iter().any(|graded| Some(graded.report.verdict) < args.require);
    Ok(Exit::after(has_bad_records, falls_short))
}

fn print(all: &[Graded], args: &GradeArgs) -> io::Result<()> {
    let is_one_of_many = all.len() > 1 || args.by.is_some();
    for graded in all {
        let title = is_one_of_many.then(|| describe::title(graded));
        let note = |text| match &title {
            Some(title) => terminal::note(format_args!("{title}: {text}")),
            None => terminal::note(text),
        };
        let warning = graded.clues.mostly_unreadable();
        if args.json {
            warning.into_iter().for_each(note);
            let name = graded.name.as_ref().map(|name| entries!("name" => name));
            terminal::write_json(&Object((name, reports::report(&graded.report))))?;
        } else {
            let report = describe::report(graded, args);
            let heading = title.as_ref().map(|title| format!("{BOLD}== {title} =={BOLD:#}"));
            let sections = Vec::from_iter(heading.into_iter().chain(warning).chain([report]));
            let gap = if is_one_of_many { "\n" } else { "" };
            terminal::write_styled(&(sections.join("\n\n") + gap))?;
        }
        graded.clues.better_style(args).into_iter().for_each(note);
    }
    if all.len() > 1 && !args.json {
        terminal::write_styled(&describe::summary(all))?;
    }
    Ok(())
}
