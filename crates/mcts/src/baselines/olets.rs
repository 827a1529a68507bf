use search_core::rand::seq::SliceRandom;
use search_core::{Agent, Decision, Explanation, Game, OutOfBudget, Player, RandomAgent, Sim};

use super::line::Line;

/// The tree stops growing here, at about 100 MB.
const MAX_NODES: usize = 1_000_000;
const ROOT: usize = 0;

/// Adrien Couëtoux's open-loop expectimax tree search, which won GVGAI in 2014.
///
/// It has no rollouts. A simulation goes down the tree, adds one node, and is judged there. A
/// node's value mixes the mean of the simulations that ended in it with its best child's value.
/// In a game for one player, the subtree of the action played is kept.
///
/// The original also avoids the cells that its avatar has just visited. A general game has no
/// cells, so that is left out.
pub struct Olets<G: Game> {
    exploration: f64,
    max_depth: usize,
    seat: Player,
    nodes: Vec<Node<G::Action>>,
}

struct Node<Action> {
    children: Vec<(Action, usize)>,
    visits: u64,
    /// The simulations that ended here, and the sum of their values.
    exits: u64,
    exit_sum: f64,
    value: f64,
}

impl<Action> Node<Action> {
    const NEW: Self = Self {
        children: Vec::new(),
        visits: 0,
        exits: 0,
        exit_sum: 0.0,
        value: 0.0,
    };
}

impl<G: Game> Default for Olets<G> {
    fn default() -> Self {
        Self {
            exploration: std::f64::consts::SQRT_2,
            max_depth: 100,
            seat: 0,
            nodes: vec![Node::NEW],
        }
    }
}

impl<G: Game> Olets<G> {
    /// Sets the weight of the exploration term, in points of score. The default is √2.
    #[must_use]
    pub fn exploration(mut self, weight: f64) -> Self {
        self.exploration = weight;
        self
    }

    /// Sets the most actions in a simulation, 1 at least. The default is 100.
    #[must_use]
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.max_depth = actions.max(1);
        self
    }

    fn simulate(
        &mut self,
        line: &mut Line<'_, G>,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        line.restart(sim);
        let (mut id, mut ancestors) = (ROOT, Vec::new());
        while ancestors.len() < self.max_depth {
            line.legal.shuffle(sim.rng());
            let Some((action, child)) = self.select(id, &line.legal) else {
                break;
            };
            line.step(action, sim)?;
            if child.is_none() && self.nodes.len() >= MAX_NODES {
                break;
            }
            ancestors.push(id);
            let Some(child) = child else {
                let new = self.nodes.len();
                self.nodes[id].children.push((action, new));
                self.nodes.push(Node::NEW);
                id = new;
                break;
            };
            id = child;
        }
        self.nodes[id].exits += 1;
        self.nodes[id].exit_sum += line.value(sim);
        for id in std::iter::once(id).chain(ancestors.into_iter().rev()) {
            self.count_visit(id);
        }
        Ok(())
    }

    /// A legal action without a node, or else the most urgent one.
    fn select(&self, id: usize, legal: &[G::Action]) -> Option<(G::Action, Option<usize>)> {
        let log_visits = libm::log(self.nodes[id].visits as f64);
        let urgency = |child: Option<usize>| {
            child.map_or(f64::INFINITY, |child| {
                let Node { value, visits, .. } = self.nodes[child];
                value + self.exploration * (log_visits / visits as f64).sqrt()
            })
        };
        let choices = legal.iter().map(|&action| (action, self.child(id, action)));
        choices.max_by(|a, b| urgency(a.1).total_cmp(&urgency(b.1)))
    }

    fn child(&self, id: usize, action: G::Action) -> Option<usize> {
        let mut children = self.nodes[id].children.iter();
        children.find(|it| it.0 == action).map(|it| it.1)
    }

    fn count_visit(&mut self, id: usize) {
        let values = (self.nodes[id].children.iter()).map(|&(_, child)| self.nodes[child].value);
        let best = values.reduce(f64::max).unwrap_or_default();
        let node = &mut self.nodes[id];
        node.visits += 1;
        let passed = (node.visits - node.exits) as f64;
        node.value = (node.exit_sum + passed * best) / node.visits as f64;
    }

    /// The child of the highest value whose action `is_legal`.
    fn best_child(
        &self,
        id: usize,
        is_legal: impl Fn(&G::Action) -> bool,
    ) -> Option<(G::Action, usize)> {
        let children = self.nodes[id].children.iter().filter(|it| is_legal(&it.0));
        let rank = |child: usize| (self.nodes[child].value, self.nodes[child].visits);
        let best = children.reduce(|a, b| if rank(b.1) > rank(a.1) { b } else { a });
        best.copied()
    }

    fn keep_subtree(&mut self, root: Option<usize>) {
        let mut old = std::mem::take(&mut self.nodes);
        let mut take = |id: usize| std::mem::replace(&mut old[id], Node::NEW);
        self.nodes.push(root.map_or(Node::NEW, &mut take));
        let mut id = 0;
        while id < self.nodes.len() {
            for slot in 0..self.nodes[id].children.len() {
                let new = self.nodes.len();
                let child = std::mem::replace(&mut self.nodes[id].children[slot].1, new);
                self.nodes.push(take(child));
            }
            id += 1;
        }
    }
}

impl<G: Game> Agent<G> for Olets<G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.seat = sim.turn(state);
        let mut line = Line::new(state, sim);
        let legal = line.legal.clone();
        while !legal.is_empty() && self.simulate(&mut line, sim).is_ok() {}
        match self.best_child(ROOT, |action| legal.contains(action)) {
            Some((action, _)) => Decision::Play(action),
            None => RandomAgent.act(state, sim),
        }
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        // What was learned under random replies says little once the real reply is known.
        self.keep_subtree(self.child(ROOT, action).filter(|_| player == self.seat));
    }

    fn explain(&self) -> Explanation<G::Action> {
        let next = |id| self.best_child(id, |_| true);
        let line = std::iter::successors(next(ROOT), |&(_, id)| next(id));
        let mut explanation = Explanation::default();
        explanation.mode = Some("open-loop expectimax");
        explanation.nodes = Some(self.nodes.len() as u64);
        explanation.best_line = line.map(|(action, _)| action).collect();
        explanation.depth = Some(explanation.best_line.len() as u32);
        explanation
    }
}
