//! What a policy returns, and the ways in which that can be unusable.

use std::{error::Error, fmt};

use crate::rules::Board;

/// What a policy says about a batch of positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Predictions {
    /// A weight for every cell of each position in turn. A move's chance is its share of the
    /// weight on legal moves, and the weights of taken cells are ignored.
    pub weights: Vec<f64>,
    /// Each position's value for the side to move, from -1 to 1, if the policy predicts that too.
    pub values: Option<Vec<f64>>,
}

impl Predictions {
    /// Checks that these answer `boards`, which have `area` cells each.
    pub(super) fn check(&self, boards: &[Board], area: usize) -> Result<(), InvalidPredictions> {
        check_count("weights", &self.weights, boards.len() * area)?;
        for (&board, weights) in boards.iter().zip(self.weights.chunks(area)) {
            check_weights(board, weights)?;
        }
        let Some(values) = &self.values else { return Ok(()) };
        check_count("values", values, boards.len())?;
        match boards.iter().zip(values).find(|(_, value)| !value.is_finite()) {
            Some((&board, &value)) => Err(InvalidPredictions(Fault::Value(board, value))),
            None => Ok(()),
        }
    }
}

fn check_count(what: &'static str, numbers: &[f64], due: usize) -> Result<(), InvalidPredictions> {
    let found = numbers.len();
    if found == due { Ok(()) } else { Err(InvalidPredictions(Fault::Count { what, found, due })) }
}

fn check_weights(board: Board, weights: &[f64]) -> Result<(), InvalidPredictions> {
    let mut total = 0.0;
    for weight in board.legal_moves().iter().map(|cell| weights[cell.index()]) {
        total += weight;
        if weight < 0.0 || !total.is_finite() {
            return Err(InvalidPredictions(Fault::Weight(board, weight)));
        }
    }
    if total > 0.0 { Ok(()) } else { Err(InvalidPredictions(Fault::NoWeight(board))) }
}

/// A policy's [`Predictions`] cannot be graded. The message says why.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidPredictions(Fault);

#[derive(Clone, Debug, PartialEq)]
enum Fault {
    Count { what: &'static str, found: usize, due: usize },
    Weight(Board, f64),
    NoWeight(Board),
    Value(Board, f64),
}

impl fmt::Display for InvalidPredictions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Count { what, found, due } => {
                write!(f, "the policy gave {found} {what} for a batch that needs {due}")
            }
            Fault::Weight(board, weight) => write!(
                f,
                "a legal move of {board} has the weight {weight:?}, but weights must be 0 or more, \
                 with a finite sum; logits need a softmax"
            ),
            Fault::NoWeight(board) => {
                write!(f, "every legal move of {board} has the weight 0, so none can be played")
            }
            Fault::Value(board, value) => {
                write!(f, "the predicted value of {board} is {value}, which is not a finite number")
            }
        }
    }
}

impl Error for InvalidPredictions {}
