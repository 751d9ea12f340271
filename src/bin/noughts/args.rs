//! The command line's grammar.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{ArgGroup, Args, Subcommand, ValueEnum, builder::RangedU64ValueParser, value_parser};
use noughts::{Board, Budget, CellStyle, Digits, Parser, Side, Size, Solver, Strategy};

use crate::{dashes::unshield, exit::Failure, records::Kind};

/// Perfect play for tic-tac-toe and its larger relatives.
#[derive(clap::Parser)]
#[command(
    version,
    after_help = "\
Examples:
  noughts best XX./OO./...        the best move, as a cell index from 0
  noughts analyze X.. .O. ...     the value of every move
  noughts play                    a game in the terminal
  noughts grade -- ./my-agent     how far a program is from perfect

Exit status: 0 all answered, 1 bad input, 2 wrong usage, 3 a --require… was not met."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print one best move for each position
    #[command(after_help = "\
Examples:
  noughts best XX./OO./...
  noughts best --moves 4,0,8 --cells name
  noughts best '[1,2,0,0,1,0,0,0,2]' --digits 0,1,2
  noughts best empty --size 6x5 -k 4
  noughts best --file positions.csv")]
    Best(AskArgs),

    /// Show the value of every move, and the best line
    #[command(after_help = "\
Examples:
  noughts analyze X.. .O. ...
  noughts analyze empty --size 4x4 -k 3
  noughts analyze --json --file positions.txt")]
    Analyze(AskArgs),

    /// Print every position of a game with its value, or count them
    #[command(after_help = "\
Examples:
  noughts table > 3x3.csv
  noughts table --size 4x4 --stats
  noughts table --format c > noughts_table.h")]
    Table(TableArgs),

    /// Play a game in the terminal
    #[command(after_help = "\
Examples:
  noughts play
  noughts play --opponent easy --as o
  noughts play --size 7x7 -k 4 --opponent depth:4")]
    Play(PlayArgs),

    /// Measure another program's play against perfect play
    #[command(after_help = "\
The command is started once, without a shell. It reads a position per line, such as
`XO./.X./..O x`, and for each must print one move and flush.

Examples:
  noughts grade -- python3 agent.py
  noughts grade --require unbeatable -- ./agent
  noughts grade --sample 200 --save answers.csv -- ./slow-agent
  noughts grade --answers log.csv
  noughts grade --player medium --repeat 20")]
    Grade(GradeArgs),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(noughts completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct AskArgs {
    /// A position such as XO./.X./..O, or `empty`. Without one, positions are read from standard input
    #[arg(value_parser = unshield)]
    pub position: Vec<String>,
    /// Play these moves first, from POSITION or the empty board: 4,0,8
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// Read positions from a file: a line each, a table, or drawn grids
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    pub file: Option<PathBuf>,
    /// The kind of stream [default: detected]
    #[arg(long, value_name = "KIND", conflicts_with_all = ["position", "moves"])]
    pub input: Option<Kind>,
    /// The side to move
    #[arg(long, value_name = "x|o")]
    pub turn: Option<Side>,
    /// What numbers mean as cells, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true)]
    pub digits: Option<Digits>,
    /// How moves are written: index (from 0), number (from 1), numpad or name (a1) [default: index]
    #[arg(long, value_name = "STYLE")]
    pub cells: Option<CellStyle>,
    /// Print one JSON object per position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// Look only N plies ahead, on any board, without the tables
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = SEARCH)]
    pub depth: Option<u32>,
    /// Exit with status 3 if an answer is not proven
    #[arg(long, help_heading = SEARCH)]
    pub require_proof: bool,
}

#[derive(Args)]
pub struct TableArgs {
    /// The form of the output
    #[arg(long, default_value = "csv")]
    pub format: Format,
    /// Count the positions and games instead
    #[arg(long, conflicts_with = "format")]
    pub stats: bool,
    /// Print JSON: the counts with --stats, or else the same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// How moves are written in CSV: index, number, numpad or name
    #[arg(long, value_name = "STYLE", default_value = "index")]
    pub cells: CellStyle,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    C,
}

#[derive(Args)]
pub struct PlayArgs {
    /// perfect, hard, medium, easy, depth:N, random, blocker or human
    #[arg(long, value_name = "NAME", default_value = "perfect", value_parser = opponent)]
    pub opponent: Opponent,
    /// Your side
    #[arg(long = "as", value_name = "x|o", default_value = "x")]
    pub side: Side,
    /// Repeats the opponent's choices [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How cells are numbered: index, number, numpad or name
    #[arg(long, value_name = "STYLE", default_value = "number")]
    pub cells: CellStyle,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy)]
pub enum Opponent {
    Human,
    Computer(Strategy),
}

#[derive(Args)]
#[command(group = ArgGroup::new("agent").required(true).args(["command", "player", "answers"]))]
pub struct GradeArgs {
    /// The program to grade, with its arguments
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Grade a built-in player: perfect, hard, medium, easy, depth:N, random or blocker
    #[arg(long, value_name = "NAME")]
    pub player: Option<Strategy>,
    /// Grade recorded moves: a table with `position` and `move` columns
    #[arg(long, value_name = "FILE", conflicts_with_all = ["save", "sample", "repeat"])]
    pub answers: Option<PathBuf>,
    /// Write answers here as they arrive, and resume from those already there
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Ask each position N times, for agents that randomise
    #[arg(long, value_name = "N", default_value = "1", value_parser = count())]
    pub repeat: usize,
    /// Ask N positions at random [default: all, up to 100,000]
    #[arg(long, value_name = "N", value_parser = count())]
    pub sample: Option<usize>,
    /// Chooses the sample, and a built-in player's moves
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// How long to wait for each move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Exit with status 3 unless the agent is at least this good
    #[arg(long, value_name = "VERDICT")]
    pub require: Option<Requirement>,
    /// How the agent writes moves: index, number, numpad or name
    #[arg(long, value_name = "STYLE", default_value = "index")]
    pub cells: CellStyle,
    /// What numbers mean as cells in --answers, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true)]
    pub digits: Option<Digits>,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Requirement {
    Perfect,
    Unbeatable,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The board, width first [default: the position's shape, or 3x3]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Marks in a row [default: the shorter side, at most 5]
    #[arg(short, value_name = "N")]
    pub k: Option<usize>,
    /// Completing a line loses
    #[arg(long)]
    pub misere: bool,
    /// The side that starts the game
    #[arg(long, value_name = "x|o")]
    pub first: Option<Side>,
}

impl RuleArgs {
    pub fn parser(&self) -> Parser {
        Parser::new().size(self.size).k(self.k).misere(self.misere).first(self.first)
    }

    /// The empty board, with the rules and `cells` checked against each other.
    pub fn start(&self, cells: CellStyle) -> Result<Board, Failure> {
        let start = self.parser().empty_board().map_err(Failure::usage)?;
        cells.check(start.rules().size()).map_err(Failure::usage)?;
        Ok(start)
    }
}

const SEARCH: &str = "Search, per position, on boards over 16 cells";

#[derive(Args)]
#[command(next_help_heading = SEARCH)]
pub struct BudgetArgs {
    /// Stop after this long [default: 3, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after visiting N positions; unlike --time, this is repeatable
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most memory for the search's table
    #[arg(long, value_name = "MIB", default_value = "64")]
    memory: usize,
}

impl BudgetArgs {
    pub fn solver(&self, depth: Option<u32>) -> Solver {
        let memory = self.memory.saturating_mul(1 << 20);
        Solver::new()
            .budget(Budget::new().time(self.time).nodes(self.nodes).memory(memory).depth(depth))
    }
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u32::MAX.into())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 0.5")
}

fn opponent(name: &str) -> Result<Opponent, String> {
    if name.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    name.parse().map(Opponent::Computer).map_err(|error| format!("{error}; or choose human"))
}
