//! Counts of a solved game's positions and games.

use super::Table;
use crate::rules::{Board, Outcome, Side, Status, Value};

/// Positions by their value for the side to move, finished ones included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub positions: u64,
    /// Won by the side to move.
    pub win: u64,
    /// Drawn.
    pub draw: u64,
    /// Lost by the side to move.
    pub loss: u64,
}

impl Counts {
    fn add(&mut self, value: Value) {
        self.positions += 1;
        *match value {
            Value::Win => &mut self.win,
            Value::Draw => &mut self.draw,
            Value::Loss => &mut self.loss,
        } += 1;
    }
}

/// The figures of the games that one side starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The empty board.
    pub start: Board,
    /// The empty board's outcome.
    pub outcome: Outcome,
    /// Every position.
    pub total: Counts,
    /// The positions after each number of moves.
    pub by_ply: Vec<Counts>,
    /// Sequences of moves from the empty board to the end.
    pub games: u64,
    /// Games that X wins.
    pub x_wins: u64,
    /// Games that O wins.
    pub o_wins: u64,
    /// Games in which no move changes the value.
    pub perfect_games: u64,
}

impl Table {
    /// Counts the positions and the games that `first` starts.
    pub fn stats(&self, first: Side) -> Stats {
        let (mut total, mut by_ply) = (Counts::default(), Vec::new());
        for board in self.positions(first) {
            let value = self.lookup(board.masks()).value();
            by_ply.resize(board.ply() + 1, Counts::default());
            by_ply[board.ply()].add(value);
            total.add(value);
        }
        let start = Board::new(self.rules, first);
        let [games, x_wins, o_wins, perfect_games] =
            self.games(start, &mut vec![[0; 4]; self.outcomes.len()]);
        let outcome = self.lookup(start.masks());
        Stats { start, outcome, total, by_ply, games, x_wins, o_wins, perfect_games }
    }

    /// The games from `board` on: all, X's wins, O's wins and the perfect ones.
    fn games(&self, board: Board, counted: &mut [[u64; 4]]) -> [u64; 4] {
        let status = board.status();
        if status != Status::Ongoing {
            return [true, status == Status::Won(Side::X), status == Status::Won(Side::O), true]
                .map(u64::from);
        }
        let slot = self.index.slot(board.masks());
        if counted[slot][0] == 0 {
            for next in board.legal_moves().iter().map(|cell| board.after(cell)) {
                let [all, x_wins, o_wins, perfect] = self.games(next, counted);
                let keeps_value = -self.lookup(next.masks()).value() == self.outcomes[slot].value();
                let games = [all, x_wins, o_wins, if keeps_value { perfect } else { 0 }];
                counted[slot].iter_mut().zip(games).for_each(|(sum, games)| *sum += games);
            }
        }
        counted[slot]
    }
}
