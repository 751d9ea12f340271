//! Finds the positions of a kind among many that are drawn, in a game that has no table.

use std::{convert::Infallible, iter};

use super::{Label, filter::Filter, sample::MAX_MISSES};
use crate::{
    rules::Board,
    search::budget::Stop,
    solver::{Budget, Method, Solver},
};

/// The budget for one position, unless the solver limits time or nodes itself. A limit on time
/// would make the sample depend on the machine's speed.
const DEFAULT_NODES: u64 = 2_000_000;

/// The same where many positions must be tried for each that is kept. It is quicker to draw another
/// than to finish a hard one.
const NODES_FOR_A_RARE_KIND: u64 = 20_000;

/// Positions that are tried for a rare kind at once, on the budget's threads.
const BATCH: usize = 64;

/// This many positions that are proven to be of another kind count as one miss. They cost little,
/// and a rare kind needs many.
const REJECTIONS_PER_MISS: usize = 100;

/// The labels of those `boards` that are proven to pass `filter`, until too many in a row do not.
pub fn proven(
    mut boards: impl Iterator<Item = Board>,
    filter: &Filter,
    solver: &Solver,
) -> impl Iterator<Item = Label> {
    let (nodes, batch) =
        if filter.is_narrow() { (NODES_FOR_A_RARE_KIND, BATCH) } else { (DEFAULT_NODES, 1) };
    let examine = move |solver: &Solver, &board: &Board| {
        let solver = solver.clone().budget(match solver.budget {
            budget @ Budget { time: None, nodes: None, .. } => budget.nodes(nodes),
            budget => budget,
        });
        solver.probe(board.rules(), |probe| filter.prove(board, probe))
    };
    // No one search may last long enough to report progress, so this meter spans them all.
    let mut whole = solver.meter(Budget::new());
    let batches = iter::from_fn(move || {
        whole.check().ok()?;
        let (boards, mut results) = (Vec::from_iter(boards.by_ref().take(batch)), Vec::new());
        let Ok(()) = solver.each(&boards, examine, |_, (found, nodes)| {
            whole.add(nodes);
            results.push((found, nodes));
            Ok::<_, Infallible>(())
        });
        (!results.is_empty()).then_some(results)
    });

    let mut results = batches.flatten();
    iter::from_fn(move || {
        let mut rejections = 0;
        while rejections < MAX_MISSES * REJECTIONS_PER_MISS {
            rejections += match results.next()? {
                (Ok(Some(mut label)), nodes) => {
                    label.answer.method = Method::Search { nodes };
                    return Some(label);
                }
                (Ok(None), _) => 1,
                (Err(Stop), _) => REJECTIONS_PER_MISS,
            };
        }
        None
    })
}
