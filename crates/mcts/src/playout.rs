//! What both kinds of playout share: the rollout, the rewards and their way back up.

use search_core::{Dice, Game, OutOfBudget, Player, Sim};

use crate::tree::{Node, NodeId, ROOT, Tree};
use crate::{Arm, ArmId, Evaluator, Mcts, Rollout, TreePolicy};

/// Differences and products of rewards of this size are still finite.
const LARGEST_REWARD: f64 = 1e150;

/// The tree, and the buffers of the playout under way.
pub(crate) struct Workspace<G: Game> {
    pub tree: Tree<G::State, G::Action>,
    pub scale: Scale,
    /// The nodes below the root, each with the player who chose it.
    pub path: Vec<(NodeId, Player)>,
    pub actions: Vec<G::Action>,
    /// An action that some player cannot see calls for the decoupled search.
    pub has_met_hidden_action: bool,
    rewards: Vec<f64>,
}

impl<G: Game> Workspace<G> {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            tree: Tree::new(memory_limit),
            scale: Scale::EMPTY,
            path: Vec::new(),
            actions: Vec::new(),
            has_met_hidden_action: false,
            rewards: Vec::new(),
        }
    }
}

/// Maps the rewards seen so far to 0..=1. While all are equal it maps them to 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    bounds: Option<(f64, f64)>,
    lowest: f64,
    factor: f64,
}

impl Scale {
    pub const EMPTY: Self = Self {
        bounds: None,
        lowest: 0.0,
        factor: 0.0,
    };

    #[inline]
    fn include(&mut self, reward: f64) {
        let (lowest, highest) = match self.bounds {
            Some((lowest, highest)) if lowest <= reward && reward <= highest => return,
            Some((lowest, highest)) => (lowest.min(reward), highest.max(reward)),
            None => (reward, reward),
        };
        let factor = (highest - lowest).recip();
        *self = Self {
            bounds: Some((lowest, highest)),
            lowest,
            factor: if factor < LARGEST_REWARD { factor } else { 0.0 },
        };
    }

    /// Lets `policy` choose among the children of `parent`. If some are closed, the choice is
    /// among those that are `is_open`.
    #[inline(always)]
    pub fn choose_child<'t, State: Clone, Action: Copy + Eq>(
        self,
        (tree, parent): (&'t Tree<State, Action>, &Node<Action>),
        is_open: impl Fn(&Node<Action>) -> bool + Clone,
        policy: &mut impl TreePolicy,
        dice: &mut Dice,
    ) -> Option<(NodeId, &'t Node<Action>)> {
        let (children, visits) = (tree.children(parent), parent.visits);
        let arm = move |slot: usize, child: &Node<Action>, missed| Arm {
            visits: child.visits,
            offers: visits.saturating_sub(missed) + 1,
            mean: ((child.mean - self.lowest) * self.factor) as f32,
            uncertainty: child.uncertainty,
            prior: (children.len() as f32).recip(),
            amaf_visits: 0,
            amaf_mean: 0.0,
            id: ArmId(slot as u16),
        };
        let slots = children.iter().enumerate();
        let ArmId(slot) = if parent.has_closed_children {
            let open = slots.filter(move |(_, child)| is_open(child));
            policy.choose(
                open.map(|(slot, child)| arm(slot, child, child.missed)),
                dice,
            )
        } else {
            policy.choose(slots.map(|(slot, child)| arm(slot, child, 0)), dice)
        }?;
        Some((parent.child(slot), children.get(usize::from(slot))?))
    }
}

impl<G: Game, P: TreePolicy, R: Rollout<G>, E: Evaluator<G>> Mcts<G, P, R, E> {
    /// Plays on from a leaf, and credits the result to the path.
    #[inline(always)]
    pub(crate) fn finish_playout(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
    ) -> Result<(), OutOfBudget> {
        let rolled = self.roll_out(sim, state);
        // A playout that was cut short is only better than knowing nothing.
        if rolled.is_ok() || self.work.tree[ROOT].visits == 0 {
            self.back_up(sim, state);
        }
        rolled
    }

    #[inline]
    fn roll_out(&mut self, sim: &mut Sim<'_, G>, state: &mut G::State) -> Result<(), OutOfBudget> {
        let room = self.settings.max_depth.saturating_sub(self.work.path.len());
        for _ in 0..room.min(self.settings.rollout_length) {
            if sim.status(state, 0).is_over() {
                break;
            }
            sim.actions(state, &mut self.work.actions);
            let Some(action) = self.rollout.choose(sim, state, &self.work.actions) else {
                break;
            };
            sim.apply(state, action)?;
        }
        Ok(())
    }

    #[inline]
    fn back_up(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        let work = &mut self.work;
        work.rewards.clear();
        for player in 0..sim.players() {
            let reward = finite_reward(self.evaluator.reward(sim, state, player));
            work.scale.include(reward);
            work.rewards.push(reward);
        }
        work.tree[ROOT].visits += 1;
        for &(id, player) in &work.path {
            let node = &mut work.tree[id];
            node.visits += 1;
            let weight = f64::from(node.visits).recip();
            node.mean += (work.rewards[player] - node.mean) * weight;
            node.uncertainty = (weight as f32).sqrt();
        }
    }
}

#[inline]
pub(crate) fn finite_reward(reward: f64) -> f64 {
    if reward.is_nan() {
        0.0
    } else {
        reward.clamp(-LARGEST_REWARD, LARGEST_REWARD)
    }
}
