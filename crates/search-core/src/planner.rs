//! Turns a search into an agent.

use std::collections::VecDeque;

use crate::{Agent, Decision, Explanation, Player, Progress, Puzzle, Search, Sim};

/// An agent that thinks until its [`Search`] finds a win, then plays it.
///
/// It searches again if the world changes while it thinks, or if the plan does not end the game.
/// It resigns if the search fails, or finds a plan too long for the ticks left.
pub struct Planner<G: Puzzle, S> {
    search: S,
    /// The key of the state that the running search began in.
    root: Option<G::Key>,
    plan: VecDeque<G::Action>,
}

impl<G: Puzzle, S: Search<G>> Planner<G, S> {
    /// An agent that plays what `search` finds.
    pub fn new(search: S) -> Self {
        Self {
            search,
            root: None,
            plan: VecDeque::new(),
        }
    }
}

impl<G: Puzzle, S: Search<G>> Agent<G> for Planner<G, S> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        if self.plan.is_empty() {
            let key = Some(sim.key(state));
            if self.root != key {
                self.root = key;
                self.search.begin(state, sim);
            }
            let ticks_left = sim
                .ticks_left(state)
                .map_or(usize::MAX, |ticks| ticks as usize);
            match self.search.resume(sim) {
                Progress::Found(plan) if plan.len() <= ticks_left => self.plan = plan.into(),
                Progress::OutOfBudget => return Decision::Think,
                _ => return Decision::Resign,
            }
            self.root = None;
        }
        self.plan
            .front()
            .map_or(Decision::Resign, |&action| Decision::Play(action))
    }

    fn watch(&mut self, _player: Player, action: G::Action) {
        // After an overrun another action was played, and ours is still due.
        if self.plan.front() == Some(&action) {
            self.plan.pop_front();
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        let is_searching = self.plan.is_empty();
        Explanation {
            mode: Some(if is_searching {
                "searching"
            } else {
                "following its plan"
            }),
            depth: (!is_searching).then_some(self.plan.len() as u32),
            best_line: self.plan.iter().copied().collect(),
            ..Explanation::default()
        }
    }
}
