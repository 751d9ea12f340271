//! Cells on a frame of 16 by 16, whatever the board's size, so that a step along a line is a shift by
//! a constant.

use std::{array, iter, ops};

pub const SIDE: usize = 16;
pub const AREA: usize = SIDE * SIDE;
const SET_BYTES: usize = AREA / 8;

/// A cell of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(u8);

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
pub struct Spots([u64; 4]);

impl Spots {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(self, spot: Spot) -> bool {
        self.0[spot.index() / 64] >> (spot.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn first(self) -> Option<Spot> {
        self.iter().next()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let (mut at, mut word) = (0, self.0[0]);
        iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let index = at * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Spot(index as u8))
        })
    }
}

/// A set between empty rows, from which a shifted copy is one unaligned load.
pub struct Slide([u8; 3 * SET_BYTES]);

impl Slide {
    #[inline(always)]
    pub fn new(spots: Spots) -> Self {
        let mut bytes = [0; _];
        for (at, word) in spots.0.into_iter().enumerate() {
            bytes[SET_BYTES + 8 * at..][..8].copy_from_slice(&word.to_le_bytes());
        }
        Self(bytes)
    }

    /// The spots from which this many steps `DOWN` and `RIGHT` lead into the set. What crosses the
    /// frame's left or right edge ends up in another row, or is lost.
    #[inline(always)]
    pub fn before<const DOWN: isize, const RIGHT: isize>(&self, steps: usize) -> Spots {
        let steps = steps % SIDE;
        let from = SET_BYTES.wrapping_add_signed(DOWN * (steps * SIDE / 8) as isize);
        let (words, _) = self.0[from..from + SET_BYTES].as_chunks();
        Spots(array::from_fn(|at| match (u64::from_le_bytes(words[at]), RIGHT) {
            (word, 0) => word,
            (word, 1) => word >> steps,
            (word, _) => word << steps,
        }))
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $word:expr) => {
        impl<T: Into<Spots>> ops::$Op<T> for Spots {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: T) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.into().0);
                Self([$word(a, e), $word(b, f), $word(c, g), $word(d, h)])
            }
        }

        impl<T: Into<Spots>> ops::$Assign<T> for Spots {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a: u64, b: u64| a | b);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a: u64, b: u64| a & b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a: u64, b: u64| a & !b);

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
