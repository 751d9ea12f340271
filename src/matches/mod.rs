//! Two players against each other. It measures strength where positions cannot be proven.
//!
//! ```
//! use noughts::{Agent, Board, Position, Strategy, matches::{Entrant, Match, Openings}};
//!
//! let mut tricky = Agent::new(Strategy::Tricky, 0);
//! let mut first_empty = |board: Board| board.legal_moves().first().unwrap();
//! let entrants = [Entrant::new("tricky", &mut tricky), Entrant::new("first empty", &mut first_empty)];
//! let mut series = Match::new(Position::EMPTY, entrants, Openings::default())?;
//! for _ in 0..10 {
//!     series.play_game()?;
//! }
//! assert_eq!(series.score().as_x.win, 5);
//! # Ok::<(), noughts::PlayerError>(())
//! ```

pub(crate) mod file;
mod score;

use std::fmt;

use fastrand::Rng;

use crate::{
    log::{Forfeit, PlayedGame},
    notation::ReplyReader,
    players::{Player, PlayerError, Reply, chance::pick},
    rules::{Board, Cell, Side},
    solver::Solver,
};
pub use file::GameFile;
pub use score::{Results, Score};

/// One of the two in a match.
pub struct Entrant<'a> {
    /// Its name in the score and the games.
    pub name: String,
    /// What chooses its moves.
    pub player: &'a mut dyn Player,
    /// Its budget for each move.
    pub solver: Solver,
    /// Finds the move in a reply that is text.
    pub reader: ReplyReader,
}

impl<'a> Entrant<'a> {
    /// An entrant with the default budget and reader.
    pub fn new(name: &str, player: &'a mut dyn Player) -> Self {
        let (solver, reader) = Default::default();
        Self { name: name.to_owned(), player, solver, reader }
    }
}

impl fmt::Debug for Entrant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The moves that are made for the players. Each gets both sides of an opening, in a pair of games.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    /// Each list starts one pair. They are used in order, and again if need be.
    pub lists: Vec<Vec<Cell>>,
    /// So many random moves follow, or fewer if one more must end the game.
    pub random_plies: usize,
    /// Chooses the random moves.
    pub seed: u64,
}

/// A series of games. The first entrant is X in the first game, and the seats then alternate.
#[derive(Debug)]
pub struct Match<'a> {
    entrants: [Entrant<'a>; 2],
    openings: Openings,
    rng: Rng,
    /// The moves that the current pair of games starts with.
    opening: Vec<Cell>,
    score: Score,
}

impl<'a> Match<'a> {
    /// A match whose games begin at `start`, if both entrants can play them.
    pub fn new(
        start: impl Into<Board>,
        mut entrants: [Entrant<'a>; 2],
        openings: Openings,
    ) -> Result<Self, PlayerError> {
        let start = start.into();
        let cells = start.legal_moves().len();
        if openings.random_plies >= cells {
            return Err(PlayerError::failed(format!("the random plies must be under {cells}")));
        }
        let mut opened = Vec::new();
        for (number, list) in (1..).zip(&openings.lists) {
            let end = list.iter().try_fold(start, |board, &cell| board.play(cell).ok());
            let refusal =
                PlayerError::failed(format!("opening {number} is illegal, or ends the game"));
            opened.push(end.filter(|end| !end.is_over()).ok_or(refusal)?);
        }
        for Entrant { player, solver, .. } in &mut entrants {
            // Neither may gain from the other's searches.
            *solver = solver.apart();
            // A proof may begin only where the openings end.
            if opened.is_empty() || opened.iter().any(|&board| player.check_start(board).is_err()) {
                player.check_start(start)?;
            }
        }
        // One player with two budgets is two players, in a verdict and in a review of the games.
        let [a, b] = &mut entrants;
        if a.name == b.name && a.solver.budget != b.solver.budget {
            a.name += " 1";
            b.name += " 2";
        }
        let score = Score::new(start, entrants.each_ref().map(|entrant| entrant.name.clone()));
        // Forked, so that a player with the same seed draws other numbers.
        let rng = Rng::with_seed(openings.seed).fork();
        Ok(Self { entrants, openings, rng, opening: Vec::new(), score })
    }

    /// The results of the finished games.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Plays the next game, and adds it to the score. A game that ends in an error does not count,
    /// and [`PlayerError::OutOfStep`] makes the earlier ones void too.
    pub fn play_game(&mut self) -> Result<PlayedGame, PlayerError> {
        let number = self.score.games() + 1;
        let first_entrants_side = if number % 2 == 1 { Side::X } else { Side::O };
        let seat = |side| usize::from(side != first_entrants_side);
        if first_entrants_side == Side::X {
            self.opening = self.next_opening(number / 2);
        }
        let players = [Side::X, Side::O].map(|side| self.entrants[seat(side)].name.clone());
        let game = PlayedGame::new(self.score.start, self.opening.clone(), players);
        let mut game = PlayedGame { number, opening_plies: self.opening.len(), ..game };

        let mut board = game.end();
        while !board.is_over() && game.forfeit.is_none() {
            let Entrant { player, solver, reader, .. } = &mut self.entrants[seat(board.turn())];
            match player.reply(board, solver).map(|reply| reply.read(board, reader)) {
                // A search that was cut short says nothing about the player.
                _ if solver.is_stopped() => return Err(PlayerError::Stopped),
                Ok(Reply::Move(cell)) if board.legal_moves().contains(cell) => {
                    game.moves.push(cell);
                    board = board.after(cell);
                }
                Ok(reply) => {
                    // A stray line, such as a banner, shows first as an illegal move. Ending the
                    // program now brings out the move left over, before a void game is counted.
                    if self.score.forfeits[seat(board.turn())] == 0 {
                        player.finish(solver)?;
                    }
                    game.forfeit = Some(Forfeit::Illegal(reply));
                }
                Err(PlayerError::TimedOut(cause)) => game.forfeit = Some(Forfeit::TimedOut(cause)),
                Err(error) => return Err(error),
            }
        }
        self.score.count(first_entrants_side, &game);
        self.score.moves_outside_proof =
            self.entrants.each_ref().map(|it| it.player.moves_outside_proof().unwrap_or(0));
        Ok(game)
    }

    /// Lets the programs end, and fails if one has printed more moves than it was asked for.
    pub fn finish(&mut self) -> Result<(), PlayerError> {
        self.entrants.iter_mut().try_for_each(|it| it.player.finish(&it.solver).map(drop))
    }

    fn next_opening(&mut self, pair: u64) -> Vec<Cell> {
        let Openings { lists, random_plies, .. } = &self.openings;
        let mut moves = lists.get(pair as usize % lists.len().max(1)).cloned().unwrap_or_default();
        let mut board = moves.iter().fold(self.score.start, |board, &cell| board.after(cell));
        let random_move = || {
            let cells = board.legal_moves().iter().filter(|&cell| !board.after(cell).is_over());
            let cell = pick(cells.collect(), &mut self.rng)?;
            board = board.after(cell);
            Some(cell)
        };
        moves.extend(std::iter::from_fn(random_move).take(*random_plies));
        moves
    }
}
