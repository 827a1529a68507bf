//! A playout that simulates its whole way from the root, so that a node stands for all the states
//! that its actions can lead to.

use search_core::{Dice, Game, OutOfBudget, Sim};

use crate::decoupled::has_hidden_action;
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
            if has_hidden_action(sim, state, &work.actions) {
                work.has_met_hidden_action = true;
                return Ok(());
            }
            work.match_children(id, sim.rng());
            let is_legal = |child: &Node<_>| work.actions.contains(&child.action);
            let parent = (&work.tree, &work.tree[id]);
            let chosen = work
                .scale
                .choose_child(parent, is_legal, &mut self.policy, sim.rng());
            let Some((child_id, child)) = chosen else {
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
    /// that are not legal this time.
    #[inline]
    fn match_children(&mut self, id: NodeId, dice: &mut Dice) {
        let children = self.tree.children(&self.tree[id]);
        let is_same = |(child, action): (&Node<_>, _)| child.action == action;
        if children.is_empty() {
            self.tree.add_children(id, &self.actions, dice);
        } else if children.len() != self.actions.len()
            || !children
                .iter()
                .zip(self.actions.iter().copied())
                .all(is_same)
        {
            self.note_illegal_children(id, dice);
        }
    }

    fn note_illegal_children(&mut self, id: NodeId, dice: &mut Dice) {
        let children = self.tree.children(&self.tree[id]);
        let is_new = |action: &G::Action| children.iter().all(|child| child.action != *action);
        let added: Vec<_> = self.actions.iter().copied().filter(is_new).collect();
        self.tree.add_children(id, &added, dice);
        self.tree[id].has_closed_children = true;
        for child in self.tree.children_mut(id) {
            let is_missed = !self.actions.contains(&child.action);
            child.missed = child.missed.saturating_add(is_missed.into());
        }
    }
}
