//! Grades a player that answers as it is asked, and keeps its answers in a file.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{
    save::{FileError, SaveFile},
    watch::Watch,
};
use crate::{
    grade::{Grader, Report},
    notation::log::Written,
    players::{Player, PlayerError, Reply},
    rules::Board,
};

/// One run of questions.
#[derive(Debug)]
pub struct LiveGrading {
    grader: Grader,
    is_exploit: bool,
    save: Option<SaveFile>,
    /// What is known of the replies so far.
    pub watch: Watch,
    /// How many of the answers came from the file.
    pub resumed: usize,
}

impl LiveGrading {
    /// It will [`exploit`](Grader::exploit) the player, or else [`grade`](Grader::grade) it.
    pub fn new(grader: Grader, is_exploit: bool) -> Self {
        Self { watch: Watch::new(&grader.reader), grader, is_exploit, save: None, resumed: 0 }
    }

    /// The positions to ask. An exploit does not know them ahead.
    fn positions(&self) -> Option<Vec<Board>> {
        (!self.is_exploit).then(|| self.grader.positions())
    }

    /// How many answers it needs in all, if that is known.
    pub fn questions(&self) -> Option<u64> {
        Some(self.positions()?.len() as u64 * self.grader.repeat as u64)
    }

    /// Takes the answers that the file has already, and calls `on_answer` after each. New ones will
    /// be added to it. Returns what the user should be told about its rows.
    pub fn save_to(&mut self, path: &Path, on_answer: impl Fn()) -> Result<Vec<String>, FileError> {
        let wanted = self.positions().map(FxHashSet::from_iter);
        let (start, cells) = (self.grader.start, self.grader.reader.cells());
        let (save, notes) = SaveFile::open(path, start, cells, |board, field| {
            if wanted.as_ref().is_none_or(|wanted| wanted.contains(&board)) {
                self.grader.record(board, self.watch.read_saved(field, board))?;
                self.resumed += 1;
                on_answer();
            }
            Ok(())
        })?;
        self.save = Some(save);
        Ok(notes)
    }

    /// Asks a player for the missing answers, and calls `on_answer` after each.
    pub fn ask(
        &mut self,
        player: &mut dyn Player,
        on_answer: impl Fn(),
    ) -> Result<Report, PlayerError> {
        let solver = self.grader.solver.clone();
        let graded =
            self.run(on_answer, |board, watch, save| match player.reply(board, &solver)? {
                _ if solver.is_stopped() => Err(PlayerError::Stopped),
                Reply::Text(line) => {
                    save.map_or(Ok(()), SaveFile::mark_unchecked).map_err(PlayerError::failed)?;
                    Ok(watch.read(Written::Whole(line), board))
                }
                reply => Ok(reply),
            });
        let finished = graded.and_then(|report| Ok((report, player.finish(&solver)?)));
        match (finished, &mut self.save) {
            (Ok((report, true)), Some(save)) => {
                save.mark_checked().map(|()| report).map_err(PlayerError::failed)
            }
            (Err(PlayerError::OutOfStep(cause)), Some(save)) => {
                let aside = save.set_aside_this_run().map_err(PlayerError::failed)?;
                Err(PlayerError::failed(format!(
                    "{cause}. This run's answers may be out of step, so they are moved to {aside:?}"
                )))
            }
            (finished, _) => finished.map(|(report, _)| report),
        }
    }

    /// Saves each reply as it arrives.
    fn run(
        &mut self,
        on_answer: impl Fn(),
        mut reply: impl FnMut(Board, &mut Watch, Option<&SaveFile>) -> Result<Reply, PlayerError>,
    ) -> Result<Report, PlayerError> {
        let solver = self.grader.solver.clone();
        let unless_stopped =
            || if solver.is_stopped() { Err(PlayerError::Stopped) } else { Ok(()) };
        let ask_and_save = |board| {
            let reply = reply(board, &mut self.watch, self.save.as_ref())?;
            if let Some(save) = &mut self.save {
                save.append(board, &reply).map_err(PlayerError::failed)?;
            }
            on_answer();
            unless_stopped().map(|()| reply)
        };
        let report = match self.is_exploit {
            true => self.grader.try_exploit(ask_and_save),
            false => self.grader.try_grade(ask_and_save),
        };
        // A search that was cut short would leave its position unproven.
        unless_stopped().and(report)
    }
}
