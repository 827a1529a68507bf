//! Searches the model for a way to something that has not been tried.

use search_core::grid::Action;
use search_core::store::PriorityQueue;
use search_core::{OutOfBudget, Sim};

use super::meetings::{Detail, Tried};
use crate::grid::game::{ModelGame, ModelState, Steps};
use crate::grid::rule::{AVATAR, MOVES};
use crate::hash::{Map, Set, mix};

/// A search of more positions than this gives up.
const MOST_NODES: usize = 1_000_000;

/// A best-first search by count-based novelty. Among the positions with the same numbers of
/// objects and resources, those come first that have a sprite where it has rarely been.
pub struct Seeker {
    detail: Detail,
    /// For each position but the first, its parent and the action from there.
    links: Vec<(u32, Action)>,
    queue: PriorityQueue<u32, (u32, ModelState)>,
    /// The position in hand, and the actions that are still to try in it.
    current: Option<(u32, ModelState)>,
    actions: Vec<Action>,
    reached: Set<u64>,
    visits: Map<u64, u32>,
    keys: Vec<u64>,
    /// The first untried thing that was found, and the way to it.
    found: Option<(u64, Vec<Action>)>,
}

impl Seeker {
    pub fn new(game: &ModelGame, detail: Detail) -> Self {
        let mut queue = PriorityQueue::new();
        queue.push(0, (0, game.start.clone()));
        Self {
            detail,
            links: vec![(0, Action::Nil)],
            queue,
            current: None,
            actions: Vec::new(),
            reached: Set::from_iter([game.position_key(&game.start)]),
            visits: Map::default(),
            keys: Vec::new(),
            found: None,
        }
    }

    /// Adds the positions along `actions`, so that the search can start from far into the level.
    pub fn follow(
        &mut self,
        game: &ModelGame,
        tried: &Tried,
        sim: &mut Sim<'_, ModelGame>,
        actions: impl Iterator<Item = Action>,
    ) -> Result<(), OutOfBudget> {
        let (mut node, mut state) = (0, game.start.clone());
        for action in actions {
            if self.found.is_some() || state.head.status.is_over() {
                break;
            }
            let key = game.position_key(&state);
            let mut child = state.clone();
            let is_added = self.visit(game, tried, sim, node, &mut child, action)?;
            if game.position_key(&child) != key {
                if !is_added {
                    self.links.push((node, action));
                }
                (node, state) = (self.links.len() as u32 - 1, child);
            }
        }
        Ok(())
    }

    /// The actions that lead to something untried, if there are any. It counts as an attempt.
    pub fn resume(
        &mut self,
        game: &ModelGame,
        tried: &mut Tried,
        sim: &mut Sim<'_, ModelGame>,
    ) -> Result<Option<Vec<Action>>, OutOfBudget> {
        let mut child = game.start.clone();
        while self.found.is_none() && self.links.len() < MOST_NODES {
            match (&self.current, self.actions.last()) {
                (Some((node, state)), Some(&action)) => {
                    child.clone_from(state);
                    self.visit(game, tried, sim, *node, &mut child, action)?;
                    self.actions.pop();
                }
                _ => {
                    self.current = self.queue.pop();
                    let Some((_, state)) = &self.current else {
                        break;
                    };
                    sim.actions(state, &mut self.actions);
                }
            }
        }
        let found = self.found.take().inspect(|it| tried.note_attempt(it.0));
        Ok(found.map(|it| it.1))
    }

    /// Plays `action` on `state`, and returns whether that gave a new node.
    fn visit(
        &mut self,
        game: &ModelGame,
        tried: &Tried,
        sim: &mut Sim<'_, ModelGame>,
        parent: u32,
        state: &mut ModelState,
        action: Action,
    ) -> Result<bool, OutOfBudget> {
        let (mut steps, before) = (Steps::new(), state.head);
        game.steps(state, action, &mut steps);
        self.keys.clear();
        for step in &steps {
            tried.step_keys(&step.facts, &state.held, self.detail, &mut self.keys);
        }
        sim.apply(state, action)?;
        if (state.head.counts, state.head.status) != (before.counts, before.status) {
            tried.position_keys(game, state, self.detail, &mut self.keys);
        }
        if let Some(&key) = self.keys.iter().find(|&&key| tried.is_new(key)) {
            self.found = Some((key, self.path(parent, action)));
        }
        let Some(avatar) = state.head.avatar.filter(|_| !state.head.status.is_over()) else {
            return Ok(false);
        };
        if !self.reached.insert(game.position_key(state)) {
            return Ok(false);
        }
        let held = state
            .held
            .iter()
            .map(|it| u64::from(it.0) << 32 | u64::from(it.1 as u32));
        let class = held.fold(state.head.counts, mix);
        let moved = steps.iter().filter(|it| it.has(MOVES) && !it.has(AVATAR));
        let places = moved
            .filter_map(|it| Some((it.target?, it.kind)))
            .chain([(avatar.cell, avatar.kind)]);
        let mut rank = u32::MAX;
        for (cell, kind) in places {
            let visits = self
                .visits
                .entry(mix(class, u64::from(cell) << 8 | u64::from(kind)))
                .or_default();
            rank = rank.min(*visits);
            *visits += 1;
        }
        let node = self.links.len() as u32;
        self.links.push((parent, action));
        self.queue.push(rank, (node, state.clone()));
        Ok(true)
    }

    fn path(&self, mut node: u32, last: Action) -> Vec<Action> {
        let mut actions = vec![last];
        while node != 0 {
            let (parent, action) = self.links[node as usize];
            actions.push(action);
            node = parent;
        }
        actions.reverse();
        actions
    }
}
