//! Which cluster, and which of its macros, to expand next (4.3.1).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use petgraph::graph::NodeIndex;
use search_core::{Puzzle, Sim};

use crate::Macro;

/// A cluster of a running search. The earlier found is the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClusterId(pub(crate) NodeIndex);

/// A cluster that has just been found.
#[non_exhaustive]
pub struct NewCluster<'a, G: Puzzle> {
    /// The name to give back to the search.
    pub id: ClusterId,
    /// The state that reached it.
    pub state: &'a G::State,
    /// The state that the macro began in. The root has none.
    pub parent: Option<&'a G::State>,
    /// The number of actions that led there.
    pub depth: usize,
}

/// The list of open clusters.
pub trait ClusterOrder<G: Puzzle> {
    /// Opens a cluster.
    fn push(&mut self, sim: &Sim<'_, G>, cluster: NewCluster<'_, G>);

    /// The cluster whose next macro is to be run. It may change with each push.
    fn first(&self) -> Option<ClusterId>;

    /// Closes the [`first`](Self::first) cluster, which has no macro left.
    fn remove_first(&mut self);

    /// A win has been found. The search may go on for a higher score.
    fn note_win(&mut self) {}

    /// Closes all clusters, for a new search.
    fn clear(&mut self);

    /// Frees some memory ahead of [`clear`](Self::clear), if to free all at once could take longer
    /// than a tick. Returns whether it should be called again.
    fn shed(&mut self) -> bool {
        false
    }

    /// About how much memory it takes, if that matters beside the graph.
    fn bytes(&self) -> usize {
        0
    }
}

/// Breadth first: the oldest cluster, until it has no macro left (5.1.4).
#[derive(Clone, Debug, Default)]
pub struct Fifo(VecDeque<ClusterId>);

impl<G: Puzzle> ClusterOrder<G> for Fifo {
    fn push(&mut self, _: &Sim<'_, G>, cluster: NewCluster<'_, G>) {
        self.0.push_back(cluster.id);
    }

    fn first(&self) -> Option<ClusterId> {
        self.0.front().copied()
    }

    fn remove_first(&mut self) {
        self.0.pop_front();
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

/// Breadth first from the highest score reached so far.
///
/// A cluster that beats that score starts a new [`Fifo`] queue. The older queues wait until it is
/// empty, so no cluster is dropped. In a game without points it is plain [`Fifo`].
#[derive(Clone, Debug, Default)]
pub struct FifoFromRecord {
    record: f64,
    /// None is empty.
    queues: Vec<VecDeque<ClusterId>>,
}

impl<G: Puzzle> ClusterOrder<G> for FifoFromRecord {
    fn push(&mut self, sim: &Sim<'_, G>, cluster: NewCluster<'_, G>) {
        let score = sim.score(cluster.state, 0);
        match self.queues.last_mut() {
            Some(queue) if score <= self.record => queue.push_back(cluster.id),
            _ => {
                self.record = score;
                self.queues.push([cluster.id].into());
            }
        }
    }

    fn first(&self) -> Option<ClusterId> {
        self.queues.last()?.front().copied()
    }

    fn remove_first(&mut self) {
        self.queues.last_mut().and_then(VecDeque::pop_front);
        self.queues.pop_if(|queue| queue.is_empty());
    }

    fn clear(&mut self) {
        self.queues.clear();
    }
}

/// Best first: the cluster of lowest rank, and the oldest of those.
#[derive(Clone, Debug)]
pub struct LowestFirst<F, Rank> {
    rank: F,
    open: BinaryHeap<Reverse<(Rank, ClusterId)>>,
}

impl<F, Rank: Ord> LowestFirst<F, Rank> {
    /// Ranks each new cluster by `rank`. `|_, cluster| cluster.depth` gives uniform cost.
    pub fn new<G: Puzzle>(rank: F) -> Self
    where
        F: FnMut(&Sim<'_, G>, &NewCluster<'_, G>) -> Rank,
    {
        Self {
            rank,
            open: BinaryHeap::new(),
        }
    }
}

impl<G: Puzzle, Rank: Ord, F: FnMut(&Sim<'_, G>, &NewCluster<'_, G>) -> Rank> ClusterOrder<G>
    for LowestFirst<F, Rank>
{
    fn push(&mut self, sim: &Sim<'_, G>, cluster: NewCluster<'_, G>) {
        self.open
            .push(Reverse(((self.rank)(sim, &cluster), cluster.id)));
    }

    fn first(&self) -> Option<ClusterId> {
        self.open.peek().map(|Reverse((_, id))| *id)
    }

    fn remove_first(&mut self) {
        self.open.pop();
    }

    fn clear(&mut self) {
        self.open.clear();
    }
}

/// The order of the macros in one cluster.
pub trait MacroOrder<G: Puzzle, Target> {
    /// Sorts the `macros` that start at `from`, the first to run first.
    fn sort(&mut self, sim: &Sim<'_, G>, from: &G::State, macros: &mut [Macro<G::Action, Target>]);
}

/// Runs macros in the order in which they were learned.
#[derive(Clone, Copy, Debug, Default)]
pub struct AsLearned;

impl<G: Puzzle, Target> MacroOrder<G, Target> for AsLearned {
    fn sort(&mut self, _: &Sim<'_, G>, _: &G::State, _: &mut [Macro<G::Action, Target>]) {}
}

/// Runs the macro with the fewest actions first.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShortestFirst;

impl<G: Puzzle, Target> MacroOrder<G, Target> for ShortestFirst {
    fn sort(&mut self, _: &Sim<'_, G>, _: &G::State, macros: &mut [Macro<G::Action, Target>]) {
        macros.sort_by_key(|planned| planned.actions().len());
    }
}
