//! Which positions to ask.

use std::collections::HashSet;

use fastrand::Rng;

use crate::{Board, Solver, Status};

/// A game with more unfinished positions than this is sampled by default.
const MOST_ASKED_IN_FULL: usize = 100_000;
const DEFAULT_SAMPLE: usize = 1000;
/// Smaller, because each position costs a search.
const DEFAULT_SEARCHED_SAMPLE: usize = 100;

/// Gives up on finding another position after this many repeats in a row.
const MAX_REPEATS: usize = 1000;

fn unfinished(start: Board, solver: &Solver) -> Option<impl Iterator<Item = Board>> {
    let positions = solver.table(start.rules()).ok()?.positions(start.turn());
    Some(positions.filter(|board| board.status() == Status::Ongoing))
}

pub fn population(start: Board, solver: &Solver) -> Option<usize> {
    unfinished(start, solver).map(Iterator::count)
}

/// With the same seed, a larger sample includes a smaller one, so that a saved run can be extended.
/// `total` is the game's [`population`].
pub fn choose(
    start: Board,
    total: Option<usize>,
    size: Option<usize>,
    seed: u64,
    solver: &Solver,
) -> Vec<Board> {
    let mut rng = Rng::with_seed(seed);
    let Some((all, total)) = unfinished(start, solver).zip(total) else {
        return from_random_games(start, size.unwrap_or(DEFAULT_SEARCHED_SAMPLE), &mut rng);
    };
    let size = size.unwrap_or(if total <= MOST_ASKED_IN_FULL { total } else { DEFAULT_SAMPLE });
    let mut is_chosen = vec![size >= total; total];
    let mut missing = if size >= total { 0 } else { size };
    while missing > 0 {
        let was_chosen = std::mem::replace(&mut is_chosen[rng.u32(..total as u32) as usize], true);
        missing -= usize::from(!was_chosen);
    }
    all.zip(is_chosen).filter_map(|(board, is_chosen)| is_chosen.then_some(board)).collect()
}

/// Where positions cannot be listed, each is a random moment of a random game.
fn from_random_games(start: Board, size: usize, rng: &mut Rng) -> Vec<Board> {
    let (mut chosen, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
    while chosen.len() < size && repeats < MAX_REPEATS {
        let mut below = |bound: usize| rng.u32(..bound as u32) as usize;
        let (mut game, mut board) = (Vec::new(), start);
        while board.status() == Status::Ongoing {
            game.push(board);
            let legal = board.legal_moves();
            board = legal.iter().nth(below(legal.len())).map_or(board, |cell| board.after(cell));
        }
        let board = game[below(game.len())];
        if seen.insert(board) {
            chosen.push(board);
            repeats = 0;
        } else {
            repeats += 1;
        }
    }
    chosen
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
