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

    pub fn actions_to(&self, mut node: Node) -> Vec<Action> {
        let mut actions = Vec::new();
        while node != ROOT {
            let (parent, action) = self.links[node as usize - 1];
            actions.push(action);
            node = parent;
        }
        actions.reverse();
        actions
    }
}
