//! A playout that simulates its whole way from the root, so that a node stands for all the states
//! that its actions can lead to.

use search_core::{Game, OutOfBudget, Sim};

use crate::playout::Workspace;
use crate::tree::{Node, NodeId, ROOT};
use crate::{Evaluator, Mcts, Rollout, TreePolicy};

impl<G: Game, P: TreePolicy, R: Rollout<G>, E: Evaluator<G>> Mcts<G, P, R, E> {
    #[inline]
    pub(crate) fn open_loop_playout(
        &mut self,
        sim: &mut Sim<'_, G>,
        root: &G::State,
        state: &mut G::State,
    ) -> Result<(), OutOfBudget> {
        state.clone_from(root);
        sim.resample(state, sim.turn(root));
        self.work.path.clear();
        let mut id = ROOT;
        while self.work.path.len() < self.settings.max_depth && !sim.status(state, 0).is_over() {
            let work = &mut self.work;
            sim.actions(state, &mut work.actions);
            let all_are_legal = work.match_children(id);
            let node = &work.tree[id];
            let children = work.tree.children(node);
            let chosen = if all_are_legal {
                self.policy
                    .choose(work.scale.arms(node, children, |_| true), sim.rng())
            } else {
                let is_legal = |child: &Node<_>| work.actions.contains(&child.action);
                self.policy
                    .choose(work.scale.arms(node, children, is_legal), sim.rng())
            };
            let Some((child_id, child)) = chosen.and_then(|arm| node.child_among(children, arm))
            else {
                break;
            };
            id = child_id;
            work.path.push((id, sim.turn(state)));
            sim.apply(state, child.action)?;
            if child.visits == 0 {
                break;
            }
        }
        self.finish_playout(sim, state)
    }
}

impl<G: Game> Workspace<G> {
    /// Gives `id` a child for each of the legal `actions`, memory allowing, and notes the children
    /// that are not legal this time. Returns whether all are.
    #[inline]
    fn match_children(&mut self, id: NodeId) -> bool {
        let children = self.tree.children(&self.tree[id]);
        if children.is_empty() {
            self.tree.add_children(id, &self.actions);
            return true;
        }
        let known = || children.iter().map(|child| &child.action);
        if known().eq(&self.actions) {
            return true;
        }
        let mut added = self.actions.clone();
        added.retain(|action| known().all(|known| known != action));
        self.tree.add_children(id, &added);
        for child in self.tree.children_mut(id) {
            let is_missed = !self.actions.contains(&child.action);
            child.missed = child.missed.saturating_add(is_missed.into());
        }
        false
    }
}
