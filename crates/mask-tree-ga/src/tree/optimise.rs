//! Removes what cannot affect play.

use search_core::store::ones;

use super::{Node, Reading, Tree};
use crate::Board;
use crate::mask::Mask;

/// What the tests on the way to a node have shown.
#[derive(Clone, Copy, Default)]
struct Known {
    /// It matches under every symmetry left.
    holds: Mask,
    /// Whether a match above may have ruled out symmetries for the masks below.
    is_narrowed: bool,
}

/// A test that failed on the way to a node.
struct Missed {
    mask: Mask,
    ahead: bool,
    /// Whether it was tried under every symmetry, so that its images fail too.
    everywhere: bool,
}

struct Optimiser<'t> {
    tree: &'t Tree,
    missed: Vec<Missed>,
    kept: Vec<Node>,
}

impl Tree {
    /// A tree no larger that plays the same, under every symmetry, in every position of a game.
    ///
    /// It drops masks that cannot match, or must, given the masks above them. `(MASK m a a)` is
    /// kept unless `a` plays the centre, because the match turns the board.
    #[must_use]
    pub fn optimised(&self) -> Self {
        let mut optimiser = Optimiser {
            tree: self,
            missed: Vec::new(),
            kept: Vec::with_capacity(self.nodes()),
        };
        optimiser.keep(0, Known::default());
        Self::assemble(self.board, self.reading, optimiser.kept).unwrap_or_else(|| self.clone())
    }
}

impl Optimiser<'_> {
    fn keep(&mut self, at: usize, known: Known) {
        let node = self.tree.nodes[at];
        let Node::Test { mask, ahead, miss } = node else {
            return self.kept.push(node);
        };
        let (on_match, on_miss) = (at + 1, at + usize::from(miss));
        let narrows = self.tree.reading == Reading::Narrowing;
        let holds = match (ahead, narrows) {
            (true, true) => Some(known.holds),
            (true, false) => Some(Mask::default()),
            (false, true) => known.holds.and(mask),
            (false, false) => Some(mask),
        };
        let Some(holds) = holds.filter(|&holds| self.may_match(mask, ahead, holds)) else {
            return self.keep(on_miss, known);
        };
        let must_match = !ahead && known.holds.implies(mask);
        if must_match && narrows {
            return self.keep(on_match, known);
        }

        let start = self.kept.len();
        self.kept.push(node);
        let is_narrowed = narrows;
        self.keep(on_match, Known { holds, is_narrowed });
        if must_match {
            // The match still turns the board, so only the dead branch can go.
            self.kept.push(Node::Action(0));
        } else {
            self.missed.push(Missed {
                mask,
                ahead,
                everywhere: !known.is_narrowed,
            });
            self.keep(on_miss, known);
            self.missed.pop();
        }
        if let [_, leaf @ Node::Action(cell), other] = self.kept[start..]
            && (leaf == other || must_match)
            && self.tree.symmetries().is_centre(cell)
        {
            self.kept.truncate(start);
            self.kept.push(leaf);
        }
    }

    /// `holds` is all that would be known after the match.
    fn may_match(&self, mask: Mask, ahead: bool, holds: Mask) -> bool {
        let symmetries = self.tree.symmetries();
        let rules_out = |missed: &Missed| {
            let turns = if missed.everywhere { symmetries.all } else { 1 };
            let mut images = ones(turns).map(|turn| missed.mask.turned(symmetries, turn));
            match missed.ahead {
                true => ahead && images.any(|image| image == mask),
                false => images.any(|image| holds.implies(image)),
            }
        };
        let lacks_nothing = ahead && mask.stones() == 0;
        !lacks_nothing && self.has_fair_turns(holds) && !self.missed.iter().any(rules_out)
    }

    /// Whether the unchecked cells can be filled so that the opponent has as many stones as the
    /// player to move, or one more.
    fn has_fair_turns(&self, mask: Mask) -> bool {
        let own = (mask.stones() as u16).count_ones();
        let other = (mask.stones() >> Board::MAX_TREE_CELLS).count_ones();
        let unchecked = self.tree.board.cells() as u32 - mask.checked().count_ones();
        own <= other + unchecked && other <= own + unchecked + 1
    }
}
