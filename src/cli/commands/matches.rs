//! `match`: two players against each other.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, value_parser};

use crate::{
    Board, Cell, CellStyle, PlayerError, Reply, ReplyReader, Side, Solver,
    cli::{
        args::{BudgetArgs, ExtractArgs, RuleArgs, seconds},
        draw::{self, BOLD},
        exit::{self, Exit, Failure},
        input::{games, quoted},
        player_name::PlayerName,
        terminal,
    },
    log::{Forfeit, LogReader, PlayedGame},
    matches::{Entrant, GameFile, Match, Openings, Results, Score},
};

#[derive(Args)]
#[command(after_help = "\
A program is started without a shell. It reads one position per line, such as
`XO../.X../..../.... o k=3`, and for each must print one move and flush; with pbrain: it speaks
Piskvork's protocol instead. An illegal move or a time-out loses that game. --time and --nodes take
one value for both players, or A's and B's. Ctrl-C prints the score so far.

Examples:
  noughts match tricky hard
  noughts match perfect perfect --size 9x9 --nodes 8000,2000 --random-plies 2
  noughts match perfect pbrain:./pbrain-rapfi --size 15x15 --time 1 --openings book.txt
  noughts match 'run:python3 agent.py' medium --games 1000 --save games.csv")]
#[command(mut_arg("time", |time| time.value_delimiter(',')))]
#[command(mut_arg("nodes", |nodes| nodes.value_delimiter(',')))]
pub struct MatchArgs {
    /// The player to measure: perfect, tricky, hard, medium, easy, depth:N, random, blocker, proof:FILE, run:COMMAND or pbrain:COMMAND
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
    /// Start each pair of games with the next list of moves in this file, before any random ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Add each game as it ends to a file, which is SGF if it is named .sgf and else CSV, for `noughts review --by x,o`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long to wait for each move of a program, beyond the --time of a gomoku engine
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
    let lists = args.openings.as_ref().map(|path| read_openings(path, start, args));
    let lists = lists.transpose()?.unwrap_or_default();
    let openings = Openings { lists, random_plies: args.random_plies, seed: args.seed };

    let [mut for_a, mut for_b] = args.budget.solvers()?;
    let a = args.a.player(args.seed, &mut for_a, args.timeout, &reader);
    let b = args.b.player(!args.seed, &mut for_b, args.timeout, &reader);
    let (mut a, mut b) = (a.map_err(Failure::usage)?, b.map_err(Failure::usage)?);
    let stop = exit::catch_interrupt();
    let entrant = |name: &PlayerName, player, solver: Solver| {
        let (solver, reader) = (solver.stop_on(stop.clone()), reader.clone());
        Entrant { name: name.text.clone(), player, solver, reader }
    };
    let entrants = [entrant(&args.a, &mut *a, for_a), entrant(&args.b, &mut *b, for_b)];
    let mut series = Match::new(start, entrants, openings).map_err(Failure::usage)?;

    // However the match ends, the games that are finished get their score, unless they are void.
    let ending = play(&mut series, args);
    let score = series.score();
    let printed = match ending {
        Err(PlayerError::OutOfStep(_)) => Ok(()),
        _ if score.games() == 0 => Ok(()),
        _ if args.json => terminal::write_json(score),
        _ => terminal::write_styled(&describe(score)),
    };
    ending?;
    Ok(printed.map(|()| Exit::Answered)?)
}

fn read_openings(path: &Path, start: Board, args: &MatchArgs) -> Result<Vec<Vec<Cell>>, Failure> {
    let refuse = |cause: &dyn Display| Failure::file("take openings from", path, cause);
    let mut lists = Vec::new();
    for game in
        games(Some(path), LogReader::new(args.rules.parser(), ReplyReader::new(args.cells)))?
    {
        let game = game?;
        let line = game.line.unwrap_or(1);
        let log = game.log.map_err(|problem| refuse(&problem.describe(line)))?;
        if log.start != start {
            return Err(refuse(&format_args!("line {line} starts at `{:#}`", log.start)));
        }
        log.end().map_err(|error| refuse(&format_args!("line {line}: {error}")))?;
        lists.push(log.moves.iter().filter_map(|logged| logged.cell.ok()).collect());
    }
    if lists.is_empty() { Err(refuse(&"it has none")) } else { Ok(lists) }
}

fn play(series: &mut Match, args: &MatchArgs) -> Result<(), PlayerError> {
    let path = args.save.as_deref().unwrap_or(Path::new(""));
    let cannot_save = |error| PlayerError::failed(format!("cannot save to {path:?}: {error}"));
    let mut file = args.save.as_ref().map(GameFile::open).transpose().map_err(cannot_save)?;
    let progress = terminal::progress_bar(args.games);
    let (mut repeats, mut has_forfeited) = (0, [false; 2]);
    let played = (0..args.games).try_for_each(|_| {
        let game = series.play_game()?;
        if let Some(file) = &mut file {
            repeats += u64::from(!file.add(&game).map_err(cannot_save)?);
        }
        let forfeits = series.score().forfeits.map(|count| count > 0);
        if let Some(forfeit) = game.forfeit.as_ref().filter(|_| forfeits != has_forfeited) {
            progress.suspend(|| terminal::note(first_forfeit(&game, forfeit, args.cells)));
            has_forfeited = forfeits;
        }
        let Results { win, draw, loss } = series.score().total();
        progress.set_message(format!("won {win}, drawn {draw}, lost {loss}; "));
        progress.inc(1);
        Ok(())
    });
    drop(progress);
    if repeats > 0 {
        terminal::note(format!("{path:?} had {repeats} of these games; try another --seed"));
    }
    let ending = played.and_then(|()| series.finish());
    if let (Err(PlayerError::OutOfStep(cause)), Some(file)) = (&ending, file) {
        let stuck = |error| format!("{cause}. Delete this run's void games from {path:?}: {error}");
        if let Some(aside) = file.set_aside().map_err(|it| PlayerError::OutOfStep(stuck(it)))? {
            terminal::note(format!("this run's games are void, so they are moved to {aside:?}"));
        }
    }
    ending
}

fn first_forfeit(game: &PlayedGame, forfeit: &Forfeit, cells: CellStyle) -> String {
    let board = game.end();
    let illegal = |reply| format!("in `{board:#}`, {reply} is no legal move under --cells {cells}");
    let cause = match forfeit {
        Forfeit::Illegal(Reply::Move(cell)) => illegal(cells.named(*cell, board)),
        Forfeit::Illegal(Reply::Text(text)) => illegal(quoted(text)),
        Forfeit::TimedOut(cause) => cause.clone(),
    };
    let name = &game.players[usize::from(board.turn() == Side::O)];
    format!("{} first forfeits in game {}: {cause}", quoted(name), game.number)
}

fn describe(score: &Score) -> String {
    let names = score.players.each_ref().map(|name| draw::printable(name));
    let ([a, b], rules, first) = (&names, score.start.rules(), score.start.turn());
    let mut text = format!("{BOLD}{a} against {b}{BOLD:#}  ({rules}, {first} first)\n\n");
    text += &format!("{BOLD}{:8}     won   drawn    lost{BOLD:#}\n", "");
    for (seat, results) in [("as X", score.as_x), ("as O", score.as_o), ("in all", score.total())] {
        text += &format!("{seat:8}{:>8}{:>8}{:>8}\n", results.win, results.draw, results.loss);
    }
    text += &format!("\nDistinct games: {} of {}\n", score.distinct_games(), score.games());
    let counts =
        [("Forfeits", score.forfeits), ("Moves outside the proof", score.moves_outside_proof)];
    for (what, [by_a, by_b]) in counts.into_iter().filter(|&(_, counts)| counts != [0, 0]) {
        text += &format!("{what}: {by_a} by {a}, {by_b} by {b}\n");
    }

    let (share, (low, high)) = score.share().zip(score.interval()).unwrap_or_default();
    let [elo, least, most] = [share, low, high].map(Score::elo);
    let [share, low, high] = [share, low, high].map(draw::percent);
    text += &format!("Score: {share} (95% interval {low} to {high})\n");
    text += &format!("Elo: {elo:+.0} (95% interval {least:+.0} to {most:+.0})\n");
    text + &verdict(score, &names) + "\n"
}

fn verdict(score: &Score, names: &[String; 2]) -> String {
    let (x_wins, o_wins) = (score.as_x.win + score.as_o.loss, score.as_o.win + score.as_x.loss);
    let (games, distinct) = (score.games(), score.distinct_games());
    let cause = match score.stronger() {
        Some(stronger) => return format!("{} is stronger.", names[stronger]),
        None if games < Score::ENOUGH_GAMES => return "No verdict: too few games.".to_owned(),
        None if x_wins.max(o_wins) == games => "the same side won every game",
        None if distinct < Score::ENOUGH_GAMES || 2 * distinct <= games => "too few games differ",
        None => return "These games do not show that either is stronger.".to_owned(),
    };
    format!("No verdict: {cause}. Vary them with --random-plies or --openings.")
}

impl From<PlayerError> for Failure {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Stopped => Self::INTERRUPTED,
            error => Self::input(error),
        }
    }
}
