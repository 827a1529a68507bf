//! The simulated lines of play. A node is a few actions and the state that they led to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Status;
use search_core::grid::{Action, Glance};

pub(super) const ROOT: usize = 0;
/// The most actions in a node, and so the most between two points where a line can branch.
pub(super) const NODE_LENGTH: usize = 6;
/// Values are in points of score.
const WIN: f32 = 30.0;
const WIN_DISCOUNT: f32 = 0.997;
const LOSS: f32 = 5.0;
/// What a line loses for ending at once. One that lives to the horizon loses nothing.
const SHORTFALL: f32 = 20.0;
/// How much less novel a node counts each time that it is expanded.
const WEAR: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub parent: usize,
    pub actions: [Action; NODE_LENGTH],
    pub length: usize,
    /// The rewards of `actions`, as they count at the last of them.
    pub gain: f32,
    pub status: Status,
    pub glance: Glance,
    /// How many nodes had shown its rarest fact before it did.
    pub familiarity: u32,
    /// The least distance to a target along its line.
    pub nearest: f32,
    /// The last measure of progress along its line.
    pub progress: f32,
    pub has_discovered: bool,
    /// These three follow from the ancestors.
    pub depth: usize,
    pub value: f32,
    pub first: Action,
}

pub(super) struct Tree<State> {
    pub discount: f32,
    /// A line has to live this long to count as safe.
    pub horizon: usize,
    nodes: Vec<Node>,
    /// By node. Those beyond are kept for their memory.
    states: Vec<State>,
    /// By first action, the worth of the best line and its last node.
    best: [Option<(f32, usize)>; Action::ALL.len()],
    /// The least familiar first, and of those the newest.
    open: BinaryHeap<(Reverse<u32>, usize)>,
}

impl Node {
    pub fn root(glance: Glance, nearest: f32, progress: f32) -> Self {
        Self {
            parent: ROOT,
            actions: [Action::Nil; NODE_LENGTH],
            length: 0,
            gain: 0.0,
            status: Status::Playing,
            glance,
            familiarity: 0,
            nearest,
            progress,
            has_discovered: false,
            depth: 0,
            value: 0.0,
            first: Action::Nil,
        }
    }

    /// Its rewards, with that of a win.
    pub fn reward(&self) -> f32 {
        match self.status {
            Status::Won => self.value + WIN * power(WIN_DISCOUNT, self.depth),
            _ => self.value,
        }
    }
}

impl<State: Clone> Tree<State> {
    pub fn new(discount: f32) -> Self {
        Self {
            discount,
            horizon: 0,
            nodes: Vec::new(),
            states: Vec::new(),
            best: Default::default(),
            open: BinaryHeap::new(),
        }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn state(&self, id: usize) -> &State {
        &self.states[id]
    }

    pub fn restart(&mut self, root: Node, state: &State) {
        self.nodes.clear();
        self.open.clear();
        self.best = Default::default();
        self.add(root, state);
    }

    pub fn add(&mut self, node: Node, state: &State) -> usize {
        match self.states.get_mut(self.nodes.len()) {
            Some(old) => old.clone_from(state),
            None => self.states.push(state.clone()),
        }
        self.link(node)
    }

    fn link(&mut self, mut node: Node) -> usize {
        let id = self.nodes.len();
        if let Some(parent) = self.nodes.get(node.parent) {
            node.depth = parent.depth + node.length;
            node.value = parent.value + node.gain * power(self.discount, node.depth);
            node.first = match node.parent {
                ROOT => node.actions[0],
                _ => parent.first,
            };
            let worth = node.reward() - self.doubt(&node);
            let best = &mut self.best[node.first as usize];
            if best.is_none_or(|(highest, _)| worth > highest + 1e-5) {
                *best = Some((worth, id));
            }
        }
        if !node.status.is_over() {
            self.open.push((Reverse(node.familiarity), id));
        }
        self.nodes.push(node);
        id
    }

    /// What a line loses for not being known to be safe. A later loss is better than an earlier.
    pub fn doubt(&self, node: &Node) -> f32 {
        let missing = self.horizon.saturating_sub(node.depth);
        let shortfall = SHORTFALL * missing as f32 / self.horizon.max(1) as f32;
        match node.status {
            Status::Won | Status::Drawn => 0.0,
            Status::Playing => shortfall,
            Status::Lost => shortfall + LOSS,
        }
    }

    /// The last node of the best line that begins with `action`.
    pub fn best_after(&self, action: Action) -> Option<usize> {
        Some(self.best[action as usize]?.1)
    }

    /// The last node of the best line.
    pub fn best(&self) -> usize {
        let lines = self.best.iter().flatten();
        (lines.max_by(|a, b| a.0.total_cmp(&b.0))).map_or(ROOT, |best| best.1)
    }

    /// Whether a line that begins with `action` is known to be safe.
    pub fn is_safe_after(&self, action: Action) -> bool {
        (self.best_after(action)).is_some_and(|id| self.doubt(&self.nodes[id]) == 0.0)
    }

    pub fn has_win(&self) -> bool {
        (self.nodes.get(self.best())).is_some_and(|node| node.status == Status::Won)
    }

    /// The most novel node, which then counts as less so.
    pub fn most_novel(&mut self) -> usize {
        let Some(mut top) = self.open.peek_mut() else {
            return ROOT;
        };
        let id = top.1;
        self.nodes[id].familiarity += WEAR;
        top.0 = Reverse(self.nodes[id].familiarity);
        id
    }

    /// `id`, its parent, and so on to the root.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self.nodes[id].parent))
    }

    /// Replaces `out` by the actions from the node `from` down to its descendant `to`, last first.
    pub fn actions_between(&self, from: usize, to: usize, out: &mut Vec<Action>) {
        out.clear();
        for id in self.ancestors(to).take_while(|&id| id != from) {
            let node = &self.nodes[id];
            out.extend(node.actions[..node.length].iter().rev());
        }
    }

    /// Moves the root on by `action` to `state`, and keeps the lines that begin so: all, or only
    /// the best. Returns false, and changes nothing, if they have foreseen another `root`.
    pub fn advance(&mut self, action: Action, root: Node, state: &State, keeps_all: bool) -> bool {
        let is_reached = |it: &Node| it.depth == 1 && it.first == action;
        if (self.nodes.iter()).any(|it| is_reached(it) && it.glance != root.glance) {
            return false;
        }
        let mut is_kept = vec![keeps_all; self.nodes.len()];
        for id in self.ancestors(self.best_after(action).unwrap_or(ROOT)) {
            is_kept[id] = true;
        }
        let old = std::mem::take(&mut self.nodes);
        let mut new_ids = vec![ROOT; old.len()];
        self.nodes.reserve(old.len());
        self.restart(root, state);
        for (id, mut node) in old.into_iter().enumerate() {
            if node.depth <= 1 || node.first != action || !is_kept[id] {
                continue;
            }
            if node.parent == ROOT {
                node.actions.rotate_left(1);
                node.length -= 1;
            }
            node.parent = new_ids[node.parent];
            new_ids[id] = self.link(node);
            self.states.swap(id, new_ids[id]);
        }
        true
    }
}

/// By squaring, as `powi` may differ between platforms.
fn power(mut base: f32, mut exponent: usize) -> f32 {
    let mut result = 1.0;
    while exponent > 0 && base > 1e-18 {
        if exponent & 1 == 1 {
            result *= base;
        }
        (base, exponent) = (base * base, exponent >> 1);
    }
    if exponent == 0 { result } else { 0.0 }
}
