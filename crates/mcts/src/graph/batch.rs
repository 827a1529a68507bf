//! Descents that wait for the evaluator, and their way back up.

use search_core::{Game, OutOfBudget, Player, Sim};

use super::leaf::{Leaf, MoveKey};
use super::store::{Graph, ROOT};
use crate::closed_loop::VISITS_A_PROOF_ATTEMPT;
use crate::{ActionPolicy, ArmId, BatchEvaluator};

/// The nodes of a descent, each with the edge that it took.
type Path = Vec<(usize, usize)>;

pub(super) struct Batch<G: Game> {
    move_key: Option<MoveKey<G>>,
    /// Only the first `waiting` of these are in use. A path comes with the node that it ends in.
    leaves: Vec<Leaf<G>>,
    paths: Vec<(Path, usize)>,
    waiting: usize,
    path: Path,
    values: Vec<f32>,
    /// Counts the descents and the back-ups.
    stamp: u64,
    /// By move key, the last back-up that met the move, and who made it first.
    first_movers: Vec<(u64, Player)>,
}

impl<G: Game> Batch<G> {
    pub fn new(move_key: Option<MoveKey<G>>) -> Self {
        Self {
            move_key,
            leaves: Vec::new(),
            paths: Vec::new(),
            waiting: 0,
            path: Vec::new(),
            values: Vec::new(),
            stamp: 0,
            first_movers: Vec::new(),
        }
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// Goes down to a new node, which then waits, or to a known end, which is backed up at once.
    /// Returns false if it came to a node that is already waiting.
    pub fn descend(
        &mut self,
        sim: &mut Sim<'_, G>,
        graph: &mut Graph<G>,
        policy: &mut impl ActionPolicy<G::Action>,
        state: &mut G::State,
    ) -> Result<bool, OutOfBudget> {
        self.stamp += 1;
        self.path.clear();
        // Such a descent passes over all proven draws, and so always comes to something open.
        let visits: u32 = graph.edges_of(ROOT).iter().map(|edge| edge.visits).sum();
        let seeks_proof = visits.is_multiple_of(VISITS_A_PROOF_ATTEMPT);
        let (mut id, steps) = (ROOT, sim.steps());
        loop {
            let node = &mut graph.nodes[id];
            let is_cycle = std::mem::replace(&mut node.descent, self.stamp) == self.stamp;
            if is_cycle || node.ending.is_some() || !node.is_evaluated {
                break;
            }
            // Another parent may have proven a child.
            graph.try_to_prove(sim, id);
            let arms = graph.arms(id, seeks_proof);
            let node = &graph.nodes[id];
            let chosen = node
                .ending
                .is_none()
                .then(|| policy.choose_action(arms, sim.rng()));
            let index = chosen
                .flatten()
                .map(|ArmId(slot)| node.edges.start + usize::from(slot));
            let Some(index) = index.filter(|index| node.edges.contains(index)) else {
                graph.revalue(id);
                break;
            };
            self.path.push((id, index));
            let edge = graph.edges[index];
            id = match edge.child {
                Some(child) => child as usize,
                None => {
                    state.clone_from(&node.state);
                    sim.apply(state, edge.action)?;
                    graph.find_or_add(sim, state)
                }
            };
            graph.edges[index].child = Some(id as u32);
        }
        // A known step is taken again, so that every playout draws on a step budget.
        if let Some(&(parent, index)) = self.path.last().filter(|_| sim.steps() == steps) {
            state.clone_from(&graph.nodes[parent].state);
            sim.apply(state, graph.edges[index].action)?;
        }
        if graph.nodes[id].is_pending {
            return Ok(false);
        }
        if graph.nodes[id].is_evaluated {
            self.values.clear();
            self.values
                .extend((0..sim.players()).map(|player| graph.value(id, player)));
            self.back_up(sim, graph, None);
        } else {
            self.wait(sim, graph, id);
        }
        Ok(true)
    }

    fn wait(&mut self, sim: &Sim<'_, G>, graph: &mut Graph<G>, id: usize) {
        let node = &mut graph.nodes[id];
        node.is_pending = true;
        if self.leaves.len() == self.waiting {
            self.leaves.push(Leaf::new(&node.state, self.move_key));
            self.paths.push((Path::new(), id));
        }
        self.leaves[self.waiting].reset(sim, &node.state);
        for &(_, index) in &self.path {
            graph.edges[index].pending += 1;
        }
        let (path, end) = &mut self.paths[self.waiting];
        std::mem::swap(path, &mut self.path);
        (*end, self.waiting) = (id, self.waiting + 1);
    }

    /// Has the waiting nodes judged, and backs them up. None waits afterwards, whatever happens.
    pub fn flush(
        &mut self,
        sim: &mut Sim<'_, G>,
        graph: &mut Graph<G>,
        evaluator: &mut impl BatchEvaluator<G>,
    ) -> Result<(), OutOfBudget> {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting == 0 {
            return Ok(());
        }
        let judged = evaluator.evaluate(sim, &mut self.leaves[..waiting]);
        for number in 0..waiting {
            let (path, id) = &mut self.paths[number];
            std::mem::swap(path, &mut self.path);
            graph.nodes[*id].is_pending = false;
            for &(_, index) in &self.path {
                graph.edges[index].pending -= 1;
            }
            if judged.is_ok() {
                graph.expand(sim, *id, &mut self.leaves[number]);
                self.values.clone_from(&self.leaves[number].values);
                self.back_up(sim, graph, Some(number));
            }
        }
        // An evaluator takes time, but maybe no steps.
        judged.and_then(|()| sim.check_budget())
    }

    /// Credits the path with the values, which are those of a `leaf` or of a known end.
    fn back_up(&mut self, sim: &Sim<'_, G>, graph: &mut Graph<G>, leaf: Option<usize>) {
        self.stamp += 1;
        if let Some(number) = leaf.filter(|_| self.move_key.is_some()) {
            for index in (0..self.leaves[number].moves.len()).rev() {
                let (player, key) = self.leaves[number].moves[index];
                self.note_move(player, key);
            }
            self.credit_moves(graph, self.paths[number].1);
        }
        for step in (0..self.path.len()).rev() {
            let (id, index) = self.path[step];
            let edge = &mut graph.edges[index];
            edge.visits += 1;
            if self.move_key.is_some() {
                self.note_move(graph.nodes[id].mover, edge.move_key);
                self.credit_moves(graph, id);
            }
            if graph.ending(&graph.edges[index]).is_some() {
                graph.try_to_prove(sim, id);
            }
            graph.revalue(id);
        }
    }

    fn note_move(&mut self, player: Player, key: u16) {
        let key = usize::from(key);
        if self.first_movers.len() <= key {
            self.first_movers.resize(key + 1, (0, 0));
        }
        self.first_movers[key] = (self.stamp, player);
    }

    /// All moves as first: credits each action of a node that its mover was the first to make later.
    fn credit_moves(&self, graph: &mut Graph<G>, id: usize) {
        let node = &graph.nodes[id];
        for edge in &mut graph.edges[node.edges.clone()] {
            if self.first_movers.get(usize::from(edge.move_key)) == Some(&(self.stamp, node.mover))
            {
                edge.amaf_visits += 1;
                edge.amaf_mean +=
                    (self.values[node.mover] - edge.amaf_mean) / edge.amaf_visits as f32;
            }
        }
    }
}
