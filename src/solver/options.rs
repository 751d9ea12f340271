//! The settings that every front end offers, and the parser and solver that they make.

use std::{error::Error, fmt, num::NonZeroU32, str::FromStr, time::Duration};

use super::Solver;
use crate::{
    notation::{Digits, Parser, yes_or_no},
    rules::{Rows, Side, Size},
    search::budget::Budget,
};

const MEBIBYTE: usize = 1 << 20;

/// The settings that the command line, the server and the bindings share, named as the flags are.
///
/// A program with no settings to pass on can use [`Parser`] and [`Budget`] directly.
///
/// ```
/// use noughts::{Options, Solver};
///
/// let mut options = Options::default();
/// options.set("size", "4x4")?;
/// options.k = Some(3);
///
/// let board = options.parser().parse("empty")?;
/// let answer = options.solver(&Solver::new()).best(board);
/// assert_eq!(answer.evaluation().to_string(), "win in 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// See [`Parser::size`].
    pub size: Option<Size>,
    /// See [`Parser::k`].
    pub k: Option<usize>,
    /// See [`Parser::misere`].
    pub misere: bool,
    /// See [`Parser::turn`].
    pub turn: Option<Side>,
    /// See [`Parser::first`].
    pub first: Option<Side>,
    /// See [`Parser::digits`].
    pub digits: Option<Digits>,
    /// See [`Parser::rows`].
    pub rows: Option<Rows>,
    /// See [`Budget::time`].
    pub time: Option<Duration>,
    /// See [`Budget::nodes`].
    pub nodes: Option<u64>,
    /// As [`Budget::memory`], but in MiB.
    pub memory: Option<usize>,
    /// See [`Budget::depth`].
    pub depth: Option<u32>,
    /// See [`Budget::threads`].
    pub threads: Option<usize>,
}

impl Options {
    /// Sets the field called `name` from text.
    ///
    /// A size is `4x3` or `4,3`. A time is in seconds, and `inf` means no limit.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.try_set(name, value).map_err(|cause| OptionError { name: name.to_owned(), cause })
    }

    fn try_set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "size" => self.size = Some(parse(&value.replace(',', "x"))?),
            "k" => self.k = Some(whole(value)?),
            "misere" => self.misere = boolean(value)?,
            "turn" => self.turn = Some(parse(value)?),
            "first" => self.first = Some(parse(value)?),
            "digits" => self.digits = Some(parse(value)?),
            "rows" => self.rows = Some(parse(value)?),
            "time" => self.time = Some(seconds(value)?),
            "nodes" => self.nodes = Some(whole(value)?),
            "memory" => self.memory = Some(whole(value)?),
            "depth" => self.depth = Some(positive(value)?),
            "threads" => self.threads = Some(positive(value)? as usize),
            _ => {
                return Err(
                    "unknown; the options are size, k, misere, turn, first, digits, rows, time, \
                            nodes, memory, depth and threads"
                        .to_owned(),
                );
            }
        }
        Ok(())
    }

    /// A parser with these rules.
    pub fn parser(&self) -> Parser {
        let rules = Parser::new().size(self.size).k(self.k).misere(self.misere);
        rules.turn(self.turn).first(self.first).digits(self.digits).rows(self.rows)
    }

    /// A clone of `shared` with this budget, so that it reuses what `shared` has solved.
    pub fn solver(&self, shared: &Solver) -> Solver {
        let default = Budget::new();
        let budget = default.time(self.time).nodes(self.nodes).depth(self.depth);
        let memory = self.memory.map(|mebibytes| mebibytes.saturating_mul(MEBIBYTE));
        let budget = Budget { memory, ..budget.threads(self.threads.unwrap_or(default.threads)) };
        shared.clone().budget(budget)
    }
}

fn parse<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn whole<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("expected a whole number, not {text:?}"))
}

fn positive(text: &str) -> Result<u32, String> {
    let number = text.parse().map(NonZeroU32::get);
    number.map_err(|_| format!("expected a whole number from 1, not {text:?}"))
}

fn boolean(text: &str) -> Result<bool, String> {
    yes_or_no(text).ok_or_else(|| format!("expected true or false, not {text:?}"))
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        // Only a time too long to hold can fail to convert.
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(format!("expected a number of seconds, not {text:?}")),
    }
}

/// An option is unknown, or its value cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError {
    name: String,
    cause: String,
}

impl OptionError {
    /// The option's name, as it was given.
    pub fn option(&self) -> &str {
        &self.name
    }

    /// The message without the option's name.
    pub fn reason(&self) -> impl fmt::Display {
        &self.cause
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option {}: {}", self.name.escape_debug(), self.cause)
    }
}

impl Error for OptionError {}
