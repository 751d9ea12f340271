//! Answers a position by the plain N-ply search, for a budget with a depth.

use std::iter;

use super::{
    findings::{Findings, Scope},
    game::OpenLines,
};
use crate::{
    rules::{Board, Cell, Status},
    search::{
        Searcher,
        budget::{Budget, Meter},
        evaluation::Evaluation,
    },
};

pub fn look_ahead(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> Findings {
    let mut searcher = Searcher::new(&OpenLines, budget, meter);
    if scope == Scope::BestMove || board.status() != Status::Ongoing {
        let found = searcher.best_move(&board);
        return Findings { evaluation: found.evaluation, moves: Vec::new(), line: found.line };
    }
    let cells: Vec<Cell> = board.legal_moves().iter().collect();
    let evaluations = searcher.evaluate_moves(&board, &cells);
    let mut findings = Findings::from_moves(iter::zip(cells, evaluations).collect());
    let depth = match findings.evaluation {
        Evaluation::Estimate { depth, .. } => depth,
        Evaluation::Proven { plies, .. } => plies.unwrap_or(u32::MAX),
    };
    findings.line = searcher.line(&board, findings.line[0], depth);
    findings
}
