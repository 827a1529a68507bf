//! Cyclic best-first search: a queue for each score, and the scores take turns.
//!
//! One queue would stay with the clusters that have wasted nothing yet, or with those of the
//! highest score. This extends the best start of each score, as a beam would.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use search_core::store::PriorityQueue;

pub(super) struct ScoreQueues<T> {
    /// None is empty.
    queues: BTreeMap<i64, PriorityQueue<[i64; 2], T>>,
    last_score: i64,
    len: usize,
}

impl<T> Default for ScoreQueues<T> {
    fn default() -> Self {
        Self {
            queues: BTreeMap::new(),
            last_score: i64::MIN,
            len: 0,
        }
    }
}

impl<T> ScoreQueues<T> {
    /// What a score's own queue takes, beyond its items.
    const BYTES_A_SCORE: usize = 1_000;

    pub fn push(&mut self, score: i64, rank: [i64; 2], item: T) {
        self.queues.entry(score).or_default().push(rank, item);
        self.len += 1;
    }

    /// Takes the item of lowest rank from the next higher score, or else from the lowest.
    pub fn pop(&mut self) -> Option<T> {
        let higher = self
            .queues
            .range((Excluded(self.last_score), Unbounded))
            .next();
        self.last_score = *higher.or(self.queues.first_key_value())?.0;
        let queue = self.queues.get_mut(&self.last_score)?;
        let item = queue.pop();
        if queue.is_empty() {
            self.queues.remove(&self.last_score);
        }
        self.len -= 1;
        item
    }

    /// As [`PriorityQueue::shed`].
    pub fn shed(&mut self) -> bool {
        self.queues.values_mut().any(PriorityQueue::shed)
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<T>() + self.queues.len() * Self::BYTES_A_SCORE
    }
}
