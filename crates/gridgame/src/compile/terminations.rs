//! The terminations, and when they must be tested.

use super::{TypeFilter, filter_of};
use crate::vgdl::{Condition, Description, Termination, Winners};

/// GVGAI ends every game at this tick, counted from 0, as a loss unless that tick wins.
pub const LAST_TICK: u16 = 2000;

#[derive(Debug)]
pub struct Terminations {
    pub all: Vec<Termination>,
    /// The types that some termination counts.
    pub counted: TypeFilter,
    /// The tick at which time runs out.
    pub last_tick: u16,
    pub time_can_win: bool,
    /// There is a `StopCounter`.
    pub can_be_held: bool,
    pub reads_score: bool,
}

impl Terminations {
    pub fn new(rules: &Description) -> Self {
        let all = &rules.terminations;
        let mut compiled = Self {
            all: all.clone(),
            counted: 0,
            last_tick: LAST_TICK,
            time_can_win: false,
            can_be_held: all
                .iter()
                .any(|it| matches!(it.condition, Condition::Hold(..))),
            reads_score: all.iter().any(|it| it.winners == Winners::TopScore),
        };
        // Backwards, so that the first of two equal time limits decides.
        for termination in all.iter().rev() {
            let families = match &termination.condition {
                Condition::Count(families, _) | Condition::Hold(families, _) => &families[..],
                Condition::Variety { family, .. } => std::slice::from_ref(family),
                &Condition::Timeout(limit) => {
                    if limit <= compiled.last_tick.into() {
                        compiled.last_tick = limit as u16;
                        compiled.time_can_win = termination.winners.can_be_any();
                    }
                    continue;
                }
            };
            let members = families.iter().flat_map(|&it| &rules.kinds[it].family);
            compiled.counted = members.fold(compiled.counted, |all, &kind| all | filter_of(kind));
        }
        compiled
    }

    pub fn ticks_left(&self, ticks_played: u32) -> u32 {
        (u32::from(self.last_tick) + 1).saturating_sub(ticks_played)
    }
}
