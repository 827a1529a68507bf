//! How much an agent may think in one tick.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::clock::{thread_cpu_time, wall_time};

/// The competition gives 1 s before 40 ms ticks.
const FIRST_TICK_FACTOR: u32 = 25;
const DEFAULT_STEPS: u64 = 1_000;
const DEFAULT_MILLIS: u64 = 40;

/// An agent's allowance for each tick. The first tick gets 25 times as much, and what is not
/// used is lost.
///
/// A step budget cannot be overrun, and its results repeat exactly. Under a time budget
/// [`Sim`](crate::Sim) refuses steps after nine tenths of the allowance. An agent that still
/// answers late has the idle action played for it, and one that is over 10 ms late is
/// disqualified: GVGAI's rule of 40 and 50 ms.
///
/// It parses from `steps` (1,000 a tick, the default), `cpu` (40 ms), `steps=N` and `cpu=MS`,
/// and prints its allowance a tick in the last two forms.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub(crate) Allowance);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Allowance {
    Steps {
        first: u64,
        later: u64,
    },
    Time {
        first: Duration,
        later: Duration,
        clock: fn() -> Duration,
        clock_name: &'static str,
    },
}

impl Budget {
    /// `per_tick` forward-model steps.
    pub fn steps(per_tick: u64) -> Self {
        Self::steps_with_first(per_tick.saturating_mul(FIRST_TICK_FACTOR.into()), per_tick)
    }

    /// `first` steps in the first tick and `later` in each one after it.
    pub fn steps_with_first(first: u64, later: u64) -> Self {
        Self(Allowance::Steps { first, later })
    }

    /// No limit.
    pub fn unlimited() -> Self {
        Self::steps(u64::MAX)
    }

    /// `per_tick` of the calling thread's CPU time.
    pub fn cpu(per_tick: Duration) -> Self {
        Self::on_clock(per_tick, thread_cpu_time, "cpu")
    }

    /// `per_tick` of wall-clock time.
    pub fn wall(per_tick: Duration) -> Self {
        Self::on_clock(per_tick, wall_time, "wall")
    }

    /// `per_tick` on your own `clock`, which gives the time since any fixed moment.
    pub fn timed(per_tick: Duration, clock: fn() -> Duration) -> Self {
        Self::on_clock(per_tick, clock, "timed")
    }

    fn on_clock(per_tick: Duration, clock: fn() -> Duration, clock_name: &'static str) -> Self {
        Self(Allowance::Time {
            first: per_tick.saturating_mul(FIRST_TICK_FACTOR),
            later: per_tick,
            clock,
            clock_name,
        })
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::steps(DEFAULT_STEPS)
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Allowance::Steps { later, .. } => write!(f, "steps={later}"),
            Allowance::Time {
                later, clock_name, ..
            } => write!(f, "{clock_name}={}", later.as_millis()),
        }
    }
}

impl FromStr for Budget {
    type Err = ParseBudgetError;

    fn from_str(text: &str) -> Result<Self, ParseBudgetError> {
        let (unit, amount) = match text.split_once('=') {
            Some((unit, amount)) => {
                let amount = amount.trim().parse().ok().filter(|&n: &u64| n > 0);
                (unit, Some(amount.ok_or(ParseBudgetError)?))
            }
            None => (text, None),
        };
        match unit.trim().to_ascii_lowercase().as_str() {
            "steps" => Ok(Self::steps(amount.unwrap_or(DEFAULT_STEPS))),
            "cpu" => Ok(Self::cpu(Duration::from_millis(
                amount.unwrap_or(DEFAULT_MILLIS),
            ))),
            _ => Err(ParseBudgetError),
        }
    }
}

/// The text is not a [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a budget is `steps`, `cpu`, `steps=N` or `cpu=MS`, with a whole number above 0")]
#[non_exhaustive]
pub struct ParseBudgetError;

/// This tick's allowance is spent. The step was not taken, and can be asked for again next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tick's budget is spent")]
pub struct OutOfBudget;
