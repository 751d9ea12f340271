//! The flags of `table`.

use clap::{Args, ValueEnum};
use noughts::CellStyle;

use crate::args::RuleArgs;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts table > 3x3.csv
  noughts table --size 4x4 --stats
  noughts table --format c > noughts_table.h")]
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
