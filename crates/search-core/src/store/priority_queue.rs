use std::collections::BTreeMap;

use super::Queue;

/// What a rank's own queue takes, beyond its items.
const BYTES_A_RANK: usize = 256;

/// Gives out the lowest rank first, and the oldest item of that rank. A search has few distinct
/// ranks at a time, so each gets a queue of its own.
pub(crate) struct PriorityQueue<Rank, T> {
    /// No queue is empty.
    queues: BTreeMap<Rank, Queue<T>>,
    len: usize,
}

impl<Rank: Ord, T> PriorityQueue<Rank, T> {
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

    pub fn len(&self) -> usize {
        self.len
    }

    /// Drops the items of the highest ranks, until `len` are left.
    pub fn truncate(&mut self, len: usize) {
        while self.len > len
            && let Some(mut highest) = self.queues.last_entry()
        {
            highest.get_mut().pop();
            if highest.get().len() == 0 {
                highest.remove();
            }
            self.len -= 1;
        }
    }

    #[inline]
    pub fn push(&mut self, rank: Rank, item: T) {
        self.queues
            .entry(rank)
            .or_insert_with(Queue::new)
            .push(item);
        self.len += 1;
    }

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
