//! What the search makes of a position, on one scale for wins, losses and estimates.

use super::evaluation::Evaluation;
use crate::rules::Value;

/// A win `n` plies from the root scores `WIN - n`, far beyond any estimate.
const WIN: i32 = 1 << 20;

/// The scores that matter to the caller lie strictly between these two: alpha and beta.
pub type Window = (i32, i32);
pub const FULL_WINDOW: Window = (-2 * WIN, 2 * WIN);

#[derive(Clone, Copy)]
pub struct Scored {
    pub score: i32,
    /// The score rests on no estimate, so a deeper search would say the same.
    pub complete: bool,
}

impl Scored {
    /// A game that has ended, `ply` moves from the root.
    #[inline]
    pub fn result(value: Value, ply: i32) -> Self {
        Self { score: value as i32 * (WIN - ply), complete: true }
    }

    /// An evaluator's score, kept within the range that can be negated.
    #[inline]
    pub fn estimate(score: i16) -> Self {
        Self { score: score.max(-i16::MAX).into(), complete: false }
    }

    #[inline]
    pub fn is_decisive(self) -> bool {
        self.score.abs() > WIN / 2
    }

    #[inline]
    pub fn flipped(self) -> Self {
        Self { score: -self.score, ..self }
    }

    /// Moves a win or a loss this many plies further off.
    #[inline]
    pub fn delayed(self, plies: i32) -> Self {
        let delay = if self.is_decisive() { self.score.signum() * plies } else { 0 };
        Self { score: self.score - delay, ..self }
    }

    /// For an exact score at the root.
    pub fn evaluation(self, depth: u32) -> Evaluation {
        if self.is_decisive() {
            let value = if self.score > 0 { Value::Win } else { Value::Loss };
            Evaluation::Proven { value, plies: Some(self.score.abs().abs_diff(WIN)) }
        } else if self.complete {
            Evaluation::Proven { value: Value::Draw, plies: None }
        } else {
            Evaluation::Estimate { score: self.score as i16, depth }
        }
    }
}

/// What a score says of the true one.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    AtLeast,
    Exactly,
    AtMost,
}

impl Bound {
    /// For a score that was found with this window.
    #[inline]
    pub fn of(score: i32, (alpha, beta): Window) -> Self {
        match score {
            _ if score <= alpha => Self::AtMost,
            _ if score >= beta => Self::AtLeast,
            _ => Self::Exactly,
        }
    }
}
