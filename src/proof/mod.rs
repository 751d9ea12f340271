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

use crate::{Board, Budget, Solver, Value};
use checker::Checker;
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
    /// The bytes of the claims, and where each starts.
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Proof {
    /// The memory that a proof may take unless another limit is set, in bytes.
    pub const DEFAULT_MEMORY: usize = 4000 << 20;

    /// Reads a proof file to its end and checks it, in about `memory` bytes at most.
    pub fn check(mut file: impl Read, memory: usize) -> Result<Self, ProofError> {
        Self::check_for(&mut file, &mut Solver::new().budget(Budget::new().memory(memory)))
    }

    /// The same, for use beside a solver. Its signal stops the check. If its budget sets the memory,
    /// that is the limit, and what the proof takes comes out of it.
    pub fn check_for(file: &mut dyn Read, solver: &mut Solver) -> Result<Self, ProofError> {
        let memory = solver.budget.memory;
        let mut reader = Reader::new(file, memory.unwrap_or(Self::DEFAULT_MEMORY))?;
        let (mut bytes, mut starts) = (Vec::new(), Vec::new());
        let conclusion = reader.read(&mut solver.meter(Budget::new()), &mut |_, _, claim| {
            starts.push(bytes.len());
            bytes.extend(claim);
            size_of::<usize>() + claim.len()
        })?;
        solver.budget.memory = memory.map(|memory| memory - reader.allowance.used);
        Ok(Self { board: reader.board, conclusion, checker: reader.checker, bytes, starts })
    }

    /// The position, with its rules.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Its value for the side to move.
    pub fn value(&self) -> Value {
        self.conclusion.value
    }

    /// How many claims the file has.
    pub fn claims(&self) -> usize {
        self.starts.len()
    }

    fn claim(&self, index: usize) -> Claim {
        let rest = &self.bytes[self.starts[index]..];
        Decoder { rest, size: self.board.rules().size() }.claim().expect("the claim was checked")
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Proof({:#}: {})", self.board, self.value())
    }
}
