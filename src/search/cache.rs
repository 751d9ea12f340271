//! A transposition table of bounded size. It stores whole keys, so no collision can spoil a proof.
//!
//! It grows a bucket at a time (linear hashing): a small search touches little memory, and a large
//! one never stops to rehash.

use std::{hash::Hash, mem};

use super::hasher::hash;

const SLOTS_PER_BUCKET: usize = 4;

/// Some 32-bit machines would pack it tighter, and so remember other positions in the same memory.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Slot<K, V> {
    key: K,
    value: V,
    /// The logarithm of the nodes that the value cost. A full bucket drops its cheapest.
    cost: u8,
}

type Bucket<K, V> = [Option<Slot<K, V>>; SLOTS_PER_BUCKET];

/// Each reservation is this many times the last. Few are needed, and moving the table to the last
/// one takes little memory beyond its limit.
const GROWTH: usize = 16;

pub(crate) struct Cache<K, V> {
    buckets: Vec<Bucket<K, V>>,
    max_buckets: usize,
    entries: usize,
}

impl<K: Copy + Eq + Hash, V: Copy> Cache<K, V> {
    /// Takes memory as it fills: `bytes` at most, and less if the system has no more to give.
    pub fn new(bytes: usize) -> Self {
        Self { buckets: Vec::new(), max_buckets: bytes / size_of::<Bucket<K, V>>(), entries: 0 }
    }

    #[inline]
    fn index(&self, key: &K) -> usize {
        let span = self.buckets.len().next_power_of_two();
        let index = hash(key) as usize & (span - 1);
        if index < self.buckets.len() { index } else { index - span / 2 }
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        let bucket = self.buckets.get(self.index(key))?;
        bucket.iter().flatten().find(|slot| slot.key == *key).map(|slot| slot.value)
    }

    pub fn insert(&mut self, key: K, value: V, nodes: u64) {
        if self.entries * 2 >= self.buckets.len() * 3 && self.make_room() {
            self.split();
        }
        let index = self.index(&key);
        let Some(bucket) = self.buckets.get_mut(index) else { return };
        let reluctance = |slot: &&mut Option<Slot<K, V>>| match slot {
            Some(slot) if slot.key == key => -2,
            None => -1,
            Some(slot) => i16::from(slot.cost),
        };
        if let Some(slot) = bucket.iter_mut().min_by_key(reluctance) {
            self.entries += usize::from(slot.is_none());
            *slot = Some(Slot { key, value, cost: nodes.max(1).ilog2() as u8 });
        }
    }

    /// Whether there is room for another bucket, after reserving more if need be.
    fn make_room(&mut self) -> bool {
        let len = self.buckets.len();
        if len == self.buckets.capacity() && len < self.max_buckets {
            let mut wanted = self.max_buckets;
            while wanted / GROWTH > len.max(GROWTH) {
                wanted /= GROWTH;
            }
            if self.buckets.try_reserve_exact(wanted - len).is_err() {
                self.max_buckets = len;
            }
        }
        len < self.max_buckets
    }

    /// Adds a bucket, and moves into it the entries of the one that stood in for it.
    fn split(&mut self) {
        let new = self.buckets.len();
        self.buckets.push([None; SLOTS_PER_BUCKET]);
        let old = new - self.buckets.len().next_power_of_two() / 2;
        for at in 0..SLOTS_PER_BUCKET {
            if self.buckets[old][at].is_some_and(|slot| self.index(&slot.key) == new) {
                self.buckets[new][at] = mem::take(&mut self.buckets[old][at]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_nearly_everything_while_it_grows() {
        let mut cache = Cache::new(1 << 24);
        (0..100_000u64).for_each(|key| cache.insert(key, !key, 1));
        let kept = (0..100_000u64).filter(|key| cache.get(key) == Some(!key)).count();
        assert!(kept > 85_000, "{kept}");
    }

    #[test]
    fn stays_within_its_memory() {
        for bytes in [0, 1, 1000, 100_000] {
            let mut cache = Cache::new(bytes);
            (0..50_000u64).for_each(|key| cache.insert(key, key, key));
            assert!(cache.buckets.capacity() * size_of::<Bucket<u64, u64>>() <= bytes);
            let kept = (0..50_000u64).filter(|key| cache.get(key) == Some(*key)).count();
            assert_eq!(kept, bytes / size_of::<Bucket<u64, u64>>() * SLOTS_PER_BUCKET);
        }
    }

    #[test]
    fn reserves_little_for_a_small_search() {
        let mut cache = Cache::new(64 << 20);
        (0..20u64).for_each(|key| cache.insert(key, key, 1));
        assert!(cache.buckets.capacity() * size_of::<Bucket<u64, u64>>() <= 32 << 10);
    }

    #[test]
    fn settles_for_less_than_an_impossible_request() {
        let mut cache = Cache::new(usize::MAX);
        cache.insert(1, 2, 1);
        assert_eq!(cache.get(&1), Some(2));
    }
}
