//! Which positions to ask.

use crate::{
    rules::Board,
    solver::{Solver, threats},
    training::DataSet,
};

/// A game with more unfinished positions than this is sampled by default.
const MOST_ASKED_IN_FULL: usize = 100_000;
const DEFAULT_SAMPLE: usize = 1000;
/// Smaller, because each position costs a search.
const DEFAULT_SEARCHED_SAMPLE: usize = 100;

pub fn population(start: Board, solver: &Solver) -> Option<usize> {
    let all = DataSet::new(start.rules(), start.turn()).solver(solver.clone());
    all.positions().ok().map(Iterator::count)
}

/// `total` is the game's [`population`].
pub fn choose(
    start: Board,
    total: Option<usize>,
    size: Option<usize>,
    seed: u64,
    solver: &Solver,
) -> Vec<Board> {
    let size = size.unwrap_or(match total {
        Some(total @ ..=MOST_ASKED_IN_FULL) => total,
        Some(_) => DEFAULT_SAMPLE,
        None => DEFAULT_SEARCHED_SAMPLE,
    });
    // The budget is for judging. With a limit on time, the sample would depend on the machine.
    let solver = solver.clone().budget(solver.budget.time(None).nodes(None));
    let data = DataSet::new(start.rules(), start.turn()).solver(solver).sample(size).seed(seed);
    let data = data.critical(threats::suits(start.rules()));
    data.positions().into_iter().flatten().collect()
}

/// The 95% Wilson score interval of a share of `count` trials.
pub fn interval(share: f64, count: usize) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let (count, z2) = (count as f64, Z * Z);
    let centre = (share * count + z2 / 2.0) / (count + z2);
    let radius = Z * (share * (1.0 - share) * count + z2 / 4.0).sqrt() / (count + z2);
    ((centre - radius).clamp(0.0, share), (centre + radius).clamp(share, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn interval_solves_the_score_equation() {
        let (low, high) = super::interval(0.8, 50);
        assert!(low < 0.8 && 0.8 < high);
        for end in [low, high] {
            let z = (0.8 - end).abs() / (end * (1.0 - end) / 50.0).sqrt();
            assert!((z - 1.96).abs() < 1e-3, "{z}");
        }
    }
}
