//! `match`: two players against each other.

use std::{io::Write, path::PathBuf, time::Duration};

use crate::{
    CellStyle,
    cli::input::quoted,
    grade::Reply,
    matches::{Forfeit, Game, GameFile, Match, PlayerError, PlayerName, Results, Score},
};
use clap::{Args, value_parser};

use crate::cli::{
    args::{BudgetArgs, ExtractArgs, RuleArgs, seconds},
    draw::{self, BOLD},
    exit::{self, Exit, Failure},
    terminal,
};

#[derive(Args)]
#[command(after_help = "\
A program is started without a shell. It reads one position per line, such as
`XO../.X../..../.... o k=3`, and for each must print one move and flush. An illegal move or a
time-out loses that game. Ctrl-C prints the score so far.

Examples:
  noughts match tricky hard
  noughts match perfect depth:4 --size 7x7 -k 5 --time 0.1 --random-plies 2
  noughts match 'run:python3 agent.py' medium --games 1000 --save games.csv")]
pub struct MatchArgs {
    /// The player to measure: perfect, tricky, hard, medium, easy, depth:N, random, blocker, proof:FILE or run:COMMAND
    a: PlayerName,
    /// Its opponent. A is X in the first game, and the seats then alternate
    b: PlayerName,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Chooses the openings, and the built-in players' moves
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Start each pair of games with the same N random moves
    #[arg(long, value_name = "N", default_value = "0")]
    random_plies: usize,
    /// Add each game to a CSV file as it ends, for `noughts review --by x,o`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long to wait for each move of a program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How programs write moves: index, number, numpad, name, rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    cells: CellStyle,
    #[command(flatten)]
    extract: ExtractArgs,
    /// Print the score as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &MatchArgs) -> Result<Exit, Failure> {
    let (start, reader) = (args.rules.start(args.cells)?, args.extract.reader(args.cells)?);
    let (rules, cells) = (start.rules(), start.rules().size().area());
    if args.random_plies >= cells {
        return Err(Failure::usage(format!(
            "--random-plies must be under {cells}, to leave a move"
        )));
    }
    let player =
        |name: &PlayerName| name.player(rules, &reader, args.timeout).map_err(Failure::usage);
    let mut series = Match::new(rules, start.turn(), [player(&args.a)?, player(&args.b)?])
        .solver(args.budget.solver(None).stop_on(exit::catch_interrupt()))
        .seed(args.seed)
        .random_plies(args.random_plies);

    // However the match ends, the games that are finished get their score.
    let ending = play(&mut series, args);
    let printed = if series.score().games() > 0 { print(series.score(), args) } else { Ok(()) };
    ending.and(printed).map(|()| Exit::Answered)
}

fn play(series: &mut Match, args: &MatchArgs) -> Result<(), Failure> {
    let cannot_save = |path: &PathBuf, error| Failure::file("save to", path, error);
    let mut file = match &args.save {
        Some(path) => Some((GameFile::open(path).map_err(|error| cannot_save(path, error))?, path)),
        None => None,
    };
    let progress = terminal::progress_bar(args.games);
    let mut has_forfeited = Vec::new();
    for _ in 0..args.games {
        let game = series.play_game()?;
        if let Some((file, path)) = &mut file {
            file.add(&game).map_err(|error| cannot_save(path, error))?;
        }
        if let Some((name, cause)) = forfeit(&game, args.cells)
            && !has_forfeited.contains(name)
        {
            let note = format!("{} first forfeits in game {}: {cause}", quoted(name), game.number);
            progress.suspend(|| terminal::note(note));
            has_forfeited.push(name.clone());
        }
        let Results { win, draw, loss } = series.score().total();
        progress.set_message(format!("won {win}, drawn {draw}, lost {loss}; "));
        progress.inc(1);
    }
    Ok(series.finish()?)
}

/// Who forfeited a game, and how.
fn forfeit(game: &Game, cells: CellStyle) -> Option<(&String, String)> {
    let board = game.moves.iter().try_fold(game.start, |board, &cell| board.play(cell)).ok()?;
    let illegal = |reply| format!("in `{board:#}`, {reply} is no legal move under --cells {cells}");
    let cause = match game.forfeit.as_ref()? {
        Forfeit::Illegal(Reply::Move(cell)) => illegal(draw::named(*cell, cells, board)),
        Forfeit::Illegal(Reply::Unreadable(text)) => illegal(quoted(text)),
        Forfeit::TimedOut(cause) => cause.clone(),
    };
    Some((&game.players[usize::from(board.turn() == crate::Side::O)], cause))
}

fn print(score: &Score, args: &MatchArgs) -> Result<(), Failure> {
    let mut out = terminal::output();
    match args.json {
        true => terminal::write_json(&mut out, score)?,
        false => terminal::write_styled(&mut out, &describe(score))?,
    }
    Ok(out.flush()?)
}

fn describe(score: &Score) -> String {
    let [a, b] = score.players.each_ref().map(|name| draw::printable(name));
    let (share, (low, high)) = score.share().zip(score.interval()).unwrap_or_default();
    let verdict = match (low > 0.5, high < 0.5) {
        (true, _) => format!("{a} is stronger."),
        (_, true) => format!("{b} is stronger."),
        _ => "These games do not show that either is stronger.".to_owned(),
    };
    let [share, low, high] = [share, low, high].map(draw::percent);
    let rows = [("as X", score.as_x), ("as O", score.as_o), ("in all", score.total())]
        .map(|(seat, Results { win, draw, loss })| format!("{seat:8}{win:>8}{draw:>8}{loss:>8}\n"));
    let forfeits = match score.forfeits {
        [0, 0] => String::new(),
        [by_a, by_b] => format!("Forfeits: {by_a} by {a}, {by_b} by {b}\n"),
    };
    format!(
        "{BOLD}{a} against {b}{BOLD:#}  ({}, {} first)\n\n\
         {BOLD}{:8}     won   drawn    lost{BOLD:#}\n{}\n\
         {forfeits}Score: {share} (95% interval {low} to {high})\n{verdict}\n",
        score.start.rules(),
        score.start.turn(),
        "",
        rows.concat(),
    )
}

impl From<PlayerError> for Failure {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Stopped => Self::Interrupted,
            error => Self::Input(error.to_string()),
        }
    }
}
