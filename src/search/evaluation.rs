use std::fmt;

use crate::rules::{Outcome, Value};

/// What is known of a position or a move, for the side to move. An estimate has no [`Value`],
/// so it cannot pass for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// The result of perfect play.
    Proven {
        /// Win, draw or loss.
        value: Value,
        /// The exact number of moves by both sides until the game is won. `None` for a draw, and
        /// where the distance is not proven.
        plies: Option<u32>,
    },
    /// A guess.
    Estimate {
        /// The evaluator's score: higher is better, and 0 is even.
        score: i16,
        /// How many plies ahead the score was taken.
        depth: u32,
    },
}

impl Evaluation {
    pub(crate) const UNKNOWN: Self = Self::Estimate { score: 0, depth: 0 };

    /// The value, if it is proven.
    pub const fn value(self) -> Option<Value> {
        match self {
            Self::Proven { value, .. } => Some(value),
            Self::Estimate { .. } => None,
        }
    }

    /// The exact distance to a win or a loss, if it is proven.
    pub const fn plies(self) -> Option<u32> {
        match self {
            Self::Proven { plies, .. } => plies,
            Self::Estimate { .. } => None,
        }
    }

    /// The score and the depth, unless it is proven.
    pub(crate) fn estimate(self) -> Option<(i16, u32)> {
        if let Self::Estimate { score, depth } = self { Some((score, depth)) } else { None }
    }

    /// Turns the worth of a position into that of the move that led to it, with `plies` 1, or back
    /// again, with -1.
    pub(crate) fn for_opponent(self, plies: i32) -> Self {
        match self {
            Self::Proven { value, plies: own } => {
                Self::Proven { value: -value, plies: own.map(|it| it.saturating_add_signed(plies)) }
            }
            Self::Estimate { score, depth } => {
                Self::Estimate { score: -score, depth: depth.saturating_add_signed(plies) }
            }
        }
    }

    /// Greater is better. Distances are proven shortest first, so an unknown one counts as the
    /// longest. A proven draw beats an even estimate.
    pub(crate) fn preference(self) -> (Value, i64, bool) {
        match self {
            Self::Proven { value, plies } => {
                (value, -(value as i64) * i64::from(plies.unwrap_or(u32::MAX)), true)
            }
            Self::Estimate { score, .. } => (Value::Draw, score.into(), false),
        }
    }
}

impl From<Outcome> for Evaluation {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        Self::Proven { value: outcome.value(), plies: outcome.plies() }
    }
}

/// Prints `win in 3`, `draw`, `loss, distance unknown` or `unproven, estimate +12 at depth 6`.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Proven { value: Value::Draw, .. } => f.write_str("draw"),
            Self::Proven { value, plies: Some(plies) } => write!(f, "{value} in {plies}"),
            Self::Proven { value, plies: None } => write!(f, "{value}, distance unknown"),
            Self::Estimate { score, depth } => {
                write!(f, "unproven, estimate {score:+} at depth {depth}")
            }
        }
    }
}
