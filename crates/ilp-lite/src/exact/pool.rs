//! The clauses that a program could be made of, with the examples that each covers.

use super::clause::Body;
use crate::bits::Bits;

pub struct Entry {
    pub body: Body,
    pub positives: Bits,
    /// Empty without noise.
    pub negatives: Bits,
    /// Another entry is as good in every way.
    pub is_outdone: bool,
}

impl Entry {
    pub fn size(&self) -> usize {
        self.body.len() + 1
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
    pub fn outdoes(&self, positives: &Bits, size: usize) -> bool {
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
    pub fn needing(&self, size: usize) -> Bits {
        Bits::of(
            self.smallest.len(),
            (0..self.smallest.len()).filter(|&example| self.smallest[example] >= size),
        )
    }

    /// Adds `entry`, unless another is as good in every way.
    pub fn add(&mut self, entry: Entry) {
        let is_as_good = |a: &Entry, b: &Entry| {
            a.size() <= b.size()
                && b.positives.is_subset(&a.positives)
                && a.negatives.is_subset(&b.negatives)
        };
        if self
            .entries
            .iter()
            .any(|known| !known.is_outdone && is_as_good(known, &entry))
        {
            return;
        }
        for known in &mut self.entries {
            known.is_outdone = known.is_outdone || is_as_good(&entry, known);
        }
        if entry.negatives.is_empty() {
            for example in entry.positives.iter() {
                let covering = &mut self.covering[example];
                covering.retain(|&number| !self.entries[number as usize].is_outdone);
                covering.push(self.entries.len() as u32);
                self.smallest[example] = self.smallest[example].min(entry.size());
            }
        }
        self.entries.push(entry);
    }
}
