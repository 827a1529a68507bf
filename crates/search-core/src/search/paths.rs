//! The search tree, as a parent index and an action for each node.

use crate::store::Arena;

/// A node of a [`Paths`] tree. Nodes are numbered in the order in which they were added.
pub(super) type Node = u32;

pub(super) const ROOT: Node = 0;

pub(super) struct Paths<Action> {
    /// The entry at `i` belongs to node `i + 1`: the root has none.
    links: Arena<(Node, Action)>,
}

impl<Action: Copy> Paths<Action> {
    pub fn new() -> Self {
        Self {
            links: Arena::new(),
        }
    }

    pub fn clear(&mut self) {
        self.links.clear();
    }

    pub fn is_full(&self) -> bool {
        self.links.len() >= (Node::MAX - 1) as usize
    }

    pub fn bytes(&self) -> usize {
        self.links.len() * size_of::<(Node, Action)>()
    }

    #[inline]
    pub fn extend(&mut self, parent: Node, action: Action) -> Node {
        self.links.push((parent, action));
        self.links.len() as Node
    }

    /// `node` and its ancestors below the root, each with the action that leads to it.
    pub fn upwards(&self, mut node: Node) -> impl Iterator<Item = (Node, Action)> {
        std::iter::from_fn(move || {
            let (parent, action) = self.links[(node as usize).checked_sub(1)?];
            Some((std::mem::replace(&mut node, parent), action))
        })
    }

    pub fn actions_to(&self, node: Node) -> Vec<Action> {
        let mut actions: Vec<_> = self.upwards(node).map(|(_, action)| action).collect();
        actions.reverse();
        actions
    }
}
