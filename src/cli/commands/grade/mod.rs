//! `grade`: measures a program, a built-in player or a log of moves.

mod advice;
mod args;
mod describe;
mod live;
mod recorded;
pub mod save;
mod watch;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{
    Side,
    cli::input::{Text, logs::Answers},
    cli::program::{Form, Program},
    grade::{Grader, Report},
};

use crate::cli::{
    draw::BOLD,
    exit::{self, Exit, Failure},
    terminal::{self, Complaints},
};
pub use args::GradeArgs;
use live::LiveGrading;
use recorded::LogGrading;
use save::FileError;
use watch::Watch;

/// A report, and what is known of the replies behind it.
struct Graded<'a> {
    /// From the column of `--by`.
    name: Option<&'a str>,
    report: Report,
    watch: &'a Watch,
    /// How many of the answers came from the `--save` file.
    resumed: usize,
}

pub fn run(args: &GradeArgs) -> Result<Exit, Failure> {
    match &args.answers {
        Some(path) => grade_log(path, args),
        None => grade_player(args),
    }
}

fn grade_player(args: &GradeArgs) -> Result<Exit, Failure> {
    let (start, reader) = (args.rules.start(args.cells)?, args.extract.reader(args.cells)?);
    let mut player = match &args.player {
        Some(name) => name.player(args.seed, args.timeout, &reader).map_err(Failure::usage)?,
        None => Box::new(Program::new(
            args.command.clone(),
            Form::Canonical,
            args.timeout,
            reader.clone(),
        )),
    };
    player.check_start(start).map_err(Failure::usage)?;

    let solver = args.budget.solver(None).stop_on(exit::catch_interrupt());
    let grader = Grader::new(start.rules(), start.turn()).solver(solver);
    let grader = grader.reader(reader).repeat(args.repeat).sample(args.sample).seed(args.seed);
    let mut grading = LiveGrading::new(grader, args.exploit);
    let progress = grading.questions().map_or_else(terminal::counter, terminal::progress_bar);
    if let Some(path) = &args.save {
        let mut notes = grading.save_to(path, || progress.inc(1))?;
        if let resumed @ 1.. = grading.resumed {
            notes.push(format!("{resumed} answers saved in {path:?} are not asked again"));
        }
        progress.suspend(|| notes.into_iter().for_each(terminal::note));
        progress.reset_eta();
    }

    let report = grading.ask(player.as_mut(), || progress.inc(1))?;
    drop(progress);
    let graded = Graded { name: None, report, watch: &grading.watch, resumed: grading.resumed };
    conclude(&[graded], false, args)
}

fn grade_log(path: &Path, args: &GradeArgs) -> Result<Exit, Failure> {
    let reader = args.extract.reader(args.cells)?;
    let parser = args.rules.parser().digits(args.digits).turn(args.turn);
    let columns = args.columns.clone().unwrap_or_default();
    let text = Text::open(Some(path), io::sink())?;
    let answers = Answers::open(text, parser, columns, args.by.as_deref(), args.cells)?;
    if answers.has_rows_and_columns() {
        advice::check_rows_and_columns(args)?;
    }

    let first = args.rules.first.unwrap_or(Side::X);
    let mut grading = LogGrading::new(args.budget.solver(None), reader, first);
    let (mut complaints, mut has_bad_records) = (Complaints::default(), false);
    let progress = terminal::counter();
    let warning = grading.read(answers, path, |line, added| match added {
        Ok(()) => {
            progress.inc(1);
            complaints.read_one();
        }
        Err(problem) => {
            progress.suspend(|| complaints.tell(&problem, line));
            has_bad_records = true;
        }
    });
    drop(progress);
    complaints.finish();
    warning?.into_iter().chain(advice::assumed_side(&grading, args)).for_each(terminal::note);

    let graded = grading.groups.iter().map(|group| Graded {
        name: group.name.as_deref(),
        report: group.report(),
        watch: &group.watch,
        resumed: 0,
    });
    conclude(&Vec::from_iter(graded), has_bad_records, args)
}

fn conclude(all: &[Graded], has_bad_records: bool, args: &GradeArgs) -> Result<Exit, Failure> {
    match print(all, args) {
        // A reader that has left, such as `head`, does not change the verdict.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        printed => printed?,
    }
    let is_met = |graded: &Graded| args.require.is_none_or(|it| it.is_met(graded.report.verdict));
    Ok(Exit::after(has_bad_records, !all.iter().all(is_met)))
}

fn print(all: &[Graded], args: &GradeArgs) -> io::Result<()> {
    let mut out = terminal::output();
    let is_one_of_many = all.len() > 1 || args.by.is_some();
    for graded in all {
        let title = is_one_of_many.then(|| describe::title(graded));
        let note = |text| match &title {
            Some(title) => terminal::note(format_args!("{title}: {text}")),
            None => terminal::note(text),
        };
        let warning = advice::mostly_unreadable(graded.watch, args);
        if args.json {
            warning.into_iter().for_each(note);
            terminal::write_named_json(&mut out, graded.name, &graded.report)?;
        } else {
            let report = describe::report(&graded.report, args, graded.resumed);
            let heading = title.as_ref().map(|title| format!("{BOLD}== {title} =={BOLD:#}"));
            let sections = Vec::from_iter(heading.into_iter().chain(warning).chain([report]));
            let gap = if is_one_of_many { "\n" } else { "" };
            terminal::write_styled(&mut out, &(sections.join("\n\n") + gap))?;
        }
        out.flush()?;
        advice::better_style(graded.watch, args).into_iter().for_each(note);
    }
    if all.len() > 1 && !args.json {
        terminal::write_styled(&mut out, &describe::summary(all))?;
    }
    out.flush()
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Input(error.to_string())
    }
}
