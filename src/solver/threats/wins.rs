//! The wins that have been proven, filed so that one [plan](super::plan) serves many positions.
//!
//! The key leaves out the loser's marks, most of which make no difference. It also leaves out the
//! winner's forced blocks. A loser can put off the end with any of its fours, in any order and at any
//! time, and each choice would otherwise need a proof of its own.

use std::cell::LazyCell;

use super::{
    field::{Field, Marks},
    plan::{Cells, Win},
    spots::{Spot, Spots},
    store::{Kept, Store},
};

struct Proof {
    /// The loser's marks where it was found.
    loser: Spots,
    /// Copied from the win, so that a long list can be sifted with few trips to memory.
    cells: Cells,
    spot: Spot,
    win: Box<Win>,
}

/// The cheapest first.
impl Kept for Vec<Proof> {
    fn bytes(&self) -> usize {
        24 + self.len() * (128 + size_of::<Win>())
    }

    fn effort(&self) -> u64 {
        self.last().map_or(0, |proof| proof.win.effort)
    }
}

pub struct Wins(Store<Vec<Proof>>);

impl Wins {
    pub fn new(bytes: usize) -> Self {
        Self(Store::new(bytes))
    }

    pub fn insert(&self, field: &Field, marks: Marks, win: Win) {
        self.0.write(key(field, marks), |proofs| {
            proofs.reserve_exact(1);
            let at = proofs.partition_point(|proof| proof.win.effort < win.effort);
            proofs.insert(
                at,
                Proof {
                    loser: marks.other,
                    cells: win.plan.cells,
                    spot: win.spot,
                    win: Box::new(win),
                },
            );
        });
    }

    /// The cheapest proof that holds here. Failing that, the first move of the nearest miss,
    /// which often still wins.
    pub fn recall(&self, field: &Field, marks: Marks) -> Result<Win, Spots> {
        let recalled = self.0.read(key(field, marks), |proofs| {
            let open = LazyCell::new(|| field.lines - field.touching(marks.mover));
            for Proof { loser, win, .. } in proofs.iter().filter(|proof| proof.cells.fit(marks)) {
                if let Some(plan) = win.plan.after_all_of(field, marks.other - *loser, *open) {
                    return Ok(Win { plan, ..**win });
                }
            }
            let nearest = proofs.iter().min_by_key(|proof| (marks.other - proof.loser).len());
            Err(nearest.map_or(Spots::NONE, |proof| proof.spot.into()))
        });
        recalled.unwrap_or(Err(Spots::NONE))
    }
}

fn key(field: &Field, marks: Marks) -> Marks {
    let [blocks] = field.lacking(Marks { mover: marks.other, other: Spots::NONE });
    Marks { mover: marks.mover - blocks, other: Spots::NONE }
}
