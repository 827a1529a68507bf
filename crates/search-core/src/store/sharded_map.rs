use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

const SHARDS: usize = 64;

/// A hash map in 64 parts that grow one at a time. It cannot be iterated, so no result can
/// depend on its order.
pub struct ShardedMap<K, V> {
    shards: Box<[HashTable<(K, V)>; SHARDS]>,
    len: usize,
}

impl<K: Hash + Eq, V> ShardedMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        Self {
            shards: Box::new(std::array::from_fn(|_| HashTable::new())),
            len: 0,
        }
    }

    /// The value stored under `key`.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        let hash = hash_of(key);
        let entry = self.shards[shard_of(hash)].find(hash, |(known, _)| known == key);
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
        let hash = hash_of(&key);
        let shard = &mut self.shards[shard_of(hash)];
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

/// Uses middle bits: a table finds its bucket by the lowest and its tag by the highest.
#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}
