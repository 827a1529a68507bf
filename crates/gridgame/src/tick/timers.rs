//! Starts timers, and runs those that are due.

use super::Tick;
use crate::state::RunningTimer;

impl Tick<'_> {
    pub(super) fn start_timer(&mut self, timer: u16) {
        let due = self.number() + self.world.timers[usize::from(timer)].delay;
        RunningTimer { due, timer }.join(&mut self.space.running_timers);
    }

    #[inline]
    pub(super) fn run_timers(&mut self) {
        let now = self.number();
        while let Some(running) = self.space.running_timers.pop_if(|it| it.due <= now) {
            self.run_timer(running.timer);
        }
    }

    /// A timed effect earns its rewards whether or not it acts.
    fn run_timer(&mut self, number: u16) {
        let timer = &self.world.timers[usize::from(number)];
        let (effect, rewards) = (
            &self.logic.effects[timer.effect.logic],
            &timer.effect.rewards,
        );
        let run = |tick: &mut Self, subject| {
            tick.spend(1);
            if !tick.is_over_limit() {
                effect(tick, subject, subject);
                tick.add_scores(rewards.score, (!rewards.skips_score).into());
            }
        };
        match timer.subject {
            // The reader lets in only effects that look at no sprite.
            None => run(self, self.avatars[0]),
            Some(family) => self.for_each_in(family, |tick, id| {
                if tick.body(id).is_alive() {
                    run(tick, id);
                    tick.world
                        .layout
                        .add_to_counters(tick.state, &rewards.counter, 1);
                    tick.world
                        .layout
                        .add_to_counters(tick.state, &rewards.counter_else, 1);
                }
            }),
        }
        if timer.repeats {
            self.start_timer(number);
        }
    }
}
