//! A map from positions that threads share, and that keeps within a number of bytes.
//!
//! When it is full, it forgets what was cheap to find and has not been touched for long. This is
//! Young's rule GreedyDual: an entry's priority is its effort above a floor, and the floor rises to
//! the priority of whatever is forgotten.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::field::Marks;

/// The map is cut into shards, so that threads seldom wait, and no cleaning takes long.
const LEAST_SHARD_BYTES: usize = 128 << 10;
const MOST_SHARDS: usize = 1024;

/// An entry's key, its share of a hash table at that table's emptiest, and what the allocator adds.
const ENTRY_BYTES: usize = size_of::<Marks>() + 144;

pub trait Kept: Default {
    /// The memory that it takes. This must not depend on the platform, or what is forgotten would.
    fn bytes(&self) -> usize;

    /// The playouts that it would take to find again.
    fn effort(&self) -> u64;
}

pub struct Store<T> {
    shards: Vec<Mutex<Shard<T>>>,
    shard_bytes: usize,
}

#[derive(Default)]
struct Shard<T> {
    by_hash: FxHashMap<u64, Entry<T>>,
    bytes: usize,
    floor: u64,
}

#[derive(Default)]
struct Entry<T> {
    priority: u64,
    /// The whole key is compared, since a proof must not rest on a hash.
    item: Box<(Marks, T)>,
}

impl<T: Kept> Store<T> {
    pub fn new(bytes: usize) -> Self {
        let count = (bytes / LEAST_SHARD_BYTES).clamp(1, MOST_SHARDS);
        Self { shards: (0..count).map(|_| Mutex::default()).collect(), shard_bytes: bytes / count }
    }

    pub fn read<R>(&self, key: Marks, read: impl FnOnce(&T) -> R) -> Option<R> {
        let (hash, shard) = self.shard(key);
        let (kept, value) = &*shard.by_hash.get(&hash)?.item;
        (*kept == key).then(|| read(value))
    }

    /// Changes what is kept for `key`, which is the default if there was nothing.
    pub fn write(&self, key: Marks, change: impl FnOnce(&mut T)) {
        let (hash, mut shard) = self.shard(key);
        let Shard { by_hash, bytes, floor } = &mut *shard;
        let entry = by_hash.entry(hash).and_modify(|entry| *bytes -= entry.bytes()).or_default();
        if entry.item.0 != key {
            *entry.item = (key, T::default());
        }
        change(&mut entry.item.1);
        entry.priority = *floor + entry.item.1.effort();
        *bytes += entry.bytes();
        while shard.bytes > self.shard_bytes {
            shard.forget_a_third();
        }
    }

    pub fn remove(&self, key: Marks) {
        let (hash, mut shard) = self.shard(key);
        shard.bytes -= shard.by_hash.remove(&hash).map_or(0, |entry| entry.bytes());
    }

    fn shard(&self, key: Marks) -> (u64, MutexGuard<'_, Shard<T>>) {
        let hash = key.hash();
        let shard = &self.shards[(((hash >> 32) * self.shards.len() as u64) >> 32) as usize];
        (hash, shard.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<T: Kept> Shard<T> {
    #[cold]
    fn forget_a_third(&mut self) {
        let mut priorities = Vec::from_iter(self.by_hash.values().map(|entry| entry.priority));
        self.floor = *priorities.select_nth_unstable(self.by_hash.len() / 3).1;
        let forgotten = self.by_hash.extract_if(|_, entry| entry.priority <= self.floor);
        self.bytes -= forgotten.map(|(_, entry)| entry.bytes()).sum::<usize>();
    }
}

impl<T: Kept> Entry<T> {
    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.item.1.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::{super::spots::Spots, *};

    impl Kept for u64 {
        fn bytes(&self) -> usize {
            8
        }

        fn effort(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn a_full_store_keeps_what_was_dear_but_not_for_ever() {
        let store = Store::new(100 * (ENTRY_BYTES + 8));
        let key = |n| Marks { mover: Spots([n, 0, 0, 0]), other: Spots::NONE };
        let kept = |n| store.read(key(n), |&effort: &u64| effort);
        store.write(key(0), |effort| *effort = 50);
        (1..1000).for_each(|n| store.write(key(n), |effort| *effort = 1));
        assert_eq!(kept(0), Some(50));
        assert!((0..1000).filter_map(kept).count() <= 100);
        (1000..20_000).for_each(|n| store.write(key(n), |effort| *effort = 1));
        assert_eq!(kept(0), None);
    }
}
