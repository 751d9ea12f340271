//! Bit shuffles on 16-bit masks, by table, since `pext` and `pdep` are slow or missing on many processors.

use std::{array, iter};

use crate::rules::CellSet;

/// Every mask of `width` bits that has `count` of them set, in increasing order.
pub fn with_count(width: usize, count: usize) -> impl Iterator<Item = u16> {
    // The top bit of the lowest run of ones moves up one place, and the rest of the run drops to the
    // bottom: 0101_1100 is followed by 0110_0011.
    let next = |&mask: &u32| {
        let carried = mask + (mask & mask.wrapping_neg());
        (mask != 0).then(|| carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
    };
    iter::successors(Some((1 << count) - 1), next)
        .take_while(move |mask| mask >> width == 0)
        .map(|mask| mask as u16)
}

/// The index of each set bit, lowest first.
#[inline]
pub fn indices(mask: u16) -> impl Iterator<Item = usize> {
    CellSet::from_bits(mask.into()).iter().map(|cell| cell.index() % 16)
}

/// Spreads the low bits of `packed` over the set bits of `mask`: `abc` over `10110` is `a0bc0`.
pub fn deposit(packed: u16, mask: u16) -> u16 {
    indices(mask).zip(0..).fold(0, |spread, (bit, n)| spread | (packed >> n & 1) << bit)
}

/// [`extract`] for one nibble, as `EXTRACT[mask][bits]`. Each entry adds the lowest bit under its mask
/// to the entry for the mask without that bit.
static EXTRACT: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut pair = 16;
    while pair < 256 {
        let (mask, bits) = (pair / 16, pair % 16);
        let lowest = mask & (16 - mask);
        table[mask][bits] = table[mask ^ lowest][bits] << 1 | (bits & lowest != 0) as u8;
        pair += 1;
    }
    table
};

/// Gathers the bits of `bits` that lie under `mask`: the reverse of [`deposit`].
#[inline]
pub fn extract(bits: u16, mask: u16) -> u16 {
    const COUNT: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    [12, 8, 4, 0].iter().fold(0, |packed, shift| {
        let (mask, bits) = (usize::from(mask >> shift & 15), usize::from(bits >> shift & 15));
        packed << COUNT[mask] | u16::from(EXTRACT[mask][bits])
    })
}

/// For each bit of `mask`, how many of its set bits are lower.
///
/// ```text
/// mask       1    1    0    1
/// spread  0001 0001 0000 0001    a nibble for each bit
/// sums    0010 0001 0001 0000    times 0x…1110, which adds every lower nibble to each
/// ```
#[inline]
pub fn ranks_in(mask: u16) -> impl Fn(usize) -> u32 {
    // Each step halves the groups of bits, and moves the upper halves away.
    let steps = [
        (24, 0xff_0000_00ff),
        (12, 0x000f_000f_000f_000f),
        (6, 0x0303_0303_0303_0303),
        (3, u64::MAX / 15),
    ];
    let spread =
        steps.iter().fold(u64::from(mask), |bits, (shift, keep)| (bits | bits << shift) & keep);
    let sums = spread.wrapping_mul((u64::MAX / 15) << 4);
    move |bit| (sums >> (4 * bit)) as u32 & 15
}

/// Rearranges the bits of a mask in `N` ways at once, with one lookup for each half of the mask.
pub struct Shuffle<const N: usize> {
    low: [[u16; N]; 256],
    high: [[u16; N]; 256],
}

/// A mask cut in two for a [`Shuffle`] of as many bits.
#[derive(Clone, Copy)]
pub struct Halves(u8, u8);

impl Halves {
    #[inline]
    pub fn new(mask: u16, width: usize) -> Self {
        let low = width.div_ceil(2);
        Self((mask & ((1 << low) - 1)) as u8, (mask >> low) as u8)
    }
}

impl<const N: usize> Shuffle<N> {
    pub const UNSET: Self = Self { low: [[0; N]; 256], high: [[0; N]; 256] };

    /// Sends bit `n` to `targets[n]`. Each bit doubles a table: the masks that have it go where those
    /// without it do, and to its target as well.
    #[inline]
    pub fn set(&mut self, targets: &[[u16; N]]) {
        let (low, high) = targets.split_at(targets.len().div_ceil(2));
        for (table, targets) in [(&mut self.low, low), (&mut self.high, high)] {
            for (n, &target) in targets.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << n);
                iter::zip(with, without)
                    .for_each(|(with, without)| *with = union(*without, target));
            }
        }
    }

    #[inline]
    pub fn apply(&self, Halves(low, high): Halves) -> [u16; N] {
        union(self.low[usize::from(low)], self.high[usize::from(high)])
    }
}

#[inline]
fn union<const N: usize>(a: [u16; N], b: [u16; N]) -> [u16; N] {
    array::from_fn(|n| a[n] | b[n])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extract_undoes_deposit() {
        for mask in (0..=u16::MAX).step_by(251).chain([u16::MAX]) {
            for packed in (0..1u32 << mask.count_ones()).map(|packed| packed as u16) {
                assert_eq!(extract(deposit(packed, mask) | !mask, mask), packed);
            }
        }
    }
}
