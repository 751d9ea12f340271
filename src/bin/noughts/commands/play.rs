//! `play`: a game in the terminal, or over pipes.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal, Write},
};

use clap::Args;
use noughts::{Agent, Board, Budget, Cell, CellStyle, Side, Solver, Status, Strategy, Value};

use crate::{
    args::{BudgetArgs, RuleArgs},
    draw::{self, BOLD, DIM},
    exit::{Exit, Failure},
    input::{Line, Lines, quoted},
    terminal::{self, Output, SearchSpinner},
};

/// For each position of a finished game, so that the review is quick on any board.
const REVIEW_NODES: u64 = 50_000;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts play
  noughts play --opponent easy --as o
  noughts play --size 7x7 -k 4 --opponent depth:4")]
pub struct PlayArgs {
    /// perfect, hard, medium, easy, depth:N, random, blocker or human
    #[arg(long, value_name = "NAME", default_value = "perfect", value_parser = opponent)]
    pub opponent: Opponent,
    /// Your side
    #[arg(long = "as", value_name = "x|o", default_value = "x")]
    pub side: Side,
    /// Repeats the opponent's choices [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How cells are numbered: index, number, numpad or name
    #[arg(long, value_name = "STYLE", default_value = "number")]
    pub cells: CellStyle,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

#[derive(Clone, Copy)]
pub enum Opponent {
    Human,
    Computer(Strategy),
}

fn opponent(name: &str) -> Result<Opponent, String> {
    if name.eq_ignore_ascii_case("human") {
        return Ok(Opponent::Human);
    }
    name.parse().map(Opponent::Computer).map_err(|error| format!("{error}; or choose human"))
}

pub fn run(args: &PlayArgs) -> Result<Exit, Failure> {
    let board = args.rules.start(args.cells)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let (mut agent, players) = match args.opponent {
        Opponent::Human => (None, "Two players take turns.".to_owned()),
        Opponent::Computer(strategy) => {
            strategy.check(board.rules()).map_err(Failure::usage)?;
            (
                Some(Agent::new(strategy, seed)),
                format!("You are {} against {strategy} (seed {seed}).", args.side),
            )
        }
    };
    let spinner = SearchSpinner::default();
    let solver = spinner.watch(args.budget.solver(None));
    let mut game =
        Game { args, solver, spinner, board, history: Vec::new(), out: terminal::output() };
    let mut input = Lines::open(None)?;

    game.say(&format!("{BOLD}{}.{BOLD:#} {players}\n", board.rules()))?;
    game.say(
        "Type a cell's number, its name (b2) or its row and column (2 2); or hint, undo or quit.\n",
    )?;
    while game.board.status() == Status::Ongoing {
        if let Some(agent) = agent.as_mut().filter(|_| !game.is_person(game.board.turn())) {
            game.computer_turn(agent)?;
        } else if !game.person_turn(&mut input)? {
            game.say("The game is left unfinished.\n")?;
            return Ok(Exit::Answered);
        }
    }
    game.finish()?;
    Ok(Exit::Answered)
}

struct Game<'a> {
    args: &'a PlayArgs,
    solver: Solver,
    spinner: SearchSpinner,
    board: Board,
    /// Each move, with the position that it was played in.
    history: Vec<(Board, Cell)>,
    out: Output,
}

impl Game<'_> {
    fn say(&mut self, text: &str) -> io::Result<()> {
        self.spinner.clear();
        terminal::write_styled(&mut self.out, text)?;
        self.out.flush()
    }

    fn is_person(&self, side: Side) -> bool {
        matches!(self.args.opponent, Opponent::Human) || side == self.args.side
    }

    fn named(&self, cell: Cell) -> String {
        draw::named(cell, self.args.cells, self.board)
    }

    fn show_board(&mut self) -> io::Result<()> {
        let label = |cell| match self.board.status() {
            Status::Ongoing => draw::moves([cell], self.args.cells, self.board),
            _ => " ".to_owned(),
        };
        self.say(&format!("\n{}", draw::board(self.board, |cell| (label(cell), DIM))))
    }

    fn play(&mut self, cell: Cell) -> Result<(), String> {
        let next = self
            .board
            .play(cell)
            .map_err(|error| format!("cannot play {}: {error}", self.named(cell)))?;
        self.history.push((self.board, cell));
        self.board = next;
        Ok(())
    }

    fn computer_turn(&mut self, agent: &mut Agent) -> Result<(), Failure> {
        let side = self.board.turn();
        if let Some(cell) = agent.choose_on(self.board, &self.solver).map_err(Failure::usage)? {
            self.play(cell).map_err(Failure::Input)?;
            self.say(&format!("{side} plays {}.\n", self.named(cell)))?;
        }
        Ok(())
    }

    /// Asks until the board changes. Returns whether the person wants to go on.
    fn person_turn(&mut self, input: &mut Lines) -> Result<bool, Failure> {
        self.show_board()?;
        let mut line = Line::default();
        loop {
            self.say(&format!("{BOLD}{} to move:{BOLD:#} ", self.board.turn()))?;
            if !input.read(&mut line, &mut self.out)? {
                self.say("\n")?;
                return Ok(false);
            }
            let text = line.text.trim().to_lowercase();
            if !io::stdin().is_terminal() {
                // No terminal echoed it, and the transcript should be whole.
                self.say(&format!("{}\n", quoted(&text).trim_matches('\'')))?;
            }
            let changed = match text.as_str() {
                _ if line.too_long => Err("that line is too long to be a move".to_owned()),
                "" => continue,
                "quit" | "exit" | "q" => return Ok(false),
                "hint" => Err(self.hint()),
                "undo" => self.undo(),
                _ => self.read_move(&text).and_then(|cell| self.play(cell)),
            };
            match changed {
                Ok(()) => return Ok(true),
                Err(message) => self.say(&sentence(&message))?,
            }
        }
    }

    fn read_move(&self, text: &str) -> Result<Cell, String> {
        let size = self.board.rules().size();
        let numbers = text.split([' ', ',', '\t']).filter(|word| !word.is_empty()).map(str::parse);
        let [row, column] = numbers.collect::<Result<Vec<i64>, _>>().unwrap_or_default()[..] else {
            return self.args.cells.parse(text, size).map_err(|error| error.to_string());
        };
        for (what, number, count) in [("row", row, size.height()), ("column", column, size.width())]
        {
            if !(1..=count as i64).contains(&number) {
                return Err(format!("{what} {number} is out of range: {what}s are 1 to {count}"));
            }
        }
        let index = (row - 1) * size.width() as i64 + column - 1;
        CellStyle::Index.parse(&index.to_string(), size).map_err(|error| error.to_string())
    }

    fn hint(&self) -> String {
        let answer = self.solver.best(self.board);
        let best = answer.best_move().map(|cell| self.named(cell)).unwrap_or_default();
        format!("hint: {best}, {}", answer.evaluation())
    }

    /// Goes back to before a person's last move.
    fn undo(&mut self) -> Result<(), String> {
        let last = self.history.iter().rposition(|(board, _)| self.is_person(board.turn()));
        let last = last.ok_or("there is no move to undo")?;
        self.board = self.history[last].0;
        self.history.truncate(last);
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.show_board()?;
        let result = match (self.board.status(), self.args.opponent) {
            (Status::Won(side), Opponent::Human) => format!("{side} wins"),
            (Status::Won(side), _) if side == self.args.side => "You win".to_owned(),
            (Status::Won(_), _) => "You lose".to_owned(),
            _ => "Draw".to_owned(),
        };
        self.say(&format!("{BOLD}{result}.{BOLD:#}\n"))?;
        if !self.board.winning_cells().is_empty() {
            let line = draw::moves(self.board.winning_cells(), CellStyle::Name, self.board);
            self.say(&format!("The line is {line}.\n"))?;
        }
        self.say(&sentence(&self.turning_point()))
    }

    /// Goes back to the last move that changed the value of the game.
    fn turning_point(&self) -> String {
        let solver = self.solver.clone().budget(Budget::new().nodes(REVIEW_NODES));
        let mut after = solver.best(self.board).evaluation().value().map(|value| -value);
        for (ply, &(board, cell)) in self.history.iter().enumerate().rev() {
            let answer = solver.best(board);
            let (Some(value), Some(best)) = (answer.evaluation().value(), answer.best_move())
            else {
                return format!(
                    "nothing after move {} changed the result; earlier moves are beyond a quick proof",
                    ply + 1
                );
            };
            if Some(value) != after {
                let cost = if after == Some(Value::Loss) {
                    "gave the game away"
                } else {
                    "gave the win away"
                };
                let gain = if value == Value::Win { "won" } else { "drawn" };
                let (side, played, best) = (board.turn(), self.named(cell), self.named(best));
                return format!(
                    "move {}, {side} at {played}, {cost}: {best} would have {gain}",
                    ply + 1
                );
            }
            after = Some(-value);
        }
        "no move changed the result: perfect play ends the same way".to_owned()
    }
}

fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.', '\n']).collect()
}
