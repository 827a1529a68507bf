//! A set of sprite types.

use std::borrow::Borrow;

use super::KindId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet([u64; 4]);

impl KindSet {
    #[inline]
    pub fn contains(&self, kind: KindId) -> bool {
        self.0[usize::from(kind / 64)] >> (kind % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, kind: KindId) {
        self.0[usize::from(kind / 64)] |= 1 << (kind % 64);
    }

    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// Removes the lowest member.
    #[inline]
    pub fn pop_first(&mut self) -> Option<KindId> {
        let (word, index) = self.0.iter_mut().zip(0..4).find(|(word, _)| **word != 0)?;
        let bit = word.trailing_zeros() as KindId;
        *word &= *word - 1;
        Some(index * 64 + bit)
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
