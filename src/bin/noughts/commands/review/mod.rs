//! `review`: games move by move, or totals for each player.

pub mod describe;
mod games;
mod layout;
mod reviewer;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::Args;
use noughts::{
    CellStyle,
    records::{Columns, Records, Request, Role, Text},
};

use crate::{
    args::{BudgetArgs, ExtractArgs, RuleArgs},
    exit::{Exit, Failure},
    terminal::{self, Output},
};
use games::Games;
use layout::Layout;
use reviewer::Reviewer;

#[derive(Args)]
#[command(after_help = "\
A file has a list of moves on each line, or is a table with a `moves` column, a column for each
move, or a row for each move. Here the limits on search apply to each whole game.

Examples:
  noughts review 4,1,0,8
  noughts review c3 b2 d2 --size 5x5 -k 4
  noughts review --file games.txt --json
  noughts review --file games.csv --columns moves=1-7
  noughts review --file log.csv --columns game=id,row=r,column=c --cells rowcol --by model")]
pub struct ReviewArgs {
    /// The moves of one game: 4,1,0,8. Without them, games are read from standard input
    #[arg(conflicts_with_all = ["file", "columns", "by"])]
    moves: Vec<String>,
    /// Read games from a file
    #[arg(long)]
    file: Option<PathBuf>,
    /// Where things are: ROLE is moves, move, row, column, game, position or turn; WHERE is a header, a key, a number from 1 or a range
    #[arg(long, value_name = "ROLE=WHERE,…")]
    columns: Option<Columns>,
    /// Print totals for each name in a column, or in X's column and O's
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',')]
    by: Vec<String>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    cells: CellStyle,
    #[command(flatten)]
    extract: ExtractArgs,
    /// Print one JSON object per game, or per name with --by
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &ReviewArgs) -> Result<Exit, Failure> {
    if args.by.len() > 2 {
        return Err(Failure::usage("--by takes one column, or two: X's and then O's"));
    }
    let out = terminal::output();
    let mut reviewer = Reviewer::new(args, out.clone())?;
    if args.moves.is_empty() {
        let mut games = open(args, out)?;
        while let Some(game) = games.next()? {
            reviewer.take(game)?;
        }
    } else {
        let list = args.moves.join(" ");
        if Path::new(&list).is_file() {
            return Err(Failure::Input(
                "that is a file's name, not a game; read it with --file".into(),
            ));
        }
        reviewer.take(layout::game_in_list(&list, args.rules.start(args.cells)?, args.cells))?;
    }
    Ok(reviewer.finish()?)
}

fn open(args: &ReviewArgs, out: Output) -> Result<Games, Failure> {
    // Without a size, the other rules can be checked only against each game.
    if args.rules.size.is_some() {
        args.rules.start(args.cells)?;
    }
    if args.file.is_none() && io::stdin().is_terminal() {
        terminal::note("reading games such as 4,1,0,8, one per line, until the input ends");
    }
    let columns = args.columns.clone().unwrap_or_default();
    let request = Request {
        parser: args.rules.parser(),
        kind: None,
        columns: columns.clone(),
        wanted: Role::Moves,
    };
    let records = Records::new(Text::open(args.file.as_deref(), out)?, request)?;
    let layout = Layout::find(&records, &columns, args)?;
    Ok(Games::new(records, layout))
}
