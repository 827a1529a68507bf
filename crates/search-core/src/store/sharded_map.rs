use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// Powers of two. With the many, no part of a 400 MB map takes over a millisecond or so to grow.
const FEW_SHARDS: usize = 16;
const MANY_SHARDS: usize = 512;
/// The entries at which the few become many, a little before each would grow anyway.
const SPLITS_AT: usize = 26_000;

/// A hash map in parts that grow one at a time. It cannot be iterated, so no result can
/// depend on its order.
pub struct ShardedMap<K, V> {
    shards: Box<[HashTable<(K, V)>]>,
    len: usize,
}

impl<K: Hash + Eq, V> ShardedMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self {
            shards: (0..FEW_SHARDS).map(|_| HashTable::new()).collect(),
            len: 0,
        }
    }

    /// The value stored under `key`.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        let hash = hash_of(key);
        let entry = self.shards[self.shard_of(hash)].find(hash, |(known, _)| known == key);
        entry.map(|(_, value)| value)
    }

    /// Stores `value` under `key`, and returns the value it replaces.
    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let (known, value) = self.get_or_insert(key, value)?;
        Some(std::mem::replace(known, value))
    }

    /// Stores `value` under a new `key`. For a known one it returns the stored value, and gives
    /// `value` back.
    #[inline(always)]
    pub(crate) fn get_or_insert(&mut self, key: K, value: V) -> Option<(&mut V, V)> {
        if self.len == SPLITS_AT {
            self.split();
        }
        let hash = hash_of(&key);
        let shard = &mut self.shards[self.shard_of(hash)];
        match shard.entry(
            hash,
            |(known, _)| *known == key,
            |(known, _)| hash_of(known),
        ) {
            Entry::Occupied(entry) => Some((&mut entry.into_mut().1, value)),
            Entry::Vacant(entry) => {
                entry.insert((key, value));
                self.len += 1;
                None
            }
        }
    }

    /// Uses middle bits: a table finds its bucket by the lowest and its tag by the highest.
    #[inline]
    fn shard_of(&self, hash: u64) -> usize {
        (hash >> 40) as usize & (self.shards.len() - 1)
    }

    #[cold]
    fn split(&mut self) {
        if self.shards.len() == MANY_SHARDS {
            return;
        }
        let many = (0..MANY_SHARDS).map(|_| HashTable::with_capacity(2 * SPLITS_AT / MANY_SHARDS));
        for entry in std::mem::replace(&mut self.shards, many.collect())
            .into_iter()
            .flatten()
        {
            let hash = hash_of(&entry.0);
            self.shards[self.shard_of(hash)].insert_unique(hash, entry, |(key, _)| hash_of(key));
        }
    }

    /// Removes all entries, and keeps the room that they took.
    pub fn clear(&mut self) {
        self.shards.iter_mut().for_each(HashTable::clear);
        self.len = 0;
    }

    /// About how much memory the entries take, counting the tables as half full.
    pub fn bytes(&self) -> usize {
        2 * self.len * (size_of::<(K, V)>() + 1)
    }
}

impl<K: Hash + Eq, V> Default for ShardedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn hash_of(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_outlive_the_split_and_not_a_clear() {
        let (mut map, keys) = (ShardedMap::new(), 0..2 * SPLITS_AT);
        for _ in 0..2 {
            for key in keys.clone() {
                assert_eq!((map.insert(key, 0), map.insert(key, key)), (None, Some(0)));
            }
            assert!(keys.clone().all(|key| map.get(&key) == Some(&key)));
            assert_eq!(map.shards.len(), MANY_SHARDS);
            map.clear();
        }
    }
}
