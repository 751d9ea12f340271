//! The flags of `table`.

use std::{ops::RangeInclusive, path::PathBuf};

use clap::{ArgGroup, Args, ValueEnum};

use crate::{
    Value,
    cli::{
        args::{BudgetArgs, RuleArgs, count_up_to},
        input::GameArgs,
    },
    training::{MAX_SAMPLE, parse_plies, parse_value},
};

#[derive(Args)]
#[command(after_help = "\
`best_moves` holds only the fastest wins or the slowest losses. `grade` accepts any
move that keeps the value, and --format jsonl lists those as `right_moves`.
Without --time or --nodes, each search has a fixed number of nodes, so that a run repeats.

Examples:
  noughts table > 3x3.csv
  noughts table --size 4x4 --stats
  noughts table --unique --critical
  noughts table --size 5x5 -k 4 --sample 1000 --seed 1
  noughts table --size 7x7 -k 4 --value win --plies 5 --right-moves 1 --sample 100
  noughts table --from games.csv --value win --right-moves 1
  noughts table --format c > noughts_table.h")]
#[command(group = ArgGroup::new("reading").args(["columns", "digits", "extract"]).multiple(true).requires("from"))]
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
    #[command(flatten)]
    pub part: Part,
    #[command(flatten)]
    pub games: GameArgs,
    /// Chooses the sample
    #[arg(long, value_name = "N", default_value = "0", requires = "sample")]
    pub seed: u64,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

/// The flags that leave out some of the positions.
#[derive(Args, Default, PartialEq)]
#[group(conflicts_with = "stats")]
pub struct Part {
    /// Take the unfinished positions of the games in a file that `review` reads
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Keep one of each set of positions that are rotations or reflections of each other
    #[arg(long)]
    pub unique: bool,
    /// Keep the positions whose moves differ in value
    #[arg(long)]
    pub critical: bool,
    /// Keep the positions with this value for the side to move
    #[arg(long, value_name = "win|draw|loss", value_parser = parse_value)]
    pub value: Option<Value>,
    /// Keep the positions that are won or lost in N moves by both sides, or in A to B. A win in
    /// three moves is 5 plies
    #[arg(long, value_name = "N|A-B", value_parser = parse_plies)]
    pub plies: Option<RangeInclusive<u32>>,
    /// Keep the unfinished positions in which at most N moves keep the value
    #[arg(long, value_name = "N", value_parser = count_up_to(u32::MAX as usize))]
    pub right_moves: Option<usize>,
    /// Keep N unfinished positions at random, at most ten million, with proven answers, on any board
    #[arg(long, value_name = "N", value_parser = count_up_to(MAX_SAMPLE))]
    pub sample: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    C,
}
