//! Plays the replies out in whole games, against every possible opponent.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    grader::Grader,
    report::{Odds, Report, Seat, Verdict},
};
use crate::rules::{Board, Cell, Side, Status};

const LOST: Odds = Odds { win: 0.0, draw: 0.0, loss: 1.0 };

impl Grader {
    /// A report with only the whole games that `first` starts, and their verdict, which is never
    /// `Perfect`.
    pub(super) fn play_out(&self, first: Side) -> Report {
        let start = Board::new(self.start.rules(), first).with_rows(self.start.rows());
        let [as_x, as_o] = [Side::X, Side::O].map(|side| Seat {
            beaten_by: self.shortest_loss(start, side),
            vs_random: self.odds(start, side, &mut FxHashMap::default()),
        });
        // `can_hold` may search, so it is asked last.
        let seats = [(&as_x, first == Side::X), (&as_o, first == Side::O)];
        let is_beaten = |&(seat, is_starter): &(&Seat, bool)| {
            seat.beaten_by.is_some() && self.can_hold(is_starter) == Some(true)
        };
        let is_cleared = |&(seat, is_starter): &(&Seat, bool)| {
            (seat.beaten_by.is_none() && seat.vs_random.is_some())
                || self.can_hold(is_starter) == Some(false)
        };
        let has_games = seats.iter().any(|&(seat, _)| *seat != Seat::default());
        let verdict = if seats.iter().any(is_beaten) {
            Verdict::Beatable
        } else if has_games && seats.iter().all(is_cleared) {
            Verdict::Unbeatable
        } else {
            Verdict::Unknown
        };
        Report { start, verdict, as_x, as_o, ..Report::default() }
    }

    /// The moves in an unfinished position and their weights, with `None` for an illegal reply. The
    /// player is `side`, and has no moves where it was not asked.
    fn moves(&self, board: Board, side: Side) -> Vec<(Option<Cell>, usize)> {
        if board.turn() != side {
            return board.legal_moves().iter().map(|cell| (Some(cell), 1)).collect();
        }
        let Some(tally) = self.tallies.get(&board) else { return Vec::new() };
        let legal = tally.moves.iter().map(|&(cell, times)| (Some(cell), times));
        legal.chain(tally.illegal.iter().map(|&(_, times)| (None, times))).collect()
    }

    fn shortest_loss(&self, start: Board, side: Side) -> Option<Vec<Cell>> {
        let mut queue = VecDeque::from([(start, Vec::new())]);
        let mut seen = FxHashSet::default();
        while let Some((board, game)) = queue.pop_front() {
            match board.status() {
                Status::Won(winner) if winner != side => return Some(game),
                Status::Ongoing => {}
                _ => continue,
            }
            for (cell, _) in self.moves(board, side) {
                let Some(cell) = cell else { return Some(game) };
                if seen.insert(board.after(cell)) {
                    queue.push_back((board.after(cell), [&game[..], &[cell]].concat()));
                }
            }
        }
        None
    }

    fn odds(&self, board: Board, side: Side, known: &mut FxHashMap<Board, Odds>) -> Option<Odds> {
        match board.status() {
            Status::Won(winner) if winner == side => {
                return Some(Odds { win: 1.0, ..Odds::default() });
            }
            Status::Won(_) => return Some(LOST),
            Status::Draw => return Some(Odds { draw: 1.0, ..Odds::default() }),
            Status::Ongoing if known.contains_key(&board) => return Some(known[&board]),
            Status::Ongoing => {}
        }
        let moves = Some(self.moves(board, side)).filter(|moves| !moves.is_empty())?;
        let (mut sum, mut total) = (Odds::default(), 0.0);
        for (cell, weight) in moves {
            let next = cell.map_or(Some(LOST), |cell| self.odds(board.after(cell), side, known))?;
            let weight = weight as f64;
            sum.win += weight * next.win;
            sum.draw += weight * next.draw;
            sum.loss += weight * next.loss;
            total += weight;
        }
        let odds = Odds { win: sum.win / total, draw: sum.draw / total, loss: sum.loss / total };
        known.insert(board, odds);
        Some(odds)
    }
}
