//! Takes turns with the person at the terminal.

use std::io::{self, IsTerminal, Write};

use crate::{Agent, Cell, CellStyle, Side, Solver, cli::input::quoted};

use super::{
    history::History,
    request::{self, Request},
};
use crate::cli::{
    commands::review,
    draw::{self, BOLD, DIM, PLAIN},
    exit::Failure,
    terminal::{self, Output, SearchSpinner},
};

pub struct Computer {
    pub side: Side,
    pub agent: Agent,
}

pub struct Dialogue {
    history: History,
    /// `None` when two people play.
    computer: Option<Computer>,
    cells: CellStyle,
    solver: Solver,
    spinner: SearchSpinner,
    out: Output,
}

impl Dialogue {
    pub fn new(
        history: History,
        computer: Option<Computer>,
        cells: CellStyle,
        solver: Solver,
    ) -> Self {
        let spinner = SearchSpinner::default();
        let solver = spinner.watch(solver);
        Self { history, computer, cells, solver, spinner, out: terminal::output() }
    }

    /// `players` is a sentence that says who plays whom.
    pub fn run(mut self, players: &str) -> Result<(), Failure> {
        self.say(&format!("{BOLD}{}.{BOLD:#} {players}\n", self.history.board().rules()))?;
        let number = if self.cells == CellStyle::Name { "" } else { "number or its " };
        self.say(&format!("Type a cell's {number}name (b2); or hint, undo, help or quit.\n"))?;
        while !self.history.board().is_over() {
            if let Some(cell) = self.computer_move()? {
                let side = self.history.board().turn();
                self.play(cell).map_err(Failure::Input)?;
                self.say(&format!("{side} plays {}.\n", self.named(cell)))?;
            } else if !self.person_turn()? {
                return Ok(self.say("The game is left unfinished.\n")?);
            }
        }
        Ok(self.finish()?)
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        self.spinner.clear();
        terminal::write_styled(&mut self.out, text)?;
        self.out.flush()
    }

    fn named(&self, cell: Cell) -> String {
        draw::named(cell, self.cells, self.history.board())
    }

    fn computer_side(&self) -> Option<Side> {
        self.computer.as_ref().map(|computer| computer.side)
    }

    fn show_board(&mut self) -> io::Result<()> {
        let board = self.history.board();
        let label = |cell| match board.is_over() || draw::is_large(board.rules().size()) {
            false => draw::moves([cell], self.cells, board),
            true => " ".to_owned(),
        };
        self.say(&format!("\n{}", draw::board(board, |cell| (label(cell), DIM))))
    }

    fn play(&mut self, cell: Cell) -> Result<(), String> {
        let played = self.history.play(cell);
        played.map_err(|error| format!("Cannot play {}: {error}.\n", self.named(cell)))
    }

    /// The computer's move, if it is the computer's turn.
    fn computer_move(&mut self) -> Result<Option<Cell>, Failure> {
        let board = self.history.board();
        match &mut self.computer {
            Some(Computer { side, agent }) if *side == board.turn() => {
                agent.choose_on(board, &self.solver).map_err(Failure::usage)
            }
            _ => Ok(None),
        }
    }

    /// Asks until the board changes. Returns whether the person wants to go on.
    fn person_turn(&mut self) -> Result<bool, Failure> {
        self.show_board()?;
        while let Some(line) = self.prompt()? {
            let answer = match Request::parse(&line, self.cells, self.history.board()) {
                _ if line.is_empty() => continue,
                Ok(Request::Quit) => break,
                Ok(Request::Move(cell)) => match self.play(cell) {
                    Ok(()) => return Ok(true),
                    Err(refusal) => refusal,
                },
                Ok(Request::Undo) => match self.history.undo(self.computer_side()) {
                    true => return Ok(true),
                    false => "There is no move to undo.\n".to_owned(),
                },
                Ok(Request::Hint) => self.hint(),
                Ok(Request::Help) => request::help(self.cells),
                Err(cause) => format!("{cause}.\n"),
            };
            self.say(&answer)?;
        }
        Ok(false)
    }

    fn prompt(&mut self) -> Result<Option<String>, Failure> {
        self.say(&format!("{BOLD}{} to move:{BOLD:#} ", self.history.board().turn()))?;
        let line = request::read_line()
            .map_err(|error| Failure::Input(format!("cannot read standard input: {error}")))?;
        // Without a terminal to echo the line, the transcript would lack it.
        if line.is_none() || !io::stdin().is_terminal() {
            let echo = quoted(line.as_deref().unwrap_or_default());
            self.say(&format!("{}\n", echo.trim_matches('\'')))?;
        }
        Ok(line)
    }

    fn hint(&self) -> String {
        let hint = self.solver.hint(self.history.board()).expect("the game is not over");
        draw::paragraph("Hint: ", &hint.advice(self.cells).text, PLAIN)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.show_board()?;
        let board = self.history.board();
        let result = match (board.winner(), self.computer_side()) {
            (None, _) => "Draw".to_owned(),
            (Some(winner), None) => format!("{winner} wins"),
            (winner, computer) if winner == computer => "You lose".to_owned(),
            _ => "You win".to_owned(),
        };
        self.say(&format!("{BOLD}{result}.{BOLD:#}\n"))?;
        if !board.winning_cells().is_empty() {
            let line = draw::moves(board.winning_cells(), CellStyle::Name, board);
            self.say(&format!("The line is {line}.\n"))?;
        }
        let review = self.history.review(&self.solver);
        self.say(&format!("\n{}", review::describe::moves(&review, self.cells)))
    }
}
