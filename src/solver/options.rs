//! The settings that every front end offers, and the parser and solver that they make.

use std::{error::Error, fmt, num::NonZeroU32, str::FromStr, time::Duration};

use super::Solver;
use crate::{
    notation::{Digits, Parser, yes_or_no},
    rules::{Rows, Side, Size},
    search::budget::Budget,
};

const MEBIBYTE: usize = 1 << 20;
const NAMES: &str =
    "size, k, misere, turn, first, digits, rows, time, nodes, memory, depth and threads";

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
        let expected = |what| format!("expected {what}, not {value:?}");
        let whole = || value.parse::<u64>().map_err(|_| expected("a whole number"));
        let count = || whole().map(|number| number.try_into().unwrap_or(usize::MAX));
        let from_one =
            || value.parse().map(NonZeroU32::get).map_err(|_| expected("a whole number from 1"));
        match name {
            "size" => self.size = Some(parse(&value.replace(',', "x"))?),
            "k" => self.k = Some(count()?),
            "misere" => self.misere = yes_or_no(value).ok_or_else(|| expected("true or false"))?,
            "turn" => self.turn = Some(parse(value)?),
            "first" => self.first = Some(parse(value)?),
            "digits" => self.digits = Some(parse(value)?),
            "rows" => self.rows = Some(parse(value)?),
            "time" => {
                self.time = Some(seconds(value).ok_or_else(|| expected("a number of seconds"))?)
            }
            "nodes" => self.nodes = Some(whole()?),
            "memory" => self.memory = Some(count()?),
            "depth" => self.depth = Some(from_one()?),
            "threads" => self.threads = Some(from_one()? as usize),
            _ => return Err(format!("unknown; the options are {NAMES}")),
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

fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|&seconds| seconds >= 0.0)?;
    // Only a time too long to hold can fail to convert.
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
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
