//! Decides when a game is over.

use search_core::Status;

use super::State;
use super::census::Census;
use super::state::Layout;
use crate::Rules;
use crate::vgdl::{Condition, Termination};

/// GVGAI ends every game at this tick, counted from 0, as a loss unless that tick wins.
pub(super) const LAST_TICK: u16 = 2000;

#[derive(Debug)]
pub(crate) struct Referee {
    terminations: Vec<Termination>,
    /// The tick at which time runs out.
    pub(super) last_tick: u16,
    time_can_win: bool,
}

impl Referee {
    pub(super) fn new(rules: &Rules) -> Self {
        let timeouts =
            rules
                .terminations
                .iter()
                .filter_map(|termination| match termination.condition {
                    Condition::Timeout(limit) => Some((limit, termination.wins)),
                    Condition::Count(..) => None,
                });
        let (last_tick, time_can_win) = timeouts
            .filter(|&(limit, _)| limit <= LAST_TICK.into())
            .min_by_key(|&(limit, _)| limit)
            .map_or((LAST_TICK, false), |(limit, wins)| (limit as u16, wins));
        Self {
            terminations: rules.terminations.clone(),
            last_tick,
            time_can_win,
        }
    }

    #[inline]
    pub fn time_can_win(&self) -> bool {
        self.time_can_win
    }

    pub fn ticks_left(&self, state: &State) -> u32 {
        (u32::from(self.last_tick) + 1).saturating_sub(state.ticks_played())
    }

    /// How the game stands at the end of tick number `tick`.
    pub(super) fn judge(
        &self,
        census: &Census,
        layout: &Layout,
        state: &State,
        tick: u16,
    ) -> Status {
        match self.first_met(census, layout, state, Some(tick)) {
            Some(termination) if termination.wins => Status::Won,
            None if tick < LAST_TICK => Status::Playing,
            _ => Status::Lost,
        }
    }

    pub(super) fn met_by_count(
        &self,
        census: &Census,
        layout: &Layout,
        state: &State,
    ) -> Option<&Termination> {
        self.first_met(census, layout, state, None)
    }

    #[inline(always)]
    fn first_met(
        &self,
        census: &Census,
        layout: &Layout,
        state: &State,
        tick: Option<u16>,
    ) -> Option<&Termination> {
        self.terminations
            .iter()
            .find(|termination| match &termination.condition {
                Condition::Count(families, range) => range.contains(
                    &families
                        .iter()
                        .map(|&family| census.count(family, layout, state))
                        .sum(),
                ),
                Condition::Timeout(limit) => tick.is_some_and(|tick| u32::from(tick) >= *limit),
            })
    }
}
