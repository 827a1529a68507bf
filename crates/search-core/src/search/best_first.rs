//! Greedy best-first search that keeps the best line it has seen, winning or not.

use super::paths::{Node, Paths, ROOT};
use crate::store::{DEFAULT_MEMORY_LIMIT, PriorityQueue, ShardedMap};
use crate::{Game, OutOfBudget, Progress, Puzzle, Search, Sim, Status};

/// Saves a [`BestFirst`] search the steps that it predicts to be useless. `()` predicts none.
pub trait Pruning<G: Game> {
    /// Removes the `actions` that are not worth trying in `state`.
    fn prune(&mut self, _sim: &Sim<'_, G>, _state: &G::State, _actions: &mut Vec<G::Action>) {}

    /// Sees the `result` of an `action` in the state last pruned.
    fn learn(&mut self, _sim: &Sim<'_, G>, _action: G::Action, _result: &G::State) {}
}

impl<G: Game> Pruning<G> for () {}

/// A node, and the number of actions that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub node: Node,
    pub depth: u32,
}

const START: Place = Place {
    node: ROOT,
    depth: 0,
};

/// The end of a line of play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub is_won: bool,
    score: f64,
    pub end: Place,
}

impl Line {
    fn beats(&self, other: &Self) -> bool {
        (self.is_won, self.score, other.end.depth) > (other.is_won, other.score, self.end.depth)
    }
}

/// Expands the state of the lowest rank first, and of equal ranks the oldest. The rank is a
/// function of a state and the number of actions that lead to it.
///
/// After a win it reports only better ones: a higher score, or the same in fewer actions.
/// [`BestFirstAgent`](crate::BestFirstAgent) plays by it.
pub struct BestFirst<G: Puzzle, R, P = ()> {
    rank: R,
    pruning: P,
    limits: Limits,
    seen: ShardedMap<G::Key, Place>,
    paths: Paths<G::Action>,
    open: PriorityQueue<i64, (Place, G::State)>,
    /// The state being expanded. `untried` holds the rest of its actions, the next one last.
    expanding: Option<(Place, G::State)>,
    untried: Vec<G::Action>,
    /// Where the play has got to. Only what lies below is still searched.
    root: Place,
    pub(super) best: Line,
    is_win_unreported: bool,
}

#[derive(Clone, Copy)]
struct Limits {
    bytes: usize,
    open_states: usize,
    depth: u32,
    fast_forwards: bool,
}

impl<G: Puzzle, R: FnMut(&mut Sim<'_, G>, &G::State, u32) -> f64> BestFirst<G, R> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new(rank: R) -> Self {
        Self::with_pruning(rank, ())
    }
}

impl<G: Puzzle, R: FnMut(&mut Sim<'_, G>, &G::State, u32) -> f64, P: Pruning<G>>
    BestFirst<G, R, P>
{
    /// A search that tries only the actions that `pruning` leaves.
    pub fn with_pruning(rank: R, pruning: P) -> Self {
        Self {
            rank,
            pruning,
            limits: Limits {
                bytes: DEFAULT_MEMORY_LIMIT,
                open_states: usize::MAX,
                depth: u32::MAX,
                fast_forwards: false,
            },
            seen: ShardedMap::new(),
            paths: Paths::new(),
            open: PriorityQueue::new(),
            expanding: None,
            untried: Vec::new(),
            root: START,
            best: Line {
                is_won: false,
                score: 0.0,
                end: START,
            },
            is_win_unreported: false,
        }
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.bytes = bytes;
        self
    }

    /// Drops the worse half of the queue whenever it holds more than this many states. The search
    /// can then miss a win.
    #[must_use]
    pub fn cull_above(mut self, states: usize) -> Self {
        self.limits.open_states = states;
        self
    }

    /// Only waits while the [idle](Game::idle) action changes the state, as when things slide.
    #[must_use]
    pub fn fast_forward(mut self) -> Self {
        self.limits.fast_forwards = true;
        self
    }

    pub(super) fn allow_actions(&mut self, count: u32) {
        self.limits.depth = self.root.depth.saturating_add(count);
    }

    /// Call it until it returns false, before a new search [begins](Search::begin).
    pub(super) fn shed(&mut self) -> bool {
        self.open.shed()
    }

    pub(super) fn best_length(&self) -> u32 {
        self.best.end.depth - self.root.depth
    }

    /// The best line from the root, each action with the node that it leads to, the first last.
    pub(super) fn best_line(&self) -> Vec<(Node, G::Action)> {
        let upwards = self.paths.upwards(self.best.end.node);
        upwards.take(self.best_length() as usize).collect()
    }

    /// Moves the root to its child `node`.
    pub(super) fn advance(&mut self, node: Node) {
        self.root = Place {
            node,
            depth: self.root.depth + 1,
        };
        let expanding = self.expanding.take();
        self.expanding = expanding.filter(|&(place, _)| self.is_below_root(place));
    }

    fn is_below_root(&self, place: Place) -> bool {
        let ancestor = |height: u32| self.paths.upwards(place.node).nth(height as usize);
        self.root == START
            || (place.depth.checked_sub(self.root.depth).and_then(ancestor))
                .is_some_and(|(node, _)| node == self.root.node)
    }

    /// Gives a node to a `state` that is worth one, and returns it if the game goes on there.
    fn admit(
        &mut self,
        sim: &Sim<'_, G>,
        parent: Place,
        action: G::Action,
        state: &G::State,
    ) -> Option<Place> {
        let (status, depth) = (sim.status(state, 0), parent.depth + 1);
        let key = match status {
            Status::Lost | Status::Drawn => return None,
            _ if depth > self.limits.depth => return None,
            Status::Won => None,
            Status::Playing => Some(sim.key(state)),
        };
        if let Some(&known) = key.as_ref().and_then(|key| self.seen.get(key)) {
            // Until there is a win to shorten, a second way to a state is not worth its steps.
            if !self.best.is_won || (known.depth <= depth && self.is_below_root(known)) {
                return None;
            }
        }
        let node = self.paths.extend(parent.node, action);
        let line = Line {
            is_won: status == Status::Won,
            score: sim.score(state, 0),
            end: Place { node, depth },
        };
        if line.beats(&self.best) {
            (self.best, self.is_win_unreported) = (line, line.is_won);
        }
        self.seen.insert(key?, line.end);
        Some(line.end)
    }

    fn enqueue(&mut self, sim: &mut Sim<'_, G>, place: Place, state: &G::State) {
        // These bits sort as the numbers do.
        let bits = (self.rank)(sim, state, place.depth).to_bits() as i64;
        let rank = bits ^ ((bits >> 63) & i64::MAX);
        self.open.push(rank, (place, state.clone()));
        if self.open.len() > self.limits.open_states {
            self.open.truncate(self.limits.open_states.div_ceil(2));
        }
    }

    fn start_expanding(&mut self, sim: &Sim<'_, G>, place: Place, state: G::State) {
        sim.actions(&state, &mut self.untried);
        self.pruning.prune(sim, &state, &mut self.untried);
        self.untried.reverse();
        if let Some(idle) = sim.idle(&state).filter(|_| self.limits.fast_forwards) {
            self.untried.retain(|&action| action != idle);
            self.untried.push(idle);
        }
        self.expanding = Some((place, state));
    }

    /// Tries the next action of the state being expanded, or takes up the next state.
    fn work(
        &mut self,
        sim: &mut Sim<'_, G>,
        child: &mut Option<G::State>,
    ) -> Result<(), OutOfBudget> {
        let (Some((parent, state)), Some(&action)) = (&self.expanding, self.untried.last()) else {
            self.expanding = None;
            match self.open.pop() {
                Some((place, state)) if self.is_below_root(place) => {
                    self.start_expanding(sim, place, state);
                }
                // A long run of states that the play has left behind takes time but no steps.
                Some(_) if self.open.len().is_multiple_of(256) => sim.check_budget()?,
                _ => {}
            }
            return Ok(());
        };
        let child = child.get_or_insert_with(|| state.clone());
        child.clone_from(state);
        sim.apply(child, action)?;
        self.untried.pop();
        self.pruning.learn(sim, action, child);
        let is_sliding = self.limits.fast_forwards
            && sim.idle(state) == Some(action)
            && !sim.status(child, 0).is_over()
            && sim.key(child) != sim.key(state);
        match self.admit(sim, *parent, action, child) {
            Some(place) if is_sliding => self.start_expanding(sim, place, child.clone()),
            Some(place) => self.enqueue(sim, place, child),
            None if is_sliding => self.untried.clear(),
            None => {}
        }
        Ok(())
    }

    fn is_out_of_memory(&self, sim: &Sim<'_, G>) -> bool {
        self.expanding.as_ref().is_some_and(|(_, state)| {
            let open = self.open.bytes(size_of::<Place>() + sim.state_bytes(state));
            open + self.seen.bytes() + self.paths.bytes() > self.limits.bytes
                || self.paths.is_full()
        })
    }
}

impl<G: Puzzle, R: FnMut(&mut Sim<'_, G>, &G::State, u32) -> f64, P: Pruning<G>> Search<G>
    for BestFirst<G, R, P>
{
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        // Freeing these tables can take a whole tick, so they keep their room.
        self.seen.clear();
        self.paths.clear();
        self.open = PriorityQueue::new();
        (self.expanding, self.root, self.limits.depth) = (None, START, u32::MAX);
        self.is_win_unreported = sim.status(root, 0) == Status::Won;
        self.best = Line {
            is_won: self.is_win_unreported,
            score: sim.score(root, 0),
            end: START,
        };
        if !sim.status(root, 0).is_over() {
            self.seen.insert(sim.key(root), START);
            self.start_expanding(sim, START, root.clone());
        }
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        let mut child = None;
        loop {
            if std::mem::take(&mut self.is_win_unreported) {
                return Progress::Found(self.paths.actions_to(self.best.end.node));
            } else if self.expanding.is_none() && self.open.is_empty() {
                return Progress::Exhausted;
            } else if self.is_out_of_memory(sim) {
                return Progress::OutOfMemory;
            } else if self.work(sim, &mut child).is_err() {
                return Progress::OutOfBudget;
            }
        }
    }
}
