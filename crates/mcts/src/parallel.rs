//! Several trees at once.

use std::num::NonZeroUsize;

use search_core::{Agent, Budget, Decision, Explanation, Game, Player, Sim, Simulator};

use crate::{Analysis, Evaluator, Mcts, Rollout, TreePolicy};

/// A tree for each thread, whose counts at the root are added up. [`Mcts::threads`] makes one.
///
/// The trees share the playouts, the memory limit and a step budget, and under those a seed fixes
/// the result. Under a time budget each thread has the whole time.
pub struct RootParallel<G: Game, P, R, E> {
    workers: Vec<Worker<G, P, R, E>>,
    max_playouts: u64,
}

struct Worker<G: Game, P, R, E> {
    search: Mcts<G, P, R, E>,
    playouts: u64,
    analysis: Option<Analysis<G::Action>>,
}

impl<G: Game, P: Clone, R: Clone, E: Clone> Mcts<G, P, R, E> {
    /// Searches on this many threads, with these settings in each.
    pub fn threads(self, threads: NonZeroUsize) -> RootParallel<G, P, R, E> {
        let memory_limit = self.work.tree.memory_limit / threads;
        let parts = (self.policy, self.rollout, self.evaluator);
        let worker = |_| Worker {
            search: Self::assemble(parts.clone(), self.settings, memory_limit),
            playouts: 0,
            analysis: None,
        };
        RootParallel {
            workers: (0..threads.get()).map(worker).collect(),
            max_playouts: self.settings.max_playouts,
        }
    }
}

impl<G, P, R, E> RootParallel<G, P, R, E>
where
    G: Game<State: Send + Sync, Action: Send> + Sync,
    P: TreePolicy + Send,
    R: Rollout<G> + Send,
    E: Evaluator<G> + Send,
{
    /// As [`Mcts::analyse`].
    pub fn analyse(
        &mut self,
        game: &G,
        state: &G::State,
        playouts: u64,
        seed: u64,
    ) -> Analysis<G::Action> {
        for worker in &mut self.workers {
            worker.search.has_followed_play = false;
        }
        let mut simulator = Simulator::new(game, Budget::unlimited(), seed);
        self.search_for(playouts, state, &mut simulator.next_tick())
    }

    /// As [`Mcts::search`].
    pub fn search(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Analysis<G::Action> {
        self.search_for(u64::MAX, state, sim)
    }

    fn search_for(
        &mut self,
        playouts: u64,
        state: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Analysis<G::Action> {
        let (playouts, count) = (playouts.min(self.max_playouts), self.workers.len() as u64);
        for (worker, index) in self.workers.iter_mut().zip(0..) {
            worker.playouts = playouts / count + u64::from(index < playouts % count);
        }
        sim.in_parallel(&mut self.workers, |worker, sim| {
            worker.analysis = Some(worker.search.search_for(worker.playouts, state, sim));
        });
        let mut found = self.workers.iter_mut().filter_map(|it| it.analysis.take());
        let mut sum = found.next().expect("there is at least one worker");
        found.for_each(|analysis| sum.absorb(&analysis));
        sum.rank(sim.rng());
        sum
    }
}

impl<G, P, R, E> Agent<G> for RootParallel<G, P, R, E>
where
    G: Game<State: Send + Sync, Action: Send> + Sync,
    P: TreePolicy + Send,
    R: Rollout<G> + Send,
    E: Evaluator<G> + Send,
{
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.search(state, sim).decision()
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        for worker in &mut self.workers {
            worker.search.watch(player, action);
        }
    }

    /// The nodes of all trees, and the best line of the first.
    fn explain(&self) -> Explanation<G::Action> {
        let each = self.workers.iter().map(|worker| worker.search.explain());
        let sum = each.reduce(|mut sum, next| {
            sum.nodes = sum.nodes.zip(next.nodes).map(|(a, b)| a + b);
            sum.depth = sum.depth.max(next.depth);
            sum
        });
        sum.unwrap_or_default()
    }
}
