//! Sets of cells as integers of any width, so that code is written once and a small board still
//! pays for one word. Bit *i* is cell *i*.

use core::{
    array,
    fmt::Debug,
    hash::Hash,
    iter,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr},
};

use super::U256;

/// `u64`, `u128` or [`U256`]. It must have a bit for every cell of the board in hand.
#[cfg_attr(not(feature = "std"), allow(dead_code, reason = "some methods are for the prover"))]
pub(crate) trait Mask:
    'static
    + Copy
    + Debug
    + Default
    + Hash
    + Ord
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// How many cells it has room for.
    const CELLS: usize;
    const NONE: Self;

    /// The mask with only this cell.
    fn bit(index: usize) -> Self;
    /// The low bits of `wide`.
    fn truncate(wide: U256) -> Self;
    fn extend(self) -> U256;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn leading_zeros(self) -> u32;
    fn reverse_bits(self) -> Self;
    fn wrapping_mul(self, factor: u64) -> Self;
    fn without_lowest(self) -> Self;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn is_subset(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    /// The lowest cell, or none if there are none.
    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }

    /// The highest cell of a set that is not empty.
    #[inline(always)]
    fn highest(self) -> Self {
        Self::bit(Self::CELLS - 1 - self.leading_zeros() as usize % Self::CELLS)
    }

    /// The index of the lowest cell of a set that is not empty.
    #[inline(always)]
    fn index(self) -> usize {
        self.trailing_zeros() as usize % Self::CELLS
    }

    /// Each cell as a mask of its own, lowest first.
    #[inline(always)]
    fn each(self) -> impl Iterator<Item = Self> {
        self.indices().map(Self::bit)
    }

    /// The index of each cell, lowest first.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let index = (!self.is_empty()).then(|| self.index())?;
            self = self.without_lowest();
            Some(index)
        })
    }
}

/// The methods that a type has already, under the same name.
macro_rules! forward {
    ($($name:ident -> $Output:ty),+) => {$(
        #[inline(always)]
        fn $name(self) -> $Output {
            self.$name()
        }
    )+};
}

macro_rules! built_in {
    ($Int:ty) => {
        impl Mask for $Int {
            const CELLS: usize = Self::BITS as usize;
            const NONE: Self = 0;

            forward!(count_ones -> u32, trailing_zeros -> u32, leading_zeros -> u32, reverse_bits -> Self);

            #[inline(always)]
            fn bit(index: usize) -> Self {
                1 << index
            }

            #[inline(always)]
            fn truncate(U256([low, high, ..]): U256) -> Self {
                (u128::from(high) << 64 | u128::from(low)) as Self
            }

            #[inline(always)]
            fn extend(self) -> U256 {
                let bits = u128::from(self);
                U256([bits as u64, (bits >> 64) as u64, 0, 0])
            }

            #[inline(always)]
            fn wrapping_mul(self, factor: u64) -> Self {
                self.wrapping_mul(factor.into())
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

built_in!(u64);
built_in!(u128);

impl Mask for U256 {
    const CELLS: usize = 256;
    const NONE: Self = Self::ZERO;

    forward!(count_ones -> u32, trailing_zeros -> u32);

    #[inline(always)]
    fn bit(index: usize) -> Self {
        Self::bit(index)
    }

    #[inline(always)]
    fn truncate(wide: Self) -> Self {
        wide
    }

    #[inline(always)]
    fn extend(self) -> Self {
        self
    }

    #[inline]
    fn leading_zeros(self) -> u32 {
        match self.0 {
            [word, 0, 0, 0] => 192 + word.leading_zeros(),
            [_, word, 0, 0] => 128 + word.leading_zeros(),
            [.., word, 0] => 64 + word.leading_zeros(),
            [.., word] => word.leading_zeros(),
        }
    }

    #[inline]
    fn reverse_bits(self) -> Self {
        Self(array::from_fn(|word| self.0[3 - word].reverse_bits()))
    }

    /// `self & (self - 1)`.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        Self(match self.0 {
            [0, 0, 0, d] => [0, 0, 0, d & d.wrapping_sub(1)],
            [0, 0, c, d] => [0, 0, c & (c - 1), d],
            [0, b, c, d] => [0, b & (b - 1), c, d],
            [a, b, c, d] => [a & (a - 1), b, c, d],
        })
    }

    #[inline]
    fn wrapping_mul(self, factor: u64) -> Self {
        let mut carry = 0;
        Self(self.0.map(|word| {
            let low;
            (low, carry) = word.carrying_mul(factor, carry);
            low
        }))
    }
}

/// Evaluates `$body` with `$M` as the narrowest [`Mask`] that fits a board of `$size`.
macro_rules! with_mask {
    ($size:expr, $M:ident => $body:expr) => {
        match $size.area() {
            ..=64 => {
                type $M = u64;
                $body
            }
            65..=128 => {
                type $M = u128;
                $body
            }
            _ => {
                type $M = $crate::rules::U256;
                $body
            }
        }
    };
}
pub(crate) use with_mask;
