use std::collections::BTreeMap;

use super::CHUNK_LEN;

/// What a rank's own stack takes, beyond its items.
const BYTES_A_RANK: usize = 256;

/// Gives out the lowest rank first, and the newest item of that rank. Most items of an A* search
/// go to the rank being emptied, so that one is kept at hand.
pub(crate) struct BucketStacks<T> {
    lowest: (u64, Stack<T>),
    /// None of these is empty, and all are above the lowest.
    higher: BTreeMap<u64, Stack<T>>,
    len: usize,
}

impl<T> BucketStacks<T> {
    pub fn new() -> Self {
        Self {
            lowest: (0, Stack::new()),
            higher: BTreeMap::new(),
            len: 0,
        }
    }

    /// About how much memory it takes, at `item_bytes` an item.
    #[inline]
    pub fn bytes(&self, item_bytes: usize) -> usize {
        self.len * item_bytes + self.higher.len() * BYTES_A_RANK
    }

    #[inline]
    pub fn push(&mut self, rank: u64, item: T) {
        if rank < self.lowest.0 {
            self.lower_to(rank);
        }
        let stack = if rank == self.lowest.0 {
            &mut self.lowest.1
        } else {
            self.higher.entry(rank).or_insert_with(Stack::new)
        };
        stack.push(item);
        self.len += 1;
    }

    #[cold]
    fn lower_to(&mut self, rank: u64) {
        let (old_rank, old) = std::mem::replace(&mut self.lowest, (rank, Stack::new()));
        if !(old.top.is_empty() && old.full.is_empty()) {
            self.higher.insert(old_rank, old);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        loop {
            if let Some(item) = self.lowest.1.pop() {
                self.len -= 1;
                return Some(item);
            }
            self.lowest = self.higher.pop_first()?;
        }
    }
}

/// A stack that grows and shrinks a chunk at a time.
struct Stack<T> {
    top: Vec<T>,
    full: Vec<Vec<T>>,
}

impl<T> Stack<T> {
    fn new() -> Self {
        Self {
            top: Vec::new(),
            full: Vec::new(),
        }
    }

    #[inline]
    fn push(&mut self, item: T) {
        if self.top.len() == CHUNK_LEN {
            self.full.push(std::mem::take(&mut self.top));
        }
        self.top.push(item);
    }

    #[inline]
    fn pop(&mut self) -> Option<T> {
        if self.top.is_empty() {
            self.top = self.full.pop()?;
        }
        self.top.pop()
    }
}
