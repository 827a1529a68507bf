//! Turns the graph into a plan (4.4).

use std::collections::VecDeque;

use petgraph::graph::{EdgeIndex, NodeIndex};
use search_core::store::ShardedMap;
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use super::{ClusterSearch, Refinement};
use crate::backward::BackwardSearch;
use crate::live::Replanning;
use crate::{ClusterOrder, Clustering, MacroLearner, MacroOrder};

/// The search for shortcuts visits at most this many clusters for each one of the plan.
const NEIGHBOURS_A_CLUSTER: usize = 2_000;

/// The clusters around the best plan, nearest first.
pub(super) struct Neighbourhood {
    open: VecDeque<NodeIndex>,
    seen: ShardedMap<NodeIndex, ()>,
    room: usize,
}

impl<G, C, L, O, M> ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    /// The best plan as it was first played.
    pub(crate) fn unrefined_plan(&self) -> Vec<G::Action> {
        let link = self.work.best.link;
        link.map(|link| self.work.graph.actions_through(link))
            .unwrap_or_default()
    }

    /// The estimated length of the best plan, once refined.
    pub(crate) fn shortest_known(&self) -> usize {
        match (&self.work.routes, self.work.best.link) {
            (Some(routes), Some(link)) => {
                routes.length_through(routes.shortest_alternative(&self.work.graph, link)) as usize
            }
            _ => self.work.best.tally.length,
        }
    }

    /// Expands the clusters around the best plan, where its shortcuts are. Only live paths would
    /// notice those.
    pub(crate) fn explore_near_plan(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let (Some(routes), Some(link)) = (&self.work.routes, self.work.best.link) else {
            return Ok(());
        };
        if self.work.neighbourhood.is_none() {
            let way = routes.way_through(routes.shortest_alternative(&self.work.graph, link));
            self.work.neighbourhood = Some(Neighbourhood {
                open: way
                    .iter()
                    .rev()
                    .map(|&link| self.work.graph.source_of(link))
                    .collect(),
                seen: Default::default(),
                room: way.len() * NEIGHBOURS_A_CLUSTER,
            });
        }
        // The cluster that was being expanded is finished first, as its learner expects.
        while let Some(cluster) = self
            .work
            .unfinished
            .or_else(|| self.work.neighbourhood.as_ref()?.open.front().copied())
            && !self.is_out_of_memory()
        {
            if self.work.running.is_some() || self.choose_macro_of(sim, cluster)? {
                self.run_macro(sim)?;
            } else if let Some(near) = &mut self.work.neighbourhood
                && near.open.front() == Some(&cluster)
            {
                near.open.pop_front();
                for link in self.work.graph.links_out_of(cluster) {
                    let next = self.work.graph.destination_of(link);
                    if near.room > 0 && near.seen.insert(next, ()).is_none() {
                        near.room -= 1;
                        near.open.push_back(next);
                    }
                }
                self.check_budget_now_and_then(sim)?;
            }
        }
        Ok(())
    }

    /// The best path to the end of the best plan.
    pub(crate) fn refined_plan(
        &mut self,
        sim: &mut Sim<'_, G>,
    ) -> Result<Vec<G::Action>, OutOfBudget> {
        let Some(last_link) = self.work.best.link else {
            return Ok(Vec::new());
        };
        if self.work.refinement.is_none() {
            self.work.refinement = self.begin_refinement(sim, last_link)?;
        }
        let (graph, best) = (&self.work.graph, self.work.best);
        let better = match &mut self.work.refinement {
            Some(Refinement::Backward(search)) => {
                search.resume(sim, graph, &mut self.clustering, &mut self.learner)?
            }
            Some(Refinement::Replanning(walk)) => {
                let (plan, end) =
                    walk.resume(sim, graph, &mut self.clustering, &mut self.learner)?;
                let points =
                    sim.score(end, 0) - graph.root().map_or(0.0, |root| sim.score(root, 0));
                let expected = if best.wins {
                    Status::Won
                } else {
                    Status::Playing
                };
                let is_as_good =
                    sim.status(end, 0) == expected && points >= best.tally.points - 1e-6;
                Some(plan).filter(|plan| is_as_good && plan.len() < best.tally.length)
            }
            None => None,
        };
        self.work.refinement = None;
        let fitting = better.filter(|plan| plan.len() <= self.work.max_length);
        Ok(fitting.unwrap_or_else(|| self.unrefined_plan()))
    }

    fn begin_refinement(
        &mut self,
        sim: &mut Sim<'_, G>,
        last_link: EdgeIndex,
    ) -> Result<Option<Refinement<G, L::Target>>, OutOfBudget> {
        while (self.work.routes.as_mut())
            .is_some_and(|routes| routes.propagate(&self.work.graph, &self.learner))
        {
            self.check_budget_now_and_then(sim)?;
        }
        self.learner.interrupt();
        let (graph, wins) = (&self.work.graph, self.work.best.wins);
        Ok(graph.root().map(|root| match &self.work.routes {
            Some(routes) => Refinement::Replanning(Replanning::new(
                root,
                routes.way_through(routes.shortest_alternative(graph, last_link)),
            )),
            None => Refinement::Backward(BackwardSearch::new(
                graph,
                root,
                last_link,
                wins,
                self.limits.backward_steps,
            )),
        }))
    }
}
