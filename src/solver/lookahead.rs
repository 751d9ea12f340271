//! Answers a position by the plain N-ply search, for a budget with a depth.

use std::iter;

use super::{
    findings::{Findings, Scope},
    game::Marks,
};
use crate::{
    rules::{Board, Cell, Mask, Status, with_mask},
    search::{
        Searcher,
        budget::{Budget, Meter},
        evaluation::Evaluation,
    },
};

/// With this few empty cells, a search to the end of the game takes under a millisecond.
const FEW_CELLS: usize = 9;

pub fn look_ahead(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> Findings {
    with_mask!(board.rules().size(), M => search::<M>(board, scope, budget, meter))
}

fn search<M: Mask>(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> Findings {
    // A search that is sure to reach the end needs no estimates, and equal ones prune the most.
    let left = board.legal_moves().len();
    let will_end = left <= FEW_CELLS && budget.depth >= Some(left as u32) && budget.nodes.is_none();
    let estimate = |marks: &Marks<M>| if will_end { 0 } else { marks.estimate() };
    let marks = Marks::of(board);
    let mut searcher = Searcher::new(&estimate, budget, meter);
    if scope == Scope::BestMove || board.status() != Status::Ongoing {
        let found = searcher.best_move(&marks);
        return Findings { evaluation: found.evaluation, moves: Vec::new(), line: found.line };
    }
    let cells: Vec<Cell> = board.legal_moves().iter().collect();
    let evaluations = searcher.evaluate_moves(&marks, &cells);
    let mut findings = Findings::from_moves(iter::zip(cells, evaluations).collect());
    let depth = match findings.evaluation {
        Evaluation::Estimate { depth, .. } => depth,
        Evaluation::Proven { plies, .. } => plies.unwrap_or(u32::MAX),
    };
    findings.line = searcher.line(&marks, findings.line[0], depth);
    findings
}
