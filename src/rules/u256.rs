//! A 256-bit mask with the operators of the built-in integers.

use core::{cmp::Ordering, ops};

use super::operators::set_operators;

/// Four words, the least significant first.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct U256(pub [u64; 4]);

impl U256 {
    pub const ZERO: Self = Self([0; 4]);

    /// The mask with only this bit.
    #[inline(always)]
    pub const fn bit(index: usize) -> Self {
        // Indexing by a variable would take the words out of their registers.
        const fn part(word: usize, index: usize) -> u64 {
            ((index / 64 == word) as u64) << (index % 64)
        }
        Self([part(0, index), part(1, index), part(2, index), part(3, index)])
    }

    /// The mask with the lowest `count` bits, from 1 to 256.
    #[inline(always)]
    pub const fn low_bits(count: usize) -> Self {
        const ALL: u64 = u64::MAX;
        let top = ALL >> (63 - (count - 1) % 64);
        Self(match (count - 1) / 64 {
            0 => [top, 0, 0, 0],
            1 => [ALL, top, 0, 0],
            2 => [ALL, ALL, top, 0],
            _ => [ALL, ALL, ALL, top],
        })
    }

    #[inline(always)]
    pub fn zip(self, Self([e, f, g, h]): Self, word: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([word(a, e), word(b, f), word(c, g), word(d, h)])
    }

    /// `|` and `-`, for `const` functions.
    #[inline(always)]
    pub const fn or(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a | e, b | f, c | g, d | h])
    }

    #[inline(always)]
    pub const fn without(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & !e, b & !f, c & !g, d & !h])
    }

    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline(always)]
    pub const fn count_ones(self) -> u32 {
        match self.0 {
            [a, 0, 0, 0] => a.count_ones(),
            [a, b, c, d] => a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones(),
        }
    }

    #[inline(always)]
    pub const fn trailing_zeros(self) -> u32 {
        match self.0 {
            [0, 0, 0, word] => 192 + word.trailing_zeros(),
            [0, 0, word, _] => 128 + word.trailing_zeros(),
            [0, word, ..] => 64 + word.trailing_zeros(),
            [word, ..] => word.trailing_zeros(),
        }
    }
}

impl PartialEq for U256 {
    /// The derived comparison would go through memory.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_zero()
    }
}

impl core::hash::Hash for U256 {
    #[inline]
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        self.0.into_iter().for_each(|word| hasher.write_u64(word));
    }
}

impl Ord for U256 {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for U256 {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

set_operators!([] U256, U256);

impl ops::Not for U256 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 4])
    }
}

#[inline(always)]
fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl ops::Shl<usize> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, distance: usize) -> Self {
        debug_assert!(distance < 256);
        let [a, b, c, d] = self.0;
        let [a, b, c, d] = match distance / 64 {
            0 => [a, b, c, d],
            1 => [0, a, b, c],
            2 => [0, 0, a, b],
            _ => [0, 0, 0, a],
        };
        let shifted = |word, below| (join(word, below) << (distance % 64) >> 64) as u64;
        Self([shifted(a, 0), shifted(b, a), shifted(c, b), shifted(d, c)])
    }
}

impl ops::Shr<usize> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, distance: usize) -> Self {
        debug_assert!(distance < 256);
        let [a, b, c, d] = self.0;
        let [a, b, c, d] = match distance / 64 {
            0 => [a, b, c, d],
            1 => [b, c, d, 0],
            2 => [c, d, 0, 0],
            _ => [d, 0, 0, 0],
        };
        let shifted = |word, above| (join(above, word) >> (distance % 64)) as u64;
        Self([shifted(a, b), shifted(b, c), shifted(c, d), shifted(d, 0)])
    }
}
