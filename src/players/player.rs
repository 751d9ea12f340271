//! What a match and a grade ask of those who play.

use std::{error::Error, fmt};

use crate::{
    notation::{IllegalReply, ReplyReader},
    rules::{Board, Cell},
    solver::Solver,
};

/// A source of moves, such as an [`Agent`](crate::Agent) or a function of a [`Board`].
pub trait Player {
    /// Its reply to an unfinished position. `solver` supplies the budget, and the signal to stop.
    fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError>;

    /// Checks that it can play the games that begin at this position.
    fn check_start(&self, _start: Board) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Lets a program end, and says whether each reply is known to be to the position that was
    /// asked. The player may still be asked again.
    fn finish(&mut self, _solver: &Solver) -> Result<bool, PlayerError> {
        Ok(true)
    }

    /// If it plays from a proof, how many moves it has searched for because that had none.
    fn moves_outside_proof(&self) -> Option<u64> {
        None
    }
}

impl<F: FnMut(Board) -> R, R: Into<Reply>> Player for F {
    fn reply(&mut self, board: Board, _: &Solver) -> Result<Reply, PlayerError> {
        Ok(self(board).into())
    }
}

/// A player's answer to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A cell, which may not be a legal move.
    Move(Cell),
    /// What the player wrote. If it is still text after [`read`](Self::read), it is no move.
    Text(String),
}

impl Reply {
    /// Turns text into the cell that it names, if it names one.
    #[must_use]
    pub fn read(self, board: Board, reader: &ReplyReader) -> Self {
        let Self::Text(text) = &self else { return self };
        match reader.read(text, board) {
            Ok(cell) | Err(IllegalReply::Taken(cell)) => Self::Move(cell),
            Err(_) => self,
        }
    }
}

impl From<Cell> for Reply {
    fn from(cell: Cell) -> Self {
        Self::Move(cell)
    }
}

/// Why a player gave no reply.
#[derive(Debug)]
#[non_exhaustive]
pub enum PlayerError {
    /// It took too long, as the text explains. In a match, that costs it only the game.
    TimedOut(String),
    /// It gave more replies than it was asked for, so any of them may be to an earlier position.
    OutOfStep(String),
    /// It cannot play on.
    Failed(Box<dyn Error + Send + Sync>),
    /// The solver's [signal to stop](Solver::stop_on) is set.
    Stopped,
}

impl PlayerError {
    /// [`Failed`](Self::Failed), from any error or text.
    pub fn failed(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Failed(cause.into())
    }
}

impl fmt::Display for PlayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(cause) | Self::OutOfStep(cause) => f.write_str(cause),
            Self::Failed(cause) => cause.fmt(f),
            Self::Stopped => f.write_str("play was stopped"),
        }
    }
}

impl Error for PlayerError {}
