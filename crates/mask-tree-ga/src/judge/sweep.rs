//! Sends many positions down a tree at once, to find those in which it plays no best move.
//!
//! A position is one byte: the symmetries that are left, or none if it took the other branch.

use std::array;

use wide::u8x16;

use search_core::store::{BitSet, ones};

use super::solved_game::{SolvedGame, SolvedPosition};
use crate::mask::{Check, Mask};
use crate::symmetry::{SymmetrySet, cells_of};
use crate::tree::Node;
use crate::{Reading, Tree};

const VECTORS: usize = 4;
/// One word of a [`BitSet`].
const POSITIONS: usize = VECTORS * 16;

/// A set of symmetries for each position of a block.
#[derive(Clone, Copy, Debug)]
struct Lanes([u8x16; VECTORS]);

impl Lanes {
    const NONE: Self = Self([u8x16::ZERO; VECTORS]);

    fn of(positions: &[SolvedPosition], turns: impl Fn(&SolvedPosition) -> SymmetrySet) -> Self {
        let lane = |index| positions.get(index).map_or(0, &turns);
        Self(array::from_fn(|vector| {
            u8x16::new(array::from_fn(|byte| lane(vector * 16 + byte)))
        }))
    }

    #[inline]
    fn zip(mut self, other: Self, join: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        for index in 0..VECTORS {
            self.0[index] = join(self.0[index], other.0[index]);
        }
        self
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    /// Keeps the positions for which `other` has no symmetry.
    #[inline]
    fn unless(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b.cmp_eq(u8x16::ZERO))
    }

    /// A bit for each position that has a symmetry.
    #[inline]
    fn occupied(self) -> u64 {
        !self.0.iter().rev().fold(0, |vacant, vector| {
            vacant << 16 | u64::from(vector.cmp_eq(u8x16::ZERO).move_mask() as u16)
        })
    }
}

/// For one cell of a mask, the symmetries under which something is so.
#[derive(Debug)]
struct Column {
    /// Indexed by [`Check`].
    passes: [Lanes; 4],
    is_no_best_move: Lanes,
}

/// Consecutive positions of the solved game.
#[derive(Debug)]
pub(super) struct Block {
    all: Lanes,
    columns: Vec<Column>,
}

pub(super) fn blocks(solved: &SolvedGame) -> Vec<Block> {
    let symmetries = solved.symmetries;
    let block = |positions: &[SolvedPosition]| {
        let column = |cell| Column {
            passes: Check::ALL.map(|check| {
                let mask = Mask::default().with(cell, check);
                Lanes::of(positions, |position| {
                    mask.matches(&position.view) & symmetries.all
                })
            }),
            is_no_best_move: Lanes::of(positions, |position| {
                let is_wrong =
                    |&turn: &usize| position.best >> symmetries.on_board(turn, cell) & 1 == 0;
                ones(symmetries.all)
                    .filter(is_wrong)
                    .fold(0, |turns, turn| turns | 1 << turn)
            }),
        };
        Block {
            all: Lanes::of(positions, |_| symmetries.all),
            columns: (0..solved.game.board().cells()).map(column).collect(),
        }
    };
    solved.positions.chunks(POSITIONS).map(block).collect()
}

/// Marks the positions with a wrong move and sums their weights, or gives up past `limit`.
pub(super) fn wrong_moves(
    blocks: &[Block],
    tree: &Tree,
    weight: impl Fn(usize) -> usize,
    limit: usize,
    places: &mut BitSet,
) -> Option<usize> {
    let mut sum = 0;
    for (index, (block, word)) in blocks.iter().zip(places.words_mut()).enumerate() {
        *word = block.wrong(tree, 0, block.all, None).occupied();
        sum += ones(*word)
            .map(|bit| weight(index * POSITIONS + bit))
            .sum::<usize>();
        if sum > limit {
            return None;
        }
    }
    Some(sum)
}

impl Block {
    /// The wrong moves below node `at`. `found` is the last `AHEAD` mask and where it matched.
    fn wrong(
        &self,
        tree: &Tree,
        mut at: usize,
        mut left: Lanes,
        found: Option<&(Mask, Lanes)>,
    ) -> Lanes {
        let mut wrong = Lanes::NONE;
        let tried = |left: Lanes| match tree.reading() {
            Reading::Narrowing => left,
            Reading::Independent => self.all.unless(self.all.unless(left)),
        };
        loop {
            let (mask, ahead, miss) = match tree.nodes[at] {
                Node::Test { mask, ahead, miss } => (mask, ahead, miss),
                Node::Action(cell) => return wrong.or(self.wrong_action(cell, left)),
                Node::Found => return wrong.or(self.wrong_find(found, tried(left))),
            };
            let matched = match ahead {
                true => self.matches_ahead(mask, tried(left)),
                false => self.matches(mask, tried(left)),
            };
            wrong = wrong.or(match tree.nodes[at + 1] {
                Node::Action(cell) => self.wrong_action(cell, matched),
                _ if ahead => self.wrong(tree, at + 1, matched, Some(&(mask, matched))),
                _ => self.wrong(tree, at + 1, matched, found),
            });
            left = left.unless(matched);
            at += usize::from(miss);
        }
    }

    #[inline]
    fn passes(&self, cell: usize, check: Check) -> Lanes {
        self.columns[cell].passes[check as usize]
    }

    #[inline]
    fn matches(&self, mask: Mask, tried: Lanes) -> Lanes {
        ones(mask.checked()).fold(tried, |left, cell| {
            left.and(self.passes(cell, mask.check(cell)))
        })
    }

    fn matches_ahead(&self, mask: Mask, tried: Lanes) -> Lanes {
        let (mut exact, mut lacks_one) = (tried, Lanes::NONE);
        for cell in ones(mask.checked()) {
            let passes = self.passes(cell, mask.check(cell));
            lacks_one = lacks_one.and(passes);
            if mask.check(cell) != Check::Empty {
                lacks_one = lacks_one.or(exact.and(self.passes(cell, Check::Empty)));
            }
            exact = exact.and(passes);
        }
        lacks_one
    }

    #[inline]
    fn wrong_action(&self, cell: u8, left: Lanes) -> Lanes {
        left.and(self.columns[usize::from(cell)].is_no_best_move)
    }

    fn wrong_find(&self, found: Option<&(Mask, Lanes)>, tried: Lanes) -> Lanes {
        let Some(&(mask, matched)) = found else {
            return tried;
        };
        ones(cells_of(mask.stones())).fold(Lanes::NONE, |wrong, cell| {
            let lacking = tried.and(matched).and(self.passes(cell, Check::Empty));
            wrong.or(self.wrong_action(cell as u8, lacking))
        })
    }
}
