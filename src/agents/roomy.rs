//! The levels on boards of over 64 cells, where a few plies see almost nothing, and a mark far from
//! the others is no move at all.

use super::QUICK_NODES;
use crate::{
    rules::{Board, CellSet},
    solver::{Solver, threats::Threats},
};

/// Deeper than this, the plain search is too slow, and the threat search stands in for it.
const MOST_PLAIN_PLIES: u32 = 2;

/// More than the longest of these searches can fill.
const BYTES: usize = 1 << 20;

/// The moves that look best to a level that sees `sight` plies ahead.
pub fn moves(board: Board, sight: u32, solver: &Solver) -> CellSet {
    let mut threats = Threats::new(board.rules(), BYTES);
    let near = threats.near(board);
    if sight == 0 || board.ply() == 0 {
        return near;
    }
    if sight > MOST_PLAIN_PLIES {
        return threats.likely_move(board, 1 << sight).into_iter().collect();
    }
    let analysis =
        solver.clone().budget(solver.budget.depth(sight).nodes(QUICK_NODES)).analyze(board);
    let mut moves = analysis.moves().iter().filter(|&&(cell, _)| near.contains(cell)).peekable();
    let best = moves.peek().map(|&&(_, worth)| worth);
    moves.take_while(|&&(_, worth)| Some(worth) == best).map(|&(cell, _)| cell).collect()
}
