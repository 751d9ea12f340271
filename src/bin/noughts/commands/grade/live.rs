//! Grades a player that answers as it is asked: a program, or one that is built in.

use std::collections::HashSet;

use indicatif::{ProgressBar, ProgressStyle};
use noughts::{
    Agent, Board, IllegalReply,
    grade::{Grader, Reply, Report},
};

use super::{GradeArgs, Graded, Replies, program::Program, save::SaveFile};
use crate::{exit::Failure, terminal};

pub fn grade(args: &GradeArgs, replies: &mut Replies) -> Result<Graded, Failure> {
    let start = args.rules.start(args.cells)?;
    if let Some(strategy) = args.player {
        strategy.check(start.rules()).map_err(Failure::usage)?;
    }
    let save = args.save.as_deref().map(|path| SaveFile::open(path, start, args));
    let mut save = save.transpose()?;

    let solver = args.budget.solver(None);
    let mut grader = Grader::new(start.rules(), start.turn())
        .solver(solver.clone())
        .reader(replies.reader.clone())
        .repeat(args.repeat)
        .sample(args.sample)
        .seed(args.seed);
    // An exploit does not know its positions ahead, and can use any saved answer.
    let sample: Option<HashSet<Board>> =
        (!args.exploit).then(|| grader.positions().into_iter().collect());
    let progress = match &sample {
        Some(sample) => terminal::progress_bar(sample.len() as u64 * args.repeat as u64),
        None => counter(),
    };

    if let Some(save) = &mut save {
        let mut notes = save.resume(|board, field| {
            if sample.as_ref().is_none_or(|sample| sample.contains(&board)) {
                grader.record(board, replies.read_saved(field, board))?;
                progress.inc(1);
            }
            Ok(())
        })?;
        if let resumed @ 1.. = progress.position() {
            notes.push(format!("{resumed} answers saved in {:?} are not asked again", save.path()));
        }
        progress.suspend(|| notes.into_iter().for_each(terminal::note));
        progress.reset_eta();
    }
    let resumed = progress.position() as usize;

    let mut run = Run { args, grader, save, progress };
    let report = match args.player {
        Some(strategy) => {
            let mut agent = Agent::new(strategy, args.seed);
            run.ask(|board| {
                let cell = agent.choose_on(board, &solver).map_err(Failure::usage)?;
                Ok(cell.map_or(Reply::Unreadable(String::new()), Reply::Move))
            })?
        }
        None => run.ask_program(replies)?,
    };
    Ok(Graded { report, resumed, has_bad_records: false })
}

/// Progress with no known end.
fn counter() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} answers in {elapsed}");
    terminal::progress_bar(0).with_style(style.expect("the template is valid"))
}

struct Run<'a> {
    args: &'a GradeArgs,
    grader: Grader,
    save: Option<SaveFile>,
    progress: ProgressBar,
}

impl Run<'_> {
    /// Asks for what is missing, and saves each reply as it arrives.
    fn ask(
        &mut self,
        mut player: impl FnMut(Board) -> Result<Reply, Failure>,
    ) -> Result<Report, Failure> {
        let ask_and_save = |board| {
            let reply = player(board)?;
            if let Some(save) = &mut self.save {
                save.append(board, &reply)?;
            }
            self.progress.inc(1);
            Ok(reply)
        };
        match self.args.exploit {
            true => self.grader.try_exploit(ask_and_save),
            false => self.grader.try_grade(ask_and_save),
        }
    }

    fn ask_program(&mut self, replies: &mut Replies) -> Result<Report, Failure> {
        // It is started at the first question, so that a finished run can be shown again at no cost.
        let (args, mut program) = (self.args, None);
        let graded = self.ask(|board| {
            let program = match &mut program {
                Some(program) => program,
                unstarted => unstarted.insert(Program::start(&args.command, args.timeout)?),
            };
            Ok(replies.read(&program.ask(board)?, board))
        });
        let Some(mut program) = program else { return graded };

        let is_move = |text: &str, board| {
            matches!(replies.reader.read(text, board), Ok(_) | Err(IllegalReply::Taken(_)))
        };
        let finished = graded.and_then(|report| Ok((report, program.finish(is_move)?)));
        match (finished, &mut self.save) {
            (Ok((report, true)), Some(save)) => save.mark_checked().map(|()| report),
            (Err(Failure::Input(cause)), Some(save)) if program.is_out_of_step() => {
                let aside = save.set_aside_this_run()?;
                Err(Failure::Input(format!(
                    "{cause}. This run's answers may be out of step, so they are moved to {aside:?}"
                )))
            }
            (finished, _) => finished.map(|(report, _)| report),
        }
    }
}
