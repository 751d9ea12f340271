//! Cells on a frame of 16 by 16, whatever the board's size, so that a step along a line is a shift by
//! a constant.

use std::{array, iter};

use fearless_simd::{prelude::*, u16x16, u64x4};

use crate::rules::operators::set_operators;

pub const SIDE: usize = 16;
pub const AREA: usize = SIDE * SIDE;

/// A cell of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub u8);

impl Spot {
    pub fn at(row: usize, column: usize) -> Self {
        Self((row * SIDE + column) as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self) -> usize {
        self.index() / SIDE
    }

    pub fn column(self) -> usize {
        self.index() % SIDE
    }
}

/// A set of spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spots(pub [u64; 4]);

impl Spots {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// One lane for each row.
    #[inline(always)]
    pub fn rows<S: Simd>(self, simd: S) -> u16x16<S> {
        in_order(u64x4::load_array(simd, self.0.map(u64::to_le)).bitcast())
    }

    #[inline(always)]
    pub fn from_rows<S: Simd>(rows: u16x16<S>) -> Self {
        Self(in_order(rows).bitcast::<u64x4<S>>().to_array().map(u64::from_le))
    }

    #[inline(always)]
    fn zip(self, other: impl Into<Self>, word: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.into().0);
        Self([word(a, e), word(b, f), word(c, g), word(d, h)])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn contains(self, spot: Spot) -> bool {
        self.0[spot.index() / 64] >> (spot.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<Spot> {
        self.iter().next()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let (mut at, mut word) = (0, self.0[0]);
        iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    at += 1;
                    word = *self.0.get(at)?;
                }
                let index = at * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                Some(Spot(index as u8))
            },
        )
    }
}

/// Turns little-endian rows into the machine's, or back.
#[inline(always)]
fn in_order<S: Simd>(rows: u16x16<S>) -> u16x16<S> {
    if cfg!(target_endian = "little") { rows } else { rows.swap_bytes() }
}

set_operators!([T: Into<Spots>] Spots, T);

impl From<Spot> for Spots {
    #[inline(always)]
    fn from(spot: Spot) -> Self {
        Self(array::from_fn(|at| u64::from(spot.index() / 64 == at) << (spot.index() % 64)))
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::NONE, |set, spot| set | spot)
    }
}
