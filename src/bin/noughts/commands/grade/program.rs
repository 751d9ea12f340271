//! Talks to an agent's process, however it misbehaves.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use noughts::{Board, Parser, records::quoted};

#[cfg(unix)]
use super::group::Group;
use crate::exit::Failure;

/// How long an agent gets to exit by itself once its input or output has ended.
const GRACE: Duration = Duration::from_millis(500);

/// How often a silent agent is checked for having been stopped.
const POLL: Duration = Duration::from_millis(100);

enum Printed {
    Line(String),
    Flood,
}

/// Threads do the reading and writing, so that neither can block the grader.
pub struct Program {
    process: Child,
    group: Group,
    questions: Option<Sender<Board>>,
    printed: Receiver<Printed>,
    timeout: Duration,
    slowest: Duration,
    /// Its first line, and the position that it was taken to answer.
    first: Option<(String, Board)>,
    /// The latest position that was answered.
    answered: Option<Board>,
    is_out_of_step: bool,
}

impl Program {
    pub fn start(words: &[OsString], timeout: Duration) -> Result<Self, Failure> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| Failure::usage("no command to grade"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut process, group) = Group::spawn(&mut command).map_err(|error| {
            let has_spaces = program.to_string_lossy().contains(' ');
            let hint = if has_spaces {
                "; no shell is used, so give each word as its own argument"
            } else {
                ""
            };
            Failure::Input(format!("cannot start {program:?}: {error}{hint}"))
        })?;

        let (questions, asked) = mpsc::channel::<Board>();
        let (print, printed) = mpsc::sync_channel(1);
        if let Some((mut input, output)) = process.stdin.take().zip(process.stdout.take()) {
            thread::spawn(move || {
                asked.iter().try_for_each(|board| input.write_all(format!("{board}\n").as_bytes()))
            });
            thread::spawn(move || forward(output, &print));
        }
        Ok(Self {
            process,
            group,
            questions: Some(questions),
            printed,
            timeout,
            slowest: Duration::ZERO,
            first: None,
            answered: None,
            is_out_of_step: false,
        })
    }

    pub fn ask(&mut self, board: Board) -> Result<String, Failure> {
        if let Some(answered) = self.answered
            && let Ok(extra) = self.printed.try_recv()
        {
            return Err(self.surplus(&extra, answered));
        }
        // If the agent has gone, the wait below finds that out.
        let _ = self.questions.as_ref().map(|questions| questions.send(board));
        let asked = Instant::now();
        let cause = match self.next_printed() {
            Ok(Printed::Line(line)) => {
                self.first.get_or_insert_with(|| (line.clone(), board));
                self.answered = Some(board);
                self.slowest = self.slowest.max(asked.elapsed());
                return Ok(line);
            }
            Ok(flood) => return Err(self.surplus(&flood, board)),
            Err(RecvTimeoutError::Timeout) if self.group.waits_for_terminal() => {
                "tried to use the terminal, which it cannot do in the background. If it asks for a \
                 password or a key, give that in its environment or in a file"
                    .to_owned()
            }
            Err(RecvTimeoutError::Timeout) if self.answered.is_none() => format!(
                "timed out after {:?}. It probably does not flush its output after each move (in Python, \
                 print(move, flush=True)), or reads all its input first. If it is only slow, raise --timeout",
                self.timeout
            ),
            Err(RecvTimeoutError::Timeout) => format!(
                "timed out after {:?}. It may hang on this position, or not flush its answer. If it is only slow, raise --timeout",
                self.timeout
            ),
            Err(RecvTimeoutError::Disconnected) => match self.wait() {
                Some(status) if status.success() => {
                    "exited. It must keep reading positions, one per line, until its input ends"
                        .to_owned()
                }
                Some(status) => format!("crashed ({status})"),
                None => "closed its output".to_owned(),
            },
        };
        Err(Failure::Input(format!("no answer to `{board}`: the agent {cause}")))
    }

    /// Waits until the timeout, unless the agent is stopped and can never answer.
    fn next_printed(&self) -> Result<Printed, RecvTimeoutError> {
        let start = Instant::now();
        loop {
            let left = self.timeout.saturating_sub(start.elapsed());
            match self.printed.recv_timeout(left.min(POLL)) {
                Err(RecvTimeoutError::Timeout)
                    if left > POLL && !self.group.waits_for_terminal() => {}
                printed => return printed,
            }
        }
    }

    /// Ends the agent's input. A move left over means that answers and positions were out of step.
    /// Any other line is taken for a summary, unless the first line could have been a banner: then
    /// nothing can be told. Returns whether the answers are known to be in step.
    pub fn finish(&mut self, is_move: impl Fn(&str, Board) -> bool) -> Result<bool, Failure> {
        self.questions = None;
        let may_have_banner =
            self.first.as_ref().is_some_and(|(line, board)| !is_move(line, *board));
        let patience = if may_have_banner { self.timeout } else { GRACE + 2 * self.slowest };
        let (start, mut is_in_step) = (Instant::now(), true);
        while let Some(board) = self.answered
            && let Some(left) = patience.checked_sub(start.elapsed())
            && let Ok(extra) = self.printed.recv_timeout(left)
        {
            if matches!(&extra, Printed::Line(line) if is_move(line, board)) {
                return Err(self.surplus(&extra, board));
            }
            is_in_step = !may_have_banner;
        }
        self.wait();
        Ok(is_in_step)
    }

    /// Whether it has printed an extra line, so that any of its answers may be to an earlier position.
    pub fn is_out_of_step(&self) -> bool {
        self.is_out_of_step
    }

    fn surplus(&mut self, printed: &Printed, board: Board) -> Failure {
        self.is_out_of_step = matches!(printed, Printed::Line(_));
        let what = match printed {
            Printed::Line(line) => {
                format!("printed more lines than it was asked for, such as {}", quoted(line))
            }
            Printed::Flood => {
                format!("printed over {} KiB with no line break", Parser::MAX_LEN >> 10)
            }
        };
        Failure::Input(format!(
            "the agent floods its output: at `{board}` it {what}. It must print one line for each position, \
             and anything else to standard error"
        ))
    }

    fn wait(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.process.try_wait().ok()?;
            if status.is_some() || start.elapsed() > GRACE {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn forward(output: ChildStdout, print: &SyncSender<Printed>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let printed =
            match output.by_ref().take(Parser::MAX_LEN as u64 + 1).read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return,
                Ok(length) if length > Parser::MAX_LEN => Printed::Flood,
                Ok(_) => Printed::Line(String::from_utf8_lossy(&line).trim().to_owned()),
            };
        if print.send(printed).is_err() {
            return;
        }
    }
}

/// Elsewhere the agent shares the console, and only its own process is killed.
#[cfg(not(unix))]
struct Group;

#[cfg(not(unix))]
impl Group {
    fn spawn(command: &mut Command) -> std::io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self))
    }

    fn waits_for_terminal(&self) -> bool {
        false
    }
}
