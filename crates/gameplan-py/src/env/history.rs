//! The actions of an episode so far.

const BITS: usize = 4;
const PER_WORD: usize = u64::BITS as usize / BITS;

/// The latest actions stay in the episode itself. A write to each episode's own list in each step
/// would take a large batch a fifth of its time.
#[derive(Default)]
pub struct History {
    earlier: Vec<u64>,
    latest: u64,
    len: usize,
}

impl History {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.earlier.clear();
        (self.latest, self.len) = (0, 0);
    }

    /// `action` is one of a grid game's six.
    #[inline]
    pub fn push(&mut self, action: u16) {
        self.latest |= u64::from(action) << (self.len % PER_WORD * BITS);
        self.len += 1;
        if self.len.is_multiple_of(PER_WORD) {
            self.earlier.push(std::mem::take(&mut self.latest));
        }
    }

    pub fn to_vec(&self) -> Vec<u16> {
        let unpack = |&word: &u64| {
            (0..PER_WORD).map(move |place| (word >> (place * BITS)) as u16 % (1 << BITS))
        };
        let words = self.earlier.iter().chain([&self.latest]);
        words.flat_map(unpack).take(self.len).collect()
    }
}

impl From<&[u16]> for History {
    fn from(actions: &[u16]) -> Self {
        let mut history = Self::default();
        actions.iter().for_each(|&action| history.push(action));
        history
    }
}
