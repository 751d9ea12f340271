//! Plays the replies out in whole games, against every possible opponent.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Odds, Seat, Verdict, answers::Answers};
use crate::rules::{Board, Cell, Side, Status};

/// How the player does as `side` in the games from `start`.
pub fn play_out(answers: &Answers, start: Board, side: Side) -> Seat {
    let games = Games { answers, side };
    Seat {
        beaten_by: games.shortest_loss(start),
        vs_random: games.odds(start, &mut FxHashMap::default()),
    }
}

/// The verdict on both seats, which is never `Perfect`. `can_hold` says whether perfect play avoids
/// losing from a seat, if that is proven. It may search, so it is called only where it matters.
pub fn verdict(seats: [(Side, &Seat); 2], can_hold: impl Fn(Side) -> Option<bool>) -> Verdict {
    if seats.iter().all(|(_, seat)| seat.beaten_by.is_none() && seat.vs_random.is_none()) {
        return Verdict::Unknown;
    }
    let is_beaten =
        |&(side, seat): &(Side, &Seat)| seat.beaten_by.is_some() && can_hold(side) == Some(true);
    let is_cleared = |&(side, seat): &(Side, &Seat)| {
        (seat.beaten_by.is_none() && seat.vs_random.is_some()) || can_hold(side) == Some(false)
    };
    if seats.iter().any(is_beaten) {
        Verdict::Beatable
    } else if seats.iter().all(is_cleared) {
        Verdict::Unbeatable
    } else {
        Verdict::Unknown
    }
}

/// The games in which the player is `side`.
struct Games<'a> {
    answers: &'a Answers,
    side: Side,
}

impl Games<'_> {
    /// The moves in an unfinished position and their weights, with `None` for an illegal reply.
    /// There are none where the player was not asked.
    fn moves(&self, board: Board) -> Vec<(Option<Cell>, usize)> {
        if board.turn() != self.side {
            return board.legal_moves().iter().map(|cell| (Some(cell), 1)).collect();
        }
        let Some(tally) = self.answers.get(&board) else { return Vec::new() };
        let legal = tally.moves.iter().map(|&(cell, times)| (Some(cell), times));
        legal.chain(tally.illegal.iter().map(|&(_, times)| (None, times))).collect()
    }

    fn shortest_loss(&self, start: Board) -> Option<Vec<Cell>> {
        let mut queue = VecDeque::from([(start, Vec::new())]);
        let mut seen = FxHashSet::default();
        while let Some((board, game)) = queue.pop_front() {
            match board.status() {
                Status::Won(winner) if winner != self.side => return Some(game),
                Status::Ongoing => {}
                _ => continue,
            }
            for (cell, _) in self.moves(board) {
                let Some(cell) = cell else { return Some(game) };
                if seen.insert(board.after(cell)) {
                    queue.push_back((board.after(cell), [&game[..], &[cell]].concat()));
                }
            }
        }
        None
    }

    fn odds(&self, board: Board, known: &mut FxHashMap<Board, Odds>) -> Option<Odds> {
        let lost = Odds { loss: 1.0, ..Odds::default() };
        match board.status() {
            Status::Won(winner) if winner == self.side => {
                return Some(Odds { win: 1.0, ..Odds::default() });
            }
            Status::Won(_) => return Some(lost),
            Status::Draw => return Some(Odds { draw: 1.0, ..Odds::default() }),
            Status::Ongoing if known.contains_key(&board) => return Some(known[&board]),
            Status::Ongoing => {}
        }
        let moves = Some(self.moves(board)).filter(|moves| !moves.is_empty())?;
        let (mut sum, mut total) = (Odds::default(), 0.0);
        for (cell, weight) in moves {
            let next = cell.map_or(Some(lost), |cell| self.odds(board.after(cell), known))?;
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
