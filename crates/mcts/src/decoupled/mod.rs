//! The search for games with simultaneous moves or private actions.
//!
//! One tree would let a player answer an action that they cannot see. So each player has a tree of
//! their own, which branches only on what that player is told (multiple-observer information-set
//! MCTS). A pure strategy can be exploited in such a game, so actions are drawn by regret matching,
//! and the root's average strategy is the one to play.

mod regret;

use search_core::{Explanation, Game, OutOfBudget, Player, Sim};

use crate::playout::finite_reward;
use crate::{Analysis, Choice, Evaluator, Mcts, Rollout};
use regret::{ActionStats, Bandit, Draw};

/// Whether one of `actions` would be hidden from a player in `state`, for the tick or for good.
#[inline]
pub(crate) fn has_hidden_action<G: Game>(
    sim: &Sim<'_, G>,
    state: &G::State,
    actions: &[G::Action],
) -> bool {
    let is_hidden = |&action: &G::Action| {
        (0..sim.players()).any(|it| !sim.sees_action(state, action, it) && it != sim.turn(state))
    };
    sim.is_simultaneous(state) || actions.iter().any(is_hidden)
}

/// All that a player has been told since the root.
struct Node<Action> {
    bandit: Bandit<Action>,
    /// By what the player is told next: an action, or only that one was made.
    children: Vec<(Option<Action>, usize)>,
}

/// A tree for each player, and the playout under way. Player `p`'s root is node `p`.
struct Forest<Action> {
    nodes: Vec<Node<Action>>,
    bytes: usize,
    memory_limit: usize,
    /// Each player's node, until the playout leaves that player's tree.
    cursors: Vec<Option<usize>>,
    /// What each viewer will be told when the tick ends.
    untold: Vec<(Player, Option<Action>)>,
    /// The nodes in which a player has chosen, each with its entry in `draws`.
    path: Vec<(usize, Player)>,
    draws: Vec<Draw>,
}

impl<Action: Copy + Eq> Forest<Action> {
    fn new(players: usize, memory_limit: usize) -> Self {
        let mut forest = Self {
            nodes: Vec::new(),
            bytes: 0,
            memory_limit,
            cursors: Vec::new(),
            untold: Vec::new(),
            path: Vec::new(),
            draws: Vec::new(),
        };
        (0..players).for_each(|_| forest.add_node());
        forest
    }

    fn add_node(&mut self) {
        // Twice, for the room that a growing list keeps spare.
        self.bytes += 2 * (size_of::<Node<Action>>() + size_of::<(Option<Action>, usize)>());
        self.nodes.push(Node {
            bandit: Bandit::NEW,
            children: Vec::new(),
        });
    }

    fn tell(&mut self, viewer: Player, told: Option<Action>) {
        let Some(id) = self.cursors[viewer] else {
            return;
        };
        let known = self.nodes[id].children.iter().find(|it| it.0 == told);
        self.cursors[viewer] = known.map(|it| it.1);
        if known.is_none() && self.bytes < self.memory_limit {
            let child = self.nodes.len();
            self.add_node();
            self.nodes[id].children.push((told, child));
            self.cursors[viewer] = Some(child);
        }
    }

    fn choose<G: Game<Action = Action>>(
        &mut self,
        (id, mover): (usize, Player),
        legal: &[Action],
        sim: &mut Sim<'_, G>,
    ) -> Option<Action> {
        if self.draws.len() == self.path.len() {
            self.draws.push(Draw::default());
        }
        let bandit = &mut self.nodes[id].bandit;
        if bandit.visits == 0 {
            self.bytes += 2 * legal.len() * size_of::<ActionStats<Action>>();
            // A playout makes one new choice for each player, and rolls out from there.
            self.cursors[mover] = None;
        }
        let action = bandit.choose(legal, &mut self.draws[self.path.len()], sim.rng())?;
        self.path.push((id, mover));
        Some(action)
    }
}

impl<G: Game, P, R: Rollout<G>, E: Evaluator<G>> Mcts<G, P, R, E> {
    /// Searches for the player to move in `root`, whose actions are `legal`.
    pub(crate) fn decoupled_search(
        &mut self,
        playouts: u64,
        (root, legal): (&G::State, &[G::Action]),
        sim: &mut Sim<'_, G>,
    ) -> Analysis<G::Action> {
        let seat = sim.turn(root);
        let mut forest = Forest::new(sim.players(), self.work.tree.memory_limit);
        let mut state = root.clone();
        for _ in 0..playouts.min(self.settings.max_playouts) {
            state.clone_from(root);
            sim.resample(&mut state, seat);
            // Those who have already moved in this tick choose again, as they knew no more.
            sim.retract_pending(&mut state);
            let steps_before = sim.steps();
            let played = self.decoupled_playout(&mut forest, &mut state, sim);
            if played.is_err() || sim.steps() == steps_before {
                break;
            }
            let rewards = (0..sim.players()).map(|it| self.evaluator.reward(sim, &state, it));
            let rewards: Vec<_> = rewards.map(finite_reward).collect();
            for (&(id, mover), draw) in forest.path.iter().zip(&forest.draws) {
                forest.nodes[id].bandit.update(draw, rewards[mover]);
            }
        }
        let mut analysis = Analysis {
            choices: choices(&forest.nodes[seat].bandit, legal),
            proven: None,
            bytes: forest.bytes,
        };
        analysis.rank(sim.rng());
        let mut explanation = Explanation::default();
        explanation.mode = Some("decoupled MCTS");
        explanation.nodes = Some(forest.nodes.len() as u64);
        explanation.best_line.extend(analysis.best());
        self.decoupled = Some(explanation);
        // The one tree is of no use to the next search.
        self.work.tree.clear(legal[0]);
        self.has_followed_play = false;
        analysis
    }

    fn decoupled_playout(
        &mut self,
        forest: &mut Forest<G::Action>,
        state: &mut G::State,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        let players = sim.players();
        forest.path.clear();
        forest.untold.clear();
        forest.cursors.clear();
        forest.cursors.extend((0..players).map(Some));
        let mut rollout_left = self.settings.rollout_length;
        for depth in 0.. {
            let is_in_trees = forest.cursors.iter().any(Option::is_some);
            let is_long = depth >= self.settings.max_depth || (!is_in_trees && rollout_left == 0);
            // A tick that has begun is finished, or its first actions would count for nothing.
            if sim.status(state, 0).is_over() || (is_long && sim.pending_actions(state) == 0) {
                break;
            }
            rollout_left = rollout_left.saturating_sub(usize::from(!is_in_trees));
            let (mover, legal) = (sim.turn(state), &mut self.work.actions);
            sim.actions(state, legal);
            let action = match forest.cursors[mover] {
                Some(id) => forest.choose((id, mover), legal, sim),
                None => self.rollout.choose(sim, state, legal),
            };
            let Some(action) = action else { break };
            forest.tell(mover, Some(action));
            for viewer in (0..players).filter(|&it| is_in_trees && it != mover) {
                let told = sim.sees_action(state, action, viewer).then_some(action);
                forest.untold.push((viewer, told));
            }
            sim.apply(state, action)?;
            if sim.pending_actions(state) == 0 {
                for index in 0..forest.untold.len() {
                    let (viewer, told) = forest.untold[index];
                    forest.tell(viewer, told);
                }
                forest.untold.clear();
            }
        }
        Ok(())
    }
}

fn choices<Action: Copy + Eq>(root: &Bandit<Action>, legal: &[Action]) -> Vec<Choice<Action>> {
    let total: f64 = root.actions.iter().map(|it| it.weight).sum();
    let choice = |&action: &Action| {
        let stats = root.actions.iter().find(|it| it.action == action);
        Choice {
            action,
            visits: stats.map_or(0, |it| it.visits),
            mean_reward: stats.map_or(0.0, |it| it.mean),
            proven: None,
            probability: (total > 0.0).then(|| stats.map_or(0.0, |it| it.weight / total)),
        }
    };
    legal.iter().map(choice).collect()
}
