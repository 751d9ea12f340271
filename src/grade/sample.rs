//! Which positions to ask.

use crate::{
    rules::{Board, Status},
    solver::Solver,
    training::sample::{from_list, from_random_games},
};

/// A game with more unfinished positions than this is sampled by default.
const MOST_ASKED_IN_FULL: usize = 100_000;
const DEFAULT_SAMPLE: usize = 1000;
/// Smaller, because each position costs a search.
const DEFAULT_SEARCHED_SAMPLE: usize = 100;

fn unfinished(start: Board, solver: &Solver) -> Option<impl Iterator<Item = Board>> {
    let positions = solver.table(start.rules()).ok()?.positions(start.turn());
    Some(positions.filter(|board| board.status() == Status::Ongoing))
}

pub fn population(start: Board, solver: &Solver) -> Option<usize> {
    unfinished(start, solver).map(Iterator::count)
}

/// `total` is the game's [`population`].
pub fn choose(
    start: Board,
    total: Option<usize>,
    size: Option<usize>,
    seed: u64,
    solver: &Solver,
) -> Vec<Board> {
    let Some((all, total)) = unfinished(start, solver).zip(total) else {
        return from_random_games(start, seed)
            .take(size.unwrap_or(DEFAULT_SEARCHED_SAMPLE))
            .collect();
    };
    let size = size.unwrap_or(if total <= MOST_ASKED_IN_FULL { total } else { DEFAULT_SAMPLE });
    from_list(all, total, size, seed)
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
