//! Follows a plan that the learner proposes, and files each of its macros in the graph.
//!
//! So a proposal proves nothing until it has been played, and is then shortened like any other plan.

use petgraph::graph::NodeIndex;
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use super::{ClusterSearch, Work};
use crate::{ClusterOrder, Clustering, Macro, MacroLearner, MacroOrder};

pub(super) struct Proposal<G: Puzzle, Target> {
    /// The next one last.
    targets: Vec<Target>,
    cluster: NodeIndex,
    /// A state of that cluster, in case it is closed and keeps none.
    state: G::State,
    running: Option<Macro<G::Action, Target>>,
}

impl<G, C, L, O, M> ClusterSearch<G, C, L, O, M>
where
    G: Puzzle,
    C: Clustering<G>,
    L: MacroLearner<G>,
    O: ClusterOrder<G>,
    M: MacroOrder<G, L::Target>,
{
    /// The learner's part of the memory limit.
    pub(super) fn learner_memory(&self) -> usize {
        self.limits.memory / 2
    }

    pub(super) fn ask_for_proposal(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let max_bytes = self.learner_memory();
        if let Some(root) = self.work.graph.root().filter(|_| !self.work.best.wins)
            && let Some(mut targets) = self.learner.propose(sim, root, max_bytes)?
        {
            targets.reverse();
            let (cluster, state) = (NodeIndex::new(0), root.clone());
            self.work.proposal = Some(Box::new(Proposal {
                targets,
                cluster,
                state,
                running: None,
            }));
        }
        Ok(())
    }

    /// Follows the proposal, if there is one, until it ends or goes wrong.
    pub(super) fn follow_proposal(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        while let Some(cluster) = self.run_proposed_macro(sim)?
            && let (Some(proposal), Some(run)) = (&mut self.work.proposal, &self.work.run)
            && !self.work.best.wins
            && !sim.status(run.state(), 0).is_over()
        {
            proposal.cluster = cluster;
            proposal.state.clone_from(run.state());
        }
        self.work.proposal = None;
        Ok(())
    }

    /// Returns the cluster that the next macro leads to.
    fn run_proposed_macro(
        &mut self,
        sim: &mut Sim<'_, G>,
    ) -> Result<Option<NodeIndex>, OutOfBudget> {
        let Work {
            graph,
            clusters,
            proposal: Some(proposal),
            run: Some(run),
            ..
        } = &mut self.work
        else {
            return Ok(None);
        };
        let entry = graph.cluster(proposal.cluster).entry.as_ref();
        let from = entry.unwrap_or(&proposal.state);
        if let (None, Some(target)) = (&proposal.running, proposal.targets.last()) {
            proposal.running = self
                .learner
                .relearn(sim, &mut self.clustering, from, target)?;
            proposal.targets.pop();
            run.restart(from);
        }
        let Some(planned) = &proposal.running else {
            return Ok(None);
        };
        self.learner.run(sim, from, planned, run)?;
        let (source, target) = (proposal.cluster, planned.target().clone());
        proposal.running = None;
        if entry.is_some() {
            return Ok(self.file_run(sim, source, target));
        }
        // All links out of a closed cluster are in the graph already.
        let wins = sim.status(run.state(), 0) == Status::Won;
        Ok(clusters
            .get(&(self.clustering.cluster_of(sim, run.state()), wins))
            .copied())
    }
}
