//! Mask trees, kept as one array in prefix order.

mod header;
mod optimise;
mod play;
mod read;
mod svg;
mod tokens;
mod write;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Board;
use crate::mask::Mask;
use crate::symmetry::Symmetries;

/// How the masks on one path share an orientation. The paper leaves that open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reading {
    /// A mask is tried under the symmetries that the matches above it have left, so nested masks
    /// speak of one board.
    #[default]
    Narrowing,
    /// Each mask is tried under every symmetry, and the action is read under the last match.
    Independent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// Its match branch follows it, and its miss branch begins `miss` nodes on.
    Test { mask: Mask, ahead: bool, miss: u16 },
    /// Plays this cell of the masks.
    Action(u8),
    /// Plays the cell that the last `AHEAD` found.
    Found,
}

impl Node {
    /// A test whose branches [`Tree::assemble`] has yet to find.
    pub fn test(mask: Mask, ahead: bool) -> Self {
        Self::Test {
            mask,
            ahead,
            miss: 0,
        }
    }

    pub fn is_test(self) -> bool {
        matches!(self, Self::Test { .. })
    }
}

/// A strategy: masks that test the board, with an action at each leaf.
///
/// A mask asks of each cell, by rows, that it be empty (`0`), hold one's own stone (`1`) or the
/// opponent's (`2`), or asks nothing (`#`). It is tried under the board's rotations and mirrors,
/// as the tree's [`Reading`] says. The match branch comes first. A tree prints as it is read.
///
/// ```
/// use mask_tree_ga::{MnkGame, Tree};
///
/// let tree: Tree = "(MASK '####0####' (action 5) (action 1))".parse()?;
/// let game = MnkGame::tic_tac_toe();
/// assert_eq!(tree.choose(&game.opening()), game.board().cell(5));
/// assert_eq!(tree.to_string().parse::<Tree>()?, tree);
/// # Ok::<(), search_core::input::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tree {
    board: Board,
    reading: Reading,
    pub(crate) nodes: Vec<Node>,
}

impl Tree {
    /// The most masks that may be nested.
    pub const MAX_DEPTH: usize = 1_000;
    /// The most nodes that a tree may have.
    pub const MAX_NODES: usize = 10_000;

    /// The tree with these nodes in prefix order, unless they break a limit or a rule of syntax.
    pub(crate) fn assemble(board: Board, reading: Reading, mut nodes: Vec<Node>) -> Option<Self> {
        let is_whole =
            nodes.len() <= Self::MAX_NODES && link(&mut nodes, 0, 0, false)? == nodes.len();
        is_whole.then_some(Self {
            board,
            reading,
            nodes,
        })
    }

    /// A tree like this one, whose nodes are `parts` joined.
    pub(crate) fn rebuilt(&self, parts: &[&[Node]]) -> Option<Self> {
        Self::assemble(self.board, self.reading, parts.concat())
    }

    /// The tree with `with` in place of the nodes in `span`.
    pub(crate) fn spliced(&self, span: Range<usize>, with: &[Node]) -> Option<Self> {
        self.rebuilt(&[&self.nodes[..span.start], with, &self.nodes[span.end..]])
    }

    /// The board that it plays on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// How its masks are read.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Its size: the masks and the actions.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn symmetries(&self) -> &'static Symmetries {
        Symmetries::of(self.board)
    }

    /// The nodes of the subtree whose root is `root`.
    pub(crate) fn span(&self, root: usize) -> Range<usize> {
        let mut last = root;
        while let Node::Test { miss, .. } = self.nodes[last] {
            last += usize::from(miss);
        }
        root..last + 1
    }

    pub(crate) fn subtree(&self, root: usize) -> &[Node] {
        &self.nodes[self.span(root)]
    }
}

/// Points each test of the subtree at `at` to its miss branch, and gives the subtree's end.
fn link(nodes: &mut [Node], mut at: usize, mut depth: usize, has_found: bool) -> Option<usize> {
    loop {
        match *nodes.get(at)? {
            Node::Action(_) => return Some(at + 1),
            Node::Found => return has_found.then_some(at + 1),
            Node::Test { .. } if depth == Tree::MAX_DEPTH => return None,
            Node::Test { mask, ahead, .. } => {
                depth += 1;
                let end = link(nodes, at + 1, depth, has_found || ahead)?;
                let miss = (end - at) as u16;
                nodes[at] = Node::Test { mask, ahead, miss };
                at = end;
            }
        }
    }
}
