//! Sets of small numbers: the examples that a clause covers, or the clauses that prove a goal.

use smallvec::SmallVec;

/// A set of numbers below a fixed bound. Sets that meet in one operation have the same bound.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits(SmallVec<[u64; 4]>);

/// The derived one copies word by word.
impl Clone for Bits {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Bits {
    pub fn none(bound: usize) -> Self {
        Self(SmallVec::from_elem(0, bound.div_ceil(64)))
    }

    pub fn all(bound: usize) -> Self {
        Self::of(bound, 0..bound)
    }

    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self::none(bound);
        members.into_iter().for_each(|member| bits.insert(member));
        bits
    }

    /// Raises the bound.
    pub fn widen(&mut self, bound: usize) {
        self.0.resize(bound.div_ceil(64), 0);
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many members are also in `other`.
    pub fn count_in(&self, other: &Self) -> usize {
        self.pairs(other)
            .map(|(a, b)| (a & b).count_ones() as usize)
            .sum()
    }

    /// How many members are not in `other`.
    pub fn count_outside(&self, other: &Self) -> usize {
        self.pairs(other)
            .map(|(a, b)| (a & !b).count_ones() as usize)
            .sum()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.pairs(other).all(|(a, b)| a & !b == 0)
    }

    pub fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= b);
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    #[inline]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        for (word, &others) in result.0.iter_mut().zip(other.words()) {
            *word = combine(*word, others);
        }
        result
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, u64)> + 'a {
        self.0.iter().copied().zip(other.0.iter().copied())
    }
}

/// The positions of the bits that are set.
#[inline]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
