//! The flags of `table`.

use clap::{ArgGroup, Args, ValueEnum, value_parser};
use noughts::{CellStyle, training::MAX_SAMPLE};

use crate::args::{BudgetArgs, RuleArgs};

#[derive(Args)]
#[command(after_help = "\
`best_moves` holds only the fastest wins or the slowest losses. `grade` accepts any
move that keeps the value.

Examples:
  noughts table > 3x3.csv
  noughts table --size 4x4 --stats
  noughts table --unique --critical
  noughts table --size 5x5 -k 4 --sample 1000 --seed 1
  noughts table --format c > noughts_table.h")]
#[command(group = ArgGroup::new("part").multiple(true).conflicts_with("stats"))]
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
    /// How moves are written in CSV: index, number, numpad, name, rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    pub cells: CellStyle,
    /// Keep one of each set of positions that are rotations or reflections of each other
    #[arg(long, group = "part")]
    pub unique: bool,
    /// Keep the positions whose moves differ in value
    #[arg(long, group = "part")]
    pub critical: bool,
    /// Keep N unfinished positions at random, with proven answers, on any board. Without --time or
    /// --nodes, a search stops after two million nodes
    #[arg(long, value_name = "N", group = "part", value_parser = value_parser!(u32).range(1..=MAX_SAMPLE as i64))]
    pub sample: Option<u32>,
    /// Chooses the sample
    #[arg(long, value_name = "N", default_value = "0", requires = "sample")]
    pub seed: u64,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    C,
}
