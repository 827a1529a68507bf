//! Random masks, trees and choices.

use search_core::Dice;
use search_core::rand::RngExt;
use search_core::store::{BitSet, ones};

use super::Settings;
use crate::mask::{Check, Mask};
use crate::tree::Node;
use crate::{Board, Judge, MnkGame, Tree};

/// No child grows past this, so that trees cannot bloat without end.
const MAX_CHILD_NODES: usize = 255;
const ATTEMPTS: usize = 100;

/// Makes trees. Its operators give `None` where they do not apply, or would break a rule of syntax.
pub(super) struct Breeder<'a> {
    dice: &'a mut Dice,
    pub game: &'a MnkGame,
    pub settings: &'a Settings,
}

impl<'a> Breeder<'a> {
    pub fn new(dice: &'a mut Dice, judge: &'a Judge, settings: &'a Settings) -> Self {
        let game = judge.game();
        Self {
            dice,
            game,
            settings,
        }
    }

    pub fn board(&self) -> Board {
        self.game.board()
    }

    /// A number below `bound`, the same on 32-bit and 64-bit machines.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.dice.random_range(0..bound as u32) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn one_of<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        (count > 0).then(|| items.nth(self.below(count)))?
    }

    /// One of `choices`, each as likely as its weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(usize, T)]) -> T {
        let mut ticket = self.below(choices.iter().map(|&(weight, _)| weight).sum());
        let mut index = 0;
        while ticket >= choices[index].0 {
            ticket -= choices[index].0;
            index += 1;
        }
        choices[index].1
    }

    pub fn any_of(&mut self, set: &BitSet) -> Option<usize> {
        let count = set.count();
        (count > 0).then(|| set.iter().nth(self.below(count)))?
    }

    /// Tries `make` until it gives a child within the limit. On a tiny board there may be none.
    pub fn retry(&mut self, mut make: impl FnMut(&mut Self) -> Option<Tree>) -> Option<Tree> {
        (0..ATTEMPTS).find_map(|_| make(self).filter(|child| child.nodes() <= MAX_CHILD_NODES))
    }

    pub fn any_node(&mut self, tree: &Tree) -> usize {
        self.below(tree.nodes())
    }

    pub fn any_test(&mut self, tree: &Tree) -> Option<usize> {
        let tests = tree.nodes() / 2;
        let mut places = (0..tree.nodes()).filter(|&at| tree.nodes[at].is_test());
        (tests > 0).then(|| places.nth(self.below(tests)))?
    }

    pub fn any_leaf(&mut self, tree: &Tree) -> Option<usize> {
        let mut places = (0..tree.nodes()).filter(|&at| !tree.nodes[at].is_test());
        places.nth(self.below(tree.nodes().div_ceil(2)))
    }

    pub fn any_cell(&mut self) -> usize {
        self.below(self.board().cells())
    }

    pub fn any_turn(&mut self, tree: &Tree) -> Option<usize> {
        self.one_of(ones(tree.symmetries().all))
    }

    /// Whether a new node should look ahead.
    pub fn looks_ahead(&mut self) -> bool {
        self.settings.look_ahead && self.one_in(3)
    }

    pub fn random_leaf(&mut self, has_found: bool) -> Node {
        if has_found && self.one_in(2) {
            return Node::Found;
        }
        Node::Action(self.any_cell() as u8)
    }

    /// A test of one to four cells. A mask that checks many would hardly ever match.
    pub fn random_test(&mut self) -> Node {
        let mut mask = Mask::default();
        for _ in 0..=self.below(4) {
            mask = mask.with(self.any_cell(), Check::ALL[self.below(3)]);
        }
        Node::test(mask, self.looks_ahead())
    }

    /// A tree with a test at its root, and at most `depth` tests on a path.
    pub fn random_tree(&mut self, depth: usize) -> Tree {
        let mut nodes = Vec::new();
        self.grow(&mut nodes, depth, false);
        Tree::assemble(self.board(), self.settings.reading, nodes)
            .expect("`grow` makes a whole tree")
    }

    /// A tree of a first population.
    pub fn initial_tree(&mut self) -> Tree {
        self.random_tree(3)
    }

    fn grow(&mut self, nodes: &mut Vec<Node>, depth: usize, has_found: bool) {
        if depth == 0 || !nodes.is_empty() && self.one_in(2) {
            return nodes.push(self.random_leaf(has_found));
        }
        let test = self.random_test();
        nodes.push(test);
        self.grow(
            nodes,
            depth - 1,
            has_found || matches!(test, Node::Test { ahead: true, .. }),
        );
        self.grow(nodes, depth - 1, has_found);
    }
}
