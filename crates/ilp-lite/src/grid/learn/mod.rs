//! Learns rules from examples.
//!
//! The examples are a few thousand short lists of facts, and rules are learned again after every
//! surprise. So the search works on a bit set for each literal, and never calls the prover.

mod clauses;
mod heads;

pub use heads::{learn_all, mispredicted, relearn};

use super::rule::Effect;
use crate::hash::Map;

/// Says when a head that was wrong is learned again: at first always, and then ever more rarely,
/// since a head that keeps failing is beyond the language of rules.
#[derive(Debug, Default)]
pub struct Schedule(Map<Effect, u32>);

impl Schedule {
    pub fn is_due(&mut self, head: Effect) -> bool {
        let failures = self.0.entry(head).or_default();
        *failures += 1;
        *failures <= 32 || failures.is_power_of_two()
    }
}
