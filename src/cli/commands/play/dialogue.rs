//! Takes turns with the person at the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::{
    Agent, Cell, CellStyle, IllegalReply, ReplyReader, Side, Solver,
    cli::{
        commands::review,
        draw::{self, BOLD, DIM, PLAIN},
        exit::Failure,
        input::quoted,
        terminal::{self, SearchSpinner},
    },
    log::PlayedGame,
};

/// The bytes of a line that are kept. No request comes near it.
const LONGEST_LINE: u64 = 1024;

pub struct Dialogue {
    pub game: PlayedGame,
    /// `None` when two people play.
    pub computer: Option<(Side, Agent)>,
    pub cells: CellStyle,
    pub solver: Solver,
    pub spinner: SearchSpinner,
}

impl Dialogue {
    /// `players` is a sentence that says who plays whom. `keep` sees the game whenever it changes.
    pub fn run(mut self, players: &str, keep: impl Fn(&PlayedGame)) -> Result<(), Failure> {
        self.say(&format!("{BOLD}{}.{BOLD:#} {players}\n", self.game.start.rules()))?;
        let number = if self.cells == CellStyle::Name { "" } else { "number or its " };
        self.say(&format!("Type a cell's {number}name (b2); or hint, undo, help or quit.\n"))?;
        while !self.game.end().is_over() && (self.computer_turn()? || self.person_turn()?) {
            keep(&self.game);
        }
        Ok(self.finish()?)
    }

    fn say(&self, text: &str) -> io::Result<()> {
        self.spinner.clear();
        terminal::write_styled(text)?;
        terminal::Output.flush()
    }

    fn is_computer(&self, side: Side) -> bool {
        self.computer.as_ref().is_some_and(|computer| computer.0 == side)
    }

    fn show_board(&self) -> io::Result<()> {
        let board = self.game.end();
        let is_bare = board.is_over() || draw::is_large(board.rules().size());
        let label = |cell| draw::moves(Some(cell).filter(|_| !is_bare), self.cells, board);
        self.say(&format!("\n{}", draw::board(board, &|cell| (label(cell), DIM))))
    }

    /// Returns whether it was the computer's turn.
    fn computer_turn(&mut self) -> Result<bool, Failure> {
        let board = self.game.end();
        let computer = self.computer.as_mut().filter(|computer| computer.0 == board.turn());
        let Some((side, agent)) = computer else { return Ok(false) };
        let cell = agent.choose_on(board, &self.solver).map_err(Failure::usage)?;
        let cell = cell.expect("the game is not over");
        let text = format!("{side} plays {}.\n", self.cells.named(cell, board));
        self.game.moves.push(cell);
        self.say(&text)?;
        Ok(true)
    }

    /// Asks until the board changes. Returns whether the person wants to go on.
    fn person_turn(&mut self) -> Result<bool, Failure> {
        self.show_board()?;
        while let Some(line) = self.prompt()? {
            let answer = match line.to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "q" => break,
                "help" | "h" | "?" => self.help(),
                "hint" => self.hint(),
                "undo" if self.undo() => return Ok(true),
                "undo" => "There is no move to undo.\n".to_owned(),
                _ => match self.read_move(&line).map(|cell| self.game.moves.push(cell)) {
                    Ok(()) => return Ok(true),
                    Err(refusal) => format!("{refusal}.\n"),
                },
            };
            self.say(&answer)?;
        }
        Ok(false)
    }

    fn prompt(&self) -> Result<Option<String>, Failure> {
        self.say(&format!("{BOLD}{} to move:{BOLD:#} ", self.game.end().turn()))?;
        let line = read_line().map_err(|error| Failure::file("read", "stdin".as_ref(), error))?;
        // Without a terminal to echo the line, the transcript would lack it.
        if line.is_none() || !io::stdin().is_terminal() {
            let echo = quoted(line.as_deref().unwrap_or_default());
            self.say(&format!("{}\n", echo.trim_matches('\'')))?;
        }
        Ok(line)
    }

    fn read_move(&self, line: &str) -> Result<Cell, String> {
        let board = self.game.end();
        let as_pair = ReplyReader::new(CellStyle::RowCol).read(line, board);
        let style =
            if as_pair == Err(IllegalReply::Unreadable) { self.cells } else { self.pairs() };
        let cell = style.parse(line, board).map_err(|error| error.to_string())?;
        let refuse = |why| format!("Cannot play {}: {why}", self.cells.named(cell, board));
        board.play(cell).map(|_| cell).map_err(refuse)
    }

    /// A row and a column are understood in every style. They count from 1 unless it says otherwise.
    fn pairs(&self) -> CellStyle {
        if self.cells.is_row_and_column() { self.cells } else { CellStyle::RowCol }
    }

    /// Goes back to before the last move that a person played. Returns whether there was one.
    fn undo(&mut self) -> bool {
        let plies = if self.is_computer(!self.game.end().turn()) { 2 } else { 1 };
        let kept = self.game.moves.len().checked_sub(plies);
        kept.map(|kept| self.game.moves.truncate(kept)).is_some()
    }

    fn hint(&self) -> String {
        let hint = self.solver.hint(self.game.end()).expect("the game is not over");
        draw::paragraph("Hint: ", &hint.advice(self.cells).text, PLAIN)
    }

    fn help(&self) -> String {
        let first = u8::from(self.pairs() == CellStyle::RowCol);
        format!(
            "\
To move, type a cell's name as the board is labelled (a1), or its row and column
from {first} ({first} {first}), or the number that it shows.
  hint   a good move, and why
  undo   take back your last move
  help   this text
  quit   leave the game
"
        )
    }

    fn finish(&self) -> io::Result<()> {
        let (board, PlayedGame { start, moves, .. }) = (self.game.end(), self.game.clone());
        let names = draw::moves(moves.clone(), CellStyle::Name, board);
        let list = if moves.is_empty() { names } else { format!("Moves: {names}\n") };
        let result = match board.winner() {
            None if !board.is_over() => {
                return self.say(&(list + "The game is left unfinished.\n"));
            }
            None => "Draw",
            Some(winner) if self.computer.is_none() => &format!("{winner} wins"),
            Some(winner) if self.is_computer(winner) => "You lose",
            Some(_) => "You win",
        };
        self.show_board()?;
        self.say(&format!("{BOLD}{result}.{BOLD:#}\n"))?;
        if board.winner().is_some() {
            let line = draw::moves(board.winning_cells(), CellStyle::Name, board);
            self.say(&format!("The line is {line}.\n"))?;
        }
        self.say(&format!("{list}\n"))?;
        self.say(&review::describe::moves(&self.solver.review(start, moves), self.cells))
    }
}

/// The next line of standard input, trimmed, or `None` at its end.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The mark keeps the start of the line from passing for all of it.
        bytes.extend("…".bytes());
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
