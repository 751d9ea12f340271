use std::{fmt, iter, sync::Arc};

use crate::{
    notation::{Cause, IllegalReply, ParseError},
    rules::{Board, Cell, Side},
};

/// A game as it was written down. Its moves may be illegal, or no moves at all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameLog {
    /// The position before the first move.
    pub start: Board,
    /// The moves, in order. After an illegal one, the same side is still to move.
    pub moves: Vec<LoggedMove>,
    /// The name that a record gives the game.
    pub name: Option<String>,
    /// X's name and O's, if a record gives them.
    pub players: Option<[String; 2]>,
}

/// One attempt at a move. It prints as it was written.
#[derive(Clone, Debug)]
pub struct LoggedMove {
    /// The cell that it names, which may be taken by then.
    pub cell: Result<Cell, IllegalReply>,
    pub(crate) text: String,
    /// Whose move the log says that it is.
    pub(super) side: Option<Side>,
    /// Who answers for it: nobody, one name for both sides, or X's and then O's.
    pub(crate) names: Arc<[String]>,
}

impl LoggedMove {
    pub(super) fn new(text: impl Into<String>, cell: Result<Cell, IllegalReply>) -> Self {
        Self { cell, text: text.into(), side: None, names: Arc::default() }
    }

    /// The position after this move, if it is legal there.
    pub fn played_on(&self, board: Board) -> Option<Board> {
        board.play(self.cell.ok()?).ok()
    }
}

impl fmt::Display for LoggedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl GameLog {
    pub(super) fn new(start: Board, moves: Vec<LoggedMove>) -> Self {
        Self { start, moves, name: None, players: None }
    }

    /// The start, and the position after each legal move.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.start), move |&board| moves.find_map(|it| it.played_on(board)))
    }

    /// The last position. The first move that cannot be played is an error.
    pub fn end(&self) -> Result<Board, ParseError> {
        self.moves.iter().try_fold(self.start, |board, LoggedMove { cell, text, .. }| {
            let cell = cell.map_err(|_| Cause::about(text, "is not a move on this board"))?;
            Ok(board.play(cell).map_err(|why| Cause::Unplayable(text.as_str().into(), why))?)
        })
    }

    /// Gives the moves to these names, except for an opening that was not the players' own.
    pub(super) fn credit(&mut self, names: &Arc<[String]>, opening: usize) {
        for logged in self.moves.iter_mut().skip(opening).filter(|it| it.names.is_empty()) {
            logged.names = Arc::clone(names);
        }
    }

    /// Checks that each move is given to the side whose turn it is.
    pub(crate) fn checked(self) -> Result<Self, Cause> {
        let mut board = self.start;
        for (number, logged) in (1..).zip(&self.moves) {
            if logged.side == Some(!board.turn()) && !board.is_over() {
                return Err(Cause::OutOfTurn(number, board.turn()));
            }
            board = logged.played_on(board).unwrap_or(board);
        }
        Ok(self)
    }
}
