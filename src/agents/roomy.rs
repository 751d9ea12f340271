//! The levels on boards of over 64 cells, where a few plies see almost nothing, and a mark far from
//! the others is no move at all.

use super::QUICK_NODES;
use crate::{
    rules::{Board, CellSet},
    solver::{Scope, Solver, threats::Threats},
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
    let analysis = solver
        .clone()
        .budget(solver.budget.depth(sight).nodes(QUICK_NODES))
        .search(board, Scope::EveryMove);
    let mut moves = analysis.moves().iter().filter(|&&(cell, _)| near.contains(cell)).peekable();
    let best = moves.peek().map(|&&(_, worth)| worth);
    moves.take_while(|&&(_, worth)| Some(worth) == best).map(|&(cell, _)| cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        agents::{Agent, Strategy},
        rules::{Cell, Rules, Side},
    };

    fn after(cells: &[usize]) -> Board {
        let empty = Board::new(Rules::new(15, 15, 5).unwrap(), Side::X);
        cells.iter().fold(empty, |board, &cell| board.after(Cell::new(cell).unwrap()))
    }

    fn choice(strategy: Strategy, seed: u64, board: Board) -> usize {
        Agent::new(strategy, seed).choose_on(board, &Solver::new()).unwrap().unwrap().index()
    }

    #[test]
    fn the_levels_open_near_the_centre() {
        for strategy in [Strategy::Easy, Strategy::Medium, Strategy::Hard] {
            for (seed, board) in (0..4).flat_map(|seed| [(seed, after(&[])), (seed, after(&[112]))])
            {
                let cell = choice(strategy, seed, board);
                assert!((cell / 15).abs_diff(7) <= 2 && (cell % 15).abs_diff(7) <= 2, "{cell}");
            }
        }
    }

    #[test]
    fn hard_takes_a_win_and_blocks_a_loss() {
        let both_have_four = [0, 210, 1, 211, 2, 212, 3, 213];
        for seed in 0..6 {
            assert_eq!(choice(Strategy::Hard, seed, after(&both_have_four)), 4);
            assert_eq!(choice(Strategy::Hard, seed, after(&both_have_four[..7])), 4);
        }
    }
}
