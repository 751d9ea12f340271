//! The players that choose their own moves: the built-in ones, and those that play from a proof.

use super::PlayerError;
#[cfg(feature = "proof")]
use crate::proof::ProofPlayer;
use crate::{
    agents::{Agent, Strategy},
    rules::{Board, Cell, Rules},
    solver::Solver,
};

/// A strategy, which moves wherever its proof, if it has one, says nothing.
#[derive(Debug)]
pub struct Chooser {
    strategy: Strategy,
    agent: Agent,
    #[cfg(feature = "proof")]
    pub(super) proof: Option<ProofPlayer>,
}

impl Chooser {
    pub(super) fn new(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            agent: Agent::new(strategy, seed),
            #[cfg(feature = "proof")]
            proof: None,
        }
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.agent = Agent::new(self.strategy, seed);
    }

    /// Whether it can play under `rules`.
    pub fn check(&self, rules: Rules) -> Result<(), PlayerError> {
        #[cfg(feature = "proof")]
        if let Some(proven) =
            self.proof.as_ref().map(ProofPlayer::rules).filter(|&proven| proven != rules)
        {
            return Err(PlayerError::failed(format!(
                "the proof is for {proven}, and this game is {rules}"
            )));
        }
        self.strategy.check(rules).map_err(PlayerError::failed)
    }

    /// Its move, unless the game is over.
    pub fn choose_on(
        &mut self,
        board: Board,
        solver: &Solver,
    ) -> Result<Option<Cell>, PlayerError> {
        self.check(board.rules())?;
        #[cfg(feature = "proof")]
        if let Some(cell) = self.proof.as_mut().and_then(|proof| proof.choose(board)) {
            return Ok(Some(cell));
        }
        self.agent.choose_on(board, solver).map_err(PlayerError::failed)
    }
}
