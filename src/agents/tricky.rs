//! The player that sets traps. It keeps the value, and hopes for a mistake.

use super::best_in_sight;
use crate::rules::{Board, Cell, CellSet, Outcome, Value};
#[cfg(feature = "std")]
use crate::{
    agents::traps,
    search::budget::{Meter, Part},
    solver::{Answer, Inquiry, Solver},
};

/// Up to this size every game can be walked, so the odds are exact.
#[cfg(feature = "std")]
const MOST_CELLS_FOR_ODDS: usize = 9;

/// The most that is spent on finding other moves that draw, and their traps.
#[cfg(feature = "std")]
const TRAP_NODES: u64 = 200_000;

/// The score of a certain win. The opponent has at most 8 replies, and fewer at each turn, so with
/// 8! every average is a whole number and equal odds compare equal.
const CERTAIN: i32 = 40_320;

/// The moves with the best expected result against a random player. The board has at most 9 cells.
pub fn best_odds(board: Board, outcome_of: &impl Fn(Board) -> Outcome) -> CellSet {
    let (mut best_score, mut best) = (i32::MIN, CellSet::EMPTY);
    for cell in sound_moves(board, outcome_of) {
        let score = score_of_move(board, cell, outcome_of);
        if score > best_score {
            (best_score, best) = (score, CellSet::EMPTY);
        }
        if score == best_score {
            best |= CellSet::from(cell);
        }
    }
    best
}

/// The mover's expected result after `cell`, from `-CERTAIN` to `CERTAIN`.
fn score_of_move(board: Board, cell: Cell, outcome_of: &impl Fn(Board) -> Outcome) -> i32 {
    let next = board.after(cell);
    let value = -outcome_of(next).value();
    if value == Value::Win || next.is_over() {
        return value as i32 * CERTAIN;
    }
    let score_of_reply = |reply: Cell| {
        let board = next.after(reply);
        let moves = sound_moves(board, outcome_of).iter();
        let best = moves.map(|cell| score_of_move(board, cell, outcome_of)).max();
        best.unwrap_or_else(|| outcome_of(board).value() as i32 * CERTAIN)
    };
    let replies = next.legal_moves();
    replies.iter().map(score_of_reply).sum::<i32>() / replies.len() as i32
}

/// The fastest wins, or else the draws, or else the defences.
fn sound_moves(board: Board, outcome_of: &impl Fn(Board) -> Outcome) -> CellSet {
    if outcome_of(board).value() == Value::Loss {
        return defences(board);
    }
    best_in_sight(board.legal_moves(), None, |cell| {
        Some(outcome_of(board.after(cell)).before_move())
    })
}

/// The moves to choose from when all of them lose. A trap that left a threat unblocked would look
/// like giving up.
fn defences(board: Board) -> CellSet {
    let blocks = board.threats(!board.turn());
    if blocks.is_empty() || board.rules().is_misere() { board.legal_moves() } else { blocks }
}

/// The moves that `tricky` chooses among, on any board.
#[cfg(feature = "std")]
pub fn moves(board: Board, solver: &Solver) -> CellSet {
    let solver = solver.to_depth(None);
    let (inquiry, mut meter) = solver.inquire();
    let answer = inquiry.best(board, &mut meter);
    let best = match solver.lookup(board.rules()) {
        Some(lookup) => lookup.best_moves(board),
        None => answer.best_move().into_iter().collect(),
    };
    moves_given(&answer, best, &inquiry, &mut meter)
}

/// As [`moves`], given the position's answer and the moves that are known to be as good as its best.
#[cfg(feature = "std")]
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
            inquiry.probe(board.rules(), meter, |probe| traps::best_draws(board, best, probe))
        }),
        Some(Value::Loss) if (best & defences(board)).is_empty() => defences(board),
        Some(Value::Loss) => best & defences(board),
        Some(Value::Win) | None => best,
    }
}
