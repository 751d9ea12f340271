//! `review`.

pub mod describe;

use std::io::Write;

use noughts::CellStyle;

use crate::{
    args::{BudgetArgs, RuleArgs},
    exit::{Exit, Failure},
    terminal,
};

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// The moves of one game: 4,1,0,8
    #[arg(required = true)]
    moves: Vec<String>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    cells: CellStyle,
    /// Print one JSON object per game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &ReviewArgs) -> Result<Exit, Failure> {
    let (start, solver) = (args.rules.start(args.cells)?, args.budget.solver(None));
    let review = solver.review_written(start, &args.moves.join(" "), args.cells);
    let review = review.map_err(|error| Failure::Input(error.to_string()))?;
    let mut out = terminal::output();
    match args.json {
        true => terminal::write_json(&mut out, &review)?,
        false => terminal::write_styled(&mut out, &describe::game("", &review, args.cells))?,
    }
    out.flush()?;
    Ok(Exit::Answered)
}
