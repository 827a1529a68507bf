//! Counts one agent's steps and time against its budget.

use std::time::Duration;

use crate::budget::{Allowance, Budget, OutOfBudget};

/// Reading the CPU clock costs as much as ten steps of a fast game.
const MOST_STEPS_BETWEEN_READINGS: u64 = 64;
/// Where steps are slow the clock is read more often, so that it is not left for longer than this.
const TIME_BETWEEN_READINGS: Duration = Duration::from_micros(250);
const LATENESS_THAT_DISQUALIFIES: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    InTime,
    Late,
    Disqualified,
}

#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    steps: u64,
    /// Steps are granted unchecked until the count gets here.
    checkpoint: u64,
    is_first_tick: bool,
    tick_began: Duration,
    time_allowed: Duration,
    /// No step is granted after this much of it.
    time_to_work: Duration,
    /// The steps granted at a time under a time budget.
    batch: u64,
    /// The step count and the tick's elapsed time when the clock was last read.
    last_reading: (u64, Duration),
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            steps: 0,
            checkpoint: 0,
            is_first_tick: true,
            tick_began: Duration::ZERO,
            time_allowed: Duration::ZERO,
            time_to_work: Duration::ZERO,
            batch: 1,
            last_reading: (0, Duration::ZERO),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn begin_tick(&mut self) {
        let is_first = std::mem::take(&mut self.is_first_tick);
        match self.budget.0 {
            Allowance::Steps { first, later } => {
                self.checkpoint = self
                    .steps
                    .saturating_add(if is_first { first } else { later });
            }
            Allowance::Time {
                first,
                later,
                clock,
                ..
            } => {
                self.checkpoint = self.steps;
                self.time_allowed = if is_first { first } else { later };
                // The last tenth is left for the agent to answer in.
                self.time_to_work = self.time_allowed - self.time_allowed / 10;
                self.last_reading = (self.steps, Duration::ZERO);
                self.tick_began = clock();
            }
        }
    }

    pub fn stop_halfway(&mut self) {
        self.time_to_work = self.time_allowed / 2;
    }

    #[inline]
    pub fn charge_step(&mut self) -> Result<(), OutOfBudget> {
        if self.steps >= self.checkpoint {
            self.check()?;
        }
        self.steps += 1;
        Ok(())
    }

    #[cold]
    pub fn check(&mut self) -> Result<(), OutOfBudget> {
        if let Some(elapsed) = self.elapsed() {
            self.resize_batch(elapsed);
            let has_time = elapsed < self.time_to_work;
            self.checkpoint = self.steps + if has_time { self.batch } else { 0 };
        }
        if self.steps < self.checkpoint {
            Ok(())
        } else {
            Err(OutOfBudget)
        }
    }

    /// Shrinks at once after slow steps, and at most doubles after fast ones.
    fn resize_batch(&mut self, elapsed: Duration) {
        let (steps_then, then) = std::mem::replace(&mut self.last_reading, (self.steps, elapsed));
        let steps = u128::from(self.steps - steps_then);
        if steps > 0 {
            let took = elapsed.saturating_sub(then).as_nanos().max(1);
            let most = MOST_STEPS_BETWEEN_READINGS.min(2 * self.batch);
            let fitting = steps * TIME_BETWEEN_READINGS.as_nanos() / took;
            self.batch = fitting.clamp(1, most.into()) as u64;
        }
    }

    /// A budget for worker `index` of `workers`: an equal share of the steps left, or all the time
    /// left, on the worker's own reading of the clock.
    pub fn share(&self, index: usize, workers: usize) -> Budget {
        match self.budget.0 {
            Allowance::Steps { .. } => {
                let (left, workers) = (self.checkpoint - self.steps, workers as u64);
                let share = left / workers + u64::from((index as u64) < left % workers);
                Budget::steps_with_first(share, 0)
            }
            Allowance::Time {
                clock, clock_name, ..
            } => Budget(Allowance::Time {
                first: (self.time_allowed).saturating_sub(self.elapsed().unwrap_or_default()),
                later: Duration::ZERO,
                clock,
                clock_name,
            }),
        }
    }

    pub fn add_steps(&mut self, steps: u64) {
        self.steps += steps;
    }

    pub fn timing(&self) -> Timing {
        match self
            .elapsed()
            .map(|elapsed| elapsed.saturating_sub(self.time_allowed))
        {
            None | Some(Duration::ZERO) => Timing::InTime,
            Some(late) if late <= LATENESS_THAT_DISQUALIFIES => Timing::Late,
            Some(_) => Timing::Disqualified,
        }
    }

    fn elapsed(&self) -> Option<Duration> {
        match self.budget.0 {
            Allowance::Steps { .. } => None,
            Allowance::Time { clock, .. } => Some(clock().saturating_sub(self.tick_began)),
        }
    }
}
