//! Hash tables with a fixed seed, so that every run does the same work.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use search_core::store::split_mix;

pub type Map<K, V> = hashbrown::HashMap<K, V, FixedState>;
pub type Set<K> = hashbrown::HashSet<K, FixedState>;

/// For tables only: it differs between platforms.
#[inline]
pub fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Folds `value` into `state`, in the same way on every platform.
#[inline]
pub fn mix(state: u64, value: u64) -> u64 {
    split_mix((state.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15))
}
