use core::fmt;

use crate::rules::{Rows, Side, Size};

/// One thing that a text, a field or a flag says about a position. It prints as its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Size(Size),
    Turn(Side),
    K(usize),
    Misere(bool),
    Rows(Rows),
}

impl Fact {
    /// The option that states it, and what a sentence calls it.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Size(_) => ("size", "the size"),
            Self::Turn(_) => ("turn", "the side to move"),
            Self::K(_) => ("k", "k"),
            Self::Misere(_) => ("misere", "misere"),
            Self::Rows(_) => ("rows", "the way that rows count"),
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => size.fmt(f),
            Self::Turn(side) => side.fmt(f),
            Self::K(k) => k.fmt(f),
            Self::Misere(misere) => misere.fmt(f),
            Self::Rows(rows) => rows.fmt(f),
        }
    }
}
