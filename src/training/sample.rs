//! Draws positions at random, for data sets and for grading.
//!
//! With the same seed, a larger sample includes a smaller one. A saved grading run relies on that,
//! and on each seed drawing the same positions in every version and on every platform.

use std::{collections::HashSet, iter};

use fastrand::Rng;

use crate::rules::{Board, Status};

/// The largest sample that the command line and the bindings accept, since a sample is held in
/// memory. No game with a table has more positions.
pub const MAX_SAMPLE: usize = 10_000_000;

/// Gives up on finding another position after this many failures in a row.
pub const MAX_MISSES: usize = 1000;

/// `size` of the `total` positions in `all`, each as likely as another, in the order of `all`.
pub fn from_list(
    all: impl Iterator<Item = Board>,
    total: usize,
    size: usize,
    seed: u64,
) -> Vec<Board> {
    let mut rng = Rng::with_seed(seed);
    let mut is_chosen = vec![size >= total; total];
    let mut missing = if size >= total { 0 } else { size };
    while missing > 0 {
        let was_chosen = std::mem::replace(&mut is_chosen[below(total, &mut rng)], true);
        missing -= usize::from(!was_chosen);
    }
    all.zip(is_chosen).filter_map(|(board, is_chosen)| is_chosen.then_some(board)).collect()
}

/// Distinct unfinished positions, for a game whose positions cannot be listed. Each is a random
/// moment of a random game.
pub fn from_random_games(start: Board, seed: u64) -> impl Iterator<Item = Board> {
    let (mut rng, mut seen) = (Rng::with_seed(seed), HashSet::new());
    iter::from_fn(move || {
        let moments = iter::repeat_with(|| random_moment(start, &mut rng));
        moments.take(MAX_MISSES).find(|&board| seen.insert(board))
    })
}

fn random_moment(start: Board, rng: &mut Rng) -> Board {
    let (mut game, mut board) = (Vec::new(), start);
    while board.status() == Status::Ongoing {
        game.push(board);
        let legal = board.legal_moves();
        board = legal.iter().nth(below(legal.len(), rng)).map_or(board, |cell| board.after(cell));
    }
    game[below(game.len(), rng)]
}

/// Drawn as a `u32`, since the width of a `usize` would change the result.
fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.u32(..bound as u32) as usize
}
