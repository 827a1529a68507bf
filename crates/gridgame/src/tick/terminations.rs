//! Decides when a game is over, and who has won.

use super::Tick;
use crate::compile::LAST_TICK;
use crate::state::Standing;
use crate::vgdl::{Condition, KindId, MAX_PLAYERS, Termination, Winners};

impl<'a> Tick<'a> {
    #[inline]
    pub(super) fn test_terminations(&mut self) {
        let (terminations, tick) = (&self.world.terminations, self.number());
        let counts_changed = self.space.recount & terminations.counted != 0;
        if counts_changed
            || tick == 0
            || tick >= terminations.last_tick
            || terminations.can_be_held
            || self.is_over_limit()
        {
            self.end_if_due(tick);
        }
    }

    #[inline(never)]
    fn end_if_due(&mut self, tick: u16) {
        let mut is_held = self.world.layout.globals(self.state).is_held;
        let [first, second] = match self.first_met(Some(tick), &mut is_held) {
            _ if self.is_over_limit() => [Standing::Stopped; MAX_PLAYERS],
            Some(termination) => self
                .wins(&termination.winners)
                .map(|wins| if wins { Standing::Won } else { Standing::Lost }),
            None if tick < LAST_TICK => [Standing::Playing; MAX_PLAYERS],
            None => [Standing::Lost; MAX_PLAYERS],
        };
        self.state.head.standing = first;
        let second = if self.world.players > 1 {
            second
        } else {
            Standing::Playing
        };
        self.world.layout.change_globals(self.state, |it| {
            (it.standing, it.is_held) = (second, is_held)
        });
    }

    /// Without a `tick`, time limits are left out. A `StopCounter` sets `is_held` for the
    /// terminations below it, and for those above it in the next tick.
    pub(super) fn first_met(
        &self,
        tick: Option<u16>,
        is_held: &mut bool,
    ) -> Option<&'a Termination> {
        let total = |families: &[KindId]| families.iter().map(|&it| self.count_living(it)).sum();
        self.world
            .terminations
            .all
            .iter()
            .find(|termination| match &termination.condition {
                Condition::Count(families, range) => !*is_held && range.contains(&total(families)),
                &Condition::Variety {
                    family,
                    sprites,
                    kinds,
                } => {
                    let members = self.world.families[family].members.iter();
                    !*is_held
                        && self.count_living(family) == sprites
                        && members.filter(|&&kind| self.has_living(kind)).count() == kinds as usize
                }
                Condition::Timeout(limit) => tick.is_some_and(|tick| u32::from(tick) >= *limit),
                Condition::Hold(families, range) => {
                    *is_held = range.contains(&total(families));
                    false
                }
            })
    }

    fn wins(&self, winners: &Winners) -> [bool; MAX_PLAYERS] {
        let (layout, players) = (&self.world.layout, self.world.players);
        let mut counters = layout.counters(self.state);
        match winners {
            &Winners::Given(wins) => wins,
            Winners::TopScore => {
                let scores = [self.state.head.score, layout.globals(self.state).score];
                // GVGAI takes no notice of a 0 of player 1.
                let top = if scores[1] == 0 {
                    scores[0]
                } else {
                    scores[0].max(scores[1])
                };
                scores.map(|score| score == top && scores != [0, 0])
            }
            Winners::EqualCounters => {
                let first = counters.next();
                let are_equal = counters.all(|it| Some(it) == first);
                [!are_equal, are_equal]
            }
            // GVGAI keeps only the last player's result, and gives it to player 0.
            Winners::CounterLimits(limits) => {
                let limit = limits.get(players - 1).copied().unwrap_or(0);
                [
                    counters.clone().count() == players && counters.last() == Some(limit),
                    false,
                ]
            }
        }
    }

    /// Whether a sprite of just this type lives.
    fn has_living(&self, kind: KindId) -> bool {
        self.count_own(kind) > self.space.lists[usize::from(kind)].gone
    }
}
