//! Why a file proves nothing.

use std::{error::Error, fmt, io};

use crate::rules::{Cell, Side};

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
    Io(io::Error),
    NoProof,
    Version,
    Unfinished,
    Damaged,
    Malformed,
    Trailing,
    OverMemory,
    Game,
    OffBoard,
    NotEarlier(usize),
    Symmetry,
    NoLine,
    PairInUse(Cell),
    Misfit(Cell),
    Unanswered(Cell),
    NotInMisere,
    Over,
    RootMisfit(Side),
    OpenLine(Side),
    NoWin(Side),
    WrongResult,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::NoProof => write!(f, "this is not a proof file"),
            Self::Version => {
                write!(f, "the proof is in a later format than 1, and needs a later noughts")
            }
            Self::Unfinished => write!(f, "the proof is unfinished, or the file was cut off"),
            Self::Damaged => write!(f, "the frame is damaged"),
            Self::Malformed => write!(f, "the frame does not follow the format"),
            Self::Trailing => write!(f, "the file goes on after the conclusion"),
            Self::OverMemory => write!(f, "the proof needs more memory than is allowed"),
            Self::Game => write!(f, "there is no such game, or no such position in it"),
            Self::OffBoard => write!(f, "a cell is off the board"),
            Self::NotEarlier(index) => {
                write!(f, "it rests on claim {index}, which does not come before it")
            }
            Self::Symmetry => write!(f, "a board that is not square cannot be transposed"),
            Self::NoLine => write!(f, "a move that is said to complete a line does not"),
            Self::PairInUse(cell) => write!(f, "cell {cell} is in a pair, and has another use too"),
            Self::Misfit(cell) => {
                write!(f, "the case with the answer {cell} does not fit the position")
            }
            Self::Unanswered(cell) => write!(f, "no case answers the move {cell}"),
            Self::NotInMisere => {
                write!(f, "in misère, a case has no pairs and rests on a claim that has its answer")
            }
            Self::Over => write!(f, "the position already has a line, or a cell with two marks"),
            Self::RootMisfit(side) => write!(f, "the play for {side} does not fit the position"),
            Self::OpenLine(side) => write!(f, "the play for {side} leaves the opponent a line"),
            Self::NoWin(side) => write!(f, "the play for {side} does not always win"),
            Self::WrongResult => write!(f, "the game is over, and ended otherwise"),
        }
    }
}
