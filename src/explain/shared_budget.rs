//! Several searches within one budget.

use web_time::Instant;

use crate::{
    rules::Board,
    solver::{Analysis, Method, Solver},
};

/// A search may use an eighth of what is left, or an equal share if that is more. Most searches end
/// early, so equal shares alone would cut the few long ones short.
const MOST_SHARES: usize = 8;

/// Analyses `boards` in order, with the solver's budget for all of them together.
pub fn analyze_all(solver: &Solver, boards: &[Board]) -> Vec<Analysis> {
    let budget = solver.limits();
    let (start, mut spent) = (Instant::now(), 0);
    let mut analyze = |board: Board, waiting: usize| {
        let shares = waiting.min(MOST_SHARES);
        let time = budget.time.map(|time| time.saturating_sub(start.elapsed()) / shares as u32);
        let nodes = budget.nodes.map(|nodes| nodes.saturating_sub(spent) / shares as u64);
        let analysis = solver.clone().budget(budget.time(time).nodes(nodes)).analyze(board);
        if let Method::Search { nodes } = analysis.answer().method() {
            spent += nodes;
        }
        analysis
    };
    let waiting = |count: usize| (1..=count).rev();
    let mut analyses: Vec<Analysis> = boards
        .iter()
        .zip(waiting(boards.len()))
        .map(|(&board, left)| analyze(board, left))
        .collect();

    // What the quick searches left over goes to those that were cut short.
    let unfinished = Vec::from_iter(analyses.iter_mut().filter(|first| unproven(first) > 0));
    for (left, first) in waiting(unfinished.len()).zip(unfinished) {
        let second = analyze(first.answer().board(), left);
        if unproven(&second) < unproven(first) {
            *first = second;
        }
    }
    analyses
}

/// How many moves have only an estimate.
pub fn unproven(analysis: &Analysis) -> usize {
    analysis.moves().iter().filter(|(_, evaluation)| evaluation.value().is_none()).count()
}
