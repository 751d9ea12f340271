//! How the writing of a proof is going, and how it can fail.

use std::{error::Error, fmt, io, time::Duration};

use crate::{Board, Value, proof::ProofError};

/// How far a proof has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofReport {
    /// The position.
    pub board: Board,
    /// Its value for the side to move, once the proof is finished.
    pub value: Option<Value>,
    /// There is a part for each first move that the proof must answer. They differ widely in size.
    pub parts: usize,
    /// The parts that are finished.
    pub parts_done: usize,
    /// The size of the file.
    pub bytes: u64,
    /// How many of those bytes this run has added. If it stops with none, it needs a larger budget.
    pub added: u64,
    /// About how long it takes to read back what earlier runs wrote, which each run does first.
    pub reading: Duration,
}

/// Why a proof could not be written to a file. What the file held is still there.
#[derive(Debug)]
#[non_exhaustive]
pub enum ProveError {
    /// The file could not be read or written, as on a full disk.
    Io(io::Error),
    /// The file holds something else: a proof of this other position, or no proof at all.
    Occupied(Option<Board>),
    /// The file holds a proof of this position, but with a fault.
    Unsound(ProofError),
    /// Another run is writing to the file.
    InUse,
    /// The proof needs more memory than the budget or the system allows. With more, a run goes on.
    OutOfMemory,
}

impl From<io::Error> for ProveError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for ProveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Occupied(None) => write!(f, "it holds something other than a proof"),
            Self::Occupied(Some(board)) => {
                write!(f, "it holds a proof of another position, {board:#}")
            }
            Self::Unsound(error) => write!(f, "it holds a proof with a fault ({error})"),
            Self::InUse => write!(f, "another run is writing to it"),
            Self::OutOfMemory => write!(f, "it needs more memory; allow more with --memory"),
        }
    }
}

impl Error for ProveError {}
