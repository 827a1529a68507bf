//! What can be seen of one simulated step, and of the playout that it belongs to.

use std::hash::BuildHasher;

use search_core::grid::{Action, Event, Glance};
use search_core::{OutOfBudget, Sim, Status};

use super::Watchable;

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
        }
    }
}

impl Transition {
    pub fn begin<G: Watchable>(&mut self, sim: &Sim<'_, G>, root: &G::State) {
        sim.observe(root, &mut self.after);
        (self.score, self.status) = (sim.score(root, 0), sim.status(root, 0));
        (self.action, self.history, self.has_discovered) = (Action::Nil, 0, false);
    }

    pub fn take<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
        action: Action,
    ) -> Result<(), OutOfBudget> {
        sim.apply(state, action)?;
        (self.action, self.before, self.status) = (action, self.after, sim.status(state, 0));
        sim.observe(state, &mut self.after);
        sim.observe(state, &mut self.events);
        let score = sim.score(state, 0);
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

fn hash_of(value: impl std::hash::Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}
