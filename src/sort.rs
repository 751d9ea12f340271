//! One sort for every list. Each use of the standard sorts compiles a large copy of them, and those
//! copies were a tenth of the crate's code.

use std::{cmp::Ordering, iter};

/// Equal items keep their order, and each key is worked out once.
pub fn sort_by_key<T: Clone, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let (unsorted, keys) = (items.to_vec(), Vec::from_iter(items.iter().map(key)));
    let order = order(keys.len(), &|&a, &b| keys[a].cmp(&keys[b]));
    iter::zip(items, order).for_each(|(item, from)| item.clone_from(&unsorted[from]));
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(&usize, &usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(compare);
    order
}
