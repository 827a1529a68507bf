//! Decides when a game is over.

use search_core::Status;

use super::State;
use super::tick::Tick;
use super::traits::{Sieve, sieve_of};
use crate::Rules;
use crate::vgdl::{Condition, KindId, Termination};

/// GVGAI ends every game at this tick, counted from 0, as a loss unless that tick wins.
pub(super) const LAST_TICK: u16 = 2000;

#[derive(Debug)]
pub(crate) struct Referee {
    terminations: Vec<Termination>,
    /// The types that some termination counts.
    counted: Sieve,
    /// The tick at which time runs out.
    pub(super) last_tick: u16,
    pub(super) time_can_win: bool,
}

impl Referee {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut referee = Self {
            terminations: rules.terminations.clone(),
            counted: 0,
            last_tick: LAST_TICK,
            time_can_win: false,
        };
        // Backwards, so that the first of two equal time limits decides.
        for termination in rules.terminations.iter().rev() {
            let families = match &termination.condition {
                Condition::Count(families, _) => &families[..],
                Condition::Variety { family, .. } => std::slice::from_ref(family),
                &Condition::Timeout(limit) => {
                    if limit <= referee.last_tick.into() {
                        (referee.last_tick, referee.time_can_win) =
                            (limit as u16, termination.wins);
                    }
                    continue;
                }
            };
            let members = families
                .iter()
                .flat_map(|&family| &rules.kinds[family].family);
            referee.counted = members.fold(referee.counted, |all, &kind| all | sieve_of(kind));
        }
        referee
    }

    pub fn ticks_left(&self, state: &State) -> u32 {
        (u32::from(self.last_tick) + 1).saturating_sub(state.ticks_played())
    }
}

impl<'a> Tick<'a> {
    /// How the game stands at the end of this tick.
    #[inline]
    pub fn verdict(&self) -> Status {
        let (referee, tick) = (&self.world.referee, self.number());
        if self.space.recount & referee.counted == 0 && tick > 0 && tick < referee.last_tick {
            return Status::Playing;
        }
        match self.first_met(Some(tick)) {
            Some(termination) if termination.wins => Status::Won,
            None if tick < LAST_TICK => Status::Playing,
            _ => Status::Lost,
        }
    }

    /// Without a `tick`, time limits are left out.
    pub fn first_met(&self, tick: Option<u16>) -> Option<&'a Termination> {
        let mut terminations = self.world.referee.terminations.iter();
        terminations.find(|termination| match &termination.condition {
            Condition::Count(families, range) => {
                range.contains(&families.iter().map(|&it| self.count_living(it)).sum())
            }
            &Condition::Variety {
                family,
                sprites,
                kinds,
            } => {
                let members = self.world.census.members(family).iter();
                self.count_living(family) == sprites
                    && members.filter(|&&kind| self.has_living(kind)).count() == kinds as usize
            }
            Condition::Timeout(limit) => tick.is_some_and(|tick| u32::from(tick) >= *limit),
        })
    }

    /// Whether a sprite of just this type lives.
    fn has_living(&self, kind: KindId) -> bool {
        let mut sprites = 0;
        self.for_each_place(kind, |_, _| sprites += 1);
        sprites > self.space.rosters[usize::from(kind)].gone
    }
}
