use core::fmt::Display;

use crate::rules::{Rows, Side, Size};

/// One thing that a text, a field or a flag says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Size(Size),
    Turn(Side),
    K(usize),
    Misere(bool),
    Rows(Rows),
}

impl Fact {
    /// The option that states it, what a sentence calls it, and its value.
    pub fn words(&self) -> (&'static str, &'static str, &dyn Display) {
        match self {
            Self::Size(size) => ("size", "the size", size),
            Self::Turn(side) => ("turn", "the side to move", side),
            Self::K(k) => ("k", "k", k),
            Self::Misere(misere) => ("misere", "misere", misere),
            Self::Rows(rows) => ("rows", "the way that rows count", rows),
        }
    }
}
