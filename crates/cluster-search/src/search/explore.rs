//! The iteration: choose a macro, run it, and file the state that it reaches.

use petgraph::graph::NodeIndex;
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use super::{Best, ClusterSearch, Explored, Work};
use crate::graph::Link;
use crate::live::LiveRoutes;
use crate::{ClusterId, ClusterOrder, Clustering, MacroLearner, MacroOrder, NewCluster};

/// Reading the clock costs as much as a small piece of work that takes no step.
const ITERATIONS_A_CLOCK_READ: u32 = 8;

impl<G, C, L, O, M> ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    pub(super) fn is_out_of_memory(&self) -> bool {
        let routes = self.work.routes.as_ref().map_or(0, LiveRoutes::bytes);
        let others =
            self.work.clusters.bytes() + self.clustering.bytes() + self.open_clusters.bytes();
        let learner = self.learner.bytes().min(self.learner_memory());
        self.work
            .graph
            .is_fuller_than(self.limits.memory.saturating_sub(routes + others + learner))
    }

    pub(super) fn check_budget_now_and_then(
        &mut self,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        self.work.stepless_iterations = self.work.stepless_iterations.wrapping_add(1);
        if self
            .work
            .stepless_iterations
            .is_multiple_of(ITERATIONS_A_CLOCK_READ)
        {
            sim.check_budget()
        } else {
            Ok(())
        }
    }

    /// Iterates until there is a win that scores more than any before.
    pub(crate) fn explore(&mut self, sim: &mut Sim<'_, G>) -> Result<Explored, OutOfBudget> {
        while !std::mem::take(&mut self.work.has_unreported_win) {
            if self.work.is_proposal_due {
                self.ask_for_proposal(sim)?;
                self.work.is_proposal_due = false;
            }
            if self.work.proposal.is_some() {
                self.follow_proposal(sim)?;
                continue;
            }
            if self.work.running.is_none() {
                if self.is_out_of_memory() {
                    return Ok(Explored::OutOfMemory);
                }
                if !self.choose_macro(sim)? {
                    return Ok(Explored::Exhausted);
                }
            }
            self.run_macro(sim)?;
            self.work.is_proposal_due = true;
        }
        Ok(Explored::BetterWin)
    }

    /// Step 1. False if no cluster is open.
    fn choose_macro(&mut self, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
        while let Some(ClusterId(id)) = self.open_clusters.first() {
            if self.choose_macro_of(sim, id)? {
                return Ok(true);
            }
            self.open_clusters.remove_first();
            self.check_budget_now_and_then(sim)?;
        }
        Ok(false)
    }

    /// Takes the next macro of `id`, after step 4 if its turn has first come. False if it has none.
    pub(super) fn choose_macro_of(
        &mut self,
        sim: &mut Sim<'_, G>,
        id: NodeIndex,
    ) -> Result<bool, OutOfBudget> {
        let Work {
            graph,
            running,
            run,
            unfinished,
            ..
        } = &mut self.work;
        *unfinished = Some(id);
        let cluster = graph.cluster(id);
        if let (None, Some(entry)) = (&cluster.open_targets, &cluster.entry)
            && !sim.status(entry, 0).is_over()
        {
            let mut macros = self.learner.learn(sim, &mut self.clustering, entry)?;
            self.macro_order.sort(sim, entry, &mut macros);
            graph.open(id, macros);
        }
        if let (Some(next), Some(run), Some(entry)) =
            (graph.take_open_target(id), run, &graph.cluster(id).entry)
        {
            run.restart(entry);
            *running = Some((id, next));
            return Ok(true);
        }
        if self.limits.has_live_paths {
            graph.drop_entry(id, |entry| sim.state_bytes(entry));
        }
        *unfinished = None;
        Ok(false)
    }

    /// Steps 2 and 3: runs the chosen macro, and files the state that it reaches.
    pub(super) fn run_macro(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let Work {
            graph,
            running,
            run,
            ..
        } = &mut self.work;
        let (Some((from, planned)), Some(run)) = (running.as_ref(), run) else {
            return Ok(());
        };
        let (from, source) = (*from, graph.cluster(*from));
        let Some(entry) = &source.entry else {
            *running = None;
            return Ok(());
        };
        self.learner.run(sim, entry, planned, run)?;
        let target = planned.target().clone();
        *running = None;
        self.file_run(sim, from, target);
        Ok(())
    }

    /// Files the macro that has just run from the entry of `from`. Returns the cluster where it
    /// ended, unless it lost.
    pub(super) fn file_run(
        &mut self,
        sim: &Sim<'_, G>,
        from: NodeIndex,
        target: L::Target,
    ) -> Option<NodeIndex> {
        let Work {
            graph,
            clusters,
            run,
            macros_run,
            routes,
            ..
        } = &mut self.work;
        let (run, source) = (run.as_ref()?, graph.cluster(from));
        let entry = source.entry.as_ref()?;
        *macros_run += 1;

        let state = run.state();
        let wins = match sim.status(state, 0) {
            Status::Lost | Status::Drawn => return None,
            status => status == Status::Won,
        };
        let id = (self.clustering.cluster_of(sim, state), wins);
        let known = clusters.get(&id).copied();
        if known == Some(from) {
            return known;
        }
        let points = sim.score(state, 0) - sim.score(entry, 0);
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
                        parent: graph.cluster(from).entry.as_ref(),
                        depth: tally.length,
                    },
                );
            }
        }
        if let Some(routes) = routes {
            routes.add(graph, &self.learner, link);
        }
        self.consider(Best {
            wins,
            tally,
            link: Some(link),
        });
        Some(to)
    }

    pub(super) fn consider(&mut self, plan: Best) {
        let work = &mut self.work;
        let earnings = |plan: &Best| (plan.wins, plan.tally.points);
        let earns_more = earnings(&plan) > earnings(&work.best);
        let is_quicker =
            earnings(&plan) == earnings(&work.best) && plan.tally.length < work.best.tally.length;
        if plan.tally.length <= work.max_length && (earns_more || is_quicker) {
            work.best = plan;
            if plan.wins {
                self.open_clusters.note_win();
            }
            work.has_unreported_win |= earns_more && plan.wins;
        }
    }
}
