//! An ordinary `phf::Map`, put together at run time as `phf_codegen` would write it out.

use noughts::Position;

/// rust-phf has a bucket for every three keys.
const BUCKETS: usize = Position::COUNT.div_ceil(3);

/// The lengths are in the types, so that a lookup divides by constants, as it does in a `static` map.
pub struct StockPhf {
    key: u64,
    disps: &'static [(u32, u32); BUCKETS],
    entries: &'static [(u32, u8); Position::COUNT],
}

impl StockPhf {
    pub fn new(entries: Vec<(u32, u8)>) -> Self {
        let keys: Vec<u32> = entries.iter().map(|&(key, _)| key).collect();
        let state = phf_generator::generate_hash(&keys);
        let entries = state.map.iter().map(|&at| entries[at]).collect();
        Self { key: state.key, disps: leak(state.disps), entries: leak(entries) }
    }

    #[inline]
    pub fn get(&self, key: u32) -> u8 {
        phf::Map { key: self.key, disps: self.disps, entries: self.entries }[&key]
    }
}

fn leak<T, const N: usize>(items: Vec<T>) -> &'static [T; N] {
    (&*items.leak()).try_into().expect("the length is as stated")
}
