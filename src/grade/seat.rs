//! Plays the recorded replies out in whole games, and draws the verdict.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Odds, Replies, Report, Seat, Verdict};
use crate::{Board, Cell, Side, Solver, Status, Value};

pub fn conclude(replies: &Replies, solver: &Solver, report: &mut Report) {
    let start = report.start;
    let seat = |side: Side| {
        let games = Games { replies, side };
        Seat {
            beaten_by: games.shortest_loss(start),
            vs_random: games.odds(start, &mut HashMap::new()),
        }
    };
    (report.as_x, report.as_o) = (seat(Side::X), seat(Side::O));

    // A lost game counts against the player unless perfect play loses that seat as well.
    let seats = [(Side::X, &report.as_x), (Side::O, &report.as_o)];
    let lost_seats = seats.iter().filter(|(_, seat)| seat.beaten_by.is_some());
    let lost_values: Vec<Option<Value>> = lost_seats
        .map(|&(side, _)| {
            let value = solver.best(start).evaluation().value()?;
            Some(if side == start.turn() { value } else { -value })
        })
        .collect();
    let is_flawless = report.blunders.total() + report.illegal + report.unproven == 0;

    report.verdict = if is_flawless && report.total == Some(report.positions) {
        Verdict::Perfect
    } else if lost_values.iter().flatten().any(|&value| value != Value::Loss) {
        Verdict::Beatable
    } else if !lost_values.contains(&None) && seats.iter().all(|(_, seat)| seat.vs_random.is_some())
    {
        Verdict::Unbeatable
    } else {
        Verdict::Unknown
    };
}

/// The games in which the player is `side`, against every possible opponent.
struct Games<'a> {
    replies: &'a Replies,
    side: Side,
}

impl Games<'_> {
    /// The equally likely moves in an unfinished position, with `None` for an illegal one.
    /// There are none where the player was not asked.
    fn moves(&self, board: Board) -> Vec<Option<Cell>> {
        if board.turn() == self.side {
            self.replies
                .get(&board)
                .into_iter()
                .flatten()
                .map(|reply| reply.legal_on(board))
                .collect()
        } else {
            board.legal_moves().iter().map(Some).collect()
        }
    }

    fn shortest_loss(&self, start: Board) -> Option<Vec<Cell>> {
        let mut queue = VecDeque::from([(start, Vec::new())]);
        let mut seen = HashSet::new();
        while let Some((board, game)) = queue.pop_front() {
            match board.status() {
                Status::Won(winner) if winner != self.side => return Some(game),
                Status::Ongoing => {}
                _ => continue,
            }
            for cell in self.moves(board) {
                let Some(cell) = cell else { return Some(game) };
                if seen.insert(board.after(cell)) {
                    queue.push_back((board.after(cell), [&game[..], &[cell]].concat()));
                }
            }
        }
        None
    }

    fn odds(&self, board: Board, known: &mut HashMap<Board, Odds>) -> Option<Odds> {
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
        let mut sum = Odds::default();
        for &cell in &moves {
            let next = cell.map_or(Some(lost), |cell| self.odds(board.after(cell), known))?;
            sum = Odds {
                win: sum.win + next.win,
                draw: sum.draw + next.draw,
                loss: sum.loss + next.loss,
            };
        }
        let count = moves.len() as f64;
        let odds = Odds { win: sum.win / count, draw: sum.draw / count, loss: sum.loss / count };
        known.insert(board, odds);
        Some(odds)
    }
}
