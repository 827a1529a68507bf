//! The limit on a search: CPU time, units of work, or both.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use search_core::clock::thread_cpu_time;

const WORK_BETWEEN_READINGS: u64 = 20_000;

/// The search has to stop and hand in its best.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

/// Counts work, which repeats exactly, and now and then looks at the CPU time.
pub struct Clock {
    began: Duration,
    time_limit: Option<Duration>,
    work_limit: u64,
    work: u64,
    next_reading: u64,
    stop_flag: Option<Arc<AtomicBool>>,
}

impl Clock {
    pub fn start(time_limit: Option<Duration>, work_limit: Option<u64>) -> Self {
        Self {
            began: thread_cpu_time(),
            time_limit,
            work_limit: work_limit.unwrap_or(u64::MAX),
            work: 0,
            next_reading: 0,
            stop_flag: None,
        }
    }

    /// Also stops once `stop_flag` is set.
    pub fn stop_flag(self, stop_flag: Option<Arc<AtomicBool>>) -> Self {
        Self { stop_flag, ..self }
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
        let is_told = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
        if is_late || self.stop_flag.as_ref().is_some_and(is_told) || self.work >= self.work_limit {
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
        thread_cpu_time().saturating_sub(self.began)
    }

    /// The reading of the thread's CPU clock at which the time is up.
    pub fn deadline(&self) -> Option<Duration> {
        self.began.checked_add(self.time_limit?)
    }
}

/// The reading of the thread's CPU clock once `limit` has passed.
pub fn deadline_after(limit: Option<Duration>) -> Option<Duration> {
    limit?.checked_add(thread_cpu_time())
}

pub fn is_past(deadline: Option<Duration>) -> bool {
    deadline.is_some_and(|deadline| thread_cpu_time() >= deadline)
}
