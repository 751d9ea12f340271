//! Finds the positions of a kind among many, by a search of each.

use std::{convert::Infallible, iter};

use super::filter::{Filter, Label};
use crate::{
    rules::Board,
    search::budget::Stop,
    solver::{Budget, Method, Solver, threats},
};

/// The budget for one position, unless the solver limits time or nodes itself. A limit on time
/// would make the sample depend on the machine's speed.
const NODES: u64 = 2_000_000;

/// The same where many positions must be tried for each that is kept: for a rare kind, or on a roomy
/// board. It is quicker to go on to another than to finish a hard one.
const QUICK_NODES: u64 = 20_000;

/// Positions that get the quick search at once, on the budget's threads.
const BATCH: usize = 32;

/// A sample ends after this many positions in a row that are of another kind. One that the budget
/// cannot settle costs far more, and counts as [`UNSETTLED`] of those.
const PATIENCE: usize = 100_000;
const UNSETTLED: usize = 100;

/// A spread sample has no more than about one part in this many at any one distance.
const DISTANCES: usize = 8;

/// For each of `boards`: its label, `None` if it is of another kind, or that the budget ran out.
pub fn examine(
    mut boards: impl Iterator<Item = Board>,
    filter: &Filter,
    solver: &Solver,
) -> impl Iterator<Item = Result<Option<Label>, Stop>> {
    let is_quick = |board: &Board| filter.is_narrow() || threats::suits(board.rules());
    let prove = move |solver: &Solver, board: &Board| {
        let nodes = if is_quick(board) { QUICK_NODES } else { NODES };
        let solver = solver.clone().budget(match solver.budget {
            budget @ Budget { time: None, nodes: None, .. } => budget.nodes(nodes),
            budget => budget,
        });
        let (inquiry, mut meter) = solver.inquire();
        let mut found =
            inquiry.probe(board.rules(), &mut meter, |probe| filter.prove(*board, probe));
        let nodes = meter.nodes();
        if let (Ok(Some(label)), true) = (&mut found, solver.searches(board.rules())) {
            label.answer.method = Method::Search { nodes };
        }
        (found, nodes)
    };
    // No one search may last long enough to report progress, so this meter spans them all.
    let mut whole = solver.meter(Budget::new());
    let batches = iter::from_fn(move || {
        whole.check().ok()?;
        let (mut batch, mut results) = (vec![boards.next()?], Vec::new());
        batch.extend(boards.by_ref().take(if is_quick(&batch[0]) { BATCH - 1 } else { 0 }));
        let Ok(()) = solver.each(&batch, prove, |_, (found, nodes)| {
            whole.add(nodes);
            results.push(found);
            Ok::<_, Infallible>(())
        });
        Some(results)
    });
    batches.flatten()
}

/// The labels among endless `results`, until it has gone too long without one.
///
/// The nearest wins are by far the easiest to prove, so `is_spread` passes over a label whose distance
/// has had its share. That share grows with the wait, since a game may have few distances.
pub fn gather(
    mut results: impl Iterator<Item = Result<Option<Label>, Stop>>,
    is_spread: bool,
) -> impl Iterator<Item = Label> {
    let mut kept_at = [0; 1 << u8::BITS];
    iter::from_fn(move || {
        let (mut wait, mut passed_over) = (0, 0);
        while wait < PATIENCE {
            match results.next()? {
                Ok(Some(label)) => {
                    let distance = label.answer.evaluation().plies().unwrap_or(0) as u8;
                    let share = kept_at.iter().sum::<usize>() / DISTANCES + passed_over / DISTANCES;
                    if !is_spread || kept_at[usize::from(distance)] <= share {
                        kept_at[usize::from(distance)] += 1;
                        return Some(label);
                    }
                    passed_over += 1;
                }
                Ok(None) => wait += 1,
                Err(Stop) => wait += UNSETTLED,
            }
        }
        None
    })
}
