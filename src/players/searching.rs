//! The moves that each strategy chooses among, on boards other than the classic one.

use super::{Strategy, at_a_glance::best_in_sight, traps};
use crate::{
    rules::{Board, CellSet, Value},
    search::budget::Part,
    solver::{
        Scope, Solver,
        threats::{self, Threats},
    },
};

/// The levels search this much at most, so that they are quick and do not depend on the clock.
/// So does `perfect` when it looks for the equals of its best move.
const QUICK_NODES: u64 = 200_000;

/// The moves that look best to a player that sees `sight` plies ahead, or all the way.
pub fn moves(board: Board, strategy: Strategy, sight: Option<u32>, solver: &Solver) -> CellSet {
    let (legal, tables) = (board.legal_moves(), solver.to_depth(None));
    let is_level = matches!(strategy, Strategy::Easy | Strategy::Medium | Strategy::Hard);
    let nodes = if is_level { Some(QUICK_NODES) } else { solver.budget.nodes };
    let plain = solver.clone().budget(solver.budget.depth(sight).nodes(nodes));
    match sight {
        _ if board.is_over() => legal,
        Some(sight) if is_level && threats::suits(board.rules()) => near(board, sight, &plain),
        Some(0) => legal,
        _ => match tables.lookup(board.rules()).filter(|_| strategy != Strategy::Tricky) {
            Some(table) => best_in_sight(legal, sight, |cell| Some(table.outcome_of(board, cell))),
            None if sight.is_some() => plain.search(board, Scope::EveryMove).best_moves(),
            None => proven_best(board, strategy, &tables),
        },
    }
}

/// A level's moves on over 64 cells, where a mark far from the others is no move at all.
fn near(board: Board, sight: u32, plain: &Solver) -> CellSet {
    // A megabyte is more than the longest of these searches can fill.
    let threats = Threats::new(board.rules(), 1 << 20);
    let near = threats.near(board);
    if sight == 0 || board.ply() == 0 {
        return near;
    }
    // Any deeper, the plain search is too slow, and the threat search stands in for it.
    if sight > 2 {
        return threats.likely_move(board, 1 << sight).into_iter().collect();
    }
    let analysis = plain.search(board, Scope::EveryMove);
    let mut moves = analysis.moves().iter().filter(|&&(cell, _)| near.contains(cell)).peekable();
    let best = moves.peek().map(|&&(_, worth)| worth);
    moves.take_while(|&&(_, worth)| Some(worth) == best).map(|&(cell, _)| cell).collect()
}

/// The search's best move, and those that a quick look proves to be as good, or `tricky`'s.
fn proven_best(board: Board, strategy: Strategy, solver: &Solver) -> CellSet {
    let (inquiry, mut meter) = solver.inquire();
    let answer = inquiry.best(board, &mut meter);
    let mut cells = CellSet::from_iter(answer.best_move());
    if strategy == Strategy::Tricky {
        let best = solver.lookup(board.rules()).map_or(cells, |table| table.best_moves(board));
        return traps::moves(&answer, best, &inquiry, &mut meter);
    }
    // Among losses of unknown length, some may be immediate.
    let is_comparable = match answer.evaluation().value() {
        Some(Value::Loss) => answer.evaluation().plies().is_some(),
        // The threat search keeps the proof of its own move, and might not find another's again.
        Some(Value::Win) if threats::suits(board.rules()) => answer.evaluation().plies().is_some(),
        value => value.is_some(),
    };
    if is_comparable {
        let analysis =
            meter.within(Part::nodes(QUICK_NODES), |meter| inquiry.analyze(board, meter));
        let equals = analysis.moves().iter().filter(|(_, worth)| *worth == answer.evaluation());
        cells |= equals.map(|&(cell, _)| cell).collect();
    }
    cells
}
