//! The built-in player.

use fastrand::Rng;

use super::{
    Strategy, at_a_glance,
    chance::{below, pick},
};
#[cfg(feature = "proof")]
use crate::proof::{Proof, ProofPlayer};
use crate::rules::{Cell, Position};
#[cfg(feature = "std")]
use {
    super::{Player, PlayerError, Reply, StrategyError, searching},
    crate::{Board, Rules, Solver},
};

/// A player that follows a [`Strategy`]. The same seed gives the same game, unless the clock cuts
/// a search short.
///
/// ```
/// use noughts::{Agent, Position, Status, Strategy};
///
/// let mut agent = Agent::new(Strategy::Perfect, 7);
/// let mut position = Position::EMPTY;
/// while let Some(cell) = agent.choose(position) {
///     position = position.play(cell)?;
/// }
/// assert_eq!(position.status(), Status::Draw);
/// # Ok::<(), noughts::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Agent {
    strategy: Strategy,
    rng: Rng,
    /// What `choose` has solved so far. It is made when a board first needs it.
    #[cfg(feature = "std")]
    solver: Option<Solver>,
    /// Has the first word. With it, how often it was silent, so that the strategy had to move.
    #[cfg(feature = "proof")]
    proof: Option<(ProofPlayer, u64)>,
}

impl Agent {
    /// A player whose random choices follow from `seed`.
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            rng: Rng::with_seed(seed),
            #[cfg(feature = "std")]
            solver: None,
            #[cfg(feature = "proof")]
            proof: None,
        }
    }

    /// The seed of a new player that would play on from here exactly as this one will.
    pub fn seed(&self) -> u64 {
        self.rng.get_seed()
    }

    /// A move, or `None` when the game is over. Needs no allocator.
    #[cfg(not(feature = "std"))]
    pub fn choose(&mut self, position: Position) -> Option<Cell> {
        self.choose_classic(position)
    }

    fn choose_classic(&mut self, position: Position) -> Option<Cell> {
        let outcome = |board| Position::pack(board).outcome();
        let outcome_of = |cell| position.outcome_of(cell).ok();
        let moves = match self.strategy {
            Strategy::Blocker => return at_a_glance::blocker(position),
            Strategy::Tricky => at_a_glance::best_odds(position.into(), &outcome),
            _ => at_a_glance::best_in_sight(position.legal_moves(), self.sight(), outcome_of),
        };
        pick(moves, &mut self.rng)
    }

    /// How many plies ahead to look on this move, or `None` for all the way.
    fn sight(&mut self) -> Option<u32> {
        let depths: &[u32] = match self.strategy {
            Strategy::Perfect | Strategy::Tricky | Strategy::Blocker => return None,
            Strategy::Depth(plies) => return Some(plies),
            Strategy::Random => &[0],
            Strategy::Easy => &[0, 1, 2],
            Strategy::Medium => &[1, 2, 2, 2, 4],
            Strategy::Hard => &[2, 6, 6, 6, 6],
        };
        Some(depths[below(depths.len(), &mut self.rng)])
    }
}

#[cfg(feature = "std")]
impl Agent {
    /// A move in a [`Position`] or on any [`Board`], within the default budget. It is `None` when
    /// the game is over, or is one that fails the [`check`](Self::check).
    ///
    /// Without the feature `std` it takes only a `Position`, and needs no allocator.
    #[inline]
    pub fn choose(&mut self, board: impl Into<Board>) -> Option<Cell> {
        let board = board.into();
        let has_proof = self.moves_outside_proof().is_some();
        if let Some(position) = Position::from_board(board).filter(|_| !has_proof) {
            return self.choose_classic(position);
        }
        let solver = self.solver.get_or_insert_default().clone();
        self.choose_on(board, &solver).ok()?
    }

    /// As [`choose`](Self::choose), with the tables and the budget of `solver`.
    pub fn choose_on(
        &mut self,
        board: impl Into<Board>,
        solver: &Solver,
    ) -> Result<Option<Cell>, StrategyError> {
        let board = board.into();
        self.check(board.rules())?;
        #[cfg(feature = "proof")]
        if let Some((proof, silences)) = self.proof.as_mut().filter(|_| !board.is_over()) {
            match proof.choose(board) {
                Some(cell) => return Ok(Some(cell)),
                None => *silences += 1,
            }
        }
        if let Some(position) = Position::from_board(board) {
            return Ok(self.choose_classic(position));
        }
        let moves = searching::moves(board, self.strategy, self.sight(), solver);
        Ok(pick(moves, &mut self.rng))
    }

    /// Checks that it can play under `rules`.
    pub fn check(&self, rules: Rules) -> Result<(), StrategyError> {
        #[cfg(feature = "proof")]
        if let Some((proof, _)) = self.proof.as_ref().filter(|it| it.0.rules() != rules) {
            return Err(StrategyError::OtherGame(proof.rules()));
        }
        self.strategy.check(rules)
    }

    /// The player that a user names: a [`Strategy`], or `proof:FILE`, which is
    /// [checked](Proof::check_for) first and plays as `perfect` does wherever it is silent. Since a
    /// name can open a file, parse text from a network as a `Strategy` instead.
    #[cfg(feature = "proof")]
    pub fn named(name: &str, seed: u64, solver: &mut Solver) -> Result<Self, PlayerError> {
        let Some(path) = name.strip_prefix("proof:") else {
            return Ok(Self::new(name.parse().map_err(PlayerError::failed)?, seed));
        };
        let refuse = |cause| PlayerError::failed(format!("cannot play from {path:?}: {cause}"));
        let mut file = std::fs::File::open(path).map_err(|error| refuse(error.to_string()))?;
        let proof =
            Proof::check_for(&mut file, solver).map_err(|error| refuse(error.to_string()))?;
        let proof = Some((ProofPlayer::new(proof.into()), 0));
        Ok(Self { proof, ..Self::new(Strategy::Perfect, seed) })
    }
}

#[cfg(feature = "std")]
impl Player for Agent {
    fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError> {
        let cell = self.choose_on(board, solver).map_err(PlayerError::failed)?;
        cell.map(Reply::Move).ok_or_else(|| PlayerError::failed("the game is over"))
    }

    fn check_start(&self, start: Board) -> Result<(), PlayerError> {
        self.check(start.rules()).map_err(PlayerError::failed)?;
        #[cfg(feature = "proof")]
        if let Some((proof, _)) = &self.proof
            && !(proof.covers(start, start.turn()) || proof.covers(start, !start.turn()))
        {
            return Err(PlayerError::failed("the proof does not cover the games' start"));
        }
        Ok(())
    }

    #[cfg(feature = "proof")]
    fn moves_outside_proof(&self) -> Option<u64> {
        self.proof.as_ref().map(|&(_, silences)| silences)
    }
}
