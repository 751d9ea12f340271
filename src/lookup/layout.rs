//! Where a position is in the table, which `build.rs` and the lookup must agree on.
//!
//! A key's hash gives it a bucket and a home slot. Each bucket has a displacement, which moves all
//! of its keys along from their homes. rust-phf's generator chooses the displacements so that no two
//! keys end in the same slot. Both counts are powers of two, so a lookup needs no division.

const BUCKET_BITS: u32 = 10;
const SLOT_BITS: u32 = 13;
pub const BUCKETS: usize = 1 << BUCKET_BITS;
pub const SLOTS: usize = 1 << SLOT_BITS;

/// Homes and displacements are kept in the top bits of a `u32`, so their sum wraps round the table.
pub const SLOT_SHIFT: u32 = u32::BITS - SLOT_BITS;

/// 2⁶⁴ divided by the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A key's bucket and home. One multiplication spreads these small keys well enough.
#[inline]
pub const fn hash(key: u32) -> (usize, u32) {
    let product = (key as u64).wrapping_mul(MULTIPLIER);
    ((product >> (u64::BITS - BUCKET_BITS)) as usize, product as u32)
}

#[inline]
pub const fn slot(key: u32, displacements: &[u32; BUCKETS]) -> usize {
    let (bucket, home) = hash(key);
    (home.wrapping_add(displacements[bucket]) >> SLOT_SHIFT) as usize
}
