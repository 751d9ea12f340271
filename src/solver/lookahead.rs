//! Answers a position by the plain N-ply search.

use std::iter;

use super::{Analysis, Answer, Evaluation, Method, Scope, game::Bitboard};
use crate::{
    rules::{Board, Cell, Mask, with_mask},
    search::{
        Searcher,
        budget::{Budget, Meter},
    },
};

/// With this few empty cells, a search to the end of the game takes under a millisecond.
const FEW_CELLS: usize = 9;

pub fn look_ahead(board: Board, scope: Scope, budget: Budget, meter: &mut Meter) -> Analysis {
    let cells = (scope == Scope::EveryMove && !board.is_over()).then(|| board.legal_moves());
    let cells = Vec::from_iter(cells.into_iter().flatten());
    with_mask!(board.rules().size(), M => search::<M>(board, &cells, budget, meter))
}

/// Evaluates each of `cells` or, if there are none, only finds the best move.
pub fn search<M: Mask>(
    board: Board,
    cells: &[Cell],
    budget: Budget,
    meter: &mut Meter,
) -> Analysis {
    // A search that is sure to reach the end needs no estimates, and equal ones prune the most.
    let left = board.legal_moves().len();
    let will_end = left <= FEW_CELLS && budget.depth >= Some(left as u32) && budget.nodes.is_none();
    let estimate = |game: &Bitboard<M>| if will_end { 0 } else { game.estimate() };
    let (game, mut searcher) = (Bitboard::of(board), Searcher::new(&estimate, budget, meter));
    if cells.is_empty() {
        let found = searcher.best_move(&game);
        let (evaluation, best) = (found.evaluation, found.best);
        let answer = Answer { board, evaluation, best, method: Method::Table };
        return Analysis {
            lines: Vec::from_iter(best.map(|_| found.line)),
            ..Analysis::of(answer)
        };
    }
    let moves = iter::zip(cells.to_vec(), searcher.evaluate_moves(&game, cells));
    let mut analysis = Analysis::new(board, moves.collect(), &[]);
    for (line, &(cell, worth)) in iter::zip(&mut analysis.lines, &analysis.moves) {
        if let Evaluation::Estimate { depth, .. } = worth {
            *line = searcher.line(&game, cell, depth);
        }
    }
    analysis
}
