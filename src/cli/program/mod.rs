//! Another program as a player, however it misbehaves.

#[cfg_attr(not(unix), path = "no_group.rs")]
mod group;
mod piskvork;
mod process;

use std::{
    ffi::OsString,
    time::{Duration, Instant},
};

use crate::{
    Board, Cell, Parser, Player, PlayerError, Reply, ReplyReader, Solver, cli::input::quoted,
};
use process::{GRACE, Heard, Process};

const ONE_LINE: &str =
    "It must print one line for each position, and anything else to standard error";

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
    running: Option<Running>,
}

struct Running {
    process: Process,
    slowest: Duration,
    /// Whether its first line was no move.
    may_have_banner: bool,
    /// The latest position that it answered, and the cell that it named.
    answered: Option<(Board, Option<Cell>)>,
}

impl Program {
    /// `words` are the program and its arguments, so there is at least one.
    pub fn new(words: Vec<OsString>, form: Form, timeout: Duration, reader: ReplyReader) -> Self {
        Self { words, form, timeout, reader, running: None }
    }

    fn start(&self) -> Result<Running, PlayerError> {
        let program = self.words[0].to_string_lossy();
        let is_answer =
            if self.form == Form::Piskvork { piskvork::is_answer } else { |_: &str| true };
        let process = Process::start(&self.words, is_answer).map_err(|error| {
            let hint = match program.contains(' ') {
                true => "; no shell is used, so give each word as its own argument",
                false => "",
            };
            PlayerError::failed(format!("cannot start `{program}`: {error}{hint}"))
        })?;
        Ok(Running { process, slowest: Duration::ZERO, may_have_banner: false, answered: None })
    }

    fn reply_in(&self, line: &str, board: Board) -> Result<Reply, PlayerError> {
        match self.form {
            Form::Piskvork => piskvork::reply(line, board),
            _ => Ok(Reply::Text(line.to_owned())),
        }
    }

    fn cell_in(&self, line: &str, board: Board) -> Option<Cell> {
        match self.reply_in(line, board).ok()?.read(board, &self.reader) {
            Reply::Move(cell) => Some(cell),
            Reply::Text(_) => None,
        }
    }

    /// Why the program gave no line.
    fn explain(&self, heard: Heard, mut running: Running, board: Board) -> PlayerError {
        let no_answer = |cause: &str| format!("no answer to `{board}`: the agent {cause}");
        PlayerError::failed(no_answer(&match heard {
            Heard::Line(_) | Heard::Nothing => {
                let guess = match (running.answered, self.form) {
                    (Some(_), _) => "It may hang on this position, or not flush its answer",
                    (None, Form::Piskvork) => "It may not speak Piskvork's protocol",
                    (None, _) => {
                        "It probably does not flush its output after each move (in Python, \
                         print(move, flush=True)), or reads all its input first"
                    }
                };
                return PlayerError::TimedOut(no_answer(&format!(
                    "timed out after {:?}. {guess}. If it is only slow, raise --timeout",
                    self.timeout
                )));
            }
            Heard::WantsTerminal => {
                "tried to use the terminal, which it cannot do in the background. \
                 If it asks for a password or a key, give that in its environment or in a file"
                    .to_owned()
            }
            Heard::Flood => format!(
                "floods its output, with over {} KiB and no line break. {ONE_LINE}",
                Parser::MAX_LEN >> 10
            ),
            Heard::End { unended } => describe_end(&mut running.process, &unended),
        }))
    }
}

impl Player for Program {
    fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError> {
        let mut running = self.running.take().map_or_else(|| self.start(), Ok)?;
        if let Some((last, _)) = running.answered {
            match running.process.listen(Duration::ZERO, solver) {
                Heard::Nothing => {}
                Heard::Line(extra) => return Err(surplus(&extra, last)),
                trouble => return Err(self.explain(trouble, running, board)),
            }
        }
        let known = running.answered.and_then(|(last, cell)| last.play(cell?).ok());
        let (question, time) = match self.form {
            Form::Canonical => (format!("{board}\n"), Duration::ZERO),
            Form::Full => (format!("{board:#}\n"), Duration::ZERO),
            Form::Piskvork => (piskvork::question(board, known, solver), piskvork::time(solver)),
        };
        running.process.say(question);

        let asked = Instant::now();
        let line = match running.process.listen(time.saturating_add(self.timeout), solver) {
            Heard::Line(line) => line,
            Heard::Nothing if solver.is_stopped() => return Err(PlayerError::Stopped),
            trouble => return Err(self.explain(trouble, running, board)),
        };
        let cell = self.cell_in(&line, board);
        running.may_have_banner |= running.answered.is_none() && cell.is_none();
        running.answered = Some((board, cell));
        running.slowest = running.slowest.max(asked.elapsed());
        self.running = Some(running);
        self.reply_in(&line, board)
    }

    fn check_start(&self, start: Board) -> Result<(), PlayerError> {
        let rules = start.rules();
        if self.form == Form::Piskvork && (rules.k() != 5 || rules.is_misere()) {
            let cause =
                format!("a gomoku engine plays five in a row, not {rules}; try --size 15x15");
            return Err(PlayerError::failed(cause));
        }
        Ok(())
    }

    /// Ends its input. A move left over means that answers and positions were out of step. Any other
    /// line is taken for a summary, unless the first line could have been a banner: then nothing can
    /// be told.
    fn finish(&mut self, solver: &Solver) -> Result<bool, PlayerError> {
        let Some(Running { mut process, slowest, may_have_banner, answered: Some((last, _)) }) =
            self.running.take()
        else {
            return Ok(false);
        };
        let patience = if may_have_banner { self.timeout } else { GRACE + 2 * slowest };
        let (start, mut is_in_step) = (Instant::now(), true);

        if self.form == Form::Piskvork {
            process.say("END\n".to_owned());
        }
        process.end_input();
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            match process.listen(left, solver) {
                Heard::Line(extra) | Heard::End { unended: extra }
                    if self.cell_in(&extra, last).is_some() =>
                {
                    return Err(surplus(&extra, last));
                }
                Heard::Nothing if solver.is_stopped() => return Err(PlayerError::Stopped),
                Heard::End { unended } if unended.is_empty() => break,
                Heard::Nothing | Heard::WantsTerminal => break,
                Heard::Line(_) | Heard::Flood | Heard::End { .. } => is_in_step = !may_have_banner,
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
fn describe_end(process: &mut Process, unended: &str) -> String {
    let place = match unended {
        "" => String::new(),
        _ => format!(" in the middle of a line, after {}", quoted(unended)),
    };
    match process.wait_briefly() {
        Some(status) if status.success() => format!(
            "exited{place}. It must keep reading positions, one per line, until its input ends"
        ),
        Some(status) => format!("crashed ({status}){place}"),
        None => format!("closed its output{place}"),
    }
}
