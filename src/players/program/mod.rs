//! Talks to another program, however it misbehaves: a line with a position, for a line with a move.

#[cfg_attr(not(unix), path = "no_group.rs")]
mod group;
mod process;

use std::{
    ffi::OsString,
    time::{Duration, Instant},
};

use super::PlayerError;
use crate::{
    cli::input::quoted,
    notation::{IllegalReply, Parser, ReplyReader},
    rules::Board,
    solver::Solver,
};
use process::{GRACE, Heard, Process};

/// How positions are written for a program.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// `XO./.X./..O x`
    Canonical,
    /// The same, and then the rules that are not the default.
    Full,
}

/// A command that is started at the first question, and again after it has timed out.
#[allow(missing_debug_implementations, reason = "not public API")]
pub struct Program {
    words: Vec<OsString>,
    form: Form,
    timeout: Duration,
    running: Option<Running>,
    is_out_of_step: bool,
}

struct Running {
    process: Process,
    slowest: Duration,
    /// Its first line, and the position that it was taken to answer.
    first: Option<(String, Board)>,
    /// The latest position that was answered.
    answered: Option<Board>,
}

impl Program {
    /// `words` are the program and its arguments, so there is at least one.
    pub fn new(words: Vec<OsString>, form: Form, timeout: Duration) -> Self {
        Self { words, form, timeout, running: None, is_out_of_step: false }
    }

    /// The line that it answers a position with. `solver` supplies the signal to stop waiting.
    pub fn ask(&mut self, board: Board, solver: &Solver) -> Result<String, PlayerError> {
        let mut running = self.running.take().map_or_else(|| self.start(), Ok)?;
        let early =
            running.answered.map(|last| (running.process.listen(Duration::ZERO, solver), last));
        let early = match early {
            Some((Heard::Line(extra), last)) => return Err(self.surplus(&extra, last)),
            Some((Heard::Nothing, _)) | None => None,
            Some((trouble, _)) => Some(trouble),
        };
        running.process.say(match self.form {
            Form::Canonical => format!("{board}\n"),
            Form::Full => format!("{board:#}\n"),
        });

        let asked = Instant::now();
        let no_answer = |cause: &str| format!("no answer to `{board}`: the agent {cause}");
        let cause = match early.unwrap_or_else(|| running.process.listen(self.timeout, solver)) {
            Heard::Line(line) => {
                running.first.get_or_insert_with(|| (line.clone(), board));
                running.answered = Some(board);
                running.slowest = running.slowest.max(asked.elapsed());
                self.running = Some(running);
                return Ok(line);
            }
            Heard::Nothing if solver.is_stopped() => return Err(PlayerError::Stopped),
            Heard::Nothing => {
                let guess = match running.answered {
                    None => {
                        "It probably does not flush its output after each move (in Python, \
                         print(move, flush=True)), or reads all its input first"
                    }
                    Some(_) => "It may hang on this position, or not flush its answer",
                };
                return Err(PlayerError::TimedOut(no_answer(&format!(
                    "timed out after {:?}. {guess}. If it is only slow, raise --timeout",
                    self.timeout
                ))));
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
            Heard::End { unended } => running.describe_end(&unended),
        };
        Err(PlayerError::failed(no_answer(&cause)))
    }

    /// Ends its input. A move left over means that answers and positions were out of step. Any other
    /// line is taken for a summary, unless the first line could have been a banner: then nothing can
    /// be told. Returns whether it was running, and its answers are known to be in step.
    pub fn finish(&mut self, reader: &ReplyReader, solver: &Solver) -> Result<bool, PlayerError> {
        let Some(Running { mut process, slowest, first: Some(first), answered: Some(last) }) =
            self.running.take()
        else {
            return Ok(false);
        };
        let is_move = |text: &str, board| {
            matches!(reader.read(text, board), Ok(_) | Err(IllegalReply::Taken(_)))
        };
        let may_have_banner = !is_move(&first.0, first.1);
        let patience = if may_have_banner { self.timeout } else { GRACE + 2 * slowest };
        let (start, mut is_in_step) = (Instant::now(), true);

        process.end_input();
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            match process.listen(left, solver) {
                Heard::Line(extra) | Heard::End { unended: extra } if is_move(&extra, last) => {
                    return Err(self.surplus(&extra, last));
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

    /// Whether it has printed an extra line, so that any of its answers may be to an earlier position.
    pub fn is_out_of_step(&self) -> bool {
        self.is_out_of_step
    }

    fn start(&self) -> Result<Running, PlayerError> {
        let (program, arguments) = (&self.words[0], &self.words[1..]);
        let process = Process::start(program, arguments).map_err(|error| {
            let hint = match program.to_string_lossy().contains(' ') {
                true => "; no shell is used, so give each word as its own argument",
                false => "",
            };
            PlayerError::failed(format!("cannot start {program:?}: {error}{hint}"))
        })?;
        Ok(Running { process, slowest: Duration::ZERO, first: None, answered: None })
    }

    fn surplus(&mut self, extra: &str, board: Board) -> PlayerError {
        self.is_out_of_step = true;
        PlayerError::failed(format!(
            "the agent floods its output: at `{board}` it printed more lines than it was asked for, \
             such as {}. {ONE_LINE}",
            quoted(extra)
        ))
    }
}

const ONE_LINE: &str =
    "It must print one line for each position, and anything else to standard error";

impl Running {
    /// Why its output ended. `unended` is no answer, since `1` may be all that it printed of `12`.
    fn describe_end(&mut self, unended: &str) -> String {
        let place = match unended {
            "" => String::new(),
            _ => format!(" in the middle of a line, after {}", quoted(unended)),
        };
        match self.process.wait_briefly() {
            Some(status) if status.success() => format!(
                "exited{place}. It must keep reading positions, one per line, until its input ends"
            ),
            Some(status) => format!("crashed ({status}){place}"),
            None => format!("closed its output{place}"),
        }
    }
}
