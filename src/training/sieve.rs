//! Finds the positions of a kind among many, by a search of each.

use std::{convert::Infallible, iter};

use rustc_hash::FxHashMap;

use super::filter::{Filter, Label};
use crate::{
    rules::Board,
    search::budget::{Part, Stop},
    solver::{Budget, Method, Solver, threats},
};

/// The budget for one position, unless the solver limits time or nodes itself. A limit on time
/// would make the sample depend on the machine's speed.
const NODES: u64 = 2_000_000;

/// The same where many positions must be tried for each that is kept, since it is quicker to go on to
/// another than to finish a hard one. On a roomy board, each node costs far more too.
const NODES_FOR_A_RARE_KIND: u64 = 20_000;
const NODES_ON_A_ROOMY_BOARD: u64 = 4000;

/// On a roomy board, a position whose value takes over this share of the budget is given up at once.
const GLANCE: Part = Part::share(0.05);

/// Positions that get a small budget at once, on the solver's threads.
const BATCH: usize = 32;

/// A sample ends after this many positions in a row that are of another kind. One that the budget
/// cannot settle costs more, and counts for more.
const PATIENCE: usize = 100_000;

/// A spread sample has no more than about one part in this many at any one distance. Since a
/// game may have fewer distances, it passes over only so many labels in a row.
const DISTANCES: usize = 6;
const MOST_PASSED_OVER: usize = 12;

/// For each of `boards`: its label, `None` if it is of another kind, or that the budget ran out.
pub fn examine(
    mut boards: impl Iterator<Item = Board>,
    filter: &Filter,
    solver: &Solver,
) -> impl Iterator<Item = Result<Option<Label>, Stop>> {
    let prove = |solver: &Solver, &board: &Board| prove(board, filter, solver);
    // No one search may last long enough to report progress, so this meter spans them all.
    let mut whole = solver.meter(Budget::new());
    let batches = iter::from_fn(move || {
        whole.check().ok()?;
        let (mut batch, mut results) = (vec![boards.next()?], Vec::new());
        let is_quick = default_nodes(batch[0], filter) < NODES;
        batch.extend(boards.by_ref().take(if is_quick { BATCH - 1 } else { 0 }));
        let Ok(()) = solver.each(&batch, prove, |_, (found, nodes)| {
            whole.add(nodes);
            results.push(found);
            Ok::<_, Infallible>(())
        });
        Some(results)
    });
    batches.flatten()
}

fn default_nodes(board: Board, filter: &Filter) -> u64 {
    match threats::suits(board.rules()) {
        true => NODES_ON_A_ROOMY_BOARD,
        false if filter.is_narrow() => NODES_FOR_A_RARE_KIND,
        false => NODES,
    }
}

/// Also gives the nodes that it took.
fn prove(board: Board, filter: &Filter, solver: &Solver) -> (Result<Option<Label>, Stop>, u64) {
    let solver = solver.or_nodes(default_nodes(board, filter));
    let ((inquiry, mut meter), rules) = (solver.inquire(), board.rules());
    if threats::suits(rules)
        && meter.within(GLANCE, |meter| inquiry.probe(rules, meter, |it| it.value(board))).is_err()
    {
        return (Err(Stop), meter.nodes());
    }
    let mut found = inquiry.probe(rules, &mut meter, |probe| filter.prove(board, probe));
    if let (Ok(Some(label)), true) = (&mut found, solver.searches(rules)) {
        label.answer.method = Method::Search { nodes: meter.nodes() };
    }
    (found, meter.nodes())
}

/// The labels among endless `results`, until it has gone too long without one.
///
/// On a roomy board the nearest wins are by far the easiest to prove, so a label is passed over if its
/// distance has had its share.
pub fn gather(
    mut results: impl Iterator<Item = Result<Option<Label>, Stop>>,
    is_roomy: bool,
    filter: &Filter,
) -> impl Iterator<Item = Label> {
    let is_spread = is_roomy && filter.plies.is_none();
    let mut kept_at = FxHashMap::<_, usize>::default();
    iter::from_fn(move || {
        let (mut wait, mut passed_over) = (0, 0);
        while wait < PATIENCE {
            match results.next()? {
                Ok(Some(label)) => {
                    let share = kept_at.values().sum::<usize>() / DISTANCES;
                    let kept = kept_at.entry(label.answer.evaluation().plies()).or_default();
                    if !is_spread || *kept <= share || passed_over == MOST_PASSED_OVER {
                        *kept += 1;
                        return Some(label);
                    }
                    passed_over += 1;
                }
                Ok(None) => wait += 1,
                Err(Stop) => wait += if is_roomy { 10 } else { 100 },
            }
        }
        None
    })
}
