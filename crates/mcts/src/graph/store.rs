//! The states and the actions between them. With transpositions, a state has several parents.

use std::ops::Range;

use search_core::rand::Rng;
use search_core::store::ShardedMap;
use search_core::{Game, Player, Sim, Status};

use super::leaf::{Leaf, value_of};
use crate::analysis::preference;
use crate::policy::within;
use crate::{Arm, ArmId};

pub(super) const ROOT: usize = 0;
/// An [`ArmId`] cannot name more.
const MAX_EDGES: usize = 1 << 16;
/// An untried edge's uncertainty is between this and its double.
const UNTRIED: f32 = 2e29;

/// A state's hash, and whether two are equal.
pub(super) type Identity<State> = (fn(&State) -> u64, fn(&State, &State) -> bool);

pub(super) struct Node<State> {
    pub state: State,
    pub mover: Player,
    /// Empty until it is evaluated, and where the game is over.
    pub edges: Range<usize>,
    /// The node in which the game ends under best play, once that is proven.
    pub ending: Option<usize>,
    /// The edge that proved it. Other winning edges may lead round in a circle.
    pub proof: Option<u16>,
    pub is_evaluated: bool,
    /// Whether it waits in the batch.
    pub is_pending: bool,
    /// The number of the last descent that came through.
    pub descent: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Edge<Action> {
    pub action: Action,
    pub child: Option<u32>,
    pub visits: u32,
    /// The descents through it that wait in the batch. Each counts as a loss, so that others differ.
    pub pending: u32,
    pub prior: f32,
    pub move_key: u16,
    pub amaf_visits: u32,
    pub amaf_mean: f32,
    tie_break: f32,
}

pub(super) struct Graph<G: Game> {
    pub nodes: Vec<Node<G::State>>,
    pub edges: Vec<Edge<G::Action>>,
    pub identity: Option<Identity<G::State>>,
    pub bytes: usize,
    players: usize,
    /// By node and player: the evaluator's value, and its mean with all that lies below.
    values: Vec<(f32, f32)>,
    by_hash: ShardedMap<u64, u32>,
}

impl<G: Game> Graph<G> {
    pub fn new(identity: Option<Identity<G::State>>) -> Self {
        Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            identity,
            bytes: 0,
            players: 0,
            values: Vec::new(),
            by_hash: ShardedMap::new(),
        }
    }

    /// The node of `state`, which is new unless it is a transposition.
    pub fn find_or_add(&mut self, sim: &Sim<'_, G>, state: &G::State) -> usize {
        let id = self.nodes.len();
        if let Some((hash, is_same)) = self.identity {
            let hash = hash(state);
            match self.by_hash.get(&hash).map(|&known| known as usize) {
                Some(known) if is_same(&self.nodes[known].state, state) => return known,
                Some(_) => {}
                None => drop(self.by_hash.insert(hash, id as u32)),
            }
        }
        self.players = sim.players();
        let results = (0..self.players).map(|player| value_of(sim.status(state, player)));
        self.values.extend(results.map(|value| (value, value)));
        let is_over = sim.status(state, 0).is_over();
        self.bytes += sim.state_bytes(state) + size_of::<Node<()>>() + 8 * self.players;
        self.bytes += if self.identity.is_some() { 32 } else { 0 };
        self.nodes.push(Node {
            state: state.clone(),
            mover: sim.turn(state),
            edges: 0..0,
            ending: is_over.then_some(id),
            proof: None,
            is_evaluated: is_over,
            is_pending: false,
            descent: 0,
        });
        id
    }

    /// Takes in what the evaluator has said of a node.
    pub fn expand(&mut self, sim: &mut Sim<'_, G>, id: usize, leaf: &mut Leaf<G>) {
        for (player, value) in leaf.values.iter_mut().enumerate() {
            *value = within(*value, 1.0);
            self.values[id * self.players + player] = (*value, *value);
        }
        let weights = leaf.priors.iter().map(|&it| within(it, 1e30));
        let (sum, count) = (weights.clone().sum::<f32>(), leaf.actions.len());
        let first = self.edges.len();
        // A node with more actions stays a leaf.
        if count <= MAX_EDGES {
            let edges = leaf
                .actions
                .iter()
                .zip(weights)
                .map(|(&action, weight)| Edge {
                    action,
                    child: None,
                    visits: 0,
                    pending: 0,
                    prior: if sum > 0.0 {
                        weight / sum
                    } else {
                        (count as f32).recip()
                    },
                    move_key: leaf.move_key.map_or(0, |key| key(&leaf.state, action)),
                    amaf_visits: 0,
                    amaf_mean: 0.0,
                    tie_break: f32::from_bits(UNTRIED.to_bits() + (sim.rng().next_u32() >> 9)),
                });
            self.edges.extend(edges);
        }
        let node = &mut self.nodes[id];
        (node.edges, node.is_evaluated) = (first..self.edges.len(), true);
        self.bytes += node.edges.len() * size_of::<Edge<G::Action>>();
    }

    pub fn edges_of(&self, id: usize) -> &[Edge<G::Action>] {
        &self.edges[self.nodes[id].edges.clone()]
    }

    pub fn value(&self, id: usize, player: Player) -> f32 {
        self.values[id * self.players + player].1
    }

    /// What `edge` is worth to `player`, by all visits to its state, whichever way they came.
    pub fn mean(&self, edge: &Edge<G::Action>, player: Player) -> f32 {
        edge.child
            .map_or(0.0, |child| self.value(child as usize, player))
    }

    pub fn ending(&self, edge: &Edge<G::Action>) -> Option<usize> {
        self.nodes[edge.child? as usize].ending
    }

    pub fn result(
        &self,
        sim: &Sim<'_, G>,
        ending: Option<usize>,
        player: Player,
    ) -> Option<Status> {
        Some(sim.status(&self.nodes[ending?].state, player))
    }

    /// The arms of a node, but for proven losses, or for all that is proven.
    pub fn arms(
        &self,
        id: usize,
        seeks_proof: bool,
    ) -> impl Iterator<Item = (G::Action, Arm)> + Clone {
        let (edges, mover) = (self.edges_of(id), self.nodes[id].mover);
        let offers =
            (edges.iter()).fold(1u32, |sum, it| sum.saturating_add(it.visits + it.pending));
        let is_open = move |(_, edge): &(usize, &Edge<_>)| {
            self.ending(edge).is_none() || (!seeks_proof && self.mean(edge, mover) > 0.0)
        };
        edges
            .iter()
            .enumerate()
            .filter(is_open)
            .map(move |(slot, edge)| {
                let visits = edge.visits + edge.pending;
                let arm = Arm {
                    visits,
                    offers,
                    mean: self.mean(edge, mover) * (edge.visits as f32 / visits.max(1) as f32),
                    uncertainty: match visits {
                        0 => edge.tie_break,
                        _ => (visits as f32).sqrt().recip(),
                    },
                    prior: edge.prior,
                    amaf_visits: edge.amaf_visits,
                    amaf_mean: edge.amaf_mean,
                    id: ArmId(slot as u16),
                };
                (edge.action, arm)
            })
    }

    /// Works out a node's values afresh from its children's, which other parents may have changed.
    pub fn revalue(&mut self, id: usize) {
        for player in 0..self.players {
            let own = self.values[id * self.players + player].0;
            let (sum, visits) = self
                .edges_of(id)
                .iter()
                .fold((own, 1.0), |(sum, visits), edge| {
                    let weight = edge.visits as f32;
                    (sum + weight * self.mean(edge, player), visits + weight)
                });
            self.values[id * self.players + player].1 = match self.nodes[id].ending {
                Some(ending) => self.value(ending, player),
                None => sum / visits,
            };
        }
    }

    /// A node is proven when its mover has a proven win, or when all its children are proven.
    pub fn try_to_prove(&mut self, sim: &Sim<'_, G>, id: usize) {
        let (node, edges) = (&self.nodes[id], self.edges_of(id));
        let endings = edges.iter().map(|edge| self.ending(edge));
        let result = |ending| self.result(sim, ending, node.mover);
        let proven = endings.clone().enumerate().filter(|it| it.1.is_some());
        if let Some((slot, ending)) = proven.max_by_key(|it| preference(result(it.1)))
            && node.ending.is_none()
            && (result(ending) == Some(Status::Won) || endings.clone().all(|it| it.is_some()))
        {
            (self.nodes[id].ending, self.nodes[id].proof) = (ending, Some(slot as u16));
        }
    }

    /// The edge to play: the proof, or else the most visited one that is not a proven loss.
    pub fn best_edge(&self, id: usize) -> Option<&Edge<G::Action>> {
        let (node, edges) = (&self.nodes[id], self.edges_of(id));
        let is_open = |edge| self.ending(edge).is_none() || self.mean(edge, node.mover) > 0.0;
        let visited = edges.iter().filter(|edge| edge.visits > 0);
        match node.proof {
            Some(slot) => edges.get(usize::from(slot)),
            None => visited.max_by_key(|edge| (is_open(edge), edge.visits)),
        }
    }

    /// The nodes that `root` leads to, nearest first, each with its distance.
    pub fn reachable(&self, root: usize) -> Vec<(usize, u32)> {
        let (mut found, mut is_found) = (vec![(root, 0)], vec![false; self.nodes.len()]);
        is_found[root] = true;
        let mut index = 0;
        while let Some(&(id, depth)) = found.get(index) {
            for child in self.edges_of(id).iter().filter_map(|edge| edge.child) {
                if !std::mem::replace(&mut is_found[child as usize], true) {
                    found.push((child as usize, depth + 1));
                }
            }
            index += 1;
        }
        found
    }

    /// A copy of what `root` leads to.
    pub fn below(&self, sim: &Sim<'_, G>, root: usize) -> Self {
        let (mut kept, ids) = (Self::new(self.identity), self.reachable(root));
        let mut new_ids = vec![0; self.nodes.len()];
        for &(id, _) in &ids {
            new_ids[id] = kept.find_or_add(sim, &self.nodes[id].state);
        }
        for (id, _) in ids {
            let (old, new, first) = (&self.nodes[id], new_ids[id], kept.edges.len());
            kept.edges.extend(self.edges_of(id).iter().map(|edge| Edge {
                child: edge.child.map(|child| new_ids[child as usize] as u32),
                ..*edge
            }));
            let node = &mut kept.nodes[new];
            (node.edges, node.is_evaluated) = (first..kept.edges.len(), old.is_evaluated);
            node.proof = old.proof;
            node.ending = old.ending.map(|ending| new_ids[ending]);
            kept.values[new * self.players..][..self.players]
                .copy_from_slice(&self.values[id * self.players..][..self.players]);
        }
        kept.bytes += kept.edges.len() * size_of::<Edge<G::Action>>();
        kept
    }
}
