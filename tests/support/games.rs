//! Seeded positions for tests and benchmarks.

use fastrand::Rng;
use noughts::{Board, Rules, Side, Status};

/// A position after `plies` random moves that do not end the game, or fewer if every move would.
pub fn random_position(rules: Rules, first: Side, plies: usize, rng: &mut Rng) -> Board {
    let mut board = Board::new(rules, first);
    for _ in 0..plies {
        let next = board.legal_moves().iter().map(|cell| board.play(cell).unwrap());
        let ongoing: Vec<Board> = next.filter(|next| next.status() == Status::Ongoing).collect();
        board = rng.choice(ongoing).unwrap_or(board);
    }
    board
}
