//! Where a position is in the table, which `build.rs` and the lookup must agree on.

/// One multiplication spreads these small keys well enough. rust-phf's own SipHash costs far more.
#[inline]
pub const fn hash(key: u32, seed: u64) -> u64 {
    (key as u64).wrapping_mul(seed | 1)
}

/// rust-phf's `get_index`. Half of the hash picks a bucket. The other half, mixed with the hash of
/// that bucket's pilot, picks a slot. The generator chooses the pilots so that no keys collide.
#[inline]
pub const fn slot(hash: u64, pilot_hashes: &[u32], slots: usize) -> usize {
    let bucket = scale(hash as u32, pilot_hashes.len());
    scale((hash >> 32) as u32 ^ pilot_hashes[bucket], slots)
}

/// Scales a 32-bit number down to one under `limit`.
#[inline]
const fn scale(number: u32, limit: usize) -> usize {
    ((number as u64 * limit as u64) >> 32) as usize
}
