//! `grade`: measures a program, a built-in player or a log of moves.

mod answers;
mod args;
mod child;
mod describe;
mod replies;

use std::{collections::HashSet, io::Write};

use noughts::{
    Agent, Board, Solver,
    grade::{Grader, Reply, Report, Verdict},
};

use crate::{
    exit::{Exit, Failure},
    terminal,
};
use answers::SaveFile;
pub use args::GradeArgs;
use args::Requirement;
use child::Child;
use replies::ReplyReader;

pub fn run(args: &GradeArgs) -> Result<Exit, Failure> {
    let mut reader = ReplyReader::new(args.cells);
    let (report, bad_input) = match &args.answers {
        Some(path) => answers::grade(path, args, &mut reader)?,
        None => (ask(args, &mut reader)?, false),
    };
    let mut out = terminal::output();
    if args.json {
        terminal::write_json(&mut out, &report)?;
    } else {
        terminal::write_styled(&mut out, &describe::report(&report, args.cells))?;
    }
    out.flush()?;
    reader.suggest_style(args.save.is_some());

    let is_met = match args.require {
        None => true,
        Some(Requirement::Perfect) => report.verdict == Verdict::Perfect,
        Some(Requirement::Unbeatable) => {
            matches!(report.verdict, Verdict::Perfect | Verdict::Unbeatable)
        }
    };
    Ok(Exit::after(bad_input, !is_met))
}

fn grader(start: Board, solver: Solver, args: &GradeArgs) -> Grader {
    let grader = Grader::new(start.rules(), start.turn()).solver(solver);
    grader.repeat(args.repeat).sample(args.sample).seed(args.seed)
}

/// Grades a player that answers now.
fn ask(args: &GradeArgs, reader: &mut ReplyReader) -> Result<Report, Failure> {
    let start = args.rules.start(args.cells)?;
    if let Some(strategy) = args.player {
        strategy.check(start.rules()).map_err(Failure::usage)?;
    }
    let solver = args.budget.solver(None);
    let mut grader = grader(start, solver.clone(), args);
    let positions: HashSet<Board> = grader.positions().into_iter().collect();
    let progress = terminal::progress_bar(positions.len() as u64 * args.repeat as u64);

    let mut save = None;
    if let Some(path) = &args.save {
        let (file, saved) = SaveFile::open(path, start, args.cells)?;
        for (board, reply) in saved.into_iter().filter(|(board, _)| positions.contains(board)) {
            grader
                .record(board, reply)
                .map_err(|error| Failure::file("resume from", path, error))?;
            progress.inc(1);
        }
        if let reused @ 1.. = progress.position() {
            progress.suspend(|| {
                terminal::note(format_args!(
                    "{reused} answers saved in {path:?} are not asked again"
                ))
            });
        }
        progress.reset_eta();
        save = Some(file);
    }

    let mut agent = args.player.map(|strategy| Agent::new(strategy, args.seed));
    // Started at the first question, so a finished run can be shown again at no cost.
    let mut child: Option<Child> = None;
    let graded = grader.try_grade(|board| {
        let reply = match (&mut agent, &mut child) {
            (Some(agent), _) => {
                let cell = agent.choose_on(board, &solver).map_err(Failure::usage)?;
                cell.map_or(Reply::Unreadable(String::new()), Reply::Move)
            }
            (None, Some(child)) => reader.read(&child.ask(board)?, board),
            (None, unstarted) => {
                let child = unstarted.insert(Child::start(&args.command, args.timeout)?);
                reader.read(&child.ask(board)?, board)
            }
        };
        save.as_mut().map_or(Ok(()), |file| file.append(board, &reply))?;
        progress.inc(1);
        Ok::<_, Failure>(reply)
    });

    let Some(mut child) = child else { return graded };
    let is_move =
        |text: &str, board| matches!(replies::read(text, args.cells, board), Reply::Move(_));
    match (graded.and_then(|report| child.finish(is_move).map(|()| report)), save) {
        (Err(Failure::Input(cause)), Some(save)) if child.is_out_of_step() => {
            let aside = save.set_aside()?;
            Err(Failure::Input(format!(
                "{cause}. This run's answers may be out of step, so they are moved to {aside:?}"
            )))
        }
        (graded, _) => graded,
    }
}
