//! The mutations that `best` adds. They treat a mask with its match branch as a rule.
//!
//! The judge says where a tree is at fault. It never says which move would be right.

use search_core::store::ones;

use super::breeder::Breeder;
use crate::Tree;
use crate::mask::{Check, Mask};
use crate::symmetry::{View, cells_of};
use crate::tree::Node;

impl Breeder<'_> {
    /// Puts a new rule in a position's way: a random legal move, and a mask cut from the position.
    /// The mask checks that move's cell, and a line through it or a few random cells.
    pub fn patch(&mut self, tree: &Tree, position: &View) -> Option<Tree> {
        let (at, tried) = self.one_of(tree.path(position).into_iter())?;
        let stones = position.under(self.one_of(ones(tried))?);
        let empty = self.board().all_cells() as u16 & !cells_of(stones);
        let cell = self.one_of(ones(empty))?;
        let mut cells = 1 << cell;
        if self.one_in(2) {
            let lines = self.game.lines_through(cell).iter();
            cells |= *self.one_of(lines)? as u16;
        } else {
            for _ in 0..self.below(5) {
                cells |= 1 << self.any_cell();
            }
        }
        while self.one_in(4) {
            cells |= 1 << self.any_cell();
        }
        let mask = Mask::cut_from(stones, cells);
        let rule = if self.looks_ahead() {
            let stone = [Check::Own, Check::Other][self.below(2)];
            [Node::test(mask.with(cell, stone), true), Node::Found]
        } else {
            [Node::test(mask, false), Node::Action(cell as u8)]
        };
        tree.spliced(at..at, &rule)
    }

    /// Changes a node on a position's path so that the position takes another way or move.
    pub fn divert(&mut self, tree: &Tree, position: &View) -> Option<Tree> {
        let (at, tried) = self.one_of(tree.path(position).into_iter())?;
        let stones = position.under(self.one_of(ones(tried))?);
        let node = match tree.nodes[at] {
            Node::Test { mask, ahead, .. } if mask.matches(position) & tried != 0 || ahead => {
                let unchecked = self.board().all_cells() as u16 & !mask.checked();
                let cell = self.one_of(ones(unchecked))?;
                let present = Mask::cut_from(stones, 1 << cell).check(cell) as usize;
                Node::test(
                    mask.with(cell, Check::ALL[(present + 1 + self.below(2)) % 3]),
                    ahead,
                )
            }
            Node::Test { mask, .. } => {
                let agreed = mask.checked() & !cells_of(mask.stones() ^ stones);
                let cells = if self.one_in(2) {
                    agreed
                } else {
                    mask.checked()
                };
                Node::test(Mask::cut_from(stones, cells), false)
            }
            _ => {
                let empty = self.board().all_cells() as u16 & !cells_of(stones);
                Node::Action(self.one_of(ones(empty))? as u8)
            }
        };
        tree.spliced(at..at + 1, &[node])
    }

    /// Takes a rule out, and lets its miss branch close the gap.
    pub fn drop_rule(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_test(tree)?;
        tree.spliced(at..tree.span(at + 1).end, &[])
    }

    /// Copies a rule of `donor` to any place in `tree`.
    pub fn borrow_rule(&mut self, tree: &Tree, donor: &Tree) -> Option<Tree> {
        let (from, to) = (self.any_test(donor)?, self.any_node(tree));
        tree.spliced(to..to, &donor.nodes[from..donor.span(from + 1).end])
    }

    pub fn move_rule(&mut self, tree: &Tree) -> Option<Tree> {
        let from = self.any_test(tree)?;
        let rule = from..tree.span(from + 1).end;
        let mut nodes = tree.nodes.clone();
        let to = self.below(nodes.len() - rule.len());
        if to < from {
            nodes[to..rule.end].rotate_right(rule.len());
        } else {
            nodes[from..to + rule.len()].rotate_left(rule.len());
        }
        Tree::assemble(tree.board(), tree.reading(), nodes)
    }

    /// Rotates or mirrors a rule, or a whole subtree.
    pub fn turn(&mut self, tree: &Tree) -> Option<Tree> {
        let (at, turn) = (self.any_test(tree)?, self.any_turn(tree)?);
        let end = tree.span(at + self.below(2)).end;
        let symmetries = tree.symmetries();
        let mut child = tree.clone();
        for node in &mut child.nodes[at..end] {
            match node {
                Node::Test { mask, .. } => *mask = mask.turned(symmetries, turn),
                Node::Action(cell) => *cell = symmetries.view(1 << *cell).under(turn).ilog2() as u8,
                Node::Found => {}
            }
        }
        Some(child)
    }

    /// Stops a mask from checking one of its cells.
    pub fn loosen(&mut self, tree: &Tree) -> Option<Tree> {
        let at = self.any_test(tree)?;
        let mut child = tree.clone();
        if let Node::Test { mask, .. } = &mut child.nodes[at] {
            *mask = mask.with(self.one_of(ones(mask.checked()))?, Check::Any);
        }
        Some(child)
    }
}
