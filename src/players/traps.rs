//! Sets traps, for `tricky` and for a grade that plays against its player.
//!
//! Counting the replies that lose would reward a bare threat, which every reply but one loses to and
//! which anyone blocks. What catches a player is a reply that looks natural, and that loses beyond
//! what they can see.

use std::{cmp::Reverse, iter};

use super::at_a_glance::{best_odds, defences};
use crate::{
    rules::{Board, Cell, CellSet, Value},
    search::{
        Evaluator,
        budget::{Meter, Part},
    },
    solver::{Answer, OpenLines, Probe, Solver},
    sort::sort_by_key,
};

/// Up to this size every game can be walked, so the odds are exact.
const MOST_CELLS_FOR_ODDS: usize = 9;

/// Only this many of the most promising moves are looked into. So a bare threat is kept back until
/// few quiet moves are left.
const MOVES_TRIED: usize = 8;

/// The opponents to catch: how many plies ahead each sees, its own move included, and how much it
/// counts. The one who overlooks even a threat counts for little.
const OPPONENTS: [(u32, u64); 4] = [(0, 1), (2, 5), (4, 5), (6, 5)];

/// A loss that is further off than this is not looked for.
const HORIZON: u32 = 12;

/// The moves that `tricky` chooses among. `best` are known to be as good as the answer's own.
pub fn moves(answer: &Answer, best: CellSet, inquiry: &Solver, meter: &mut Meter) -> CellSet {
    let board = answer.board();
    if board.rules().size().area() <= MOST_CELLS_FOR_ODDS
        && let Some(lookup) = inquiry.lookup(board.rules())
    {
        return best_odds(board, &|board| lookup.outcome(board));
    }
    match answer.evaluation().value() {
        Some(Value::Draw) => meter.within(Part::nodes(super::QUICK_NODES), |meter| {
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
    sort_by_key(&mut cells, |&cell| Reverse(promise(board, cell)));
    let draws = |&cell: &Cell| {
        known.contains(cell) || probe.value(board.after(cell)).is_ok_and(|v| v == Value::Draw)
    };
    let cells: CellSet = cells.into_iter().filter(draws).take(MOVES_TRIED).collect();
    let odds = |trap: &Trap| OPPONENTS.map(|(sight, weight)| weight * trap.odds_against(sight));
    let rank = |trap: &Trap| (odds(trap).iter().sum::<u64>(), promise(board, trap.cell));
    CellSet::best_of(Trap::set(board, cells, probe).iter().map(|trap| (trap.cell, rank(trap))))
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

/// A move, and how the replies to it go wrong.
pub struct Trap {
    pub cell: Cell,
    /// The position after each reply, the most natural first, and within how many plies it is lost.
    replies: Vec<(Board, Option<u32>)>,
}

impl Trap {
    pub const CERTAIN: u64 = 1_000_000;

    /// Looks for the nearest losses first, so that every move gets its share of a short budget.
    pub fn set(board: Board, cells: CellSet, probe: &mut dyn Probe) -> Vec<Self> {
        let mut traps = Vec::from_iter(cells.iter().map(|cell| {
            let next = board.after(cell);
            let mut replies =
                Vec::from_iter(next.legal_moves().iter().map(|it| (next.after(it), None)));
            sort_by_key(&mut replies, |(after, _)| OpenLines.evaluate(after));
            Self { cell, replies }
        }));
        // The losses that the strongest opening leads to are too far off to be found.
        for plies in (2..=HORIZON).step_by(2).filter(|_| board.ply() > 0) {
            let replies = traps.iter_mut().flat_map(|trap| &mut trap.replies);
            for (after, loss) in replies.filter(|(_, loss)| loss.is_none()) {
                let Ok(is_lost) = probe.ends_within(*after, Value::Win, plies - 1) else {
                    return traps;
                };
                *loss = is_lost.then_some(plies);
            }
        }
        traps
    }

    /// The chance that an opponent goes wrong. It passes over the replies that it sees to lose. Of
    /// the rest, it plays the nth most natural with a weight of 1/n.
    pub fn odds_against(&self, sight: u32) -> u64 {
        let losses = self.replies.iter().map(|&(_, loss)| loss);
        let (mut losing, mut all) = (0, 0);
        for (n, loss) in iter::zip(1.., losses.filter(|loss| loss.is_none_or(|it| it > sight))) {
            all += Self::CERTAIN / n;
            losing += if loss.is_some() { Self::CERTAIN / n } else { 0 };
        }
        (Self::CERTAIN * losing).checked_div(all).unwrap_or(Self::CERTAIN)
    }
}
