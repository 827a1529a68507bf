//! An open-loop tree in which a node is worth its mean reward and then its best child.

use search_core::Dice;
use search_core::grid::Action;
use search_core::rand::seq::IndexedRandom;
use search_core::store::ShardedMap;

use super::GridMcts;
use crate::policy::sqrt_ln;

pub(super) const ROOT: usize = 0;
/// What a visit still counts for after a tick.
const DECAY: f32 = 0.6;
/// Each action at the root is tried this often, however well or badly it began, to find its risks.
const LEAST_ROOT_VISITS: f32 = 6.0;
/// The tree is copied after each tick, so it stays small enough for that.
const MAX_NODES: usize = 50_000;
const NO_CHILD: u32 = 0;

/// One step of a playout.
pub(super) struct Sample {
    pub node: usize,
    pub reward: f32,
    pub goes_on: bool,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// By action.
    children: [u32; Action::ALL.len()],
    /// The number of legal actions at the last visit.
    choices: u8,
    visits: f32,
    reward: f32,
    survival: f32,
    rollouts: f32,
    rollout_reward: f32,
    value: f32,
    /// Whether it shows something new. That is tested once a tick.
    is_novel: Option<bool>,
}

pub(super) struct MaxTree {
    pub exploration: f32,
    pub discount: f32,
    nodes: Vec<Node>,
    spare: Vec<Node>,
    seen: ShardedMap<(usize, u64), ()>,
}

impl Default for MaxTree {
    fn default() -> Self {
        Self {
            exploration: GridMcts::DEFAULT_EXPLORATION,
            discount: GridMcts::DEFAULT_DISCOUNT,
            nodes: vec![Node::default()],
            spare: Vec::new(),
            seen: ShardedMap::new(),
        }
    }
}

impl MaxTree {
    fn child(&self, parent: usize, action: Action) -> Option<(usize, &Node)> {
        let id = self.nodes[parent].children[action as usize];
        (id != NO_CHILD).then(|| (id as usize, &self.nodes[id as usize]))
    }

    /// The child to visit, which may be new. `None` if all are pruned, or the tree is full.
    pub fn choose(
        &mut self,
        parent: usize,
        actions: &[Action],
        dice: &mut Dice,
    ) -> Option<(usize, Action)> {
        self.nodes[parent].choices = actions.len() as u8;
        let (mut untried, mut count) = (Action::ALL, 0);
        let mut best = None;
        let weight = self.exploration * sqrt_ln(self.nodes[parent].visits as u32 + 2);
        for &action in actions.iter().take(untried.len()) {
            let Some((id, child)) = self.child(parent, action) else {
                untried[count] = action;
                count += 1;
                continue;
            };
            let bound = match child.visits {
                visits if parent == ROOT && visits < LEAST_ROOT_VISITS => 1e6 - visits,
                visits => child.value + weight / (visits + 0.01).sqrt(),
            };
            if child.is_novel != Some(false) && best.is_none_or(|(highest, _)| bound > highest) {
                best = Some((bound, (id, action)));
            }
        }
        match untried[..count].choose(dice) {
            Some(&action) if self.nodes.len() < MAX_NODES || parent == ROOT => {
                self.nodes[parent].children[action as usize] = self.nodes.len() as u32;
                self.nodes.push(Node::default());
                Some((self.nodes.len() - 1, action))
            }
            _ => best.map(|(_, choice)| choice),
        }
    }

    /// Tests a node's novelty. Returns whether the descent ends there.
    pub fn arrive(&mut self, id: usize, depth: usize, signature: u64) -> bool {
        let node = &mut self.nodes[id];
        let is_novel = node.is_novel.get_or_insert_with(|| {
            self.seen.insert((depth, signature), ()).is_none() || depth == 1
        });
        !*is_novel || node.visits == 0.0
    }

    pub fn back_up(&mut self, path: &[Sample], rollout_reward: f32) {
        if let Some(last) = path.last().filter(|last| last.goes_on) {
            let leaf = &mut self.nodes[last.node];
            leaf.rollouts += 1.0;
            leaf.rollout_reward += (rollout_reward - leaf.rollout_reward) / leaf.rollouts;
        }
        for sample in path.iter().rev() {
            let future = self.future(sample.node);
            let node = &mut self.nodes[sample.node];
            node.visits += 1.0;
            node.reward += (sample.reward - node.reward) / node.visits;
            node.survival += (f32::from(sample.goes_on) - node.survival) / node.visits;
            node.value = node.reward + self.discount * node.survival * future;
        }
        self.nodes[ROOT].visits += 1.0;
    }

    fn tried_children(&self, id: usize) -> impl Iterator<Item = (Action, &Node)> {
        let children = Action::ALL
            .into_iter()
            .filter_map(move |action| Some((action, self.child(id, action)?.1)));
        children.filter(|(_, child)| child.visits > 0.0)
    }

    /// The value of the best child. The rollouts stand in for the children not yet tried.
    fn future(&self, id: usize) -> f32 {
        let (node, values) = (
            &self.nodes[id],
            self.tried_children(id).map(|(_, child)| child.value),
        );
        let (count, best) = values.fold((0, f32::MIN), |(count, best), value| {
            (count + 1, best.max(value))
        });
        if count < node.choices.max(1) {
            best.max(node.rollout_reward)
        } else {
            best
        }
    }

    /// The number of nodes below the root, and the depth of the deepest.
    pub fn measure(&self) -> (u64, u32) {
        // A child always comes after its parent.
        let mut depths = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            for &child in node.children.iter().filter(|&&it| it != NO_CHILD) {
                depths[child as usize] = depths[id] + 1;
            }
        }
        let nodes = self.nodes.len() as u64 - 1;
        (nodes, depths.into_iter().max().unwrap_or(0))
    }

    /// The best of the `legal` actions, then the best after that, and so on.
    pub fn best_line(&self, legal: &[Action]) -> Vec<Action> {
        let mut line = Vec::new();
        let (mut node, mut legal) = (ROOT, legal);
        while let Some(action) = self.best(node, legal) {
            line.push(action);
            node = self.nodes[node].children[action as usize] as usize;
            legal = &Action::ALL;
        }
        line
    }

    pub fn best(&self, parent: usize, legal: &[Action]) -> Option<Action> {
        let best = self
            .tried_children(parent)
            .filter(|(action, _)| legal.contains(action))
            .max_by(|a, b| a.1.value.total_cmp(&b.1.value));
        best.map(|(action, _)| action)
    }

    /// Keeps what lies below `action`.
    pub fn advance(&mut self, action: Action) {
        let root = self
            .child(ROOT, action)
            .map_or(Node::default(), |(_, child)| *child);
        let kept = &mut self.spare;
        kept.clear();
        kept.push(root);
        let mut index = 0;
        while let Some(&(mut node)) = kept.get(index) {
            for child in node.children.iter_mut().filter(|child| **child != NO_CHILD) {
                kept.push(self.nodes[*child as usize]);
                *child = kept.len() as u32 - 1;
            }
            (node.visits, node.rollouts, node.is_novel) =
                (node.visits * DECAY, node.rollouts * DECAY, None);
            kept[index] = node;
            index += 1;
        }
        std::mem::swap(&mut self.nodes, kept);
        self.seen.clear();
    }
}
