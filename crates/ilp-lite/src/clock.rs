//! The limit on a search: CPU time, units of work, or both.

use std::time::Duration;

use cpu_time::ThreadTime;

const WORK_BETWEEN_READINGS: u64 = 20_000;

/// The search has to stop and hand in its best.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

/// Counts work, which repeats exactly, and now and then looks at the CPU time.
pub struct Clock {
    began: Option<ThreadTime>,
    time_limit: Option<Duration>,
    work_limit: u64,
    work: u64,
    next_reading: u64,
}

impl Clock {
    pub fn start(time_limit: Option<Duration>, work_limit: Option<u64>) -> Self {
        Self {
            began: ThreadTime::try_now().ok(),
            time_limit,
            work_limit: work_limit.unwrap_or(u64::MAX),
            work: 0,
            next_reading: 0,
        }
    }

    /// A unit of work is about one table look-up, or one step of the prover.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        if self.work < self.next_reading {
            return Ok(());
        }
        self.read()
    }

    #[cold]
    fn read(&mut self) -> Result<(), Stop> {
        let is_late = self.time_limit.is_some_and(|limit| self.elapsed() >= limit);
        if is_late || self.work >= self.work_limit {
            return Err(Stop);
        }
        self.next_reading = self.work + WORK_BETWEEN_READINGS;
        Ok(())
    }

    /// Lends `run` a quarter of the allowance if `is_part`, and otherwise all of it.
    pub fn share<T>(&mut self, is_part: bool, run: impl FnOnce(&mut Self) -> T) -> T {
        let (limits, parts) = (
            (self.time_limit, self.work_limit),
            if is_part { 4 } else { 1 },
        );
        (self.time_limit, self.work_limit) = (
            limits.0.map(|limit| limit / parts),
            limits.1 / u64::from(parts),
        );
        let result = run(self);
        (self.time_limit, self.work_limit) = limits;
        result
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn elapsed(&self) -> Duration {
        let elapsed = self.began.and_then(|began| began.try_elapsed().ok());
        elapsed.unwrap_or_default()
    }
}
