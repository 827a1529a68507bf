//! A game that can be played on, taken back, and moved to any of its ticks.

use std::cell::RefCell;

use search_core::Budget;

use super::{AnyPlaythrough, Contestant, Level, Match, Person, Played};
use crate::Error;

/// The positions between those that are kept are played again, so that large levels stay small.
const TICKS_BETWEEN_KEPT: usize = 32;

pub struct Timeline {
    level: Level,
    seed: u64,
    /// The names of each tick's actions: one, or one for each player if they act at once.
    ticks: Vec<Vec<String>>,
    /// The actions of a simultaneous tick that is not complete.
    pending: Vec<String>,
    /// How many of the `ticks` lead to `now`.
    tick: usize,
    /// With the dice, so that an undo cannot roll them again.
    now: AnyPlaythrough,
    kept: Vec<AnyPlaythrough>,
}

impl Timeline {
    pub fn new(level: &Level, seed: u64) -> Result<Self, Error> {
        let level = level.for_seed(seed)?;
        let start = level.playthrough(seed);
        Ok(Self {
            level,
            seed,
            ticks: Vec::new(),
            pending: Vec::new(),
            tick: 0,
            now: start.clone(),
            kept: vec![start],
        })
    }

    /// The episode that was `played` with `seed`, at its end.
    pub fn of(level: &Level, seed: u64, played: &Played) -> Result<Self, Error> {
        let mut timeline = Self::new(level, seed)?;
        let mut actions = played.actions.iter();
        actions
            .try_for_each(|action| timeline.play(action))
            .map_err(Error::Other)?;
        timeline.seek(timeline.last_tick());
        Ok(timeline)
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn now(&self) -> &AnyPlaythrough {
        &self.now
    }

    /// The ticks that were played to get to [`now`](Self::now).
    pub fn tick(&self) -> usize {
        self.tick
    }

    pub fn last_tick(&self) -> usize {
        self.ticks.len()
    }

    /// The actions of each tick up to [`now`](Self::now).
    pub fn past(&self) -> &[Vec<String>] {
        &self.ticks[..self.tick]
    }

    /// Plays an action by its name, and forgets the ticks that followed. The error is for a person.
    pub fn play(&mut self, word: &str) -> Result<(), String> {
        self.pending.push(self.now.step_named(word)?);
        self.ticks.truncate(self.tick);
        self.kept.truncate(self.tick / TICKS_BETWEEN_KEPT + 1);
        if self.now.pending_actions() == 0 {
            self.ticks.push(std::mem::take(&mut self.pending));
            self.tick += 1;
            if self.tick.is_multiple_of(TICKS_BETWEEN_KEPT) {
                self.kept.push(self.now.clone());
            }
        }
        Ok(())
    }

    /// Goes to `tick`, or to the last if there are fewer. Pending actions are dropped.
    pub fn seek(&mut self, tick: usize) {
        let tick = tick.min(self.last_tick());
        let last_kept = tick / TICKS_BETWEEN_KEPT;
        if !(last_kept * TICKS_BETWEEN_KEPT..=tick).contains(&self.tick) || !self.pending.is_empty()
        {
            (self.now, self.tick) = (self.kept[last_kept].clone(), last_kept * TICKS_BETWEEN_KEPT);
            self.pending.clear();
        }
        for action in self.ticks[self.tick..tick].iter().flatten() {
            let _was_played_before = self.now.step_named(action);
        }
        self.tick = tick;
    }

    /// The episode of players who play up to [`now`](Self::now).
    pub fn played(&self) -> Result<Played, Error> {
        let script = RefCell::new(Script(self.past().concat().into_iter()));
        self.level.play_match(&Match {
            seats: vec![Contestant::Person(&script); self.level.players()],
            max_ticks: Some(self.past().iter().map(|it| it.len() as u64).sum()),
            is_recorded: true,
            ..Match::between(&[], self.seed, Budget::default())
        })
    }
}

struct Script(std::vec::IntoIter<String>);

impl Person for Script {
    fn choose(&mut self, _: &dyn Fn() -> String, _: Option<&str>) -> Option<String> {
        self.0.next()
    }
}

#[cfg(test)]
mod tests {
    use gridgame::{GridGame, Source};
    use search_core::grid::Action;

    use super::*;

    #[test]
    fn seeking_restores_the_state_and_the_dice_of_any_tick() {
        let rules = "BasicGame\n SpriteSet\n  fly > RandomNPC\n LevelMapping\n  f > fly";
        let level = Level::from_vgdl(&Source::new("flies", rules), &Source::new("level", "Aff"));
        let mut timeline = Timeline::new(&level.unwrap(), 3).unwrap();
        let position = |timeline: &Timeline| {
            let play = timeline.now().downcast::<GridGame>().unwrap();
            (play.state().clone(), play.dice().clone())
        };
        let mut seen = Vec::new();
        for action in Action::ALL.iter().cycle().take(100) {
            seen.push(position(&timeline));
            timeline.play(&action.to_string()).unwrap();
        }
        for tick in (0..100).rev().chain(0..100).chain([3, 70, 64, 31, 32]) {
            timeline.seek(tick);
            assert_eq!((timeline.tick(), &position(&timeline)), (tick, &seen[tick]));
        }
        timeline.play("UP").unwrap();
        assert_eq!(timeline.last_tick(), 33);
    }
}
