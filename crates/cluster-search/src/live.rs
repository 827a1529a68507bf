//! The shortest known way to every part of the graph, kept up to date as it grows (chapter 8).
//!
//! How long a macro takes depends on where the last one ended, so the ways lead to links and not
//! to clusters. A link was measured from its cluster's entry. From elsewhere its length is an
//! estimate, so a plan is made by walking its way again.

use petgraph::graph::EdgeIndex;
use search_core::store::{Arena, PriorityQueue};
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use crate::graph::ClusterGraph;
use crate::{Clustering, Macro, MacroLearner, Run};

/// One shortcut can reach most of the graph. Passing it on a little with each link lets many
/// shortcuts share that work, and no tick pays for all of it.
const UPDATES_A_LINK: usize = 1;

#[derive(Clone, Copy)]
struct Route {
    /// Up to the end of the link.
    length: u32,
    previous: EdgeIndex,
}

#[derive(Default)]
pub(crate) struct LiveRoutes {
    /// By link.
    routes: Arena<Route>,
    /// The links whose new length has not reached their successors, shortest first.
    improved: PriorityQueue<u32, (u32, EdgeIndex)>,
}

impl LiveRoutes {
    pub fn bytes(&self) -> usize {
        self.routes.len() * size_of::<Route>() + self.improved.bytes(size_of::<(u32, EdgeIndex)>())
    }

    pub fn clear(&mut self) {
        self.routes.clear();
        self.improved = PriorityQueue::new();
    }

    /// Takes in the newest link.
    pub fn add<G: Puzzle, L: MacroLearner<G>>(
        &mut self,
        graph: &ClusterGraph<G, L::Target>,
        learner: &L,
        link: EdgeIndex,
    ) {
        let source = graph.source_of(link);
        self.routes.push(Route {
            length: graph.tally_through(link).length as u32,
            previous: graph.cluster(source).entered_by.unwrap_or(EdgeIndex::end()),
        });
        for previous in graph
            .links_into(source)
            .filter(|&it| it != link && keeps_points(graph, it))
        {
            self.relax(graph, learner, previous, link);
        }
        if graph
            .cluster(graph.destination_of(link))
            .open_targets
            .is_some()
        {
            self.note_improved(link);
        }
        for _ in 0..UPDATES_A_LINK {
            self.propagate(graph, learner);
        }
    }

    pub fn length_through(&self, link: EdgeIndex) -> u32 {
        self.routes[link.index()].length
    }

    fn note_improved(&mut self, link: EdgeIndex) {
        let length = self.length_through(link);
        self.improved.push(length, (length, link));
    }

    /// Returns whether coming by `previous` shortens the way through `link`.
    fn relax<G: Puzzle, L: MacroLearner<G>>(
        &mut self,
        graph: &ClusterGraph<G, L::Target>,
        learner: &L,
        previous: EdgeIndex,
        link: EdgeIndex,
    ) -> bool {
        let (before, known) = (self.length_through(previous), self.length_through(link));
        let Some(entry) = graph
            .cluster(graph.source_of(link))
            .entered_by
            .filter(|_| before < known)
        else {
            return false;
        };
        let own = graph.link(link);
        let [from_entry, from_previous] =
            [entry, previous].map(|it| learner.distance(&graph.link(it).target, &own.target));
        let length = before
            + (own.played.len() as u32 + from_previous)
                .saturating_sub(from_entry)
                .max(1);
        if length < known {
            self.routes[link.index()] = Route { length, previous };
        }
        length < known
    }

    /// Updates one link's successors. Returns false if all are up to date.
    pub fn propagate<G: Puzzle, L: MacroLearner<G>>(
        &mut self,
        graph: &ClusterGraph<G, L::Target>,
        learner: &L,
    ) -> bool {
        let Some((length, link)) = self.improved.pop() else {
            return false;
        };
        if self.length_through(link) == length && keeps_points(graph, link) {
            for next in graph.links_out_of(graph.destination_of(link)) {
                if self.relax(graph, learner, link, next)
                    && graph
                        .cluster(graph.destination_of(next))
                        .open_targets
                        .is_some()
                {
                    self.note_improved(next);
                }
            }
        }
        true
    }

    /// The last link of the shortest known way to where `link` leads, with at least its points.
    pub fn shortest_alternative<G: Puzzle, Target>(
        &self,
        graph: &ClusterGraph<G, Target>,
        link: EdgeIndex,
    ) -> EdgeIndex {
        let alternatives = graph.links_into(graph.destination_of(link));
        let equals = alternatives
            .filter(|&it| graph.tally_through(it).points >= graph.tally_through(link).points);
        equals
            .min_by_key(|&it| self.length_through(it))
            .unwrap_or(link)
    }

    /// The links of the shortest known way through `link`, the last first.
    pub fn way_through(&self, link: EdgeIndex) -> Vec<EdgeIndex> {
        let earlier = |link: &EdgeIndex| {
            Some(self.routes[link.index()].previous).filter(|&it| it != EdgeIndex::end())
        };
        std::iter::successors(Some(link), earlier).collect()
    }
}

/// Whether `link` brings as many points into its cluster as the first way in.
fn keeps_points<G: Puzzle, Target>(graph: &ClusterGraph<G, Target>, link: EdgeIndex) -> bool {
    graph.tally_through(link).points >= graph.cluster(graph.destination_of(link)).tally.points
}

/// A way being played from the root, with each macro relearned from where the last one ended.
pub(crate) struct Replanning<G: Puzzle, Target> {
    /// The links still to play, the next one last.
    links: Vec<EdgeIndex>,
    from: G::State,
    running: Option<Macro<G::Action, Target>>,
    run: Run<G>,
    plan: Vec<G::Action>,
}

impl<G: Puzzle, Target> Replanning<G, Target> {
    pub fn new(root: &G::State, links: Vec<EdgeIndex>) -> Self {
        Self {
            links,
            from: root.clone(),
            running: None,
            run: Run::new(root),
            plan: Vec::new(),
        }
    }

    /// The actions that were really played, and the state that they reach.
    pub fn resume(
        &mut self,
        sim: &mut Sim<'_, G>,
        graph: &ClusterGraph<G, Target>,
        clustering: &mut impl Clustering<G>,
        learner: &mut impl MacroLearner<G, Target = Target>,
    ) -> Result<(Vec<G::Action>, &G::State), OutOfBudget> {
        while let Some(&link) = self.links.last()
            && sim.status(&self.from, 0) == Status::Playing
        {
            if self.running.is_none() {
                self.running =
                    learner.relearn(sim, clustering, &self.from, &graph.link(link).target)?;
            }
            let Some(planned) = &self.running else { break };
            learner.run(sim, &self.from, planned, &mut self.run)?;
            self.plan.extend_from_slice(self.run.played());
            self.from.clone_from(self.run.state());
            self.run.restart(&self.from);
            self.running = None;
            self.links.pop();
        }
        Ok((std::mem::take(&mut self.plan), &self.from))
    }
}
