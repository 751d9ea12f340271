//! Another program as a player, however it misbehaves.

#[cfg(unix)]
mod group;
mod piskvork;
mod process;

use std::{
    ffi::OsString,
    time::{Duration, Instant},
};

use crate::{Board, Cell, Player, PlayerError, Reply, ReplyReader, Solver, cli::input::quoted};
use piskvork::{PAUSE, question};
use process::{GRACE, Heard, ONE_LINE, Process};

/// How positions are written for a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `XO./.X./..O x`
    Canonical,
    /// The same, and then the rules that are not the default.
    Full,
    /// As commands to a gomoku engine.
    Piskvork,
}

/// A command that is started at the first question, and again after it has timed out or finished.
pub struct Program {
    words: Vec<OsString>,
    form: Form,
    timeout: Duration,
    /// Tells a move that nobody asked for from any other line.
    reader: ReplyReader,
    process: Option<Process>,
    slowest: Duration,
    /// Whether the process's first line was no move.
    may_have_banner: bool,
    /// The latest position that the process answered, and the cell that it named.
    answered: Option<(Board, Option<Cell>)>,
}

impl Program {
    /// `words` are the program and its arguments, so there is at least one.
    pub fn new(words: Vec<OsString>, form: Form, timeout: Duration, reader: ReplyReader) -> Self {
        let (process, slowest, may_have_banner, answered) = Default::default();
        Self { words, form, timeout, reader, process, slowest, may_have_banner, answered }
    }

    fn start(&mut self) -> Result<Process, PlayerError> {
        self.answered = None;
        let is_answer =
            if self.form == Form::Piskvork { piskvork::is_answer } else { |_: &_| true };
        Process::start(&self.words, is_answer).map_err(|error| {
            let program = self.words[0].to_string_lossy();
            let hint = "; no shell is used, so give each word as its own argument";
            let hint = if program.contains(' ') { hint } else { "" };
            PlayerError::failed(format!("cannot start `{program}`: {error}{hint}"))
        })
    }

    fn reply_in(&self, line: &str, board: Board) -> Result<Reply, PlayerError> {
        match self.form {
            Form::Piskvork => piskvork::reply(line, board),
            _ => Ok(Reply::Text(line.to_owned())),
        }
    }

    fn cell_in(&self, line: &str, board: Board) -> Option<Cell> {
        let reply = self.reply_in(line, board).ok()?.read(board, &self.reader);
        if let Reply::Move(cell) = reply { Some(cell) } else { None }
    }

    fn timed_out(&self, wait: Duration) -> String {
        let guess = match (self.answered, self.form) {
            (Some(_), _) => "It may hang on this position, or not flush its answer",
            (None, Form::Piskvork) => "It may not speak Piskvork's protocol",
            (None, _) => {
                "It probably does not flush its output after each move (in Python, \
                 print(move, flush=True)), or reads all its input first"
            }
        };
        format!("timed out after {wait:?}. {guess}. If it is only slow, raise --timeout")
    }
}

impl Player for Program {
    fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let known = self.answered.and_then(|(last, cell)| last.play(cell?).ok());
        let (question, pause, time) = match self.form {
            Form::Canonical => (format!("{board}\n"), Duration::ZERO, Duration::ZERO),
            Form::Full => (format!("{board:#}\n"), Duration::ZERO, Duration::ZERO),
            Form::Piskvork => (question(board, known, solver), PAUSE, piskvork::time(solver)),
        };
        let early = self.answered.map(|(last, _)| (process.listen(pause, solver), last));
        let (asked, wait) = (Instant::now(), time.saturating_add(self.timeout));
        let heard = match early {
            Some((Heard::Line(extra), last)) => return Err(surplus(&extra, last)),
            Some((Heard::Nothing, _)) | None => process.say(question).listen(wait, solver),
            Some((trouble, _)) => trouble,
        };
        let no_answer = |cause| format!("no answer to `{board}`: the agent {cause}");
        let line = match heard {
            Heard::Line(line) => Ok(line),
            Heard::Nothing if solver.is_stopped() => Err(PlayerError::Stopped),
            Heard::Nothing => Err(PlayerError::TimedOut(no_answer(self.timed_out(wait)))),
            Heard::End(rest) => Err(PlayerError::failed(no_answer(ended(&mut process, &rest)))),
            Heard::Trouble(cause) => Err(PlayerError::failed(no_answer(cause))),
        }?;
        let cell = self.cell_in(&line, board);
        if self.answered.replace((board, cell)).is_none() {
            self.may_have_banner = cell.is_none();
        }
        self.slowest = self.slowest.max(asked.elapsed());
        self.process = Some(process);
        self.reply_in(&line, board)
    }

    fn check_start(&self, start: Board) -> Result<(), PlayerError> {
        let rules = start.rules();
        if self.form == Form::Piskvork && (rules.k() != 5 || rules.is_misere()) {
            return Err(PlayerError::failed("pbrain: plays only five in a row; try --size 15x15"));
        }
        Ok(())
    }

    /// Ends its input. A move left over means that answers and positions were out of step. Any other
    /// line is taken for a summary, unless the first line could have been a banner: then nothing can
    /// be told.
    fn finish(&mut self, solver: &Solver) -> Result<bool, PlayerError> {
        let Some((mut process, (last, _))) = self.process.take().zip(self.answered) else {
            return Ok(false);
        };
        let patience = if self.may_have_banner { self.timeout } else { GRACE + 2 * self.slowest };
        let (start, mut is_in_step) = (Instant::now(), true);

        if self.form == Form::Piskvork {
            process.say("END\n".to_owned());
        }
        process.input = None;
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            match process.listen(left, solver) {
                Heard::Line(extra) | Heard::End(extra) if self.cell_in(&extra, last).is_some() => {
                    return Err(surplus(&extra, last));
                }
                Heard::Nothing if solver.is_stopped() => return Err(PlayerError::Stopped),
                Heard::Line(_) => is_in_step = !self.may_have_banner,
                Heard::End(rest) if rest.is_empty() => break,
                Heard::Nothing => break,
                Heard::End(_) | Heard::Trouble(_) => return Ok(!self.may_have_banner),
            }
        }
        process.wait_briefly();
        Ok(is_in_step)
    }
}

fn surplus(extra: &str, board: Board) -> PlayerError {
    PlayerError::OutOfStep(format!(
        "the agent floods its output: at `{board}` it printed more lines than it was asked for, \
         such as {}. {ONE_LINE}",
        quoted(extra)
    ))
}

/// Why the output ended. `unended` is no answer, since `1` may be all that was printed of `12`.
fn ended(process: &mut Process, unended: &str) -> String {
    let place = format!(" in the middle of a line, after {}", quoted(unended));
    let place = if unended.is_empty() { "" } else { &place };
    match process.wait_briefly() {
        Some(status) if status.success() => format!(
            "exited{place}. It must keep reading positions, one per line, until its input ends"
        ),
        Some(status) => format!("crashed ({status}){place}"),
        None => format!("closed its output{place}"),
    }
}
