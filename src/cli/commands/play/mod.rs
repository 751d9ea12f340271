//! `play`: a game in the terminal, or over pipes.

mod dialogue;
mod history;
mod request;

use std::hash::{BuildHasher, RandomState};

use crate::{Board, CellStyle, Digits, Side, cli::player_name::PlayerName};
use clap::Args;

use crate::cli::{
    args::{BudgetArgs, RuleArgs},
    dashes::unshield,
    draw,
    exit::{Exit, Failure},
};
use dialogue::{Computer, Dialogue};
use history::History;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts play
  noughts play --opponent tricky --as o
  noughts play X../.O./..X --as o
  noughts play --size 7x7 -k 4 --opponent depth:4")]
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

#[derive(Clone)]
enum Opponent {
    Human,
    Computer(PlayerName),
}

fn opponent(name: &str) -> Result<Opponent, String> {
    if name.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    name.parse().map(Opponent::Computer).map_err(|error| format!("{error}; or choose human"))
}

pub fn run(args: &PlayArgs) -> Result<Exit, Failure> {
    let start = start(args)?;
    let size = start.rules().size();
    // A large board has no room to show its cells' numbers.
    let usual = if draw::is_large(size) { CellStyle::Name } else { CellStyle::Number };
    let cells = args.cells.unwrap_or(usual);
    cells.check(start).map_err(Failure::usage)?;
    let history = History::new(start, args.moves.as_deref().unwrap_or_default(), cells)
        .map_err(|error| Failure::Input(format!("--moves: {error}")))?;
    let (computer, players) = match &args.opponent {
        Opponent::Human => (None, "Two players take turns.".to_owned()),
        Opponent::Computer(name) => {
            let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            let agent = name.agent(seed)?;
            agent.check(history.board().rules()).map_err(Failure::usage)?;
            let computer = Computer { side: !args.side, agent };
            (Some(computer), format!("You are {} against {name} (seed {seed}).", args.side))
        }
    };
    Dialogue::new(history, computer, cells, args.budget.solver(None)).run(&players)?;
    Ok(Exit::Answered)
}

/// The position before `--moves`.
fn start(args: &PlayArgs) -> Result<Board, Failure> {
    if args.position.is_empty() {
        return args.rules.start(args.cells.unwrap_or_default());
    }
    let parser = args.rules.parser().turn(args.turn).digits(args.digits);
    parser.parse(&args.position.join(" ")).map_err(|error| Failure::Input(error.to_string()))
}
