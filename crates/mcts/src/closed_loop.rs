//! A playout that goes down stored states, and the proofs that those allow.

use search_core::{Game, OutOfBudget, Player, Sim, Status};

use crate::analysis::preference;
use crate::playout::finite_reward;
use crate::tree::{NO_STATE, Node, NodeId, ROOT, Tree};
use crate::{Evaluator, Mcts, Rollout, TreePolicy};

/// A proven draw would take nearly all visits from a sibling that looks worse, which would then
/// never be proven. So one visit in this many goes to the open siblings.
pub(crate) const VISITS_A_PROOF_ATTEMPT: u32 = 4;

impl<G: Game, P: TreePolicy, R: Rollout<G>, E: Evaluator<G>> Mcts<G, P, R, E> {
    #[inline]
    pub(crate) fn closed_loop_playout(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
    ) -> Result<(), OutOfBudget> {
        let (parent, leaf) = self.descend(sim);
        let tree = &self.work.tree;
        state.clone_from(tree.state(tree[parent].state));
        if let Some(leaf) = leaf {
            self.step_into(leaf, sim, state)?;
        }
        self.finish_playout(sim, state)
    }

    #[inline]
    fn step_into(
        &mut self,
        leaf: NodeId,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
    ) -> Result<(), OutOfBudget> {
        let tree = &mut self.work.tree;
        // A known leaf is stepped into again, so that every playout draws on a step budget.
        sim.apply(state, tree[leaf].action)?;
        if tree[leaf].is_proven() {
            state.clone_from(tree.state(tree[leaf].ending));
        } else if tree[leaf].state == NO_STATE
            && tree.store_state(leaf, state, sim.state_bytes(state))
            && self.settings.proves
            && sim.status(state, 0).is_over()
        {
            tree[leaf].ending = tree[leaf].state;
            self.prove_ancestors(sim);
        }
        Ok(())
    }

    /// Fills the path. Returns the last node to go on from, and the child chosen there, if any.
    #[inline]
    fn descend(&mut self, sim: &mut Sim<'_, G>) -> (NodeId, Option<NodeId>) {
        let work = &mut self.work;
        work.path.clear();
        let mut id = ROOT;
        loop {
            if work.tree[id].is_leaf() {
                let state = work.tree.state(work.tree[id].state);
                sim.actions(state, &mut work.actions);
                work.tree[id].mover = sim.turn(state) as u16;
                work.tree.add_children(id, &work.actions, sim.rng());
            }
            let (tree, mut node) = (&work.tree, &work.tree[id]);
            loop {
                let seeks_proof = node.visits.is_multiple_of(VISITS_A_PROOF_ATTEMPT);
                let is_open =
                    |child: &Node<_>| !(child.is_ruled_out || seeks_proof && child.is_proven());
                let chosen =
                    work.scale
                        .choose_child((tree, node), is_open, &mut self.policy, sim.rng());
                let Some((child_id, child)) = chosen else {
                    return (id, None);
                };
                work.path.push((child_id, node.mover.into()));
                let can_grow =
                    || child.state != NO_STATE && !sim.status(tree.state(child.state), 0).is_over();
                let ends_here = child.is_proven() || work.path.len() >= self.settings.max_depth;
                if ends_here || (child.is_leaf() && !can_grow()) {
                    return (id, Some(child_id));
                }
                (id, node) = (child_id, child);
                if node.is_leaf() {
                    break;
                }
            }
        }
    }

    /// A node is proven when its mover has a proven win, or when all its children are proven.
    fn prove_ancestors(&mut self, sim: &Sim<'_, G>) {
        let (tree, path) = (&mut self.work.tree, &self.work.path);
        for (depth, &(child, mover)) in path.iter().enumerate().rev() {
            let parent = depth.checked_sub(1).map_or(ROOT, |above| path[above].0);
            let status = proven_status(sim, tree, &tree[child], mover);
            tree[child].is_ruled_out = status == Some(Status::Lost);
            tree[parent].has_closed_children = true;
            let siblings = tree.children(&tree[parent]);
            let ending = if status == Some(Status::Won) {
                Some(tree[child].ending)
            } else if siblings.iter().all(Node::is_proven) {
                let rated = siblings.iter().map(|sibling| {
                    let last = tree.state(sibling.ending);
                    let reward = finite_reward(self.evaluator.reward(sim, last, mover));
                    (
                        preference(Some(sim.status(last, mover))),
                        reward,
                        sibling.ending,
                    )
                });
                let best = rated.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
                best.map(|(_, _, ending)| ending)
            } else {
                None
            };
            let Some(ending) = ending else { return };
            tree[parent].ending = ending;
        }
    }
}

pub(crate) fn proven_status<G: Game>(
    sim: &Sim<'_, G>,
    tree: &Tree<G::State, G::Action>,
    node: &Node<G::Action>,
    player: Player,
) -> Option<Status> {
    node.is_proven()
        .then(|| sim.status(tree.state(node.ending), player))
}
