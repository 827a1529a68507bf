//! The iteration of Cluster Search (4.2 and 4.3).

use petgraph::graph::{EdgeIndex, NodeIndex};
use search_core::store::{DEFAULT_MEMORY_LIMIT, ShardedMap};
use search_core::{OutOfBudget, Progress, Puzzle, Search, Sim, Status};

use crate::backward::BackwardSearch;
use crate::graph::{ClusterGraph, Link, Tally};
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
}

/// All that belongs to one search.
struct Work<G: Puzzle, Id, Target> {
    graph: ClusterGraph<G, Target>,
    /// A win is never filed with a state that plays on.
    clusters: ShardedMap<(Id, bool), NodeIndex>,
    /// The macro that `run` is playing, and its cluster.
    running: Option<(NodeIndex, Macro<G::Action, Target>)>,
    run: Option<Run<G>>,
    best: Best,
    /// A longer plan does not count as the best.
    max_length: usize,
    has_unreported_win: bool,
    backward: Option<BackwardSearch<G, Target>>,
    macros_run: u64,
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
            best: Best::default(),
            max_length: usize::MAX,
            has_unreported_win: false,
            backward: None,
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
        self.limits.backward_steps = steps;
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

    pub(crate) fn best(&self) -> Best {
        self.work.best
    }

    pub(crate) fn set_max_length(&mut self, max_length: usize) {
        self.work.max_length = max_length;
    }

    /// Iterates until there is a win that scores more than any before.
    pub(crate) fn explore(&mut self, sim: &mut Sim<'_, G>) -> Result<Explored, OutOfBudget> {
        while !std::mem::take(&mut self.work.has_unreported_win) {
            if self.work.running.is_none() {
                if self.work.graph.is_fuller_than(
                    self.limits
                        .memory
                        .saturating_sub(self.work.clusters.bytes()),
                ) {
                    return Ok(Explored::OutOfMemory);
                }
                if !self.choose_macro(sim)? {
                    return Ok(Explored::Exhausted);
                }
            }
            self.run_macro(sim)?;
        }
        Ok(Explored::BetterWin)
    }

    /// Step 1, and step 4 for a cluster whose turn has first come. False if no cluster is open.
    fn choose_macro(&mut self, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
        let Work {
            graph,
            running,
            run,
            ..
        } = &mut self.work;
        while let Some(ClusterId(id)) = self.open_clusters.first() {
            let cluster = graph.cluster(id);
            if cluster.open_targets.is_none() {
                sim.check_budget()?;
                let mut macros = self
                    .learner
                    .learn(sim, &mut self.clustering, &cluster.entry)?;
                self.macro_order.sort(sim, &cluster.entry, &mut macros);
                graph.open(id, macros);
            }
            if let (Some(next), Some(run)) = (graph.take_open_target(id), run.as_mut()) {
                run.restart(&graph.cluster(id).entry);
                *running = Some((id, next));
                return Ok(true);
            }
            self.open_clusters.remove_first();
        }
        Ok(false)
    }

    /// Steps 2 and 3: runs the chosen macro, and files the state that it reaches.
    fn run_macro(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let Work {
            graph,
            clusters,
            running,
            run,
            macros_run,
            ..
        } = &mut self.work;
        let (Some((from, planned)), Some(run)) = (running.as_ref(), run) else {
            return Ok(());
        };
        let (from, source) = (*from, graph.cluster(*from));
        self.learner.run(sim, &source.entry, planned, run)?;
        let target = planned.target().clone();
        *running = None;
        *macros_run += 1;

        let state = run.state();
        let wins = match sim.status(state, 0) {
            Status::Lost | Status::Drawn => return Ok(()),
            status => status == Status::Won,
        };
        let id = (self.clustering.cluster_of(sim, state), wins);
        let known = clusters.get(&id).copied();
        if known == Some(from) {
            return Ok(());
        }
        let points = sim.score(state, 0) - sim.score(&source.entry, 0);
        let link = Link {
            played: run.played().into(),
            target,
            points,
            arrival: sim.key(state),
        };
        let tally = source.tally + link.tally();
        let to = known
            .unwrap_or_else(|| graph.add_cluster(state.clone(), sim.state_bytes(state), tally));
        let link = graph.add_link(from, to, link);
        graph.prepare_to_grow(self.limits.memory);
        if known.is_none() {
            graph.set_entered_by(to, link);
            clusters.insert(id, to);
            if !wins {
                self.open_clusters.push(
                    sim,
                    NewCluster {
                        id: ClusterId(to),
                        state,
                        depth: tally.length,
                    },
                );
            }
        }
        self.consider(Best {
            wins,
            tally,
            link: Some(link),
        });
        Ok(())
    }

    fn consider(&mut self, plan: Best) {
        let work = &mut self.work;
        let earnings = |plan: &Best| (plan.wins, plan.tally.points);
        let earns_more = earnings(&plan) > earnings(&work.best);
        let is_quicker =
            earnings(&plan) == earnings(&work.best) && plan.tally.length < work.best.tally.length;
        if plan.tally.length <= work.max_length && (earns_more || is_quicker) {
            work.best = plan;
            work.has_unreported_win |= earns_more && plan.wins;
        }
    }

    /// The best plan as it was first played.
    pub(crate) fn unrefined_plan(&self) -> Vec<G::Action> {
        self.work
            .best
            .link
            .map(|link| self.work.graph.actions_through(link))
            .unwrap_or_default()
    }

    /// The best path to the end of the best plan (4.4).
    pub(crate) fn refined_plan(
        &mut self,
        sim: &mut Sim<'_, G>,
    ) -> Result<Vec<G::Action>, OutOfBudget> {
        let Work {
            graph,
            best,
            backward,
            max_length,
            ..
        } = &mut self.work;
        let Some(last_link) = best.link else {
            return Ok(Vec::new());
        };
        let search = backward.get_or_insert_with(|| {
            self.learner.interrupt();
            BackwardSearch::new(graph, last_link, best.wins, self.limits.backward_steps)
        });
        let better = search.resume(sim, graph, &mut self.clustering, &mut self.learner)?;
        *backward = None;
        let fitting = better.filter(|plan| plan.len() <= *max_length);
        Ok(fitting.unwrap_or_else(|| self.unrefined_plan()))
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
        self.work = Work::new();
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
        if self.work.backward.is_none() {
            match self.explore(sim) {
                Ok(Explored::BetterWin) => {}
                Ok(Explored::Exhausted) => return Progress::Exhausted,
                Ok(Explored::OutOfMemory) => return Progress::OutOfMemory,
                Err(OutOfBudget) => return Progress::OutOfBudget,
            }
        }
        self.refined_plan(sim)
            .map_or(Progress::OutOfBudget, Progress::Found)
    }
}
