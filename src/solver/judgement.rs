//! Which moves are right, and whether a position is critical.

use crate::rules::{Cell, CellSet, Value};

/// A position's moves, by what is proven of them. An unproven move is in neither set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Judgement {
    /// The moves that keep the position's value, however slowly they win.
    pub right: CellSet,
    /// The moves that give value away.
    pub wrong: CellSet,
}

impl Judgement {
    /// From the position's value, and those of its moves that are proven.
    #[inline]
    pub fn new(value: Value, moves: impl Iterator<Item = (Cell, Value)>) -> Self {
        let mut judgement = Self::default();
        for (cell, worth) in moves {
            let set = if worth == value { &mut judgement.right } else { &mut judgement.wrong };
            *set |= CellSet::from(cell);
        }
        judgement
    }

    pub fn is_critical(self) -> bool {
        !self.wrong.is_empty()
    }
}
