//! The clauses that a program could be made of, with the examples that each covers.

use super::clause::Body;
use search_core::store::BitSet;

pub struct Entry {
    pub body: Body,
    pub positives: BitSet,
    /// Empty without noise.
    pub negatives: BitSet,
    /// Another entry is as good in every way.
    pub is_dominated: bool,
}

impl Entry {
    pub fn size(&self) -> usize {
        self.body.len() + 1
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.size() <= other.size()
            && other.positives.is_subset(&self.positives)
            && self.negatives.is_subset(&other.negatives)
    }
}

pub struct Pool {
    pub entries: Vec<Entry>,
    /// For each positive example, the entries that cover it and no negative one.
    covering: Vec<Vec<u32>>,
    /// For each positive example, the smallest size among those.
    smallest: Vec<usize>,
}

impl Pool {
    pub fn new(positives: usize) -> Self {
        Self {
            entries: Vec::new(),
            covering: vec![Vec::new(); positives],
            smallest: vec![usize::MAX; positives],
        }
    }

    /// Whether a clause of at most `size` covers all of `positives` and no negative example.
    pub fn dominates(&self, positives: &BitSet, size: usize) -> bool {
        let mut fewest: Option<&[u32]> = None;
        for example in positives.iter().take(32) {
            if self.smallest[example] > size {
                return false;
            }
            let covering = &self.covering[example][..];
            fewest = Some(
                fewest
                    .filter(|fewest| fewest.len() <= covering.len())
                    .unwrap_or(covering),
            );
        }
        let mut entries = fewest
            .unwrap_or_default()
            .iter()
            .map(|&number| &self.entries[number as usize]);
        entries.any(|entry| entry.size() <= size && positives.is_subset(&entry.positives))
    }

    /// The positive examples that no clause of less than `size` covers without a mistake.
    pub fn needing(&self, size: usize) -> BitSet {
        BitSet::of(
            self.smallest.len(),
            (0..self.smallest.len()).filter(|&example| self.smallest[example] >= size),
        )
    }

    /// Entry `number`, or the one that dominates it.
    pub fn successor(&self, number: usize) -> usize {
        let is_successor =
            |entry: &Entry| !entry.is_dominated && entry.is_as_good_as(&self.entries[number]);
        self.entries.iter().position(is_successor).unwrap_or(number)
    }

    /// Adds `entry`, unless another is as good in every way.
    pub fn add(&mut self, entry: Entry) {
        if self
            .entries
            .iter()
            .any(|known| !known.is_dominated && known.is_as_good_as(&entry))
        {
            return;
        }
        for known in &mut self.entries {
            known.is_dominated = known.is_dominated || entry.is_as_good_as(known);
        }
        if entry.negatives.is_empty() {
            for example in entry.positives.iter() {
                let covering = &mut self.covering[example];
                covering.retain(|&number| !self.entries[number as usize].is_dominated);
                covering.push(self.entries.len() as u32);
                self.smallest[example] = self.smallest[example].min(entry.size());
            }
        }
        self.entries.push(entry);
    }
}
