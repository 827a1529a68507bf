//! When to stop a best-first search, and what to play then.

use super::paths::Node;
use crate::{
    Agent, BestFirst, Decision, Explanation, Player, Progress, Pruning, Puzzle, Search, Sim,
};

/// Thinks until its [`BestFirst`] search has a win, and plays it. A win in the first tick, which
/// has the largest allowance, is improved until that tick ends.
///
/// Without a win it plays for its best score, when the search ends or the ticks left only just
/// suffice. It then searches again from there.
pub struct BestFirstAgent<G: Puzzle, R, P = ()> {
    search: BestFirst<G, R, P>,
    improves_while_playing: bool,
    patience: f64,
    /// The key of the last state, unless one of our actions has been played since.
    resting_key: Option<G::Key>,
    /// With this many ticks left, it plays what it has.
    deadline: u32,
    /// The actions still to play, the next one last.
    plan: Vec<(Node, G::Action)>,
    is_first_tick: bool,
}

impl<G: Puzzle, R: FnMut(&mut Sim<'_, G>, &G::State, u32) -> f64, P: Pruning<G>>
    BestFirstAgent<G, R, P>
{
    /// An agent that plays what `search` finds.
    pub fn new(search: BestFirst<G, R, P>) -> Self {
        Self {
            search,
            improves_while_playing: false,
            patience: 1.0,
            resting_key: None,
            deadline: 0,
            plan: Vec::new(),
            is_first_tick: true,
        }
    }

    /// Gives up on a win after this `share` of the ticks that were left when the search began.
    #[must_use]
    pub fn commit_after(mut self, share: f64) -> Self {
        self.patience = share;
        self
    }

    /// Goes on searching while it plays, and changes to any better line that is still open to it.
    #[must_use]
    pub fn improve_while_playing(mut self) -> Self {
        self.improves_while_playing = true;
        self
    }

    /// Searches for one tick. Returns whether more thought can help.
    fn think(&mut self, sim: &mut Sim<'_, G>) -> bool {
        let uses_whole_tick =
            std::mem::take(&mut self.is_first_tick) || self.improves_while_playing;
        loop {
            match self.search.resume(sim) {
                Progress::Found(_) if uses_whole_tick => {}
                progress => return progress == Progress::OutOfBudget,
            }
        }
    }
}

impl<G: Puzzle, R: FnMut(&mut Sim<'_, G>, &G::State, u32) -> f64, P: Pruning<G>> Agent<G>
    for BestFirstAgent<G, R, P>
{
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let ticks_left = sim.ticks_left(state).unwrap_or(u32::MAX);
        let key = sim.key(state);
        let needs_new_search = match &self.resting_key {
            Some(resting) => *resting != key,
            None => self.plan.is_empty(),
        };
        if needs_new_search {
            self.plan.clear();
            self.resting_key = None;
            if self.search.shed() {
                return Decision::Think;
            }
            self.search.begin(state, sim);
            self.deadline = (f64::from(ticks_left) * (1.0 - self.patience)) as u32;
        }
        self.resting_key = Some(key);
        if self.plan.is_empty() || self.improves_while_playing {
            self.search.allow_actions(ticks_left);
            let can_go_on = self.think(sim);
            let is_time_up = ticks_left <= self.deadline.max(self.search.best_length());
            if self.search.best.is_won || !can_go_on || is_time_up || !self.plan.is_empty() {
                self.plan = self.search.best_line();
            }
            if self.plan.is_empty() && !can_go_on && sim.idle(state).is_none() {
                return Decision::Resign;
            }
        }
        let next = self.plan.last();
        next.map_or(Decision::Think, |&(_, action)| Decision::Play(action))
    }

    fn watch(&mut self, _: Player, action: G::Action) {
        // After an overrun another action was played, and ours is still due.
        if let Some((node, _)) = self.plan.pop_if(|(_, due)| *due == action) {
            self.search.advance(node);
            self.resting_key = None;
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mode = match (self.plan.is_empty(), self.search.best.is_won) {
            (true, _) => "searching",
            (false, true) => "playing a win",
            (false, false) => "playing for score",
        };
        let line = self.search.best_line();
        Explanation {
            mode: Some(mode),
            depth: Some(line.len() as u32),
            best_line: line.iter().rev().map(|&(_, action)| action).collect(),
            ..Explanation::default()
        }
    }
}
