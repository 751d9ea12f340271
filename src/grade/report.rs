//! The figures of a grade.

use std::{fmt, time::Duration};

use crate::{
    players::Reply,
    rules::{Board, Cell, CellSet, Value},
};

/// How a player did. Counts are of the positions that were answered; where a position has several
/// replies, its worst one counts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The empty board of the game that was graded.
    pub start: Board,
    /// Whether the positions come from games that both sides started. Then the counts cover both
    /// kinds, and `start`, `as_x` and `as_o` are for the kind with the worse verdict.
    pub either_first: bool,
    /// The conclusion.
    pub verdict: Verdict,
    /// Positions answered.
    pub positions: usize,
    /// Unfinished positions that the game has, where a table can count them.
    pub total: Option<usize>,
    /// Positions in which some move's value is not proven. Up to 64 cells, and in misère, they are in
    /// no count below but `illegal`.
    pub unproven: usize,
    /// On larger boards, those of them that count as critical, and so make `accuracy` an estimate. A
    /// move is right there if it is proven to win or, where none is, if it is not proven to lose.
    pub estimated: usize,
    /// Positions whose moves differ in value.
    pub critical: usize,
    /// Positions answered with an illegal or unreadable move.
    pub illegal: usize,
    /// Those positions, by the first such reply to each.
    pub illegal_kinds: IllegalKinds,
    /// The share of replies that keep the value, averaged over the critical positions, if any.
    pub accuracy: Option<f64>,
    /// The 95% Wilson interval of `accuracy`, for a random sample.
    pub accuracy_interval: Option<(f64, f64)>,
    /// Positions answered with a win that is not the fastest.
    pub slow_wins: usize,
    /// Positions answered with a legal move that loses value.
    pub blunders: Blunders,
    /// The counts after each number of moves.
    pub by_ply: Vec<PlyCounts>,
    /// Up to three illegal replies, then up to three blunders: the costliest, and of those the earliest.
    pub worst: Vec<Mistake>,
    /// Whole games as X.
    pub as_x: Seat,
    /// Whole games as O.
    pub as_o: Seat,
    /// The mean time of the replies that were asked for, not recorded.
    pub time_per_move: Option<Duration>,
}

/// The 95% Wilson score interval of a share of `count` trials.
pub(super) fn interval(share: f64, count: f64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let centre = (share * count + Z * Z / 2.0) / (count + Z * Z);
    let radius = Z * (share * (1.0 - share) * count + Z * Z / 4.0).sqrt() / (count + Z * Z);
    ((centre - radius).clamp(0.0, share), (centre + radius).clamp(share, 1.0))
}

/// What the replies prove about a player. A better verdict is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It can be beaten from a seat that perfect play holds.
    Beatable,
    /// The replies cover too little to tell.
    #[default]
    Unknown,
    /// It loses no game, except from a seat that perfect play loses too.
    Unbeatable,
    /// It keeps the value in every position.
    Perfect,
}

/// Prints the name in lower case.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Perfect => "perfect",
            Self::Unbeatable => "unbeatable",
            Self::Beatable => "beatable",
            Self::Unknown => "unknown",
        })
    }
}

/// Illegal replies by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct IllegalKinds {
    /// The cell has a mark.
    pub taken: usize,
    /// The reply is written as a move, but the board has no such cell.
    pub off_board: usize,
    /// No move can be read in the reply.
    pub unreadable: usize,
}

/// Blunders by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Blunders {
    /// A won position became drawn.
    pub win_to_draw: usize,
    /// A won position became lost.
    pub win_to_loss: usize,
    /// A drawn position became lost.
    pub draw_to_loss: usize,
}

impl Blunders {
    /// Blunders of all kinds.
    pub fn total(self) -> usize {
        self.win_to_draw + self.win_to_loss + self.draw_to_loss
    }
}

/// The counts for positions after one number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlyCounts {
    /// Moves played so far.
    pub ply: usize,
    /// Positions answered.
    pub positions: usize,
    /// Of those, the ones whose moves differ in value.
    pub critical: usize,
    /// The ones answered with a blunder.
    pub blunders: usize,
}

/// A blunder or an illegal reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position.
    pub board: Board,
    /// What the player answered.
    pub reply: Reply,
    /// The value before and after the move, or `None` if it was illegal.
    pub change: Option<(Value, Value)>,
    /// The moves that are proven to keep the value.
    pub right_moves: CellSet,
}

/// How a player does over whole games from one seat.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// The shortest game found that it loses. If it loses by an illegal reply, the moves before that.
    pub beaten_by: Option<Vec<Cell>>,
    /// Its odds against a random player, if every position on the way was answered.
    pub vs_random: Option<Odds>,
}

/// The chances of each result, which sum to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Odds {
    /// The player wins.
    pub win: f64,
    /// Neither does.
    pub draw: f64,
    /// The player loses.
    pub loss: f64,
}
