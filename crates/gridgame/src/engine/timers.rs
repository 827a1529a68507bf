//! The timers that are running.

use super::tick::Tick;

/// `addTimer` does nothing while this many are running.
pub(crate) const MAX_ALARMS: usize = 10_000;

/// The next run of a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alarm {
    pub due: u16,
    /// Its number in the rules.
    pub timer: u16,
}

impl Alarm {
    #[inline]
    pub(super) fn pack(self) -> u64 {
        u64::from(self.due) << 16 | u64::from(self.timer)
    }

    #[inline]
    pub(super) fn unpack(word: u64) -> Self {
        Self {
            due: (word >> 16) as u16,
            timer: word as u16,
        }
    }

    /// Adds it to `alarms`, which run from the end. Of those due together, the newest runs first.
    pub(super) fn join(self, alarms: &mut Vec<Self>) {
        if alarms.len() < MAX_ALARMS {
            alarms.insert(alarms.partition_point(|other| other.due >= self.due), self);
        }
    }
}

impl Tick<'_> {
    pub fn start_timer(&mut self, timer: u16) {
        let due = self.number() + self.world.timers[usize::from(timer)].delay;
        Alarm { due, timer }.join(&mut self.space.alarms);
    }

    #[inline]
    pub fn run_alarms(&mut self) {
        let now = self.number();
        while let Some(alarm) = self.space.alarms.pop_if(|alarm| alarm.due <= now) {
            self.ring(alarm.timer);
        }
    }

    /// A timed effect scores whether or not it acts.
    fn ring(&mut self, number: u16) {
        let timer = &self.world.timers[usize::from(number)];
        let run = |tick: &mut Self, subject| {
            tick.apply(&timer.effect, subject, None);
            tick.add_score(timer.effect.score);
        };
        match timer.subject {
            // The parser lets in only effects that look at no sprite.
            None => run(self, self.avatar),
            Some(family) => {
                for &kind in self.world.census.members(family) {
                    self.for_each_of(kind, |tick, id| {
                        if !tick.body(id).is_killed && !tick.body(id).is_disabled() {
                            run(tick, id);
                        }
                    });
                }
            }
        }
        if timer.repeats {
            self.start_timer(number);
        }
    }
}
