//! Draws positions at random. With the same seed, a larger sample includes a smaller one.
//!
//! A saved grading run resumes by drawing its sample again, so the random numbers that are used for
//! a table or a random game must not change from one version to the next.

use std::iter;

use fastrand::Rng;

use crate::{
    players::chance::{below, pick},
    rules::{Board, Cell},
    solver::threats::{self, Threats},
};

/// The largest sample that the command line and the bindings accept, since a sample is held in
/// memory. No game with a table has more positions.
pub const MAX_SAMPLE: usize = 10_000_000;

/// A searched game opens with this many random moves near the centre. Later, one move in
/// [`MOVES_PER_SLIP`] is random too, so that no two games are alike and each has chances in it.
const OPENING_PLIES: usize = 4;
const MOVES_PER_SLIP: usize = 12;

/// The search for each of its other moves: enough to make and meet threats, and to see short wins.
const PLAYOUTS: u32 = 8;
const SEARCH_BYTES: usize = 1 << 20;

/// Such a game costs too much to take only one position from it.
const MOMENTS_PER_SEARCHED_GAME: usize = 4;

/// `size` of the `total` positions in `all`, each as likely as another, in the order of `all`.
pub fn from_list(
    all: impl Iterator<Item = Board>,
    total: usize,
    size: usize,
    seed: u64,
) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    let mut is_chosen = vec![size >= total; total];
    let mut missing = if size >= total { 0 } else { size };
    while missing > 0 {
        let was_chosen = std::mem::replace(&mut is_chosen[below(total, &mut rng)], true);
        missing -= usize::from(!was_chosen);
    }
    all.zip(is_chosen).filter_map(|(board, is_chosen)| is_chosen.then_some(board))
}

/// Unfinished positions without end, for a game whose positions cannot be listed. They may repeat.
pub fn from_games(start: Board, seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    let moments = move || match threats::suits(start.rules()) {
        true => searched_moments(start, &mut rng),
        false => {
            let game = play(start, |board| pick(board.legal_moves(), &mut rng));
            vec![game[below(game.len(), &mut rng)]]
        }
    };
    iter::repeat_with(moments).flatten()
}

/// On a roomy board, random moves only scatter marks, so both sides search.
fn searched_moments(start: Board, rng: &mut Rng) -> Vec<Board> {
    let search = Threats::new(start.rules(), SEARCH_BYTES);
    let game =
        play(start, |board| match board.ply() < OPENING_PLIES || below(MOVES_PER_SLIP, rng) == 0 {
            true => pick(search.near(board), rng),
            false => search.likely_move(board, PLAYOUTS),
        });
    // The later moments are the likelier, since it is there that a game is decided.
    let moment = |_| game[game.len() - 1 - below(1 + below(game.len(), rng), rng)];
    (0..MOMENTS_PER_SEARCHED_GAME).map(moment).collect()
}

/// The unfinished positions of one game.
fn play(start: Board, mut choose: impl FnMut(Board) -> Option<Cell>) -> Vec<Board> {
    let next = |&board: &Board| Some(board.after(choose(board)?)).filter(|next| !next.is_over());
    iter::successors(Some(start), next).collect()
}
