use std::collections::VecDeque;

use super::CHUNK_LEN;

/// A first-in, first-out queue that grows and shrinks a chunk at a time.
pub(crate) struct Queue<T> {
    /// No chunk is empty.
    chunks: VecDeque<VecDeque<T>>,
    len: usize,
}

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self {
            chunks: VecDeque::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        match self.chunks.back_mut() {
            Some(chunk) if chunk.len() < CHUNK_LEN => chunk.push_back(item),
            _ => self.push_chunk(item),
        }
        self.len += 1;
    }

    #[cold]
    fn push_chunk(&mut self, item: T) {
        self.chunks.push_back(VecDeque::from([item]));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let chunk = self.chunks.front_mut()?;
        let item = chunk.pop_front();
        if chunk.is_empty() {
            self.chunks.pop_front();
        }
        self.len -= 1;
        item
    }
}
