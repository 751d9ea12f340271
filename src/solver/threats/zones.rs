//! Relevance zones, after Wu and Lin: where extra marks of the loser could spoil a proof.
//!
//! A proof is a plan for the winner. If the loser had extra marks, the same plan would still win,
//! unless one of them sits where the plan moves, or they let the loser complete a line first. So a
//! proof records both: its own moves, and the loser's lines by how many extra marks each would take.

use std::array;

use super::{
    field::{Field, Marks},
    spots::{Spot, Spots},
};

/// Zones beyond these are taken to be the whole board.
const LAYERS: usize = 4;

/// Up to this many moves are worth widening the zones for one by one.
const FEW_MOVES: usize = 16;

/// Zone n, from 1, holds every move of the winner's plan, and the missing cells of every line that
/// the loser might complete against the plan with n extra marks.
#[derive(Clone, Copy, Default)]
pub struct Zones([Spots; LAYERS]);

impl Zones {
    pub const EVERYWHERE: Self = Self([Spots::ALL; LAYERS]);

    /// The cells where a single extra mark could spoil the proof.
    pub fn first(&self) -> Spots {
        self.0[0]
    }

    /// For a plan that follows one proof or the other, as the loser chooses.
    pub fn union(&self, other: &Self) -> Self {
        Self(array::from_fn(|n| self.0[n] | other.0[n]))
    }

    /// Once the loser has an extra mark anywhere outside the first zone, any line may be one nearer.
    pub fn after_any_mark(&self) -> Self {
        Self(array::from_fn(|n| self.0.get(n + 1).copied().unwrap_or(Spots::ALL)))
    }

    /// Once the loser has an extra mark on one of `spots`, which are outside the first zone, only
    /// the lines through that one are nearer.
    pub fn after_one_of(&self, field: &Field, spots: Spots) -> Self {
        let wider = self.after_any_mark();
        if spots.len() > FEW_MOVES {
            return wider;
        }
        Self(array::from_fn(|n| {
            let on_lines = (spots & wider.0[n]).iter();
            on_lines.fold(self.0[n], |zone, spot| zone | wider.0[n] & field.star(spot))
        }))
    }

    /// Once the loser has extra marks on all of `spots`, or `None` if they could spoil the proof.
    pub fn after_all_of(&self, field: &Field, spots: Spots) -> Option<Self> {
        if !(spots & self.first()).is_empty() {
            return None;
        }
        spots.iter().try_fold(*self, |zones, spot| {
            (!zones.first().contains(spot)).then(|| zones.after_one_of(field, spot.into()))
        })
    }
}

/// A proof that the side to move wins.
#[derive(Clone, Copy)]
pub struct Win {
    pub spot: Spot,
    pub zones: Zones,
    /// The length of the plan's longest line of play. A better plan may be shorter.
    pub plies: u32,
    /// The playouts that it took.
    pub effort: u64,
}

impl Win {
    /// By a move after which the other side is lost, with these zones.
    pub fn by(spot: Spot, loss: &Zones, plies: u32) -> Self {
        Self { spot, zones: Zones(loss.0.map(|zone| zone | spot)), plies, effort: 0 }
    }

    /// By a move that completes a line.
    pub fn at_once(field: &Field, marks: Marks, spot: Spot) -> Self {
        Self::by(spot, &Zones(field.lacking(marks.after(spot))), 1)
    }
}
