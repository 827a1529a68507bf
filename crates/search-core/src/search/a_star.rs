//! A*, and uniform-cost search as A* without an estimate.

use super::paths::{Node, Paths, ROOT};
use crate::store::{BucketStacks, DEFAULT_MEMORY_LIMIT, ShardedMap};
use crate::{OutOfBudget, Progress, Puzzle, Search, Sim, Status};

/// Finds a cheapest win by [`Puzzle::step_cost`], provided that the estimate of the cost still
/// to come is never too high.
///
/// ```
/// # use search_core::{AStar, Progress, Puzzle, Search};
/// fn cheapest_win<G: Puzzle>(
///     game: &G,
///     root: &G::State,
///     distance: fn(&G::State) -> u64,
/// ) -> Progress<G::Action> {
///     AStar::new(|_, state| distance(state)).solve(game, root, 1_000_000)
/// }
/// ```
pub struct AStar<G: Puzzle, H> {
    estimate: H,
    cheapest: ShardedMap<G::Key, u64>,
    paths: Paths<G::Action>,
    /// Least estimated total first, and among equals the newest, which tends to be furthest along.
    open: BucketStacks<Open<G::State>>,
    /// The node whose expansion was paused, and how many of its actions were tried.
    paused: Option<(Open<G::State>, usize)>,
    actions: Vec<G::Action>,
    memory_limit: usize,
}

struct Open<State> {
    cost: u64,
    node: Node,
    state: State,
}

impl<G: Puzzle, H: FnMut(&Sim<'_, G>, &G::State) -> u64> AStar<G, H> {
    /// A search guided by `estimate`, with nothing to do until it [begins](Search::begin).
    pub fn new(estimate: H) -> Self {
        Self {
            estimate,
            cheapest: ShardedMap::new(),
            paths: Paths::new(),
            open: BucketStacks::new(),
            paused: None,
            actions: Vec::new(),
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

    #[inline(always)]
    fn offer(
        &mut self,
        sim: &Sim<'_, G>,
        state: &G::State,
        cost: u64,
        link: Option<(Node, G::Action)>,
    ) {
        let still_to_come = match sim.status(state, 0) {
            Status::Won => 0,
            Status::Playing => {
                match self.cheapest.get_or_insert(sim.key(state), cost) {
                    Some((known, _)) if *known <= cost => return,
                    Some((known, _)) => *known = cost,
                    None => {}
                }
                (self.estimate)(sim, state)
            }
            Status::Lost | Status::Drawn => return,
        };
        self.open.push(
            cost.saturating_add(still_to_come),
            Open {
                cost,
                node: link.map_or(ROOT, |(parent, action)| self.paths.extend(parent, action)),
                state: state.clone(),
            },
        );
    }

    #[inline]
    fn expand(
        &mut self,
        sim: &mut Sim<'_, G>,
        parent: &Open<G::State>,
        tried: &mut usize,
    ) -> Result<(), OutOfBudget> {
        sim.actions(&parent.state, &mut self.actions);
        let mut child = parent.state.clone();
        while let Some(&action) = self.actions.get(*tried) {
            sim.apply(&mut child, action)?;
            *tried += 1;
            let cost = parent.cost + u64::from(sim.step_cost(&parent.state, action));
            self.offer(sim, &child, cost, Some((parent.node, action)));
            child.clone_from(&parent.state);
        }
        Ok(())
    }

    fn is_out_of_memory(&self, state_bytes: usize) -> bool {
        let open = self.open.bytes(size_of::<Open<()>>() + state_bytes);
        open + self.cheapest.bytes() + self.paths.bytes() > self.memory_limit
            || self.paths.is_full()
    }
}

impl<G: Puzzle, H: FnMut(&Sim<'_, G>, &G::State) -> u64> Search<G> for AStar<G, H> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.cheapest = ShardedMap::new();
        self.paths = Paths::new();
        self.open = BucketStacks::new();
        self.paused = None;
        self.offer(sim, root, 0, None);
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        loop {
            let next = self
                .paused
                .take()
                .or_else(|| self.open.pop().map(|open| (open, 0)));
            let Some((parent, mut tried)) = next else {
                return Progress::Exhausted;
            };
            // A win counts only now: when it was generated, a cheaper one could still follow.
            if sim.status(&parent.state, 0) == Status::Won {
                return Progress::Found(self.paths.actions_to(parent.node));
            }
            if self.cheapest.get(&sim.key(&parent.state)) != Some(&parent.cost) {
                continue;
            }
            let stop = if self.is_out_of_memory(sim.state_bytes(&parent.state)) {
                Progress::OutOfMemory
            } else if self.expand(sim, &parent, &mut tried).is_err() {
                Progress::OutOfBudget
            } else {
                continue;
            };
            self.paused = Some((parent, tried));
            return stop;
        }
    }
}

type Estimate<G> = fn(&Sim<'_, G>, &<G as crate::Game>::State) -> u64;

/// Finds a cheapest win by [`Puzzle::step_cost`].
pub struct UniformCost<G: Puzzle>(AStar<G, Estimate<G>>);

impl<G: Puzzle> UniformCost<G> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new() -> Self {
        Self(AStar::new(|_, _| 0))
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self(self.0.memory_limit(bytes))
    }
}

impl<G: Puzzle> Default for UniformCost<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Puzzle> Search<G> for UniformCost<G> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.0.begin(root, sim);
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        self.0.resume(sim)
    }
}
