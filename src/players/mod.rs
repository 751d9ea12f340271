//! Whatever can be asked for a move: a built-in strategy, a proof, a function or another program.

mod chooser;
#[cfg(feature = "cli")]
mod name;
#[cfg(feature = "cli")]
pub(crate) mod program;

use std::{error::Error, fmt};

#[cfg(feature = "cli")]
use crate::notation::ReplyReader;
use crate::{agents::Strategy, grade::Reply, rules::Board, solver::Solver};
pub use chooser::Chooser;
#[cfg(feature = "cli")]
pub use name::PlayerName;

/// A named source of moves. A built-in one comes from its [`Strategy`], with `into`.
pub struct Player<'a> {
    name: String,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Chooser(Box<Chooser>),
    Function(Box<dyn FnMut(Board) -> Result<Reply, PlayerError> + 'a>),
    #[cfg(feature = "cli")]
    Program(Box<program::Program>, ReplyReader),
}

impl<'a> Player<'a> {
    /// A player that answers each unfinished position with a cell, or with any other [`Reply`].
    pub fn new<R: Into<Reply>>(name: &str, mut reply: impl FnMut(Board) -> R + 'a) -> Self {
        Self::fallible(name, move |board| Ok(reply(board).into()))
    }

    /// Like [`new`](Self::new), for a player that can fail.
    pub fn fallible(
        name: &str,
        reply: impl FnMut(Board) -> Result<Reply, PlayerError> + 'a,
    ) -> Self {
        Self { name: name.to_owned(), kind: Kind::Function(Box::new(reply)) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Starts a built-in player's random choices afresh.
    #[doc(hidden)]
    pub fn seed(&mut self, seed: u64) {
        if let Kind::Chooser(chooser) = &mut self.kind {
            chooser.seed(seed);
        }
    }

    /// Its reply to an unfinished position. `solver` supplies the budget, and the signal to stop.
    #[doc(hidden)]
    pub fn reply(&mut self, board: Board, solver: &Solver) -> Result<Reply, PlayerError> {
        let reply = match &mut self.kind {
            Kind::Chooser(chooser) => {
                let cell = chooser.choose_on(board, solver)?;
                cell.map_or(Reply::Unreadable(String::new()), Reply::Move)
            }
            Kind::Function(reply) => reply(board)?,
            #[cfg(feature = "cli")]
            Kind::Program(program, reader) => {
                Reply::read(&program.ask(board, solver)?, board, reader)
            }
        };
        // A search that was cut short says nothing about the player.
        if solver.is_stopped() { Err(PlayerError::Stopped) } else { Ok(reply) }
    }

    /// Lets a program end, and fails if it turns out to have printed more moves than it was asked for.
    #[cfg(feature = "cli")]
    pub(crate) fn finish(&mut self, solver: &Solver) -> Result<(), PlayerError> {
        match &mut self.kind {
            Kind::Program(program, reader) => program.finish(reader, solver).map(drop),
            _ => Ok(()),
        }
    }
}

impl From<Strategy> for Player<'_> {
    fn from(strategy: Strategy) -> Self {
        Self {
            name: strategy.to_string(),
            kind: Kind::Chooser(Box::new(Chooser::new(strategy, 0))),
        }
    }
}

impl fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Why a player gave no reply.
#[derive(Debug)]
#[non_exhaustive]
pub enum PlayerError {
    /// It took too long, as the text explains. In a match, that costs it only the game.
    TimedOut(String),
    /// It cannot play on.
    Failed(Box<dyn Error + Send + Sync>),
    /// The solver's [signal to stop](Solver::stop_on) is set.
    Stopped,
}

impl PlayerError {
    pub(crate) fn failed(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Failed(cause.into())
    }
}

impl fmt::Display for PlayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(cause) => f.write_str(cause),
            Self::Failed(cause) => cause.fmt(f),
            Self::Stopped => f.write_str("play was stopped"),
        }
    }
}

impl Error for PlayerError {}
