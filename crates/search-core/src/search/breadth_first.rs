//! Breadth-first search.

use super::paths::{Node, Paths, ROOT};
use crate::store::{DEFAULT_MEMORY_LIMIT, Queue, ShardedMap};
use crate::{Game, Progress, Puzzle, Search, Sim, Status};

/// Finds a win with the fewest actions. The [crate's example](crate) uses it.
pub struct BreadthFirst<G: Puzzle> {
    frontier: Frontier<G>,
    memory_limit: usize,
}

impl<G: Puzzle> BreadthFirst<G> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new() -> Self {
        Self {
            frontier: Frontier::new(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
        }
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }
}

impl<G: Puzzle> Default for BreadthFirst<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Puzzle> Search<G> for BreadthFirst<G> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.frontier.begin(root, sim);
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        self.frontier.resume(sim, &mut (), self.memory_limit)
    }
}

/// Chooses the new states that a [`Frontier`] keeps. `()` keeps all.
pub(super) trait StateFilter<G: Puzzle> {
    /// Sees a state before its first child.
    fn expands(&mut self, _sim: &Sim<'_, G>, _parent: &G::State) {}

    fn keeps(&mut self, _sim: &Sim<'_, G>, _child: &G::State) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl<G: Puzzle> StateFilter<G> for () {}

/// A state, and the key of its parent. A move back to that needs no look in the large table.
type Open<G> = (<G as Game>::State, <G as Puzzle>::Key);

pub(super) struct Frontier<G: Puzzle> {
    seen: ShardedMap<G::Key, ()>,
    paths: Paths<G::Action>,
    /// Nodes leave in the order of their numbers.
    queue: Queue<Open<G>>,
    next_node: Node,
    /// The state whose expansion was paused, and how many of its actions were tried.
    paused: Option<(Open<G>, usize)>,
    actions: Vec<G::Action>,
    root_is_won: bool,
}

impl<G: Puzzle> Frontier<G> {
    pub fn new() -> Self {
        Self {
            seen: ShardedMap::new(),
            paths: Paths::new(),
            queue: Queue::new(),
            next_node: ROOT,
            paused: None,
            actions: Vec::new(),
            root_is_won: false,
        }
    }

    pub fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        *self = Self::new();
        self.root_is_won = sim.status(root, 0) == Status::Won;
        if !sim.status(root, 0).is_over() {
            self.seen.insert(sim.key(root), ());
            self.queue.push((root.clone(), sim.key(root)));
        }
    }

    #[inline]
    pub fn resume(
        &mut self,
        sim: &mut Sim<'_, G>,
        filter: &mut impl StateFilter<G>,
        memory_limit: usize,
    ) -> Progress<G::Action> {
        if std::mem::take(&mut self.root_is_won) {
            return Progress::Found(Vec::new());
        }
        let first = self.paused.take().or_else(|| self.take_next(sim, filter));
        let Some(((mut parent, mut grandparent_key), mut tried)) = first else {
            return Progress::Exhausted;
        };
        let mut child = parent.clone();
        let progress = 'search: loop {
            let states = self.queue.len() * (sim.state_bytes(&parent) + size_of::<G::Key>());
            let bytes = states + self.seen.bytes() + self.paths.bytes() + filter.bytes();
            if bytes > memory_limit || self.paths.is_full() {
                break Progress::OutOfMemory;
            }
            let (node, parent_key) = (self.next_node - 1, sim.key(&parent));
            for &action in &self.actions[tried..] {
                child.clone_from(&parent);
                if sim.apply(&mut child, action).is_err() {
                    break 'search Progress::OutOfBudget;
                }
                tried += 1;
                match sim.status(&child, 0) {
                    Status::Won => {
                        let mut plan = self.paths.actions_to(node);
                        plan.push(action);
                        break 'search Progress::Found(plan);
                    }
                    Status::Playing => {
                        let key = sim.key(&child);
                        let is_new = key != grandparent_key
                            && key != parent_key
                            && self.seen.insert(key, ()).is_none();
                        if is_new && filter.keeps(sim, &child) {
                            self.paths.extend(node, action);
                            self.queue.push((child.clone(), parent_key.clone()));
                        }
                    }
                    _ => {}
                }
            }
            match self.take_next(sim, filter) {
                Some(next) => ((parent, grandparent_key), tried) = next,
                None => return Progress::Exhausted,
            }
        };
        self.paused = Some(((parent, grandparent_key), tried));
        progress
    }

    #[inline(always)]
    fn take_next(
        &mut self,
        sim: &Sim<'_, G>,
        filter: &mut impl StateFilter<G>,
    ) -> Option<(Open<G>, usize)> {
        let (state, grandparent_key) = self.queue.pop()?;
        self.next_node += 1;
        sim.actions(&state, &mut self.actions);
        filter.expands(sim, &state);
        Some(((state, grandparent_key), 0))
    }
}
