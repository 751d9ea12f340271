//! Why a file proves nothing.

use std::{error::Error, fmt};

/// Why a proof does not hold, and where in the file that shows.
#[derive(Debug)]
pub struct ProofError {
    /// Where the frame starts.
    pub(crate) offset: u64,
    pub(crate) claim: Option<usize>,
    pub(crate) flaw: Flaw,
}

impl ProofError {
    /// Whether the file is sound as far as it goes, but ends before its conclusion.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.flaw, Flaw::Unfinished)
    }

    /// Whether the check needs more memory than it was allowed. The proof may hold all the same.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.flaw, Flaw::OverMemory)
    }
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { offset, claim, flaw } = self;
        match claim {
            Some(claim) => write!(f, "claim {claim}, in the frame at byte {offset}: {flaw}"),
            None => write!(f, "at byte {offset}: {flaw}"),
        }
    }
}

impl Error for ProofError {}

#[derive(Debug)]
pub enum Flaw {
    Unfinished,
    Damaged,
    Malformed,
    OverMemory,
    Stopped,
    /// One that no caller needs to tell from the rest, in words.
    Other(String),
}

impl<T: Into<String>> From<T> for Flaw {
    fn from(words: T) -> Self {
        Self::Other(words.into())
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unfinished => "the proof is unfinished, or the file was cut off",
            Self::Damaged => "the frame is damaged",
            Self::Malformed => "the frame does not follow the format",
            Self::OverMemory => "the proof needs more memory; allow more with --memory",
            Self::Stopped => "the check was stopped",
            Self::Other(words) => words,
        })
    }
}
