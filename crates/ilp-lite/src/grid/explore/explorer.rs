//! Chooses the real steps to learn from.

use search_core::grid::{Action, GridView};
use search_core::rand::seq::IndexedRandom;
use search_core::rand::{RngExt, SeedableRng};
use search_core::{Budget, Dice, Game, Observe, Simulator, Status};

use super::knowledge::Knowledge;
use super::meetings::{Detail, Tried};
use super::seek::Seeker;
use crate::grid::frame::GameError;
use crate::grid::game::{ModelGame, Verdict};
use crate::grid::observe::{History, LiveGame, Tick, Tracker};

/// The steps in the model that searches may take in all, for each real step that is allowed.
const THOUGHT_PER_STEP: u64 = 400;
/// The steps of one search from the start of a level, and of one from a later position.
const LONG_SEARCH: u64 = 300_000;
const SHORT_SEARCH: u64 = 20_000;
const WALK_LENGTH: usize = 100;
/// The random walks in each level that must bring no surprise before exploration ends.
const WALKS: usize = 5;

pub struct Explorer<'g, G> {
    levels: &'g [&'g G],
    pub knowledge: Knowledge,
    tried: Tried,
    pub steps_left: u64,
    thought_left: u64,
    dice: Dice,
    pub has_chance: bool,
}

/// An episode under way.
struct Visit<'g, G: Game> {
    live: LiveGame<'g, G>,
    tracker: Tracker,
}

impl<'g, G: Game<Action = Action> + Observe<GridView>> Explorer<'g, G> {
    pub fn new(levels: &'g [&'g G], knowledge: Knowledge, steps: u64, seed: u64) -> Self {
        Self {
            levels,
            knowledge,
            tried: Tried::default(),
            steps_left: steps,
            thought_left: steps.saturating_mul(THOUGHT_PER_STEP),
            dice: Dice::seed_from_u64(seed),
            has_chance: false,
        }
    }

    /// Seeks out untried meetings, and then tests the rules by random walks, until those change
    /// nothing or the steps are used up.
    pub fn run(&mut self) -> Result<(), GameError> {
        self.test_for_chance()?;
        self.wait_for_time_limit()?;
        while self.steps_left > 0 && !self.levels.is_empty() {
            for detail in [Detail::Types, Detail::Amounts, Detail::Surroundings] {
                let mut open = Vec::from_iter(0..self.levels.len());
                while !open.is_empty() {
                    for level in std::mem::take(&mut open) {
                        open.extend(self.seek_in(level, detail)?.then_some(level));
                    }
                }
            }
            let revision = self.knowledge.revision;
            for level in (0..self.levels.len())
                .cycle()
                .take(WALKS * self.levels.len())
            {
                self.walk(level, WALK_LENGTH)?;
            }
            if self.knowledge.revision == revision {
                break;
            }
        }
        Ok(())
    }

    /// Plays the same actions twice in each level, with other dice.
    fn test_for_chance(&mut self) -> Result<(), GameError> {
        let share = self.steps_left / 16 / self.levels.len().max(1) as u64;
        for level in 0..self.levels.len() {
            let actions = self.walk(level, WALK_LENGTH.min(share as usize))?;
            let mut visit = self.enter(level)?;
            for action in actions {
                self.step(&mut visit, action)?;
            }
            let first = self.knowledge.histories.last();
            self.has_chance |= first.is_some_and(|it| it.contradicts(&visit.live.history));
            self.leave(visit);
        }
        Ok(())
    }

    /// Finds out who wins when time is up, unless that was seen or takes too many steps.
    fn wait_for_time_limit(&mut self) -> Result<(), GameError> {
        let mut endings = self.knowledge.histories.iter().map(|it| it.last_readout());
        if self.levels.is_empty() || endings.any(|it| it.ticks_left == Some(0)) {
            return Ok(());
        }
        let mut visit = self.enter(0)?;
        let ticks = visit.live.frame.readout.ticks_left;
        for _ in 0..ticks
            .filter(|&it| u64::from(it) <= self.steps_left / 8)
            .unwrap_or(0)
        {
            self.step(&mut visit, Action::Nil)?;
        }
        self.leave(visit);
        Ok(())
    }

    fn walk(&mut self, level: usize, length: usize) -> Result<Vec<Action>, GameError> {
        let mut visit = self.enter(level)?;
        let mut action = None;
        for _ in 0..length {
            // Keeping to one action for a while gets further.
            if action.is_none_or(|it| !visit.live.allows(it)) || self.dice.random_bool(0.6) {
                action = visit.live.actions().choose(&mut self.dice).copied();
            }
            self.step(&mut visit, action.unwrap_or(Action::Nil))?;
        }
        let actions = visit.live.history.actions().collect();
        self.leave(visit);
        Ok(actions)
    }

    /// Plays one episode from one untried thing to the next. Returns whether it found any.
    fn seek_in(&mut self, level: usize, detail: Detail) -> Result<bool, GameError> {
        let mut visit = self.enter(level)?;
        while self.can_step(&visit) && !self.knowledge.is_outdated() {
            let Some(plan) = self.plan(&visit, detail) else {
                break;
            };
            let ticks = visit.live.history.ticks();
            for action in plan {
                if !self.step(&mut visit, action)? {
                    break;
                }
            }
            if visit.live.history.ticks() == ticks {
                break;
            }
        }
        let has_played = visit.live.history.ticks() > 0;
        self.leave(visit);
        Ok(has_played)
    }

    fn plan(&mut self, visit: &Visit<'_, G>, detail: Detail) -> Option<Vec<Action>> {
        let game = ModelGame::new(&self.knowledge.program, &visit.live.frame, &visit.tracker);
        let is_at_start = visit.live.history.ticks() == 0;
        let most = if is_at_start {
            LONG_SEARCH
        } else {
            SHORT_SEARCH
        };
        let budget = Budget::steps_with_first(most.min(self.thought_left / 4), 0);
        let mut simulator = Simulator::new(&game, budget, 0);
        let (mut sim, mut seeker) = (simulator.next_tick(), Seeker::new(&game, detail));
        let is_guide = |it: &&History| {
            is_at_start && it.status() == Status::Won && it.opening == visit.live.frame
        };
        let guide = self.knowledge.histories.iter().find(is_guide);
        let plan = guide
            .map_or(Ok(()), |it| {
                seeker.follow(&game, &self.tried, &mut sim, it.actions())
            })
            .and_then(|()| seeker.resume(&game, &mut self.tried, &mut sim));
        self.thought_left -= sim.steps();
        plan.ok().flatten()
    }

    fn enter(&mut self, level: usize) -> Result<Visit<'g, G>, GameError> {
        self.tried.level = level as u64 + 1;
        let live = LiveGame::start(self.levels[level], self.dice.random())?;
        Ok(Visit {
            live,
            tracker: Tracker::default(),
        })
    }

    fn leave(&mut self, visit: Visit<'_, G>) {
        let game = ModelGame::new(&self.knowledge.program, &visit.live.frame, &visit.tracker);
        self.tried.note(&game, None);
        self.knowledge.histories.push(visit.live.history);
        if self.knowledge.is_outdated() {
            self.knowledge.learn_anew();
        }
    }

    fn can_step(&self, visit: &Visit<'_, G>) -> bool {
        self.steps_left > 0 && !visit.live.is_over() && visit.live.frame.readout.avatar.is_some()
    }

    /// Takes a real step if it can. Returns whether all went as the model said, the score aside.
    fn step(&mut self, visit: &mut Visit<'_, G>, action: Action) -> Result<bool, GameError> {
        if !self.can_step(visit) || !visit.live.allows(action) {
            return Ok(false);
        }
        self.steps_left -= 1;
        let before = visit.live.step(action)?;
        let tick = Tick {
            before: &before,
            action,
            after: &visit.live.frame,
        };
        let game = ModelGame::new(&self.knowledge.program, &before, &visit.tracker);
        let verdict = game.judge(tick);
        self.tried.note(&game, Some(action));
        self.knowledge
            .see(&mut visit.tracker, tick, verdict.is_surprise());
        Ok(verdict != Verdict::Wrong)
    }
}
