//! The flags of `grade`.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{ArgGroup, Args};

use crate::{
    Side,
    cli::{
        args::{BudgetArgs, RuleArgs, count_up_to, seconds},
        input::GameArgs,
        player_name::PlayerName,
    },
    grade::Verdict,
    training::MAX_SAMPLE,
};

#[derive(Args)]
#[command(after_help = "\
The command is started once, without a shell. It reads one position per line, such as
`XO./.X./..O x`, and for each must print one move and flush.

Examples:
  noughts grade -- python3 agent.py
  noughts grade --require unbeatable -- ./agent
  noughts grade --exploit --size 5x5 -k 4 -- ./agent
  noughts grade --sample 200 --save answers.csv -- ./slow-agent
  noughts grade --answers log.csv --extract '<move>(.*?)</move>' --by model
  noughts grade --player medium --repeat 20")]
#[command(group = ArgGroup::new("agent").required(true).args(["command", "player", "answers"]))]
#[command(
    mut_arg("cells", |arg| arg.help("How the agent writes moves: index, number, numpad, name, rowcol or rowcol0")),
    mut_arg("columns", |arg| arg.conflicts_with_all(["command", "player"]).help("Where --answers has things, such as position=before,move=3. The roles are position, turn, move, row and column")),
    mut_arg("digits", |arg| arg.help("What numbers mean as cells in --answers, such as 0,1,2"))
)]
pub struct GradeArgs {
    /// The program to grade, with its arguments
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Grade a player as `match` names it: perfect, tricky, hard, medium, easy, depth:N, random, blocker, proof:FILE, run:COMMAND or pbrain:COMMAND
    #[arg(long, value_name = "NAME")]
    pub player: Option<PlayerName>,
    /// Grade recorded moves: a table or JSON with a `position` and a `move` in each record
    #[arg(long, value_name = "FILE", conflicts_with_all = ["save", "sample", "repeat", "exploit"])]
    pub answers: Option<PathBuf>,
    /// Print a report for each name in a column of --answers
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["command", "player"])]
    pub by: Option<String>,
    /// Play against the agent until it loses a game, or is proven never to lose
    #[arg(long)]
    pub exploit: bool,
    /// Write answers here as they arrive, and resume from those already there
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Ask each position N times, for agents that randomise
    #[arg(long, value_name = "N", default_value = "1", value_parser = count_up_to(u32::MAX as usize))]
    pub repeat: usize,
    /// Ask N positions at random [default: all, up to 100,000]. With --exploit, ask at most N
    #[arg(long, value_name = "N", value_parser = count_up_to(MAX_SAMPLE))]
    pub sample: Option<usize>,
    /// Chooses the sample, and a built-in player's moves
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// How long to wait for each move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Exit with status 3 unless the agent is at least this good
    #[arg(long, value_name = "perfect|unbeatable", value_parser = requirement)]
    pub require: Option<Verdict>,
    #[command(flatten)]
    pub log: GameArgs,
    /// The side to move in --answers
    #[arg(long, value_name = "x|o", conflicts_with_all = ["command", "player"])]
    pub turn: Option<Side>,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

fn requirement(text: &str) -> Result<Verdict, &'static str> {
    let mut verdicts = [Verdict::Perfect, Verdict::Unbeatable].into_iter();
    verdicts.find(|verdict| verdict.to_string() == text).ok_or("expected perfect or unbeatable")
}
