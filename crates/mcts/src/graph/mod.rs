//! A search whose nodes carry priors, can be shared, and are evaluated in batches. It has a store
//! of its own, so that [`Mcts`](crate::Mcts) pays for none of that.

mod batch;
mod leaf;
mod store;

use std::hash::{BuildHasher, Hash};

use search_core::store::DEFAULT_MEMORY_LIMIT;
use search_core::{Agent, Budget, Decision, Explanation, Game, Player, Sim, Simulator, Status};

use crate::{ActionPolicy, Analysis, Choice, RandomRollout, Uct};
use batch::Batch;
pub use leaf::{BatchEvaluator, Leaf};
use store::{Edge, Graph, ROOT};

/// Visits are counted in 32 bits, and nodes are numbered so.
const MOST_PLAYOUTS: u64 = 1 << 30;

/// Monte Carlo search with priors, batched evaluation, RAVE and transpositions, in any combination.
///
/// It is for games without chance or hidden information, for any number of players. A value runs
/// from 0 for a loss to 1 for a win, and scores are not read. It proves wins, draws and losses, and
/// as an [`Agent`] it keeps what lies below the actions played. With no settings it is plain UCT,
/// for which [`Mcts::closed_loop`](crate::Mcts::closed_loop) is faster.
///
/// This searches as AlphaZero does, with a stand-in for the network:
///
/// ```
/// use mcts::{Board, ConnectFour, GraphMcts, Leaf, Puct, RandomRollout};
/// use search_core::Sim;
///
/// let network = |sim: &mut Sim<ConnectFour>, leaves: &mut [Leaf<ConnectFour>]| {
///     for leaf in leaves {
///         leaf.set_priors(|_, column| f32::from(4 - column.abs_diff(3)));
///         leaf.roll_out(sim, &mut RandomRollout)?; // Or `leaf.set_values(..)`.
///     }
///     Ok(())
/// };
/// let mut search = GraphMcts::default()
///     .tree_policy(Puct::default())
///     .evaluator(network)
///     .batch_size(16)
///     .transpositions();
/// let analysis = search.analyse(&ConnectFour::default(), &Board::default(), 5_000, 0);
/// assert_eq!(analysis.best(), Some(3));
/// ```
pub struct GraphMcts<G: Game, P = Uct, E = RandomRollout> {
    policy: P,
    evaluator: E,
    work: Workspace<G>,
}

struct Workspace<G: Game> {
    graph: Graph<G>,
    batch: Batch<G>,
    batch_size: usize,
    max_playouts: u64,
    memory_limit: usize,
    /// The node that play has come to, and whether it has moved since the last search.
    current: Option<usize>,
    has_followed_play: bool,
    best: Option<G::Action>,
}

impl<G: Game> Default for GraphMcts<G> {
    fn default() -> Self {
        Self {
            policy: Uct::default(),
            evaluator: RandomRollout,
            work: Workspace {
                graph: Graph::new(None),
                batch: Batch::new(None),
                batch_size: 1,
                max_playouts: u64::MAX,
                memory_limit: DEFAULT_MEMORY_LIMIT,
                current: None,
                has_followed_play: false,
                best: None,
            },
        }
    }
}

impl<G: Game, P, E> GraphMcts<G, P, E> {
    /// Replaces [`Uct`], such as by [`Puct`](crate::Puct) or [`Rave`](crate::Rave).
    pub fn tree_policy<Q: ActionPolicy<G::Action>>(self, policy: Q) -> GraphMcts<G, Q, E> {
        GraphMcts {
            policy,
            evaluator: self.evaluator,
            work: self.work,
        }
    }

    /// Replaces equal priors and one random rollout.
    pub fn evaluator<Q: BatchEvaluator<G>>(self, evaluator: Q) -> GraphMcts<G, P, Q> {
        GraphMcts {
            policy: self.policy,
            evaluator,
            work: self.work,
        }
    }

    /// Gives the evaluator up to this many leaves at a time. The default, and the least, is 1.
    ///
    /// A descent that waits counts as a loss, so that the next goes elsewhere. The batch is cut
    /// short when one comes to a waiting leaf all the same.
    #[must_use]
    pub fn batch_size(mut self, leaves: usize) -> Self {
        self.work.batch_size = leaves.max(1);
        self
    }

    /// Keeps one node for equal states, so that all ways to it share its values, its proof and all
    /// below it. A descent that comes back to a state ends there, with that state's values.
    #[must_use]
    pub fn transpositions(mut self) -> Self
    where
        G::State: Hash + Eq,
    {
        let hash = |state: &G::State| foldhash::fast::FixedState::default().hash_one(state);
        self.work.graph = Graph::new(Some((hash, G::State::eq)));
        (self.work.current, self.work.best) = (None, None);
        self
    }

    /// Keeps the all-moves-as-first statistics that [`Rave`](crate::Rave) reads. Two moves count as
    /// the same if `move_key` gives them the same number. [`Rave`](crate::Rave) has an example.
    #[must_use]
    pub fn amaf(mut self, move_key: fn(&G::State, G::Action) -> u16) -> Self {
        (self.work.batch, self.work.current) = (Batch::new(Some(move_key)), None);
        self
    }

    /// Ends each search after this many playouts, though the budget may allow more.
    #[must_use]
    pub fn max_playouts(mut self, playouts: u64) -> Self {
        self.work.max_playouts = playouts;
        self
    }

    /// Ends a search when its nodes take about this many bytes. The default is
    /// [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.work.memory_limit = bytes;
        self
    }

    /// As [`Mcts::principal_variation`](crate::Mcts::principal_variation). It ends where a state
    /// would repeat.
    pub fn principal_variation(&self) -> Vec<G::Action> {
        let (graph, Some(best)) = (&self.work.graph, self.work.best) else {
            return Vec::new();
        };
        let (mut line, mut met) = (Vec::new(), vec![ROOT]);
        let mut next = graph.edges_of(ROOT).iter().find(|edge| edge.action == best);
        while let Some(edge) = next {
            line.push(edge.action);
            let Some(id) = edge
                .child
                .map(|id| id as usize)
                .filter(|id| !met.contains(id))
            else {
                break;
            };
            met.push(id);
            next = graph.best_edge(id);
        }
        line
    }
}

impl<G: Game, P: ActionPolicy<G::Action>, E: BatchEvaluator<G>> GraphMcts<G, P, E> {
    /// Searches `state` anew, for at most `playouts` playouts.
    pub fn analyse(
        &mut self,
        game: &G,
        state: &G::State,
        playouts: u64,
        seed: u64,
    ) -> Analysis<G::Action> {
        self.work.current = None;
        let mut simulator = Simulator::new(game, Budget::unlimited(), seed);
        self.search_for(playouts, state, &mut simulator.next_tick())
    }

    /// Searches `state` until the tick's budget is spent. This is what [`Agent::act`] does.
    pub fn search(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Analysis<G::Action> {
        self.search_for(u64::MAX, state, sim)
    }

    fn search_for(
        &mut self,
        playouts: u64,
        root: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Analysis<G::Action> {
        let mut legal = Vec::new();
        if !sim.status(root, 0).is_over() {
            sim.actions(root, &mut legal);
        }
        let work = &mut self.work;
        work.prepare_root(sim, root, &legal);
        let (graph, batch, mut state) = (&mut work.graph, &mut work.batch, root.clone());
        for _ in 0..playouts.min(work.max_playouts).min(MOST_PLAYOUTS) {
            let (steps, is_evaluated) = (sim.steps(), graph.nodes[ROOT].is_evaluated);
            if graph.nodes[ROOT].ending.is_some()
                || (is_evaluated && graph.bytes > work.memory_limit)
            {
                break;
            }
            let mut is_free = batch.descend(sim, graph, &mut self.policy, &mut state);
            if is_free == Ok(false) {
                is_free = (batch.flush(sim, graph, &mut self.evaluator))
                    .and_then(|()| batch.descend(sim, graph, &mut self.policy, &mut state));
            }
            // A playout without a step would repeat for ever under a step budget.
            if is_free.is_err() || (is_evaluated && sim.steps() == steps) {
                break;
            }
            let is_due = batch.waiting() == work.batch_size || !is_evaluated;
            if is_due && batch.flush(sim, graph, &mut self.evaluator).is_err() {
                break;
            }
        }
        let _out_of_budget = batch.flush(sim, graph, &mut self.evaluator);
        work.report(sim, &legal)
    }
}

impl<G: Game> Workspace<G> {
    fn prepare_root(&mut self, sim: &Sim<'_, G>, root: &G::State, legal: &[G::Action]) {
        let (graph, has_followed_play) = (&self.graph, std::mem::take(&mut self.has_followed_play));
        let is_reusable = |&id: &usize| {
            let is_same = graph
                .identity
                .is_none_or(|it| it.1(&graph.nodes[id].state, root));
            let actions = graph.edges_of(id).iter().map(|edge| &edge.action);
            has_followed_play && is_same && actions.eq(legal)
        };
        self.graph = match self.current.filter(is_reusable) {
            Some(id) => graph.below(sim, id),
            None => Graph::new(graph.identity),
        };
        if self.graph.nodes.is_empty() {
            self.graph.find_or_add(sim, root);
        }
        self.current = Some(ROOT);
    }

    fn report(&mut self, sim: &mut Sim<'_, G>, legal: &[G::Action]) -> Analysis<G::Action> {
        let (graph, root) = (&self.graph, &self.graph.nodes[ROOT]);
        let choice = |(slot, &action)| {
            let edge: Option<&Edge<_>> = graph.edges_of(ROOT).get(slot);
            let known = edge.filter(|it| it.visits > 0 || graph.ending(it).is_some());
            Choice {
                action,
                visits: known.map_or(0, |edge| edge.visits.into()),
                mean_reward: known.map_or(0.0, |edge| graph.mean(edge, root.mover).into()),
                proven: known.and_then(|edge| graph.result(sim, graph.ending(edge), root.mover)),
                probability: None,
            }
        };
        let mut analysis = Analysis {
            choices: legal.iter().enumerate().map(choice).collect(),
            proven: graph.result(sim, root.ending, root.mover),
            bytes: graph.bytes,
        };
        analysis.rank(sim.rng());
        if let Some(proof) = graph
            .best_edge(ROOT)
            .filter(|_| analysis.proven == Some(Status::Won))
        {
            (analysis.choices).sort_by_key(|choice| choice.action != proof.action);
        }
        self.best = analysis.best();
        analysis
    }
}

impl<G: Game, P: ActionPolicy<G::Action>, E: BatchEvaluator<G>> Agent<G> for GraphMcts<G, P, E> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.search(state, sim).decision()
    }

    fn watch(&mut self, _: Player, action: G::Action) {
        let work = &mut self.work;
        let edges = work.current.map_or(&[][..], |id| work.graph.edges_of(id));
        let played = edges.iter().find(|edge| edge.action == action);
        work.current = played.and_then(|edge| Some(edge.child? as usize));
        (work.has_followed_play, work.best) = (true, None);
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.mode = Some("graph MCTS");
        if let Some(id) = self.work.current {
            let nodes = self.work.graph.reachable(id);
            explanation.nodes = Some(nodes.len() as u64 - 1);
            explanation.depth = nodes.last().map(|it| it.1);
        }
        explanation.best_line = self.principal_variation();
        explanation
    }
}
