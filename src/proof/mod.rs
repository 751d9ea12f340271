//! Proofs of a position's value, as files that anyone can check and play from.
//!
//! [`Solver::prove`](crate::Solver::prove) writes one, and [`Proof::check`] reads it. The manual's page
//! on the proof format specifies the file.
//!
//! ```
//! use std::{fs::File, sync::Arc};
//! use noughts::{Board, Solver, Value, proof::{Proof, ProofPlayer}};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("5x5.proof");
//! let board: Board = "...../...../...../...../..... x k=4".parse()?;
//! Solver::new().prove(board, &path, |_| {})?;
//!
//! let proof = Proof::check(File::open(&path)?, Proof::DEFAULT_MEMORY)?;
//! assert_eq!((proof.board(), proof.value()), (board, Value::Draw));
//! assert!(ProofPlayer::new(Arc::new(proof)).choose(board).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod encode;
mod error;
mod format;
mod frames;
mod player;
mod reader;
mod writer;

use std::{fmt, io::Read};

use crate::rules::{Board, Value};
use checker::Checker;
use error::Flaw;
pub use error::ProofError;
use format::{Claim, Conclusion, Decoder};
pub use player::ProofPlayer;
use reader::Reader;
pub use writer::{ProofReport, ProveError};

/// A proof that has been checked, and holds.
pub struct Proof {
    board: Board,
    conclusion: Conclusion,
    checker: Checker,
    /// The content of each frame of claims.
    frames: Vec<Vec<u8>>,
    /// For each claim: its frame, and where it starts in that.
    places: Vec<(u32, u32)>,
}

impl Proof {
    /// The memory that the command line allows a check, in bytes. It holds the proof of 15x15.
    pub const DEFAULT_MEMORY: usize = 4000 << 20;

    /// Reads a proof file to its end and checks it, in about `memory` bytes at most.
    pub fn check(file: impl Read, memory: usize) -> Result<Self, ProofError> {
        let mut reader = Reader::new(file)?;
        let (mut frames, mut places, mut bytes) = (Vec::new(), Vec::new(), 0);
        loop {
            let frame = frames.len() as u32;
            let mut content = reader.frame(|_, plan, start| {
                places.push((frame, start as u32));
                bytes += plan.bytes() + size_of::<(u32, u32)>();
                if bytes > memory { Err(Flaw::OverMemory) } else { Ok(()) }
            })?;
            if let Some(conclusion) = reader.conclusion {
                let Reader { board, checker, .. } = reader;
                return Ok(Self { board, conclusion, checker, frames, places });
            }
            content.shrink_to_fit();
            bytes += content.len() + size_of::<Vec<u8>>();
            frames.push(content);
        }
    }

    /// The position, with its rules.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Its value for the side to move.
    pub fn value(&self) -> Value {
        self.conclusion.value
    }

    fn claim(&self, index: usize) -> Claim {
        let (frame, start) = self.places[index];
        let rest = &self.frames[frame as usize][start as usize..];
        Decoder { rest, size: self.board.rules().size() }.claim().expect("the claim was checked")
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, value) = (self.board, self.value());
        f.debug_struct("Proof")
            .field("board", &board)
            .field("value", &value)
            .finish_non_exhaustive()
    }
}
