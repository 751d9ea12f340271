//! Grades a player that answers as it is asked, and keeps its answers in a file.

use indicatif::ProgressBar;
use rustc_hash::FxHashSet;

use super::{
    args::GradeArgs,
    clues::StyleClues,
    describe::Graded,
    save::{self, SaveFile},
};
use crate::{
    Board, Player, PlayerError, Reply, Solver,
    cli::{
        exit::{self, Failure},
        program::{Form, Program},
        terminal,
    },
    grade::Grader,
};

pub fn grade(args: &GradeArgs) -> Result<Graded, Failure> {
    let (start, reader) =
        (args.rules.start(args.log.cells)?, args.log.extract.reader(args.log.cells)?);
    let program =
        || Program::new(args.command.clone(), Form::Canonical, args.timeout, reader.clone());
    let mut solver = args.budget.solver(None);
    let player = match &args.player {
        Some(name) => name.player(args.seed, &mut solver, args.timeout, &reader),
        None => Ok(Box::new(program()) as _),
    };
    let player = player.map_err(Failure::usage)?;
    player.check_start(start).map_err(Failure::usage)?;
    let mut clues = StyleClues::new(&reader);
    let solver = solver.stop_on(exit::catch_interrupt());
    let grader = Grader::new(start.rules(), start.turn()).solver(solver.clone());
    let grader = grader.reader(reader, start.rows()).repeat(args.repeat);
    let mut grader = grader.sample(args.sample).seed(args.seed);

    // A sample leaves out the file's other positions, unless another version may have drawn them.
    let fixed = (!args.exploit && !grader.is_roomy()).then(|| draw(&grader));
    let (mut save, mut resumed) = (None, 0);
    if let Some(path) = &args.save {
        let (wanted, counter) = (fixed.as_ref().map(FxHashSet::from_iter), terminal::counter());
        save = Some(SaveFile::open(path, start, args.log.cells, |board, field| {
            if wanted.as_ref().is_none_or(|wanted| wanted.contains(&board)) {
                let reply = save::read_move(field, board, start.rows(), &mut clues);
                resumed += usize::from(grader.record(board.with_rows(start.rows()), reply));
            }
            counter.inc(1);
        })?);
        drop(counter);
        if resumed > 0 {
            terminal::note(format_args!("{resumed} answers saved in {path:?} are not asked again"));
        }
    }
    let positions = fixed.or_else(|| (!args.exploit).then(|| draw(&grader)));

    let progress = positions.as_ref().map_or_else(terminal::counter, |positions| {
        terminal::progress_bar(positions.len() as u64 * args.repeat as u64)
    });
    let progress = progress.with_position(resumed as u64);
    progress.reset_eta();
    let mut recorder = Recorder { player, clues, save, progress };
    let report = match &positions {
        Some(positions) => grader.grade_on(positions, &mut recorder),
        None => grader.try_exploit(&mut recorder),
    };
    let Recorder { mut player, clues, save, .. } = recorder;
    let finished = report.and_then(|report| Ok((report, player.finish(&solver)?)));
    save.map_or(Ok(()), |save| save.close(finished.as_ref().map(|&(_, is_in_step)| is_in_step)))?;
    Ok(Graded { name: None, report: finished?.0, clues, resumed })
}

fn draw(grader: &Grader) -> Vec<Board> {
    let _spinner = terminal::spinner("drawing the positions");
    grader.positions()
}

/// Reads each reply of a player, and saves it as it arrives.
struct Recorder {
    player: Box<dyn Player>,
    clues: StyleClues,
    save: Option<SaveFile>,
    progress: ProgressBar,
}

impl Player for Recorder {
    fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError> {
        let (reply, is_from_program) = match self.player.reply(board, solver)? {
            Reply::Text(line) => (self.clues.read(line, board), true),
            // A search that was cut short says nothing about the player.
            _ if solver.is_stopped() => return Err(PlayerError::Stopped),
            reply => (reply, false),
        };
        if let Some(save) = &mut self.save {
            save.append(board, &reply, is_from_program).map_err(PlayerError::failed)?;
        }
        self.progress.inc(1);
        Ok(reply)
    }
}
