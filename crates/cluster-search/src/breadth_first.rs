//! The macro learner that needs no knowledge of the domain (4.3.4).

use std::collections::VecDeque;

use search_core::store::ShardedMap;
use search_core::{OutOfBudget, Puzzle, Sim, Status};

use crate::{Clustering, Macro, MacroLearner};

type Macros<G> = Vec<Macro<<G as search_core::Game>::Action, <G as Puzzle>::Key>>;

/// Learns macros by breadth-first search inside a cluster: one for each state that lies just
/// outside it or wins. A macro's target is that state's key.
///
/// It suits any puzzle whose clusters are small. It visits every state of each cluster, so it
/// saves memory over a plain search, but no steps.
pub struct BreadthFirstMacros<G: Puzzle> {
    paused: Option<Sweep<G>>,
}

/// A search of one cluster.
struct Sweep<G: Puzzle> {
    seen: ShardedMap<G::Key, ()>,
    /// Each state with the way to it. The front one has had `tried` of its actions tried.
    frontier: VecDeque<(G::State, Vec<G::Action>)>,
    tried: usize,
    exits: Macros<G>,
}

impl<G: Puzzle> BreadthFirstMacros<G> {
    /// A new learner.
    pub fn new() -> Self {
        Self { paused: None }
    }

    /// The ways out from `from`, in order of length, up to the one to `wanted`.
    fn sweep(
        &mut self,
        sim: &mut Sim<'_, G>,
        clustering: &mut impl Clustering<G>,
        from: &G::State,
        wanted: Option<&G::Key>,
    ) -> Result<Macros<G>, OutOfBudget> {
        let sweep = self.paused.get_or_insert_with(|| {
            let mut seen = ShardedMap::new();
            seen.insert(sim.key(from), ());
            Sweep {
                seen,
                frontier: [(from.clone(), Vec::new())].into(),
                tried: 0,
                exits: Vec::new(),
            }
        });
        let home = clustering.cluster_of(sim, from);
        let mut actions = Vec::new();
        while let Some((state, way)) = sweep.frontier.front()
            && wanted.is_none_or(|wanted| sweep.exits.last().map(Macro::target) != Some(wanted))
        {
            if actions.is_empty() {
                sim.actions(state, &mut actions);
            }
            let Some(&action) = actions.get(sweep.tried) else {
                sweep.frontier.pop_front();
                sweep.tried = 0;
                actions.clear();
                continue;
            };
            let mut next = state.clone();
            sim.apply(&mut next, action)?;
            sweep.tried += 1;
            let (status, key) = (sim.status(&next, 0), sim.key(&next));
            if matches!(status, Status::Lost | Status::Drawn)
                || sweep.seen.insert(key.clone(), ()).is_some()
            {
                continue;
            }
            let way = way.iter().copied().chain([action]);
            if status == Status::Won || clustering.cluster_of(sim, &next) != home {
                sweep.exits.push(Macro::new(way, key));
            } else {
                sweep.frontier.push_back((next, way.collect()));
            }
        }
        Ok(self
            .paused
            .take()
            .map(|sweep| sweep.exits)
            .unwrap_or_default())
    }
}

impl<G: Puzzle> Default for BreadthFirstMacros<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Puzzle> MacroLearner<G> for BreadthFirstMacros<G> {
    type Target = G::Key;

    fn learn(
        &mut self,
        sim: &mut Sim<'_, G>,
        clustering: &mut impl Clustering<G>,
        from: &G::State,
    ) -> Result<Macros<G>, OutOfBudget> {
        self.sweep(sim, clustering, from, None)
    }

    fn relearn(
        &mut self,
        sim: &mut Sim<'_, G>,
        clustering: &mut impl Clustering<G>,
        from: &G::State,
        target: &G::Key,
    ) -> Result<Option<Macro<G::Action, G::Key>>, OutOfBudget> {
        Ok(self
            .sweep(sim, clustering, from, Some(target))?
            .pop()
            .filter(|exit| exit.target() == target))
    }

    fn interrupt(&mut self) {
        self.paused = None;
    }
}
