//! The search's settings, and its loop of playouts.

use search_core::store::DEFAULT_MEMORY_LIMIT;
use search_core::{Agent, Budget, Decision, Explanation, Game, Player, Sim, Simulator};

use crate::closed_loop::proven_status;
use crate::decoupled::has_hidden_action;
use crate::playout::{Scale, Workspace, finite_reward};
use crate::tree::ROOT;
use crate::{Analysis, Choice, Evaluator, RandomRollout, Rollout, Score, TreePolicy, Uct};

const DEFAULT_MAX_DEPTH: usize = 1_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    is_closed_loop: bool,
    pub proves: bool,
    reuses_tree: bool,
    pub max_depth: usize,
    pub rollout_length: usize,
    pub max_playouts: u64,
}

/// A Monte Carlo tree search, and an [`Agent`] that searches until its tick's budget is spent.
///
/// All its chance comes from the [`Sim`], so a seed fixes the result on every platform. The
/// [crate's example](crate) uses the defaults. This one replaces them:
///
/// ```
/// use mcts::{Board, ConnectFour, Mcts, Uct};
/// use search_core::{Player, Sim};
///
/// let mut search = Mcts::open_loop()
///     .tree_policy(Uct::new(0.7))
///     .evaluator(|sim: &Sim<ConnectFour>, board: &Board, player: Player| sim.score(board, player))
///     .max_depth(20)
///     .memory_limit(1_000_000);
/// let analysis = search.analyse(&ConnectFour::default(), &Board::default(), 5_000, 0);
/// assert_eq!(analysis.best(), Some(3));
/// ```
pub struct Mcts<G: Game, P = Uct, R = RandomRollout, E = Score> {
    pub(crate) policy: P,
    pub(crate) rollout: R,
    pub(crate) evaluator: E,
    pub(crate) settings: Settings,
    pub(crate) work: Workspace<G>,
    /// Whether the root has followed the play since the last search.
    pub(crate) has_followed_play: bool,
    /// The place among the root's children of the last search's best action.
    best_slot: Option<usize>,
    /// What the last search did, if the game has hidden actions.
    pub(crate) decoupled: Option<Explanation<G::Action>>,
}

impl<G: Game> Mcts<G> {
    /// A search that is right for every game. Each playout redraws what the mover cannot see and
    /// rolls new dice, and an action competes only in the playouts in which it is legal.
    ///
    /// Where moves are simultaneous or private, each player gets a tree of their own, and the
    /// result is a mixed strategy: see [`Choice::probability`]. The tree policy is then not used.
    pub fn open_loop() -> Self {
        Self::with_loop(false)
    }

    /// A search that keeps a state in each node, and [proves](Self::prove) wins, draws and losses.
    ///
    /// It takes the first outcome of an action for the only one. In a game with chance or hidden
    /// information, turn off [proofs](Self::prove) and [reuse](Self::reuse_tree), or better, use
    /// [`open_loop`](Self::open_loop).
    pub fn closed_loop() -> Self {
        Self::with_loop(true)
    }

    fn with_loop(is_closed_loop: bool) -> Self {
        let settings = Settings {
            is_closed_loop,
            proves: true,
            reuses_tree: true,
            max_depth: DEFAULT_MAX_DEPTH,
            rollout_length: usize::MAX,
            max_playouts: u64::MAX,
        };
        let parts = (Uct::default(), RandomRollout, Score::default());
        Self::assemble(parts, settings, DEFAULT_MEMORY_LIMIT)
    }
}

impl<G: Game, P, R, E> Mcts<G, P, R, E> {
    pub(crate) fn assemble(parts: (P, R, E), settings: Settings, memory_limit: usize) -> Self {
        Self {
            policy: parts.0,
            rollout: parts.1,
            evaluator: parts.2,
            settings,
            work: Workspace::new(memory_limit),
            has_followed_play: false,
            best_slot: None,
            decoupled: None,
        }
    }

    /// Replaces [`Uct`].
    pub fn tree_policy<Q: TreePolicy>(self, policy: Q) -> Mcts<G, Q, R, E> {
        let parts = (policy, self.rollout, self.evaluator);
        Mcts::assemble(parts, self.settings, self.work.tree.memory_limit)
    }

    /// Replaces [`RandomRollout`].
    pub fn rollout<Q: Rollout<G>>(self, rollout: Q) -> Mcts<G, P, Q, E> {
        let parts = (self.policy, rollout, self.evaluator);
        Mcts::assemble(parts, self.settings, self.work.tree.memory_limit)
    }

    /// Replaces [`Score`].
    pub fn evaluator<Q: Evaluator<G>>(self, evaluator: Q) -> Mcts<G, P, R, Q> {
        let parts = (self.policy, self.rollout, evaluator);
        Mcts::assemble(parts, self.settings, self.work.tree.memory_limit)
    }

    /// Ends each playout this many actions from the root, 1 at least. The default is 1,000.
    #[must_use]
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.settings.max_depth = actions.max(1);
        self
    }

    /// Ends each playout this many actions beyond the tree. With 0 the evaluator judges the leaf.
    #[must_use]
    pub fn rollout_length(mut self, actions: usize) -> Self {
        self.settings.rollout_length = actions;
        self
    }

    /// Ends each search after this many playouts, though the budget may allow more.
    #[must_use]
    pub fn max_playouts(mut self, playouts: u64) -> Self {
        self.settings.max_playouts = playouts;
        self
    }

    /// Whether the agent keeps the subtree of the actions played. It does by default.
    #[must_use]
    pub fn reuse_tree(mut self, reuses: bool) -> Self {
        self.settings.reuses_tree = reuses;
        self
    }

    /// Whether a closed loop proves results, avoids proven losses, and stops once the root is
    /// proven. It does by default. An open loop proves nothing.
    #[must_use]
    pub fn prove(mut self, proves: bool) -> Self {
        self.settings.proves = proves;
        self
    }

    /// Stops growing the tree at about this many bytes. Playouts go on from its leaves. The
    /// default is [`DEFAULT_MEMORY_LIMIT`].
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.work.tree.memory_limit = bytes;
        self
    }

    /// The line of play that the last search expects: its best action, then the best reply that
    /// the tree holds, and so on. It is empty once an action has been [watched](Agent::watch).
    ///
    /// ```
    /// use mcts::{ConnectFour, Mcts};
    ///
    /// let game = ConnectFour::default();
    /// let board = game.after(&[3, 0, 4, 0]).ok_or("a column is full")?;
    /// let mut search = Mcts::closed_loop();
    /// let best = search.analyse(&game, &board, 10_000, 0).best();
    /// let line = search.principal_variation();
    /// assert_eq!(line.first().copied(), best);
    /// assert_eq!(line.len() % 2, 1, "the mover has the last, winning move");
    /// # Ok::<(), &str>(())
    /// ```
    pub fn principal_variation(&self) -> Vec<G::Action> {
        let tree = &self.work.tree;
        let first = self.best_slot.map(|slot| &tree.children(&tree[ROOT])[slot]);
        let line = std::iter::successors(first, |node| tree.best_child(node));
        line.map(|node| node.action).collect()
    }
}

impl<G: Game, P: TreePolicy, R: Rollout<G>, E: Evaluator<G>> Mcts<G, P, R, E> {
    /// Searches `state` with a new tree, for at most `playouts` playouts.
    pub fn analyse(
        &mut self,
        game: &G,
        state: &G::State,
        playouts: u64,
        seed: u64,
    ) -> Analysis<G::Action> {
        self.has_followed_play = false;
        let mut simulator = Simulator::new(game, Budget::unlimited(), seed);
        self.search_for(playouts, state, &mut simulator.next_tick())
    }

    /// Searches `state` until the tick's budget is spent. This is what [`Agent::act`] does.
    pub fn search(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Analysis<G::Action> {
        self.search_for(u64::MAX, state, sim)
    }

    pub(crate) fn search_for(
        &mut self,
        playouts: u64,
        root: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Analysis<G::Action> {
        (self.best_slot, self.decoupled) = (None, None);
        let mut legal = Vec::new();
        if !sim.status(root, 0).is_over() {
            sim.actions(root, &mut legal);
        }
        if legal.is_empty() {
            let status = sim.status(root, sim.turn(root));
            return Analysis {
                choices: Vec::new(),
                proven: Some(status).filter(|status| status.is_over()),
                bytes: self.work.tree.bytes(),
            };
        }
        // A closed loop without proofs is the textbook's search, and stays that in every game.
        let is_textbook = self.settings.is_closed_loop && !self.settings.proves;
        if !is_textbook && has_hidden_action(sim, root, &legal) {
            return self.decoupled_search(playouts, (root, &legal), sim);
        }
        self.prepare_root(sim, root, &legal);
        let mut state = root.clone();
        let countable = u64::from(u32::MAX - 1 - self.work.tree[ROOT].visits);
        let playouts = playouts.min(self.settings.max_playouts);
        for done in 0..playouts.min(countable) {
            let steps_before = sim.steps();
            let played = match self.settings.is_closed_loop {
                true if self.work.tree[ROOT].is_proven() => break,
                true => self.closed_loop_playout(sim, &mut state),
                false => self.open_loop_playout(sim, root, &mut state),
            };
            if std::mem::take(&mut self.work.has_met_hidden_action) {
                return self.decoupled_search(playouts - done, (root, &legal), sim);
            }
            // A playout without a step would repeat for ever under a step budget.
            if played.is_err() || sim.steps() == steps_before {
                break;
            }
        }
        self.report(sim, root, &legal)
    }

    fn prepare_root(&mut self, sim: &Sim<'_, G>, root: &G::State, legal: &[G::Action]) {
        let tree = &mut self.work.tree;
        let is_reusable = std::mem::take(&mut self.has_followed_play) && {
            let known = tree.children(&tree[ROOT]).iter().map(|child| &child.action);
            !self.settings.is_closed_loop || known.eq(legal)
        };
        if !is_reusable {
            tree.clear(legal[0]);
            self.work.scale = Scale::EMPTY;
        }
        if self.settings.is_closed_loop {
            tree.store_state(ROOT, root, sim.state_bytes(root));
        }
    }

    fn report(
        &mut self,
        sim: &mut Sim<'_, G>,
        root: &G::State,
        legal: &[G::Action],
    ) -> Analysis<G::Action> {
        let (tree, mover) = (&self.work.tree, sim.turn(root));
        let children = tree.children(&tree[ROOT]);
        let choice = |&action: &G::Action| {
            let child = children.iter().find(|child| child.action == action);
            let (mean, visits) = child.map_or((0.0, 0), |child| (child.mean, child.visits));
            Choice {
                action,
                visits: visits.into(),
                mean_reward: match child.filter(|child| child.is_proven()) {
                    Some(child) => {
                        finite_reward(self.evaluator.reward(sim, tree.state(child.ending), mover))
                    }
                    None => mean,
                },
                proven: child.and_then(|child| proven_status(sim, tree, child, mover)),
                probability: None,
            }
        };
        let mut analysis = Analysis {
            choices: legal.iter().map(choice).collect(),
            proven: proven_status(sim, tree, &tree[ROOT], mover),
            bytes: tree.bytes(),
        };
        analysis.rank(sim.rng());
        self.best_slot = (children.iter()).position(|it| Some(it.action) == analysis.best());
        analysis
    }
}

impl<G: Game, P: TreePolicy, R: Rollout<G>, E: Evaluator<G>> Agent<G> for Mcts<G, P, R, E> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.search(state, sim).decision()
    }

    fn watch(&mut self, _: Player, action: G::Action) {
        self.best_slot = None;
        if self.settings.reuses_tree && self.work.tree.has_root() {
            self.work.tree.advance(action);
            self.has_followed_play = true;
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        if let Some(explanation) = &self.decoupled {
            return explanation.clone();
        }
        let mut explanation = Explanation::default();
        explanation.mode = Some(match self.settings.is_closed_loop {
            true => "closed-loop MCTS",
            false => "open-loop MCTS",
        });
        let tree = &self.work.tree;
        if tree.has_root() {
            let (nodes, depth) = tree.measure(&tree[ROOT]);
            (explanation.nodes, explanation.depth) = (Some(nodes), Some(depth));
        }
        explanation.best_line = self.principal_variation();
        explanation
    }
}
