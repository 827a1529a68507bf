//! The timers that are running.

/// `addTimer` does nothing while this many are running.
pub const MAX_RUNNING_TIMERS: usize = 10_000;

/// The next run of a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningTimer {
    pub due: u16,
    /// Its number in the rules.
    pub timer: u16,
}

impl RunningTimer {
    #[inline]
    pub fn pack(self) -> u64 {
        u64::from(self.due) << 16 | u64::from(self.timer)
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        Self {
            due: (word >> 16) as u16,
            timer: word as u16,
        }
    }

    /// Adds it to `queue`, which runs from the end. Of those due together, the newest runs first.
    pub fn join(self, queue: &mut Vec<Self>) {
        if queue.len() < MAX_RUNNING_TIMERS {
            queue.insert(queue.partition_point(|other| other.due >= self.due), self);
        }
    }
}
