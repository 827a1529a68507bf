use std::collections::BTreeMap;

use super::Queue;

/// What a rank's own queue takes, beyond its items.
const BYTES_A_RANK: usize = 256;
const ITEMS_SHED_AT_ONCE: usize = 25_000;

/// Gives out the lowest rank first, and the oldest item of that rank. A search has few distinct
/// ranks at a time, so each gets a queue of its own.
pub struct PriorityQueue<Rank, T> {
    /// No queue is empty.
    queues: BTreeMap<Rank, Queue<T>>,
    len: usize,
}

impl<Rank: Ord, T> PriorityQueue<Rank, T> {
    /// An empty queue.
    pub fn new() -> Self {
        Self {
            queues: BTreeMap::new(),
            len: 0,
        }
    }

    /// About how much memory it takes, at `item_bytes` an item.
    pub fn bytes(&self, item_bytes: usize) -> usize {
        self.len * item_bytes + self.queues.len() * BYTES_A_RANK
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no item.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Drops the items of the highest ranks, until `len` are left.
    pub fn truncate(&mut self, len: usize) {
        while self.len > len
            && let Some(mut highest) = self.queues.last_entry()
        {
            let excess = self.len - len;
            if highest.get().len() <= excess {
                self.len -= highest.remove().len();
            } else {
                (0..excess).for_each(|_| drop(highest.get_mut().pop()));
                self.len = len;
            }
        }
    }

    /// Drops some items if it has many, and returns whether it did. To drop millions at once can
    /// take longer than a tick.
    pub fn shed(&mut self) -> bool {
        let rest = self.len.checked_sub(ITEMS_SHED_AT_ONCE);
        rest.map(|rest| self.truncate(rest)).is_some()
    }

    /// Adds `item` behind the others of its `rank`.
    #[inline]
    pub fn push(&mut self, rank: Rank, item: T) {
        self.queues
            .entry(rank)
            .or_insert_with(Queue::new)
            .push(item);
        self.len += 1;
    }

    /// Takes the first item.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let mut lowest = self.queues.first_entry()?;
        let item = lowest.get_mut().pop();
        if lowest.get().len() == 0 {
            lowest.remove();
        }
        self.len -= 1;
        item
    }
}

impl<Rank: Ord, T> Default for PriorityQueue<Rank, T> {
    fn default() -> Self {
        Self::new()
    }
}
