//! A map from positions that threads share, and that keeps within a number of bytes.
//!
//! When it is full, it forgets a third: what was cheap to find and has long been untouched.
//! This is Young's rule GreedyDual: an entry's priority is its effort above a floor, and the floor
//! rises to the priority of whatever is forgotten.

use std::{
    hint::black_box,
    sync::{Mutex, MutexGuard, PoisonError},
};

use rustc_hash::FxHashMap;

use super::field::Marks;
use crate::search::hasher::hash;

/// The map is cut into shards, so that threads seldom wait, and no cleaning takes long.
const LEAST_SHARD_BYTES: usize = 128 << 10;
const MOST_SHARDS: usize = 1024;

/// An entry's key, its share of a hash table at that table's emptiest, and what the allocator adds.
const ENTRY_BYTES: usize = size_of::<Marks>() + 176;

pub struct Cost {
    /// The memory that an entry takes. It must not depend on the platform, or what is forgotten would.
    pub bytes: usize,
    /// The playouts that it would take to find again.
    pub effort: u64,
}

pub struct Store<T>(Vec<Mutex<Shard<T>>>);

#[derive(Default)]
struct Shard<T> {
    by_hash: FxHashMap<u64, Entry<T>>,
    bytes: usize,
    limit: usize,
    floor: u64,
}

#[derive(Default)]
struct Entry<T> {
    priority: u64,
    bytes: usize,
    /// The whole key is compared, since a proof must not rest on a hash.
    item: Box<(Marks, T)>,
}

impl<T: Default> Store<T> {
    pub fn new(bytes: usize) -> Self {
        let count = (bytes / LEAST_SHARD_BYTES).clamp(1, MOST_SHARDS);
        let shard = |_| Mutex::new(Shard { limit: bytes / count, ..Shard::default() });
        Self((0..count).map(shard).collect())
    }

    pub fn read<R>(&self, key: Marks, read: impl FnOnce(&T) -> R) -> Option<R> {
        let (hash, shard) = self.shard(key);
        let (kept, value) = &*shard.by_hash.get(&hash)?.item;
        (*kept == key).then(|| read(value))
    }

    /// Changes what is kept for `key`, which is the default if there was nothing.
    pub fn write(&self, key: Marks, change: impl FnOnce(&mut T) -> Cost) {
        let (hash, mut shard) = self.shard(key);
        let Shard { by_hash, bytes, limit, floor } = &mut *shard;
        // An allocation that fails ends the process. So before the shards double, see that they can.
        let is_refused =
            || black_box(&mut Vec::<u8>::new()).try_reserve(4 * *bytes * self.0.len()).is_err();
        if by_hash.len() == by_hash.capacity() && 2 * *bytes < *limit && is_refused() {
            *limit = *bytes;
        }
        let entry = by_hash.entry(hash).or_default();
        if entry.item.0 != key {
            *entry.item = (key, T::default());
        }
        let cost = change(&mut entry.item.1);
        *bytes = *bytes - entry.bytes + ENTRY_BYTES + cost.bytes;
        (entry.bytes, entry.priority) = (ENTRY_BYTES + cost.bytes, *floor + cost.effort);

        while *bytes > *limit {
            let mut priorities = Vec::from_iter(by_hash.values().map(|entry| entry.priority));
            *floor = *priorities.select_nth_unstable(by_hash.len() / 3).1;
            let forgotten = by_hash.extract_if(|_, entry| entry.priority <= *floor);
            *bytes -= forgotten.map(|(_, entry)| entry.bytes).sum::<usize>();
        }
    }

    fn shard(&self, key: Marks) -> (u64, MutexGuard<'_, Shard<T>>) {
        let hash = hash(&key);
        let shard = &self.0[(((hash >> 32) * self.0.len() as u64) >> 32) as usize];
        (hash, shard.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[test]
fn a_full_store_keeps_what_was_dear_but_not_for_ever() {
    use super::spots::Spots;

    let store = Store::new(100 * ENTRY_BYTES);
    let key = |n| Marks { mover: Spots([n, 0, 0, 0]), other: Spots::NONE };
    let add = |n| store.write(key(n), |()| Cost { bytes: 0, effort: if n == 0 { 50 } else { 1 } });
    let is_kept = |&n: &u64| store.read(key(n), |()| ()).is_some();
    (0..1000).for_each(add);
    assert!(is_kept(&0) && (0..1000).filter(is_kept).count() <= 100);
    (1000..20_000).for_each(add);
    assert!(!is_kept(&0));
}
