//! The moves of the game in progress.

use crate::{Board, Cell, CellStyle, IllegalMove, ParseError, Side, Solver, explain::Review};

pub struct History {
    board: Board,
    /// Each move, with the position that it was played in.
    moves: Vec<(Board, Cell)>,
}

impl History {
    /// The game after a list of moves, which can be undone like any others.
    pub fn new(start: Board, moves: &str, style: CellStyle) -> Result<Self, ParseError> {
        // Playing the whole list first gives an error its place in the list.
        style.play(moves, start)?;
        let mut history = Self { board: start, moves: Vec::new() };
        for text in style.split(moves, start)? {
            history.play(style.parse(text, start)?).expect("the list has been played once");
        }
        Ok(history)
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let next = self.board.play(cell)?;
        self.moves.push((self.board, cell));
        self.board = next;
        Ok(())
    }

    /// Goes back to before the last move that `computer` did not play. Returns whether there was one.
    pub fn undo(&mut self, computer: Option<Side>) -> bool {
        let last = self.moves.iter().rposition(|(board, _)| Some(board.turn()) != computer);
        let Some(last) = last else { return false };
        self.board = self.moves[last].0;
        self.moves.truncate(last);
        true
    }

    pub fn review(&self, solver: &Solver) -> Review {
        let start = self.moves.first().map_or(self.board, |&(board, _)| board);
        solver.review(start, self.moves.iter().map(|&(_, cell)| cell))
    }
}
