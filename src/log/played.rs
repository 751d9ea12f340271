//! A game that was played.

use crate::{
    players::Reply,
    rules::{Board, Cell, Side},
};

/// A game between two players, whose names may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its place in its match, from 1.
    pub number: u64,
    /// The names of X and of O.
    pub players: [String; 2],
    /// The position before the first move.
    pub start: Board,
    /// The legal moves.
    pub moves: Vec<Cell>,
    /// How many of the first moves were made for the players, and not by them.
    pub opening_plies: usize,
    /// What the side to move did next, if it lost by that.
    pub forfeit: Option<Forfeit>,
}

/// A way to lose a game before its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// This reply is no legal move.
    Illegal(Reply),
    /// The player took too long, as the text explains.
    TimedOut(String),
}

impl PlayedGame {
    /// A game on its own, which need not be finished. `players` are the names of X and of O.
    pub fn new(start: Board, moves: Vec<Cell>, players: [String; 2]) -> Self {
        Self { number: 1, players, start, moves, opening_plies: 0, forfeit: None }
    }

    /// The position after the moves, or after as many of them as are legal.
    pub fn end(&self) -> Board {
        let play = |board: Board, &cell| board.play(cell).map_err(|_| board);
        self.moves.iter().try_fold(self.start, play).unwrap_or_else(|last| last)
    }

    /// The side that won, unless the game is drawn or unfinished.
    pub fn winner(&self) -> Option<Side> {
        let end = self.end();
        if self.forfeit.is_some() { Some(!end.turn()) } else { end.winner() }
    }
}
