//! The limits of one proof: steps, memory and CPU time.

use std::time::Duration;

use super::halt::Fault;
use crate::clock::is_past;

/// Time and memory are looked at once in this many steps.
const SLICE: u64 = 1 << 14;

#[derive(Clone, Default)]
pub struct Budget {
    /// The steps left in this slice, and after it.
    slice: u64,
    later: u64,
    bytes: usize,
    deadline: Option<Duration>,
    /// A slice has ended since the machine last added up its memory.
    pub is_memory_check_due: bool,
}

impl Budget {
    pub fn new(steps: u64, bytes: usize, deadline: Option<Duration>) -> Self {
        Self {
            slice: steps.min(SLICE),
            later: steps.saturating_sub(SLICE),
            bytes,
            deadline,
            is_memory_check_due: false,
        }
    }

    pub fn steps_left(&self) -> u64 {
        self.slice + self.later
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        match self.slice.checked_sub(steps as u64) {
            Some(left) => self.slice = left,
            None => self.next_slice(steps as u64)?,
        }
        Ok(())
    }

    /// Fails if `count` things of `size` bytes are past the memory limit.
    #[inline]
    pub fn hold(&self, count: usize, size: usize) -> Result<(), Fault> {
        if count.saturating_mul(size) > self.bytes {
            return Err(Fault::Memory);
        }
        Ok(())
    }

    #[cold]
    fn next_slice(&mut self, steps: u64) -> Result<(), Fault> {
        let left = self.steps_left().checked_sub(steps);
        *self = Self::new(left.unwrap_or(0), self.bytes, self.deadline);
        self.is_memory_check_due = true;
        match left {
            None => Err(Fault::Steps),
            Some(_) if is_past(self.deadline) => Err(Fault::Time),
            Some(_) => Ok(()),
        }
    }
}
