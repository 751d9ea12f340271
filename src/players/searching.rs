//! The moves that each strategy chooses among, on boards other than the classic one.

use super::{QUICK_NODES, Strategy, at_a_glance::best_in_sight, traps};
use crate::{
    rules::{Board, CellSet, Value},
    search::budget::Part,
    solver::{Scope, Solver, threats},
};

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
    let threats = threats::Threats::new(board.rules(), 1 << 20);
    let near = threats.near(board);
    if sight == 0 || board.ply() == 0 {
        return near;
    }
    // Any deeper, the plain search is too slow, and the threat search stands in for it.
    if sight > 2 {
        return threats.likely_move(board, 1 << sight).into_iter().collect();
    }
    let moves = plain.search(board, Scope::EveryMove).moves.into_iter();
    CellSet::best_of(moves.filter(|mv| near.contains(mv.0)).map(|mv| (mv.0, mv.1.preference())))
}

/// The search's best move, and those that a quick look proves to be as good, or `tricky`'s.
fn proven_best(board: Board, strategy: Strategy, solver: &Solver) -> CellSet {
    let (inquiry, mut meter) = solver.inquire();
    let answer = inquiry.search_on(board, Scope::BestMove, &mut meter).answer;
    let mut cells = CellSet::from_iter(answer.best_move());
    if strategy == Strategy::Tricky {
        let table = solver.table(board.rules()).ok();
        let best = table.and_then(|table| table.best_moves(board)).unwrap_or(cells);
        return traps::moves(&answer, best, &inquiry, &mut meter);
    }
    // Among losses of unknown length, some may be immediate. And the threat search keeps the proof
    // of its own win, but might not find another's again.
    let worth = answer.evaluation();
    let is_plain_win = worth.value() == Some(Value::Win) && !threats::suits(board.rules());
    if worth.plies().is_some() || worth.value() == Some(Value::Draw) || is_plain_win {
        let analysis = meter
            .within(Part::nodes(QUICK_NODES), |it| inquiry.search_on(board, Scope::EveryMove, it));
        cells |= analysis.moves().iter().filter(|it| it.1 == worth).map(|it| it.0).collect();
    }
    cells
}
