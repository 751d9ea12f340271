//! Two players against each other. It measures strength where positions cannot be proven.
//!
//! ```
//! use noughts::{Board, Rules, Side, Strategy, matches::{Match, Player}};
//!
//! let first_empty = Player::new("first empty", |board: Board| board.legal_moves().first().unwrap());
//! let mut series = Match::new(Rules::CLASSIC, Side::X, [Strategy::Tricky.into(), first_empty]);
//! for _ in 0..10 {
//!     series.play_game()?;
//! }
//! let score = series.score();
//! assert_eq!((score.as_x.win, score.as_o.loss), (5, 0));
//! # Ok::<(), noughts::matches::PlayerError>(())
//! ```

mod file;
mod score;

use fastrand::Rng;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use crate::players::{
    Chooser, PlayerName,
    program::{Form, Program},
};
pub use crate::players::{Player, PlayerError};
use crate::{
    grade::Reply,
    rules::{Board, Cell, Rules, Side, Status},
    solver::Solver,
};
pub use file::GameFile;
pub use score::{Results, Score};

/// A series of games. The first player is X in the first game, and the seats then alternate.
#[derive(Debug)]
pub struct Match<'a> {
    players: [Player<'a>; 2],
    solver: Solver,
    random_plies: usize,
    rng: Rng,
    /// The random moves that the current pair of games starts with.
    opening: Vec<Cell>,
    score: Score,
}

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its place in the match, from 1.
    pub number: u64,
    /// The names of X and of O.
    pub players: [String; 2],
    /// The empty board.
    pub start: Board,
    /// The legal moves, from the empty board.
    pub moves: Vec<Cell>,
    /// How many of the first moves were made at random, and not by the players.
    pub random_plies: usize,
    /// The side that won, unless it was a draw.
    pub winner: Option<Side>,
    /// What the loser did, if the game was not played out.
    pub forfeit: Option<Forfeit>,
}

/// A way to lose a game before its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// This reply is no legal move.
    Illegal(Reply),
    /// The player took too long, as the text explains.
    TimedOut(String),
}

impl<'a> Match<'a> {
    /// A match in which `first` starts every game, with the seed 0.
    pub fn new(rules: Rules, first: Side, players: [Player<'a>; 2]) -> Self {
        let names = players.each_ref().map(|player| player.name().to_owned());
        let score = Score::new(Board::new(rules, first), names);
        let (solver, rng) = (Solver::new(), Rng::with_seed(0));
        Self { players, solver, random_plies: 0, rng, opening: Vec::new(), score }.seed(0)
    }

    /// The solver of the built-in players, with their budget for each move.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Chooses the openings, and the built-in players' moves.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.rng = Rng::with_seed(seed);
        for player in &mut self.players {
            player.seed(self.rng.u64(..));
        }
        self
    }

    /// Starts each pair of games with so many random moves, or fewer if one more must end the game.
    #[must_use]
    pub fn random_plies(self, random_plies: usize) -> Self {
        Self { random_plies, ..self }
    }

    /// The results of the finished games.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Plays the next game, and adds it to the score. A game that ends in an error does not count.
    pub fn play_game(&mut self) -> Result<Game, PlayerError> {
        let (start, number) = (self.score.start, self.score.games() + 1);
        let first_players_side = if number % 2 == 1 { Side::X } else { Side::O };
        let seat = |side| usize::from(side != first_players_side);
        if first_players_side == Side::X {
            self.opening = random_opening(start, self.random_plies, &mut self.rng);
        }

        let mut moves = self.opening.clone();
        let mut board = moves.iter().fold(start, |board, &cell| board.after(cell));
        let (winner, forfeit) = loop {
            match board.status() {
                Status::Ongoing => {}
                Status::Won(side) => break (Some(side), None),
                Status::Draw => break (None, None),
            }
            let forfeit = match self.players[seat(board.turn())].reply(board, &self.solver) {
                Ok(Reply::Move(cell)) if board.legal_moves().contains(cell) => {
                    moves.push(cell);
                    board = board.after(cell);
                    continue;
                }
                Ok(reply) => Forfeit::Illegal(reply),
                Err(PlayerError::TimedOut(cause)) => Forfeit::TimedOut(cause),
                Err(error) => return Err(error),
            };
            break (Some(!board.turn()), Some(forfeit));
        };

        self.score.count(first_players_side, winner, forfeit.is_some());
        let players = [Side::X, Side::O].map(|side| self.score.players[seat(side)].clone());
        let random_plies = self.opening.len();
        Ok(Game { number, players, start, moves, random_plies, winner, forfeit })
    }

    /// Lets the programs end, and fails if one has printed more moves than it was asked for.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn finish(&mut self) -> Result<(), PlayerError> {
        self.players.iter_mut().try_for_each(|player| player.finish(&self.solver))
    }
}

/// No move of it ends the game.
fn random_opening(mut board: Board, plies: usize, rng: &mut Rng) -> Vec<Cell> {
    let next_move = || {
        let cells = board.legal_moves().iter().filter(|&cell| !board.after(cell).is_over());
        let cells = Vec::from_iter(cells);
        // Drawn as a `u32`, so that a seed gives the same openings on every platform.
        let cell = *cells.get(rng.u32(..cells.len().max(1) as u32) as usize)?;
        board = board.after(cell);
        Some(cell)
    };
    std::iter::from_fn(next_move).take(plies).collect()
}
