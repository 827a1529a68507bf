//! A set of sprite types.

use std::borrow::Borrow;

use search_core::store::BitSet;

use super::KindId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(BitSet<[u64; 4]>);

impl KindSet {
    #[inline]
    pub fn contains(&self, kind: KindId) -> bool {
        self.0.contains(kind.into())
    }

    #[inline]
    pub fn insert(&mut self, kind: KindId) {
        self.0.insert(kind.into());
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0.union(&other.0))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.intersection(&other.0))
    }

    /// Removes the lowest member.
    #[inline]
    pub fn pop_first(&mut self) -> Option<KindId> {
        self.0.pop_first().map(|kind| kind as KindId)
    }
}

impl<K: Borrow<KindId>> Extend<K> for KindSet {
    #[inline]
    fn extend<I: IntoIterator<Item = K>>(&mut self, kinds: I) {
        kinds
            .into_iter()
            .for_each(|kind| self.insert(*kind.borrow()));
    }
}

impl FromIterator<KindId> for KindSet {
    fn from_iter<I: IntoIterator<Item = KindId>>(kinds: I) -> Self {
        let mut set = Self::default();
        set.extend(kinds);
        set
    }
}
