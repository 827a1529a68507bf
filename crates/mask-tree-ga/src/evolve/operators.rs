//! The crossovers and mutations of the paper's section 3.3.

use super::breeder::Breeder;
use crate::Tree;
use crate::mask::Check;
use crate::tree::Node;

impl Breeder<'_> {
    /// Puts a subtree of `donor`, from one node to all of it, in place of one of `tree`.
    pub fn cross(&mut self, tree: &Tree, donor: &Tree) -> Option<Tree> {
        let span = tree.span(self.any_node(tree));
        tree.spliced(span, donor.subtree(self.any_node(donor)))
    }

    /// Makes one tree of two: a new mask chooses between them.
    pub fn merge(&mut self, tree: &Tree, other: &Tree) -> Option<Tree> {
        tree.rebuilt(&[&[self.random_test()], &tree.nodes, &other.nodes])
    }

    /// Cuts a tree at a mask into three: its two branches, and the rest with a leaf at the cut.
    /// Gives one of them.
    pub fn split(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_test(tree)?;
        match self.below(3) {
            0 => tree.rebuilt(&[tree.subtree(at + 1)]),
            1 => tree.rebuilt(&[tree.subtree(tree.span(at + 1).end)]),
            _ => tree.spliced(tree.span(at), &[self.random_leaf(false)]),
        }
    }

    /// Changes what a mask asks of one cell. With look-ahead, it may change the kind of test.
    pub fn rewrite_mask(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_test(tree)?;
        let mut child = tree.clone();
        let Node::Test { mask, ahead, .. } = &mut child.nodes[at] else {
            return None;
        };
        if self.settings.look_ahead && self.one_in(10) {
            return tree.spliced(at..at + 1, &[Node::test(*mask, !*ahead)]);
        }
        let cell = self.any_cell();
        let check = (mask.check(cell) as usize + 1 + self.below(3)) % 4;
        *mask = mask.with(cell, Check::ALL[check]);
        Some(child)
    }

    pub fn rewrite_action(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_leaf(tree)?;
        let has_found = self.looks_ahead();
        tree.spliced(at..at + 1, &[self.random_leaf(has_found)])
    }

    /// Puts a small random tree in place of a leaf.
    pub fn graft(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_leaf(tree)?;
        tree.spliced(at..at + 1, &self.random_tree(2).nodes)
    }

    /// Deletes a subtree. Its sibling takes the place of their mask.
    pub fn delete(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_test(tree)?;
        let kept = if self.one_in(2) {
            at + 1
        } else {
            tree.span(at + 1).end
        };
        tree.spliced(tree.span(at), tree.subtree(kept))
    }

    /// Exchanges two subtrees, of which neither holds the other.
    pub fn swap(&mut self, tree: &Tree) -> Option<Tree> {
        let (one, another) = (self.any_node(tree), self.any_node(tree));
        let (first, second) = (tree.span(one.min(another)), tree.span(one.max(another)));
        let nodes = &tree.nodes;
        let between = nodes.get(first.end..second.start)?;
        let (before, after) = (&nodes[..first.start], &nodes[second.end..]);
        tree.rebuilt(&[before, &nodes[second], between, &nodes[first], after])
    }
}
