//! Cluster Search (4.2 and 4.3): its parts and settings, and how it begins and resumes.

mod explain;
mod explore;
mod plans;
mod proposal;

use petgraph::graph::{EdgeIndex, NodeIndex};
use search_core::store::{DEFAULT_MEMORY_LIMIT, ShardedMap};
use search_core::{OutOfBudget, Progress, Puzzle, Search, Sim, Status};

use crate::backward::BackwardSearch;
use crate::graph::{ClusterGraph, Tally};
use crate::live::{LiveRoutes, Replanning};
use crate::{
    AsLearned, ClusterId, ClusterOrder, Clustering, Fifo, Macro, MacroLearner, MacroOrder,
    NewCluster, Run,
};

const DEFAULT_BACKWARD_STEPS: u64 = 100_000;

/// Cluster Search for any puzzle.
///
/// Each iteration takes an open macro, runs it, and files the state reached under its cluster.
/// Macros are learned once for each cluster, when its turn first comes. After a win, a backward
/// search looks through the graph for the path worth most, at ten actions a point, and relearns
/// the macros that it needs from other states.
///
/// [`resume`](Search::resume) reports the first win, and from then on each win that scores more.
///
/// ```
/// use cluster_search::{BreadthFirstMacros, ClusterSearch, LowestFirst, ObjectLayout};
/// use search_core::{AsPuzzle, Progress, Search};
///
/// let game = gridgame::builtin::GAMES[0].load(0)?;
/// let mut search = ClusterSearch::new(ObjectLayout, BreadthFirstMacros::new())
///     .cluster_order(LowestFirst::new(|_, cluster| cluster.depth));
/// let progress = search.solve(game.as_puzzle(), game.start_state(), 100_000);
/// assert!(matches!(progress, Progress::Found(_)));
/// # Ok::<(), gridgame::Error>(())
/// ```
pub struct ClusterSearch<G: Puzzle, C: Clustering<G>, L: MacroLearner<G>, O = Fifo, M = AsLearned> {
    clustering: C,
    learner: L,
    open_clusters: O,
    macro_order: M,
    limits: Limits,
    work: Work<G, C::Id, L::Target>,
}

#[derive(Clone, Copy)]
struct Limits {
    memory: usize,
    backward_steps: u64,
    has_live_paths: bool,
}

/// All that belongs to one search.
struct Work<G: Puzzle, Id, Target> {
    graph: ClusterGraph<G, Target>,
    /// A win is never filed with a state that plays on.
    clusters: ShardedMap<(Id, bool), NodeIndex>,
    /// The macro that `run` is playing, and its cluster.
    running: Option<(NodeIndex, Macro<G::Action, Target>)>,
    run: Option<Run<G>>,
    /// Whether a macro has run since the learner was last asked for a proposal.
    is_proposal_due: bool,
    proposal: Option<Box<proposal::Proposal<G, Target>>>,
    best: Best,
    /// A longer plan does not count as the best.
    max_length: usize,
    has_unreported_win: bool,
    /// The cluster whose macros are being learned or run.
    unfinished: Option<NodeIndex>,
    routes: Option<LiveRoutes>,
    neighbourhood: Option<plans::Neighbourhood>,
    refinement: Option<Refinement<G, Target>>,
    macros_run: u64,
    stepless_iterations: u32,
}

/// The making of a plan, which can take several ticks.
enum Refinement<G: Puzzle, Target> {
    Backward(BackwardSearch<G, Target>),
    Replanning(Replanning<G, Target>),
}

/// The best plan so far: a win before all else, then most points, then fewest actions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Best {
    pub wins: bool,
    pub tally: Tally,
    /// Its last link. The empty plan has none.
    link: Option<EdgeIndex>,
}

/// Why [`ClusterSearch::explore`] stopped.
pub(crate) enum Explored {
    BetterWin,
    Exhausted,
    OutOfMemory,
}

/// The size of a search so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The clusters found.
    pub clusters: usize,
    /// The macros run.
    pub macros: u64,
    /// The macros that led to another cluster.
    pub links: usize,
}

impl<G: Puzzle, Id: std::hash::Hash + Eq, Target> Work<G, Id, Target> {
    fn new() -> Self {
        Self {
            graph: ClusterGraph::new(),
            clusters: ShardedMap::new(),
            running: None,
            run: None,
            is_proposal_due: false,
            proposal: None,
            best: Best::default(),
            max_length: usize::MAX,
            has_unreported_win: false,
            unfinished: None,
            routes: None,
            neighbourhood: None,
            refinement: None,
            stepless_iterations: 0,
            macros_run: 0,
        }
    }
}

impl<G: Puzzle, C: Clustering<G>, L: MacroLearner<G>> ClusterSearch<G, C, L> {
    /// A search in breadth-first order, with nothing to do until it [begins](Search::begin).
    pub fn new(clustering: C, learner: L) -> Self {
        Self {
            clustering,
            learner,
            open_clusters: Fifo::default(),
            macro_order: AsLearned,
            limits: Limits {
                memory: DEFAULT_MEMORY_LIMIT,
                backward_steps: DEFAULT_BACKWARD_STEPS,
                has_live_paths: false,
            },
            work: Work::new(),
        }
    }
}

impl<G, C, L, O, M> ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    /// Sets the order of the clusters.
    #[must_use]
    pub fn cluster_order<Order: ClusterOrder<G>>(
        self,
        open_clusters: Order,
    ) -> ClusterSearch<G, C, L, Order, M> {
        let Self {
            clustering,
            learner,
            macro_order,
            limits,
            ..
        } = self;
        ClusterSearch {
            clustering,
            learner,
            open_clusters,
            macro_order,
            limits,
            work: Work::new(),
        }
    }

    /// Sets the order of the macros in a cluster.
    #[must_use]
    pub fn macro_order<Order: MacroOrder<G, L::Target>>(
        self,
        macro_order: Order,
    ) -> ClusterSearch<G, C, L, O, Order> {
        let Self {
            clustering,
            learner,
            open_clusters,
            limits,
            work,
            ..
        } = self;
        ClusterSearch {
            clustering,
            learner,
            open_clusters,
            macro_order,
            limits,
            work,
        }
    }

    /// Stops the search at about this many bytes. The default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Ends each backward search after about this many steps, with the best path it has by then.
    /// The default is 100,000. With 0, a plan is the way by which its win was first reached.
    #[must_use]
    pub fn backward_steps(mut self, steps: u64) -> Self {
        (self.limits.backward_steps, self.limits.has_live_paths) = (steps, false);
        self
    }

    /// Keeps the shortest way to each cluster up to date, in place of the backward search. Closed
    /// clusters then need no state, which saves memory.
    #[must_use]
    pub fn live_paths(mut self) -> Self {
        self.limits.has_live_paths = true;
        self
    }

    /// The size of the search so far.
    pub fn statistics(&self) -> Statistics {
        let Work {
            graph, macros_run, ..
        } = &self.work;
        Statistics {
            clusters: graph.cluster_count(),
            macros: *macros_run,
            links: graph.link_count(),
        }
    }

    pub(crate) fn learner_mut(&mut self) -> &mut L {
        &mut self.learner
    }

    pub(crate) fn best(&self) -> Best {
        self.work.best
    }

    pub(crate) fn set_max_length(&mut self, max_length: usize) {
        self.work.max_length = max_length;
    }

    pub(crate) fn forget_best(&mut self) {
        self.work.best = Best::default();
    }

    /// Gives back some memory. Call it until it returns false, and then [`begin`](Search::begin).
    pub(crate) fn shed(&mut self) -> bool {
        self.forget_best();
        self.work.graph.shed() || self.open_clusters.shed()
    }

    /// Returns whether a new search could find more than the last.
    pub(crate) fn drop_assumptions(&mut self) -> bool {
        self.clustering.drop_assumptions() | self.learner.drop_assumptions()
    }
}

impl<G, C, L, O, M> Search<G> for ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        self.learner.interrupt();
        self.open_clusters.clear();
        self.clustering.clear();
        // To give large tables back to the system would take longer than a tick.
        let Work {
            mut clusters,
            routes,
            ..
        } = std::mem::replace(&mut self.work, Work::new());
        let mut routes = routes.unwrap_or_default();
        clusters.clear();
        routes.clear();
        (self.work.clusters, self.work.routes) =
            (clusters, self.limits.has_live_paths.then_some(routes));
        self.work.run = Some(Run::new(root));
        let cluster =
            self.work
                .graph
                .add_cluster(root.clone(), sim.state_bytes(root), Tally::default());
        match sim.status(root, 0) {
            Status::Playing => {
                self.work
                    .clusters
                    .insert((self.clustering.cluster_of(sim, root), false), cluster);
                self.open_clusters.push(
                    sim,
                    NewCluster {
                        id: ClusterId(cluster),
                        state: root,
                        parent: None,
                        depth: 0,
                    },
                );
            }
            status => self.consider(Best {
                wins: status == Status::Won,
                ..Best::default()
            }),
        }
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action> {
        while self.work.refinement.is_none() {
            match self.explore(sim) {
                Ok(Explored::BetterWin) => break,
                Ok(Explored::Exhausted) => match self.work.graph.root().cloned() {
                    Some(root) if !self.work.best.wins && self.drop_assumptions() => {
                        self.begin(&root, sim)
                    }
                    _ => return Progress::Exhausted,
                },
                Ok(Explored::OutOfMemory) => return Progress::OutOfMemory,
                Err(OutOfBudget) => return Progress::OutOfBudget,
            }
        }
        let plan = self.refined_plan(sim);
        // The win is still to be reported, if the budget ended before the refinement began.
        self.work.has_unreported_win = plan.is_err() && self.work.refinement.is_none();
        plan.map_or(Progress::OutOfBudget, Progress::Found)
    }
}
