//! What can be seen of one simulated step, and of the playout that it belongs to.

use std::hash::BuildHasher;

use search_core::grid::{Action, Event, Glance};
use search_core::rand::seq::IndexedRandom;
use search_core::{OutOfBudget, Sim, Status};

use super::Watchable;

/// Below 1, so that a point that all players get still pays.
const RIVALRY: f64 = 0.5;

pub(super) struct Transition {
    pub action: Action,
    pub before: Glance,
    pub after: Glance,
    pub points: f32,
    pub status: Status,
    pub events: Vec<Event>,
    /// Whether the playout has had its reward for curiosity.
    pub has_discovered: bool,
    score: f64,
    /// A hash of the playout's shots, and of the events that did not just stop the avatar.
    history: u64,
    legal: Vec<Action>,
}

impl Default for Transition {
    fn default() -> Self {
        Self {
            action: Action::Nil,
            before: Glance::default(),
            after: Glance::default(),
            points: 0.0,
            status: Status::Playing,
            events: Vec::new(),
            has_discovered: false,
            score: 0.0,
            history: 0,
            legal: Vec::new(),
        }
    }
}

impl Transition {
    pub fn begin<G: Watchable>(&mut self, sim: &Sim<'_, G>, root: &G::State) {
        sim.observe(root, &mut self.after);
        let seat = sim.seat();
        (self.score, self.status) = (standing(sim, root), sim.status(root, seat));
        (self.action, self.history, self.has_discovered) = (Action::Nil, 0, false);
    }

    pub fn take<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
        action: Action,
    ) -> Result<(), OutOfBudget> {
        let seat = sim.seat();
        if sim.players() == 1 {
            sim.apply(state, action)?;
        } else {
            self.play_round(sim, state, action)?;
        }
        (self.action, self.before, self.status) = (action, self.after, sim.status(state, seat));
        sim.observe(state, &mut self.after);
        sim.observe(state, &mut self.events);
        let score = standing(sim, state);
        self.points = (score - std::mem::replace(&mut self.score, score)) as f32;
        if action == Action::Use {
            self.history = hash_of((self.history, self.after.avatar));
        }
        if !self.is_stopped() {
            self.history = self
                .events
                .iter()
                .fold(self.history, |hash, event| hash_of((hash, event)));
        }
        Ok(())
    }

    /// Plays `action`, and random actions for the others, up to the next choice of our own.
    fn play_round<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
        action: Action,
    ) -> Result<(), OutOfBudget> {
        let seat = sim.seat();
        sim.retract_pending(state);
        loop {
            sim.actions(state, &mut self.legal);
            let played = match sim.turn(state) == seat {
                true if self.legal.contains(&action) => Some(&action),
                true => self.legal.last(),
                false => self.legal.choose(sim.rng()),
            };
            sim.apply(state, played.copied().unwrap_or(Action::Nil))?;
            let is_ours = sim.is_simultaneous(state) || sim.turn(state) == seat;
            if sim.status(state, seat).is_over() || (is_ours && sim.pending_actions(state) == 0) {
                return Ok(());
            }
        }
    }

    /// The share of the avatar's life that the step cost: 1 for a loss.
    pub fn harm(&self) -> f32 {
        match self.status {
            Status::Lost => 1.0,
            Status::Playing if self.before.avatar.is_some() && self.after.avatar.is_none() => 1.0,
            Status::Playing if self.after.health < self.before.health => {
                1.0 - self.after.health.max(0) as f32 / self.before.health.max(1) as f32
            }
            _ => 0.0,
        }
    }

    /// Whether the avatar was told to move, and is where it was.
    pub fn is_stopped(&self) -> bool {
        let [before, after] =
            [self.before, self.after].map(|it| it.avatar.map(|it| (it.cell, it.offset)));
        self.action.direction().is_some() && before == after
    }

    /// Equal for two playouts of equal length that have done the same for the avatar.
    pub fn signature(&self) -> u64 {
        let Glance {
            avatar,
            health,
            resources,
            ..
        } = self.after;
        hash_of((
            avatar,
            health,
            resources,
            self.score.to_bits(),
            self.history,
        ))
    }
}

/// Our score, less a share of the others' mean.
fn standing<G: Watchable>(sim: &Sim<'_, G>, state: &G::State) -> f64 {
    let (seat, players) = (sim.seat(), sim.players());
    let others = (0..players).filter(|&player| player != seat);
    let rivals: f64 = others.map(|player| sim.score(state, player)).sum();
    sim.score(state, seat) - RIVALRY * rivals / (players - 1).max(1) as f64
}

pub(super) fn hash_of(value: impl std::hash::Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}
