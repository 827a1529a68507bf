use std::ops::{Index, IndexMut};

use super::CHUNK_LEN;

/// A list that grows a chunk at a time. Indexing past its end panics, as a slice's does.
pub struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Arena<T> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            chunks: Vec::new(),
            len: 0,
        }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no item.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds `item` at the index [`len`](Self::len).
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.len == self.chunks.len() * CHUNK_LEN {
            // The first chunk grows as needed, so that a small search stays small.
            self.chunks
                .push(Vec::with_capacity(self.len.min(CHUNK_LEN)));
        }
        self.chunks[self.len / CHUNK_LEN].push(item);
        self.len += 1;
    }

    /// Removes all items, and keeps the room that they took.
    pub fn clear(&mut self) {
        self.chunks.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    /// Drops its last few thousand items. To drop millions at once can take longer than a tick.
    pub fn shed(&mut self) {
        self.len -= self.chunks.pop().map_or(0, |chunk| chunk.len());
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / CHUNK_LEN][index % CHUNK_LEN]
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.chunks[index / CHUNK_LEN][index % CHUNK_LEN]
    }
}
