//! The commands. Each has its own flags, and leaves the game to the library.

mod analyze;
mod ask;
mod bench;
mod best;
mod check;
mod grade;
mod matches;
mod play;
mod prove;
mod review;
mod table;

use std::io::{self, Write};

use clap::CommandFactory;

use crate::cli::exit::{Exit, Failure};

/// clap cannot group commands, so the first screen is written out.
const HELP: &str = "\
{about}

{usage-heading} {usage}

Ask about positions:                         Examples:
  best         One best move for each        noughts best XX./OO./...
  analyze      Every move's value, and why   noughts analyze X.. .O. ...
  table        All of a game, or puzzles     noughts table --critical
Play and learn:
  play         A game in the terminal        noughts play --size 15x15
  review       Mark the blunders in games    noughts review 4,1,0,8
Measure an agent:
  grade        How far it is from perfect    noughts grade -- ./my-agent
  match        Two players, and a score      noughts match tricky hard
Prove:
  prove        Write a proof of a value      noughts prove --save FILE
  check        Check a proof                 noughts check FILE
Other:
  bench        Time a fixed suite
  completions  Print a script for a shell
  help         A command's flags             noughts help best

Exit status: 0 all answered, 1 bad input, 2 wrong usage, 3 a --require… was not
met or a proof is unfinished. --version prints the version.
";

/// Perfect play for tic-tac-toe and its larger relatives.
#[derive(clap::Parser)]
#[command(version, help_template = HELP)]
pub enum Command {
    /// Print one best move for each position
    Best(best::BestArgs),

    /// Show the value of every move, and the best line
    #[command(visible_alias = "analyse")]
    Analyze(analyze::AnalyzeArgs),

    /// Go through games move by move, and mark the blunders
    Review(review::ReviewArgs),

    /// Print every position of a game with its value, or count them
    Table(table::TableArgs),

    /// Play a game in the terminal
    Play(play::PlayArgs),

    /// Measure another program's play against perfect play
    Grade(grade::GradeArgs),

    /// Play two players against each other, and give the score
    Match(matches::MatchArgs),

    /// Prove a position's value, and write the proof to a file
    Prove(prove::ProveArgs),

    /// Check a proof file
    Check(check::CheckArgs),

    /// Time a fixed suite, to compare machines and versions
    Bench(bench::BenchArgs),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(noughts completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

pub fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Best(args) => best::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Match(args) => matches::run(&args),
        Command::Prove(args) => prove::run(args),
        Command::Check(args) => check::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "noughts", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Answered)
        }
    }
}
