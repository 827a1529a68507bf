//! The nodes, in chunks, with the children of each side by side.
//!
//! A subtree that play has left behind is taken apart a little with each allocation, so moving
//! the root costs nothing and no tick pays for a large copy or drop.

use std::ops::{Index, IndexMut};

use search_core::Dice;
use search_core::rand::Rng;
use search_core::store::Arena;

/// The number of a chunk in the high half, and a place in it in the low half.
pub(crate) type NodeId = u32;
/// The number of a stored state.
pub(crate) type StateId = u32;

pub(crate) const ROOT: NodeId = 0;
pub(crate) const NO_STATE: StateId = StateId::MAX;
/// A node with more actions than this gets no children.
const MAX_CHILDREN: usize = u16::MAX as usize;
const CHUNK_LEN: usize = 1 << 11;
const MAX_CHUNKS: usize = 1 << 16;
/// An untried node's uncertainty is between this and its double.
const UNTRIED: f32 = 2e29;
/// Steele and Vigna's multiplier, which derives each sibling's tie-break from one random number.
const TIE_BREAK_MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
const BLOCKS_SWEPT_AT_ONCE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<Action> {
    pub action: Action,
    /// Of the rewards of whoever played `action`.
    pub mean: f64,
    /// `1 / sqrt(visits)`, kept because it is read far more often than it changes.
    pub uncertainty: f32,
    pub visits: u32,
    /// The parent's visits in which `action` was not legal.
    pub missed: u32,
    pub state: StateId,
    /// The last state of the game under best play, once that is proven.
    pub ending: StateId,
    /// Who moves in `state`, kept so that a descent need not read states.
    pub mover: u16,
    /// Whether it is proven lost for whoever plays `action`.
    pub is_ruled_out: bool,
    /// Whether any child is proven, or has missed a visit.
    pub has_closed_children: bool,
    first_child: NodeId,
    children: u16,
}

impl<Action> Node<Action> {
    fn new(action: Action) -> Self {
        Self {
            action,
            mean: 0.0,
            uncertainty: 0.0,
            visits: 0,
            missed: 0,
            state: NO_STATE,
            ending: NO_STATE,
            mover: 0,
            is_ruled_out: false,
            has_closed_children: false,
            first_child: ROOT,
            children: 0,
        }
    }

    #[inline]
    pub fn child(&self, slot: u16) -> NodeId {
        self.first_child + NodeId::from(slot)
    }

    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.children == 0
    }

    #[inline]
    pub fn is_proven(&self) -> bool {
        self.ending != NO_STATE
    }

    fn block(&self) -> Block {
        (self.first_child, self.children)
    }
}

/// The first of some siblings, and their number.
type Block = (NodeId, u16);

pub(crate) struct Tree<State, Action> {
    chunks: Vec<Vec<Node<Action>>>,
    states: Arena<State>,
    /// Blocks that are cut off, and still own their subtrees.
    garbage: Vec<Block>,
    /// Free blocks, by their length.
    free_blocks: Vec<Vec<NodeId>>,
    free_states: Vec<StateId>,
    bytes: usize,
    pub memory_limit: usize,
}

impl<State: Clone, Action: Copy + Eq> Tree<State, Action> {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            chunks: Vec::new(),
            states: Arena::new(),
            garbage: Vec::new(),
            free_blocks: Vec::new(),
            free_states: Vec::new(),
            bytes: 0,
            memory_limit,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn has_root(&self) -> bool {
        !self.chunks.is_empty()
    }

    /// Leaves a bare root. No action leads to it, so `filler` is never read.
    pub fn clear(&mut self, filler: Action) {
        if self.has_root() {
            self.replace_root(Node::new(filler));
        } else {
            self.chunks.push(vec![Node::new(filler)]);
        }
    }

    /// Keeps only what lies below the root's `action`.
    pub fn advance(&mut self, action: Action) {
        let siblings = self.block_mut(self[ROOT].block());
        let played = siblings.iter_mut().find(|child| child.action == action);
        let bare = Node::new(action);
        let root = played.map_or(bare, |child| std::mem::replace(child, bare));
        self.replace_root(root);
    }

    fn replace_root(&mut self, root: Node<Action>) {
        let old = std::mem::replace(&mut self[ROOT], root);
        self.release(old);
    }

    fn release(&mut self, node: Node<Action>) {
        if node.state != NO_STATE {
            self.free_states.push(node.state);
        }
        if !node.is_leaf() {
            self.garbage.push(node.block());
        }
    }

    #[inline]
    pub fn children(&self, parent: &Node<Action>) -> &[Node<Action>] {
        let (chunk, offset) = place_of(parent.first_child);
        &self.chunks[chunk][offset..offset + usize::from(parent.children)]
    }

    /// The child to play: a proven win, or else the most visited one that is not a proven loss.
    pub fn best_child(&self, parent: &Node<Action>) -> Option<&Node<Action>> {
        let visited = self.children(parent).iter().filter(|it| it.visits > 0);
        visited.max_by_key(|child| {
            let is_proof = parent.is_proven() && child.ending == parent.ending;
            (is_proof, !child.is_ruled_out, child.visits)
        })
    }

    /// The number of visited nodes below `parent`, and the depth of the deepest.
    pub fn measure(&self, parent: &Node<Action>) -> (u64, u32) {
        let (mut nodes, mut deepest, mut stack) = (0, 0, vec![(parent, 0)]);
        while let Some((node, depth)) = stack.pop() {
            deepest = deepest.max(depth);
            for child in self.children(node).iter().filter(|it| it.visits > 0) {
                nodes += 1;
                stack.push((child, depth + 1));
            }
        }
        (nodes, deepest)
    }

    pub fn children_mut(&mut self, parent: NodeId) -> &mut [Node<Action>] {
        self.block_mut(self[parent].block())
    }

    #[inline]
    fn block_mut(&mut self, (first, len): Block) -> &mut [Node<Action>] {
        let (chunk, offset) = place_of(first);
        &mut self.chunks[chunk][offset..offset + usize::from(len)]
    }

    /// Gives `parent` a child for each of the `actions`, after those it has. It adds none if
    /// there is no room, but the root always has room, or no action could be chosen.
    #[inline]
    pub fn add_children(&mut self, parent: NodeId, actions: &[Action], dice: &mut Dice) {
        let old = self[parent];
        let len = usize::from(old.children) + actions.len();
        let Some(&filler) = actions.first() else {
            return;
        };
        let Some(first) = self.allocate(len, filler, parent == ROOT) else {
            return;
        };
        if !old.is_leaf() {
            for slot in 0..old.children {
                self[first + NodeId::from(slot)] = self[old.child(slot)];
            }
            self.free(old.block());
        }
        let added = &mut self.block_mut((first, len as u16))[usize::from(old.children)..];
        let missed = if old.is_leaf() { 0 } else { old.visits };
        let mut tie_break = dice.next_u64() | 1;
        for (node, &action) in added.iter_mut().zip(actions) {
            tie_break = tie_break.wrapping_mul(TIE_BREAK_MULTIPLIER);
            *node = Node {
                missed,
                uncertainty: f32::from_bits(UNTRIED.to_bits() + (tie_break >> 41) as u32),
                ..Node::new(action)
            };
        }
        let parent = &mut self[parent];
        (parent.first_child, parent.children) = (first, len as u16);
    }

    #[inline]
    fn allocate(&mut self, len: usize, filler: Action, ignores_limit: bool) -> Option<NodeId> {
        self.sweep();
        if let Some(first) = self.free_blocks.get_mut(len).and_then(Vec::pop) {
            return Some(first);
        }
        let bytes = self.bytes + len * size_of::<Node<Action>>();
        let has_room = bytes <= self.memory_limit || ignores_limit;
        if !has_room || len > MAX_CHILDREN || self.chunks.len() == MAX_CHUNKS {
            return None;
        }
        self.bytes = bytes;
        if self.chunks.last()?.len() + len > CHUNK_LEN {
            self.chunks.push(Vec::with_capacity(len.max(CHUNK_LEN)));
        }
        let number = self.chunks.len() - 1;
        let chunk = &mut self.chunks[number];
        let first = (number << 16 | chunk.len()) as NodeId;
        chunk.resize(chunk.len() + len, Node::new(filler));
        Some(first)
    }

    #[inline]
    fn sweep(&mut self) {
        for _ in 0..BLOCKS_SWEPT_AT_ONCE {
            let Some((first, len)) = self.garbage.pop() else {
                return;
            };
            for id in first..first + NodeId::from(len) {
                self.release(self[id]);
            }
            self.free((first, len));
        }
    }

    fn free(&mut self, (first, len): Block) {
        let len = usize::from(len);
        if self.free_blocks.len() <= len {
            self.free_blocks.resize_with(len + 1, Vec::new);
        }
        self.free_blocks[len].push(first);
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &State {
        &self.states[id as usize]
    }

    /// Stores a copy of `state`, of `bytes` bytes, in `node`. Returns false if there is no room.
    #[inline]
    pub fn store_state(&mut self, node: NodeId, state: &State, bytes: usize) -> bool {
        if self.free_states.is_empty() {
            self.sweep();
        }
        let id = if self[node].state != NO_STATE {
            Some(self[node].state)
        } else {
            self.free_states.pop()
        };
        self[node].state = if let Some(id) = id {
            self.states[id as usize].clone_from(state);
            id
        } else if self.bytes + bytes <= self.memory_limit || node == ROOT {
            self.bytes += bytes;
            self.states.push(state.clone());
            (self.states.len() - 1) as StateId
        } else {
            return false;
        };
        true
    }
}

#[inline]
fn place_of(id: NodeId) -> (usize, usize) {
    (id as usize >> 16, id as usize & 0xffff)
}

impl<State, Action> Index<NodeId> for Tree<State, Action> {
    type Output = Node<Action>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<Action> {
        let (chunk, offset) = place_of(id);
        &self.chunks[chunk][offset]
    }
}

impl<State, Action> IndexMut<NodeId> for Tree<State, Action> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<Action> {
        let (chunk, offset) = place_of(id);
        &mut self.chunks[chunk][offset]
    }
}
