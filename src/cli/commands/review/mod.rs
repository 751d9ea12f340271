//! `review`: games move by move, or totals for each player.

pub mod describe;
mod print;
mod totals;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use crate::cli::{
    args::{BudgetArgs, RuleArgs},
    exit::{Exit, Failure},
    input::{self, Game, GameArgs, Problem},
    terminal::{self, Complaints, Output, SearchSpinner},
};
use totals::Players;

/// Totals are kept until the input ends, and a column with more names is more likely one of ids.
const MAX_NAMES: usize = 100_000;

#[derive(clap::Args)]
#[command(after_help = "\
A file is SGF or .psq, has a list of moves on each line, or is a table with a `moves` column, a
column for each move, or a row for each move. Here the limits on search apply to each whole game.

Examples:
  noughts review 4,1,0,8
  noughts review c3 b2 d2 --size 5x5 -k 4
  noughts review --file games.sgf --json
  noughts review --file games.csv --columns moves=1-7
  noughts review --file log.csv --columns game=id,row=r,column=c --cells rowcol --by model")]
pub struct ReviewArgs {
    /// The moves of one game: 4,1,0,8. Without them, games are read from standard input
    #[arg(conflicts_with_all = ["file", "columns", "by"])]
    moves: Vec<String>,
    /// Read games from a file
    #[arg(long)]
    file: Option<PathBuf>,
    /// Print totals for each name in a column, or in X's column and O's; for SGF and .psq, give x,o
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',')]
    by: Vec<String>,
    #[command(flatten)]
    games: GameArgs,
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
    let spinner = SearchSpinner::default();
    let solver = spinner.watch(args.budget.solver(None));
    let (mut players, mut complaints) = (Players::default(), Complaints::default());
    for game in games(args)? {
        let game = game?;
        if players.by_name.len() > MAX_NAMES {
            return Err(Failure::input(format!("--by finds over the limit of {MAX_NAMES} names")));
        }
        let log = match &game.log {
            Ok(log) => log,
            Err(problem) => {
                complaints.refuse(problem, game.line, args.json && args.by.is_empty())?;
                continue;
            }
        };
        let review = solver.review_log(log);
        spinner.clear();
        players.count(log, &review);
        complaints.read_one();
        if args.by.is_empty() {
            print::game(&game, &review, args.json, args.games.cells)?;
        }
        // A review that took a search is not left waiting for the next.
        if solver.searches(review.start.rules()) {
            Output.flush()?;
        }
    }

    let ranking = players.ranking();
    if args.json {
        for (name, totals) in ranking {
            terminal::write_json(&totals.json(name))?;
        }
    } else if !args.by.is_empty() {
        terminal::write_styled(&totals::table(&ranking))?;
    }
    complaints.finish();
    print::note_gaps(players.everyone, complaints.has_refused, args.games.cells);
    Ok(Exit::after(complaints.has_refused, false))
}

/// The game in the arguments, or else those of the input.
fn games(args: &ReviewArgs) -> Result<Box<dyn Iterator<Item = Result<Game, Failure>>>, Failure> {
    // Without a size, the other rules can be checked only against each game.
    if args.rules.size.is_some() {
        args.rules.start(args.games.cells)?;
    }
    let (reader, text) = (args.games.reader(args.rules.parser(), &args.by)?, args.moves.join(" "));
    if args.moves.is_empty() {
        Ok(Box::new(input::games(args.file.as_deref(), reader)?))
    } else if Path::new(&text).is_file() {
        Err(Failure::input("that is a file's name, not a game; read it with --file"))
    } else {
        let log = reader.read(&text).map_err(Problem::new);
        Ok(Box::new([Ok(Game { line: None, id: None, log })].into_iter()))
    }
}
