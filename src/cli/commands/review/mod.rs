//! `review`: games move by move, or totals for each player.

pub mod describe;

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use crate::{
    CellStyle, ReplyReader,
    cli::input::{
        Columns, Problem, Text,
        logs::{Game, Games},
        quoted,
    },
    explain::{Review, Reviewer, Totals},
};
use clap::Args;
use serde::Serialize;

use crate::cli::{
    args::{self, BudgetArgs, ExtractArgs, RuleArgs},
    exit::{Exit, Failure},
    terminal::{self, Complaints, Output, SearchSpinner},
};

/// Totals are kept until the input ends, and a column with more names is more likely one of ids.
const MAX_NAMES: usize = 100_000;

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
    let (mut out, spinner) = (terminal::output(), SearchSpinner::default());
    let solver = spinner.watch(args.budget.solver(None));
    let reader = args.extract.reader(args.cells)?;
    let mut reviewer = Reviewer::new(solver.clone(), reader.clone());
    let (mut complaints, mut has_bad_games) = (Complaints::default(), false);

    for game in games(args, &reader, &out)? {
        let game = game?;
        let log = game.log.as_ref().map_err(Problem::clone);
        let review = log.and_then(|log| Ok(reviewer.review(log)?));
        spinner.clear();
        if reviewer.by_name.len() > MAX_NAMES {
            return Err(Failure::Input(format!("--by finds over the limit of {MAX_NAMES} names")));
        }
        match review {
            Ok(review) => {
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
                refuse(&problem, game.line, args, &mut out, &mut complaints)?;
            }
        }
    }

    let ranking = reviewer.ranking();
    if args.json {
        for (name, totals) in ranking {
            terminal::write_named_json(&mut out, Some(name), &totals)?;
        }
    } else if !args.by.is_empty() {
        terminal::write_styled(&mut out, &describe::totals(&ranking))?;
    }
    out.flush()?;
    complaints.finish();
    note_gaps(reviewer.everyone, has_bad_games, args.cells);
    Ok(Exit::after(has_bad_games, false))
}

/// The game in the arguments, or else those of the input.
fn games(
    args: &ReviewArgs,
    reader: &ReplyReader,
    out: &Output,
) -> Result<Box<dyn Iterator<Item = Result<Game, Failure>>>, Failure> {
    if !args.moves.is_empty() {
        let list = args.moves.join(" ");
        if Path::new(&list).is_file() {
            let cause = "that is a file's name, not a game; read it with --file";
            return Err(Failure::Input(cause.into()));
        }
        args.rules.start(args.cells)?;
        let game = Game::in_text(&list, &args.rules.parser(), args.cells);
        return Ok(Box::new([Ok(game)].into_iter()));
    }

    // Without a size, the other rules can be checked only against each game.
    if args.rules.size.is_some() {
        args.rules.start(args.cells)?;
    }
    if args.file.is_none() && io::stdin().is_terminal() {
        terminal::note("reading games such as 4,1,0,8, one per line, until the input ends");
    }
    let text = Text::open(args.file.as_deref(), out.clone())?;
    let columns = args.columns.clone().unwrap_or_default();
    let games = Games::open(text, args.rules.parser(), columns, &args.by, reader)?;
    if games.has_rows_and_columns() {
        args::require_row_and_column(args.cells)?;
    }
    if games.are_all_one() {
        terminal::note(
            "all the rows are taken for one game; to part them, give --columns game=WHERE",
        );
    }
    Ok(Box::new(games.map(|game| Ok(game?))))
}

fn print(game: &Game, review: &Review, args: &ReviewArgs, out: &mut Output) -> io::Result<()> {
    #[derive(Serialize)]
    struct Located<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<&'a String>,
        #[serde(flatten)]
        review: &'a Review,
    }

    if args.json {
        return terminal::write_json(
            out,
            &Located { line: game.line, game: game.id.as_ref(), review },
        );
    }
    let heading = match (&game.id, game.line) {
        (Some(id), Some(line)) => format!("Game {}, line {line}: ", quoted(id)),
        (None, Some(line)) => format!("Line {line}: "),
        (_, None) => String::new(),
    };
    terminal::write_styled(out, &describe::game(&heading, review, args.cells))?;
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
    Totals { moves, illegal, unproven, .. }: Totals,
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
    if unproven > 0 {
        terminal::note(format_args!(
            "{unproven} of {moves} moves could not be judged; a larger --time or --nodes may prove more"
        ));
    }
}
