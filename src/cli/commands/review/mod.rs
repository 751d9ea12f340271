//! `review`: games move by move, or totals for each player.

pub mod describe;
mod totals;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;

use crate::{
    CellStyle,
    cli::{
        args::{BudgetArgs, RuleArgs},
        exit::{Exit, Failure},
        input::{Game, GameArgs, Problem, quoted},
        terminal::{self, Complaints, Output, SearchSpinner},
    },
    explain::Review,
};
use totals::{Players, Totals};

/// Totals are kept until the input ends, and a column with more names is more likely one of ids.
const MAX_NAMES: usize = 100_000;

#[derive(Args)]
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
    let (mut out, spinner) = (terminal::output(), SearchSpinner::default());
    let solver = spinner.watch(args.budget.solver(None));
    let mut players = Players::default();
    let (mut complaints, mut has_bad_games) = (Complaints::default(), false);

    for game in games(args, &out)? {
        let game = game?;
        if players.by_name.len() > MAX_NAMES {
            return Err(Failure::Input(format!("--by finds over the limit of {MAX_NAMES} names")));
        }
        match &game.log {
            Ok(log) => {
                let review = solver.review_log(log);
                spinner.clear();
                players.count(log, &review);
                complaints.read_one();
                if args.by.is_empty() {
                    print(&game, &review, args, &mut out)?;
                }
                // A review that took a search is not left waiting for the next.
                if solver.searches(review.start.rules()) {
                    out.flush()?;
                }
            }
            Err(problem) => {
                has_bad_games = true;
                refuse(problem, game.line, args, &mut out, &mut complaints)?;
            }
        }
    }

    let ranking = players.ranking();
    if args.json {
        for (name, totals) in ranking {
            terminal::write_named_json(&mut out, Some(name), &totals)?;
        }
    } else if !args.by.is_empty() {
        terminal::write_styled(&mut out, &totals::table(&ranking))?;
    }
    out.flush()?;
    complaints.finish();
    note_gaps(players.everyone, has_bad_games, args.games.cells);
    Ok(Exit::after(has_bad_games, false))
}

/// The game in the arguments, or else those of the input.
fn games(
    args: &ReviewArgs,
    out: &Output,
) -> Result<Box<dyn Iterator<Item = Result<Game, Failure>>>, Failure> {
    // Without a size, the other rules can be checked only against each game.
    if args.rules.size.is_some() {
        args.rules.start(args.games.cells)?;
    }
    let (parser, text) = (args.rules.parser(), args.moves.join(" "));
    if args.moves.is_empty() {
        let games = args.games.open(args.file.as_deref(), parser, &args.by, out.clone())?;
        Ok(Box::new(games.map(|game| Ok(game?))))
    } else if Path::new(&text).is_file() {
        Err(Failure::Input("that is a file's name, not a game; read it with --file".into()))
    } else {
        Ok(Box::new([args.games.read(&text, parser)].into_iter()))
    }
}

fn print(game: &Game, review: &Review, args: &ReviewArgs, out: &mut Output) -> io::Result<()> {
    #[derive(Serialize)]
    struct Located<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<&'a String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        players: Option<&'a [String; 2]>,
        #[serde(flatten)]
        review: &'a Review,
    }

    let players = game.log.as_ref().ok().and_then(|log| log.players.as_ref());
    if args.json {
        return terminal::write_json(
            out,
            &Located { line: game.line, game: game.id.as_ref(), players, review },
        );
    }
    let heading = match (&game.id, game.line) {
        (Some(id), Some(line)) => format!("Game {}, line {line}: ", quoted(id)),
        (None, Some(line)) => format!("Line {line}: "),
        (_, None) => String::new(),
    };
    let names = players.map(|[x, o]| format!("X is {} and O is {}. ", quoted(x), quoted(o)));
    let heading = heading + &names.unwrap_or_default();
    terminal::write_styled(out, &describe::game(&heading, review, args.games.cells))?;
    game.line.map_or(Ok(()), |_| writeln!(out))
}

fn refuse(
    problem: &Problem,
    line: Option<usize>,
    args: &ReviewArgs,
    out: &mut Output,
    complaints: &mut Complaints,
) -> io::Result<()> {
    if args.json && args.by.is_empty() {
        terminal::write_json(out, &problem.refusal(line.unwrap_or(1)))?;
    }
    out.flush()?;
    match line {
        Some(line) => complaints.tell(problem, line),
        None => terminal::error(&problem.cause),
    }
    Ok(())
}

/// Says how much of the input got no judgement.
fn note_gaps(
    Totals { moves, illegal, estimated, .. }: Totals,
    has_bad_games: bool,
    cells: CellStyle,
) {
    let attempts = moves + illegal;
    if attempts == 0 && !has_bad_games {
        terminal::note("the input has no moves");
    }
    if illegal > 0 {
        terminal::note(format_args!(
            "{illegal} of {attempts} moves, read as --cells {cells}, could not be played"
        ));
    }
    if estimated > 0 {
        terminal::note(format_args!(
            "{estimated} of {moves} moves have only an estimate; a larger --time or --nodes may prove more"
        ));
    }
}
