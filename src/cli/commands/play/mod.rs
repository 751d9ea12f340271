//! `play`: a game in the terminal, or over pipes.

mod dialogue;

use std::{
    hash::{BuildHasher, RandomState},
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use clap::Args;

use crate::{
    CellStyle, Digits, Side,
    cli::{
        args::{BudgetArgs, RuleArgs},
        dashes::unshield,
        draw,
        exit::{self, Exit, Failure},
        player_name::PlayerName,
        terminal::{self, SearchSpinner},
    },
    log::PlayedGame,
    matches::GameFile,
};
use dialogue::Dialogue;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts play
  noughts play --opponent tricky --as o
  noughts play X../.O./..X --as o
  noughts play --size 15x15 --rows up --save games.sgf")]
pub struct PlayArgs {
    /// The position to start from, such as X../.O./..X [default: the empty board]
    #[arg(value_parser = unshield)]
    position: Vec<String>,
    /// Play these moves first, numbered as --cells says: 5,1,c3
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// perfect, tricky, hard, medium, easy, depth:N, random, blocker, proof:FILE or human
    #[arg(long, value_name = "NAME", default_value = "perfect", value_parser = opponent)]
    opponent: Opponent,
    /// Your side
    #[arg(long = "as", value_name = "x|o", default_value = "x")]
    side: Side,
    /// Repeats the opponent's choices [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the game to this file, finished or not: SGF if its name ends in .sgf, and otherwise CSV
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How cells are numbered: index, number, numpad, name, rowcol or rowcol0 [default: number, or name on boards over 64 cells]
    #[arg(long, value_name = "STYLE")]
    cells: Option<CellStyle>,
    /// The side to move in POSITION
    #[arg(long, value_name = "x|o", requires = "position")]
    turn: Option<Side>,
    /// What numbers mean as cells in POSITION, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, requires = "position")]
    digits: Option<Digits>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// `None` is a second person.
type Opponent = Option<PlayerName>;

fn opponent(name: &str) -> Result<Opponent, String> {
    let player = (!name.eq_ignore_ascii_case("human")).then(|| name.parse());
    player.transpose().map_err(|error| format!("{error}; or choose human"))
}

pub fn run(args: &PlayArgs) -> Result<Exit, Failure> {
    let parser = args.rules.parser().turn(args.turn).digits(args.digits);
    let start = match args.position.is_empty() {
        true => args.rules.start(CellStyle::Name)?,
        false => parser.parse(&args.position.join(" ")).map_err(Failure::input)?,
    };
    CellStyle::Name.check(start).map_err(Failure::input)?;
    // A large board has no room to show its cells' numbers.
    let is_large = draw::is_large(start.rules().size());
    let cells = args.cells.unwrap_or(if is_large { CellStyle::Name } else { CellStyle::Number });
    cells.check(start).map_err(Failure::usage)?;
    let mut game = PlayedGame::new(start, Vec::new(), ["human", "human"].map(String::from));
    let moves = args.moves.as_deref().unwrap_or_default();
    let played = cells.play_each(moves, start, |cell| game.moves.push(cell));
    played.map_err(|error| Failure::input(format_args!("--moves: {error}")))?;

    let mut solver = args.budget.solver(None);
    let (mut computer, mut players) = (None, "Two players take turns.".to_owned());
    if let Some(name) = &args.opponent {
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let agent = name.agent(seed, &mut solver)?;
        agent.check(start.rules()).map_err(Failure::usage)?;
        computer = Some((!args.side, agent));
        players = format!("You are {} against {} (seed {seed}).", args.side, name.text);
        game.players[!args.side as usize] = name.text.clone();
    }

    let cannot_save = |error| Failure::file("write", &args.save.clone().unwrap_or_default(), error);
    let file = args.save.as_ref().map(GameFile::open).transpose().map_err(cannot_save)?;
    let unsaved = Arc::new(Mutex::new(file.map(|file| (file, game.clone()))));
    let shared = Arc::clone(&unsaved);
    exit::on_interrupt(move || {
        save(&shared).unwrap_or_else(terminal::error);
        true
    });
    let spinner = SearchSpinner::default();
    let solver = spinner.watch(solver);
    let dialogue = Dialogue { game, computer, cells, solver, spinner };
    let ending = dialogue.run(&players, |game| {
        if let Some((_, kept)) = &mut *unsaved.lock().expect("no holder panics") {
            kept.clone_from(game);
        }
    });
    save(&unsaved).map_err(cannot_save)?;
    ending.map(|()| Exit::Answered)
}

/// Adds the game to its file, unless that is done already or it has no moves.
fn save(unsaved: &Mutex<Option<(GameFile, PlayedGame)>>) -> io::Result<()> {
    let mut unsaved = unsaved.lock().expect("no holder panics");
    let played = unsaved.take().filter(|(_, game)| !game.moves.is_empty());
    played.map_or(Ok(()), |(mut file, game)| file.add(&game).map(drop))
}
