//! A running program's input and output. Threads do the reading and writing, so neither can block.

use std::{
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use crate::{Parser, Solver};

/// How long a program gets to exit by itself once its input or output has ended.
pub const GRACE: Duration = Duration::from_millis(500);

/// How often the wait for a silent program is checked for being in vain.
const POLL: Duration = Duration::from_millis(100);

pub const ONE_LINE: &str =
    "It must print one line for each position, and anything else to standard error";

pub enum Heard {
    /// A whole line, trimmed.
    Line(String),
    /// The end of the output, and what followed its last line break.
    End(String),
    /// Why the program can never answer.
    Trouble(String),
    Nothing,
}

/// Is killed when it is dropped. On Unix, so is whatever it has started.
pub struct Process {
    child: Child,
    #[cfg(unix)]
    group: super::group::Group,
    /// Taking it ends the input.
    pub input: Option<Sender<String>>,
    output: Receiver<Heard>,
}

impl Process {
    /// `words` are the program and its arguments. A line that is no answer is never heard.
    pub fn start(words: &[OsString], is_answer: fn(&str) -> bool) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        let (mut child, group) = super::group::Group::spawn(&mut command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;

        let (input, said) = mpsc::channel::<String>();
        let (hear, output) = mpsc::sync_channel(1);
        if let Some((mut stdin, stdout)) = child.stdin.take().zip(child.stdout.take()) {
            thread::spawn(move || said.iter().try_for_each(|it| stdin.write_all(it.as_bytes())));
            thread::spawn(move || forward(stdout, is_answer, &hear));
        }
        Ok(Self {
            child,
            #[cfg(unix)]
            group,
            input: Some(input),
            output,
        })
    }

    pub fn say(&mut self, text: String) -> &mut Self {
        // If the program has gone, listening finds that out.
        let _ = self.input.as_ref().map(|input| input.send(text));
        self
    }

    /// Waits for output until the timeout, or until `solver` is told to stop.
    pub fn listen(&mut self, timeout: Duration, solver: &Solver) -> Heard {
        let start = Instant::now();
        loop {
            let left = timeout.saturating_sub(start.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::End(String::new()),
                #[cfg(unix)]
                Err(_) if self.group.waits_for_terminal() => {
                    let cause = "tried to use the terminal, which it cannot do in the background. \
                        If it asks for a password or a key, give that in its environment or in a file";
                    return Heard::Trouble(cause.to_owned());
                }
                Err(_) if left <= POLL || solver.is_stopped() => return Heard::Nothing,
                Err(_) => {}
            }
        }
    }

    /// The exit status, if the program ends within the grace period.
    pub fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn forward(output: ChildStdout, is_answer: fn(&str) -> bool, hear: &SyncSender<Heard>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(Parser::MAX_LEN as u64 + 1).read_until(b'\n', &mut line);
        let text = String::from_utf8_lossy(&line).trim().to_owned();
        let heard = match read {
            Ok(0) | Err(_) => return,
            Ok(length) if length > Parser::MAX_LEN => Heard::Trouble(format!(
                "floods its output, with over {} KiB and no line break. {ONE_LINE}",
                Parser::MAX_LEN >> 10
            )),
            Ok(_) if !is_answer(&text) => continue,
            Ok(_) if line.ends_with(b"\n") => Heard::Line(text),
            Ok(_) => Heard::End(text),
        };
        if hear.send(heard).is_err() {
            return;
        }
    }
}
