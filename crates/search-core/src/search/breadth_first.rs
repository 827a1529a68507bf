//! Breadth-first search.

use super::paths::{Node, Paths, ROOT};
use crate::store::{DEFAULT_MEMORY_LIMIT, Queue, ShardedMap};
use crate::{Progress, Puzzle, Search, Sim, Status};

/// Finds a win with the fewest actions. The [crate's example](crate) uses it.
pub struct BreadthFirst<G: Puzzle> {
    seen: ShardedMap<G::Key, ()>,
    paths: Paths<G::Action>,
    /// The front state is being expanded. Nodes leave in the order of their numbers.
    frontier: Queue<G::State>,
    front_node: Node,
    /// How many of the front state's actions have been tried.
    tried: usize,
    actions: Vec<G::Action>,
    root_is_won: bool,
    memory_limit: usize,
}

impl<G: Puzzle> BreadthFirst<G> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new() -> Self {
        Self {
            seen: ShardedMap::new(),
            paths: Paths::new(),
            frontier: Queue::new(),
            front_node: ROOT,
            tried: 0,
            actions: Vec::new(),
            root_is_won: false,
            memory_limit: DEFAULT_MEMORY_LIMIT,
        }
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }
}

impl<G: Puzzle> Default for BreadthFirst<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Puzzle> Search<G> for BreadthFirst<G> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        *self = Self::new().memory_limit(self.memory_limit);
        self.root_is_won = sim.status(root, 0) == Status::Won;
        if !sim.status(root, 0).is_over() {
            self.seen.insert(sim.key(root), ());
            self.frontier.push(root.clone());
        }
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        if std::mem::take(&mut self.root_is_won) {
            return Progress::Found(Vec::new());
        }
        let Some(front) = self.frontier.front() else {
            return Progress::Exhausted;
        };
        let (mut parent, mut child) = (front.clone(), front.clone());
        while let Some(front) = self.frontier.front() {
            let states = self.frontier.len() * sim.state_bytes(front);
            let bytes = states + self.seen.bytes() + self.paths.bytes();
            if bytes > self.memory_limit || self.paths.is_full() {
                return Progress::OutOfMemory;
            }
            parent.clone_from(front);
            sim.actions(&parent, &mut self.actions);
            while let Some(&action) = self.actions.get(self.tried) {
                child.clone_from(&parent);
                if sim.apply(&mut child, action).is_err() {
                    return Progress::OutOfBudget;
                }
                self.tried += 1;
                match sim.status(&child, 0) {
                    Status::Won => {
                        let mut plan = self.paths.actions_to(self.front_node);
                        plan.push(action);
                        return Progress::Found(plan);
                    }
                    Status::Playing if self.seen.insert(sim.key(&child), ()).is_none() => {
                        self.paths.extend(self.front_node, action);
                        self.frontier.push(child.clone());
                    }
                    _ => {}
                }
            }
            self.frontier.pop();
            self.front_node += 1;
            self.tried = 0;
        }
        Progress::Exhausted
    }
}
