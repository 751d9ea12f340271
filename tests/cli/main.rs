//! The real binary, driven as people and programs drive it.

mod analyze;
mod ask;
mod bench;
mod grade;
mod inputs;
mod limits;
mod logs;
mod matches;
mod outputs;
mod play;
mod proofs;
#[cfg(unix)]
mod recipes;
mod records;
mod released;
mod review;
mod stencils;
mod streams;
mod table;
mod usage;

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use serde_json::Value;

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// The lines of standard output, with spaces between them.
    fn answers(&self) -> String {
        self.out.lines().collect::<Vec<_>>().join(" ")
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.err.contains(cause),
            "wanted {status} and {cause:?}: {self:?}"
        );
    }
}

fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

/// A command that starts with the usual signals. It would inherit any that the tests ignore, as they
/// do when a script runs them in the background.
#[cfg(unix)]
fn interruptible(program: &str) -> Command {
    let mut command = Command::new("perl");
    command.args(["-e", "$SIG{$_} = 'DEFAULT' for qw(INT TERM HUP); exec @ARGV", program]);
    command
}

/// Runs `noughts` with these words as its arguments.
fn noughts(words: &str) -> Run {
    piped(words, "")
}

fn piped(words: &str, input: impl AsRef<[u8]>) -> Run {
    run(Command::new(NOUGHTS).args(words.split_whitespace()), input.as_ref())
}

/// Whether `actual` equals `expected`, apart from extra keys in its objects.
fn includes(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| actual.get(key).is_some_and(|value| includes(value, expected))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(actual, expected)| includes(actual, expected))
        }
        _ => actual == expected,
    }
}
