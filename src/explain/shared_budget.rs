//! Several searches within one budget.

use web_time::Instant;

use crate::{
    rules::Board,
    solver::{Analysis, Method, Solver},
};

/// A search may use this fraction of what is left, or an equal share if that is more. Most searches
/// end early, so equal shares alone would cut the few long ones short and leave the rest unspent.
const MOST_SHARES: usize = 8;

/// Analyses `boards` in order, with the solver's budget for all of them together.
pub fn analyze_all(solver: &Solver, boards: &[Board]) -> Vec<Analysis> {
    let budget = solver.limits();
    let (start, mut spent) = (Instant::now(), 0);
    let analyze = |(done, &board): (usize, &Board)| {
        let shares = (boards.len() - done).min(MOST_SHARES);
        let time = budget.time.map(|time| time.saturating_sub(start.elapsed()) / shares as u32);
        let nodes = budget.nodes.map(|nodes| nodes.saturating_sub(spent) / shares as u64);
        let analysis = solver.clone().budget(budget.time(time).nodes(nodes)).analyze(board);
        if let Method::Search { nodes, .. } = analysis.answer().method() {
            spent += nodes;
        }
        analysis
    };
    boards.iter().enumerate().map(analyze).collect()
}
