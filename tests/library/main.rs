//! The library, through its public API.

#[path = "../support/games.rs"]
mod games;
#[path = "../support/oracle.rs"]
mod oracle;

mod advice;
mod agents;
mod api;
mod batch;
mod classic;
mod explain;
mod forms;
mod grade;
mod labels;
mod lines;
mod matches;
mod moves;
mod notation;
mod options;
#[cfg(feature = "proof")]
mod proof;
mod prover;
mod puzzles;
mod refuted;
mod search;
mod tables;
mod training;
mod wide;

use noughts::{Analysis, Board, Cell, CellSet, Evaluation, Rules, Side};
use oracle::{Grid, Oracle, Truth};

fn rules(width: usize, height: usize, k: usize) -> Rules {
    Rules::new(width, height, k).unwrap()
}

fn cell(index: usize) -> Cell {
    Cell::new(index).unwrap()
}

fn set(mask: impl Into<u64>) -> CellSet {
    CellSet::from_words([mask.into(), 0, 0, 0])
}

fn indices(cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(Cell::index).collect()
}

fn oracle_for(rules: Rules) -> Oracle {
    Oracle::new(rules.size().width(), rules.size().height(), rules.k(), rules.is_misere())
}

fn grid_of(board: Board) -> Grid {
    Grid::read(&board.to_string())
}

fn board_of(grid: &Grid, rules: Rules) -> Board {
    let turn = if grid.turn == b'X' { Side::X } else { Side::O };
    Board::from_marks(rules, set(grid.mask(b'X')), set(grid.mask(b'O')), turn).unwrap()
}

fn truth_of(evaluation: impl Into<Evaluation>) -> Truth {
    let evaluation = evaluation.into();
    (evaluation.value().expect("proven") as i32, evaluation.plies())
}

fn truths_of(analysis: &Analysis) -> Vec<(usize, Truth)> {
    analysis
        .moves()
        .iter()
        .map(|&(cell, evaluation)| (cell.index(), truth_of(evaluation)))
        .collect()
}
