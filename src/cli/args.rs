//! The flags that several commands share.

use std::{thread, time::Duration};

use crate::{Board, CellStyle, Options, Parser, ReplyReader, Rows, Side, Size, Solver};
use clap::{ArgAction, Args};

use crate::cli::exit::Failure;

/// A flag's parser. `Options` says what the value means, as it does for every other front end.
pub fn option<T>(
    name: &'static str,
    field: fn(Options) -> Option<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let mut options = Options::default();
        options.set(name, text).map_err(|error| error.reason().to_string())?;
        Ok(field(options).expect("the option has just been set"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The board, width first [default: the position's shape, or 3x3]
    #[arg(long, value_name = "WxH", value_parser = option("size", |it| it.size))]
    pub size: Option<Size>,
    /// Marks in a row [default: the shorter side, at most 5]
    #[arg(short, value_name = "N", value_parser = option("k", |it| it.k))]
    pub k: Option<usize>,
    /// Completing a line loses
    #[arg(long)]
    pub misere: bool,
    /// The side that starts the game
    #[arg(long, value_name = "x|o", value_parser = option("first", |it| it.first))]
    pub first: Option<Side>,
    /// Which way row numbers run: down has a1 at the top, and up at the bottom [default: as a grid is labelled, or down]
    #[arg(long, value_name = "down|up")]
    pub rows: Option<Rows>,
}

impl RuleArgs {
    pub fn parser(&self) -> Parser {
        let rules = Parser::new().size(self.size).k(self.k).misere(self.misere);
        rules.first(self.first).rows(self.rows)
    }

    /// The empty board, with the rules and `cells` checked against each other.
    pub fn start(&self, cells: CellStyle) -> Result<Board, Failure> {
        let start = self.parser().empty_board().map_err(Failure::usage)?;
        cells.check(start).map_err(Failure::usage)?;
        Ok(start)
    }
}

#[derive(Args)]
pub struct ExtractArgs {
    /// Take the move from the last match in a reply: one group is the move, and two are its row and column
    #[arg(long, value_name = "REGEX")]
    extract: Option<String>,
}

impl ExtractArgs {
    pub fn reader(&self, cells: CellStyle) -> Result<ReplyReader, Failure> {
        let reader = ReplyReader::new(cells);
        match &self.extract {
            Some(pattern) => reader.extract(pattern).map_err(Failure::usage),
            None => Ok(reader),
        }
    }
}

pub const SEARCH: &str = "Search, per position, on boards over 16 cells";

#[derive(Args)]
#[command(next_help_heading = SEARCH)]
pub struct BudgetArgs {
    /// Stop after this long, or never with `inf` [default: 3, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = option("time", |it| it.time), action = ArgAction::Set)]
    time: Vec<Duration>,
    /// Stop after visiting N positions; unlike --time, this is repeatable
    #[arg(long, value_name = "N", value_parser = option("nodes", |it| it.nodes), action = ArgAction::Set)]
    nodes: Vec<u64>,
    /// The most memory for the search's table [default: 64]
    #[arg(long, value_name = "MIB", value_parser = option("memory", |it| it.memory))]
    memory: Option<usize>,
    /// Threads for a proof; with --nodes it is always one, so that the answer repeats [default: every core]
    #[arg(long, value_name = "N", value_parser = option("threads", |it| it.threads))]
    threads: Option<usize>,
}

impl BudgetArgs {
    pub fn solver(&self, depth: Option<u32>) -> Solver {
        self.solver_of(0, depth)
    }

    /// One for each player of a match, which alone lets a flag have two values.
    pub fn solvers(&self) -> Result<[Solver; 2], Failure> {
        match self.time.len().max(self.nodes.len()) {
            ..=2 => Ok([0, 1].map(|player| self.solver_of(player, None))),
            _ => Err(Failure::usage("--time and --nodes take one value, or A's and B's")),
        }
    }

    fn solver_of(&self, player: usize, depth: Option<u32>) -> Solver {
        let options = Options {
            time: self.time.get(player).or(self.time.first()).copied(),
            nodes: self.nodes.get(player).or(self.nodes.first()).copied(),
            memory: self.memory,
            threads: self.threads.or_else(|| thread::available_parallelism().ok().map(usize::from)),
            depth,
            ..Options::default()
        };
        options.solver(&Solver::new())
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 0.5")
}

pub fn count_up_to(most: usize) -> clap::builder::RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}
