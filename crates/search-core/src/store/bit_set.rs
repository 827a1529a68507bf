use smallvec::SmallVec;

/// A set of the numbers below a bound. A number past the bound panics, as a slice's index does,
/// and sets that meet in one operation have the same bound.
///
/// By default the bound is chosen at run time. `BitSet<[u64; 4]>` is `Copy`, with a bound of 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet<W = Words>(W);

/// The usual storage of a [`BitSet`], which needs no heap up to a bound of 256.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Words(SmallVec<[u64; 4]>);

impl Clone for Words {
    // The derived one copies word by word.
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clear();
        self.0.extend_from_slice(&source.0);
    }
}

impl AsRef<[u64]> for Words {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl AsMut<[u64]> for Words {
    #[inline]
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl BitSet {
    /// An empty set, for the numbers below `bound`.
    #[inline]
    pub fn none(bound: usize) -> Self {
        Self(Words(SmallVec::from_elem(0, bound.div_ceil(64))))
    }

    /// The set of all numbers below `bound`.
    pub fn all(bound: usize) -> Self {
        Self::of(bound, 0..bound)
    }

    /// The set of `members`, which are below `bound`.
    pub fn of(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::none(bound);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    /// Raises the bound.
    #[inline]
    pub fn widen(&mut self, bound: usize) {
        self.0.0.resize(bound.div_ceil(64), 0);
    }

    /// Empties the set, and gives it a new bound.
    #[inline]
    pub fn reset(&mut self, bound: usize) {
        self.0.0.clear();
        self.widen(bound);
    }

    /// The same set for a hot loop, in which no call has to ask whether the words are on the heap.
    #[inline]
    pub fn borrowed(&mut self) -> BitSet<&mut [u64]> {
        BitSet(self.words_mut())
    }
}

impl<W: AsRef<[u64]> + AsMut<[u64]>> BitSet<W> {
    /// The bits, lowest member first.
    #[inline]
    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    /// The bits, for changing 64 members at once.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_mut()
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.words_mut()[member / 64] |= 1 << (member % 64);
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.words_mut()[member / 64] &= !(1 << (member % 64));
    }

    /// Takes the lowest member out.
    #[inline]
    pub fn pop_first(&mut self) -> Option<usize> {
        let mut words = self.words_mut().iter_mut().enumerate();
        let (index, word) = words.find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }

    /// Whether it has `member`.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.words()[member / 64] >> (member % 64) & 1 == 1
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// The number of members.
    #[inline]
    pub fn count(&self) -> usize {
        count_ones(self.words().iter().copied())
    }

    /// How many members are also in `other`.
    #[inline]
    pub fn count_in(&self, other: &Self) -> usize {
        count_ones(self.pairs(other).map(|(a, b)| a & b))
    }

    /// How many members are not in `other`.
    #[inline]
    pub fn count_outside(&self, other: &Self) -> usize {
        count_ones(self.pairs(other).map(|(a, b)| a & !b))
    }

    /// Whether every member is in `other`.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.pairs(other).all(|(a, b)| a & !b == 0)
    }

    /// Keeps only the members that are also in `other`.
    #[inline]
    pub fn keep(&mut self, other: &Self) {
        self.combine(other, |a, b| a & b);
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words().iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (word, &others) in self.words_mut().iter_mut().zip(other.words()) {
            *word = operation(*word, others);
        }
    }

    #[inline]
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, u64)> + 'a {
        std::iter::zip(self.words(), other.words()).map(|(&a, &b)| (a, b))
    }
}

impl<W: AsRef<[u64]> + AsMut<[u64]> + Clone> BitSet<W> {
    /// The members of either.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    /// The members of both.
    #[inline]
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    /// The members that are not in `other`.
    #[inline]
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    #[inline]
    fn combined(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        result.combine(other, operation);
        result
    }
}

#[inline]
fn count_ones(words: impl Iterator<Item = u64>) -> usize {
    words.map(|word| word.count_ones() as usize).sum()
}

/// The positions of the bits that are set in `word`, lowest first.
#[inline]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
