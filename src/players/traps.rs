//! How `tricky` chooses among moves that draw, where there are too many games to walk.
//!
//! Counting the replies that lose would reward a bare threat, which every reply but one loses to and
//! which anyone blocks. What catches a player is a reply that looks natural, and that loses beyond
//! what they can see.

use std::{cmp::Reverse, iter};

use super::odds::{best_odds, defences};
use crate::{
    rules::{Board, Cell, CellSet, Value},
    search::{
        Evaluator,
        budget::{Meter, Part, Stop},
    },
    solver::{Answer, Inquiry, OpenLines, Probe, Solver},
};

/// Up to this size every game can be walked, so the odds are exact.
const MOST_CELLS_FOR_ODDS: usize = 9;

/// The most that is spent on finding other moves that draw, and their traps.
const TRAP_NODES: u64 = 200_000;

/// Only this many of the most promising moves are looked into. So a bare threat is kept back until
/// few quiet moves are left.
const MOVES_TRIED: usize = 8;

/// The opponents to catch: how many plies ahead each sees, its own move included, and how much it
/// counts. The one who overlooks even a threat counts for little.
const OPPONENTS: [(u32, u64); 4] = [(0, 1), (2, 5), (4, 5), (6, 5)];

/// A loss that is further off than this is not looked for.
const HORIZON: u32 = 12;

/// The moves that `tricky` chooses among, on any board.
pub fn moves(board: Board, solver: &Solver) -> CellSet {
    let (inquiry, mut meter) = solver.inquire();
    let answer = inquiry.best(board, &mut meter);
    let best = match solver.lookup(board.rules()) {
        Some(lookup) => lookup.best_moves(board),
        None => answer.best_move().into_iter().collect(),
    };
    moves_given(&answer, best, &inquiry, &mut meter)
}

/// As [`moves`], given the position's answer and the moves that are known to be as good as its best.
pub fn moves_given(
    answer: &Answer,
    best: CellSet,
    inquiry: &Inquiry,
    meter: &mut Meter,
) -> CellSet {
    let board = answer.board();
    if board.rules().size().area() <= MOST_CELLS_FOR_ODDS
        && let Some(lookup) = inquiry.solver.lookup(board.rules())
    {
        return best_odds(board, &|board| lookup.outcome(board));
    }
    match answer.evaluation().value() {
        Some(Value::Draw) => meter.within(Part::nodes(TRAP_NODES), |meter| {
            inquiry.probe(board.rules(), meter, |probe| best_draws(board, best, probe))
        }),
        Some(Value::Loss) if (best & defences(board)).is_empty() => defences(board),
        Some(Value::Loss) => best & defences(board),
        Some(Value::Win) | None => best,
    }
}

/// The moves with the best traps, and among those the most promise. `known` are proven to draw, and
/// others are added as `probe` proves them. When its budget ends, what is found so far decides.
fn best_draws(board: Board, known: CellSet, probe: &mut dyn Probe) -> CellSet {
    let mut cells = Vec::from_iter(board.legal_moves());
    cells.sort_by_cached_key(|&cell| Reverse(promise(board, cell)));
    let draws = |&cell: &Cell| {
        known.contains(cell) || probe.value(board.after(cell)).is_ok_and(|v| v == Value::Draw)
    };
    let cells = cells.into_iter().filter(draws).take(MOVES_TRIED);
    let mut moves: Vec<Move> = cells.map(|cell| Move::new(board, cell)).collect();
    // The losses that the strongest opening leads to are too far off to be found.
    if board.ply() > 0 {
        let (Ok(()) | Err(Stop)) = find_losses(&mut moves, probe);
    }

    let rank = |mv: &Move| (mv.odds(), promise(board, mv.cell));
    let best = moves.iter().map(rank).max();
    moves.iter().filter(|mv| Some(rank(mv)) == best).map(|mv| mv.cell).collect()
}

/// Greater is better: a move that spends no line on a bare threat, then the better estimate, then
/// the nearer to the centre.
fn promise(board: Board, cell: Cell) -> impl Ord + use<> {
    let next = board.after(cell);
    let is_quiet = board.rules().is_misere() || next.threats(board.turn()).is_empty();
    (
        is_quiet,
        Reverse(OpenLines.evaluate(&next)),
        Reverse(board.rules().size().distance_from_centre(cell)),
    )
}

/// Looks for the nearest losses first, so that every move gets its share of a short budget.
fn find_losses(moves: &mut [Move], probe: &mut dyn Probe) -> Result<(), Stop> {
    for plies in (2..=HORIZON).step_by(2) {
        for reply in moves.iter_mut().flat_map(|mv| &mut mv.replies) {
            if reply.loses_within.is_none()
                && probe.ends_within(reply.after, Value::Win, plies - 1)?
            {
                reply.loses_within = Some(plies);
            }
        }
    }
    Ok(())
}

struct Move {
    cell: Cell,
    /// The most natural first.
    replies: Vec<Response>,
}

struct Response {
    after: Board,
    loses_within: Option<u32>,
}

impl Move {
    fn new(board: Board, cell: Cell) -> Self {
        let next = board.after(cell);
        let reply = |cell| Response { after: next.after(cell), loses_within: None };
        let mut replies: Vec<Response> = next.legal_moves().iter().map(reply).collect();
        replies.sort_by_cached_key(|reply| OpenLines.evaluate(&reply.after));
        Self { cell, replies }
    }

    /// The weighted sum of each opponent's chance to go wrong, in millionths.
    fn odds(&self) -> u64 {
        OPPONENTS.into_iter().map(|(sight, weight)| weight * self.odds_against(sight)).sum()
    }

    /// The opponent passes over the replies that it sees to lose. Of the rest, it plays the nth most
    /// natural with a weight of 1/n.
    fn odds_against(&self, sight: u32) -> u64 {
        const WHOLE: u64 = 1_000_000;
        let looks_safe = |reply: &&Response| reply.loses_within.is_none_or(|plies| plies > sight);
        let (mut losing, mut all) = (0, 0);
        for (n, reply) in iter::zip(1.., self.replies.iter().filter(looks_safe)) {
            all += WHOLE / n;
            losing += if reply.loses_within.is_some() { WHOLE / n } else { 0 };
        }
        WHOLE * losing / all.max(1)
    }
}
