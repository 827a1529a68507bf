//! Patterns of stones.

use wide::{CmpEq, i32x8};

use crate::Board;
use crate::symmetry::{Stones, Symmetries, SymmetrySet, View, cells_of};

/// What a mask asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Empty,
    Own,
    Other,
    Any,
}

impl Check {
    pub const ALL: [Self; 4] = [Self::Empty, Self::Own, Self::Other, Self::Any];

    pub fn symbol(self) -> char {
        ['0', '1', '2', '#'][self as usize]
    }
}

/// A [`Check`] for each cell. The default checks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mask {
    /// Both bits of each cell that is checked.
    care: Stones,
    want: Stones,
}

/// Both bits of each of `cells`.
fn both_bits(cells: u16) -> Stones {
    Stones::from(cells) * (1 << Board::MAX_TREE_CELLS | 1)
}

impl Mask {
    /// Asks that `cells` be as they are in `stones`.
    pub fn cut_from(stones: Stones, cells: u16) -> Self {
        let care = both_bits(cells);
        Self {
            care,
            want: stones & care,
        }
    }

    #[inline]
    pub fn check(self, cell: usize) -> Check {
        let want = self.want >> cell;
        let code = (want & 1) | (want >> (Board::MAX_TREE_CELLS - 1) & 2);
        let unchecked = (!self.care >> cell & 1) * 3;
        Check::ALL[(code | unchecked) as usize]
    }

    #[must_use]
    pub fn with(self, cell: usize, check: Check) -> Self {
        let bits = both_bits(1 << cell);
        let (care, want) = match check {
            Check::Empty => (bits, 0),
            Check::Own => (bits, 1 << cell),
            Check::Other => (bits, bits ^ 1 << cell),
            Check::Any => (0, 0),
        };
        Self {
            care: self.care & !bits | care,
            want: self.want & !bits | want,
        }
    }

    /// The cells that it asks anything of.
    #[inline]
    pub fn checked(self) -> u16 {
        self.care as u16
    }

    /// The stones that it asks for.
    #[inline]
    pub fn stones(self) -> Stones {
        self.want
    }

    #[inline]
    fn checked_in(self, view: &View) -> i32x8 {
        view.0 & i32x8::splat(self.care as i32)
    }

    /// The symmetries under which the position matches.
    #[inline]
    pub fn matches(self, view: &View) -> SymmetrySet {
        let want = i32x8::splat(self.want as i32);
        self.checked_in(view).cmp_eq(want).move_mask() as SymmetrySet
    }

    /// The symmetries under which the position lacks exactly one stone to match.
    #[inline]
    pub fn matches_ahead(self, view: &View) -> SymmetrySet {
        let differences = self.checked_in(view) ^ i32x8::splat(self.want as i32);
        let second = differences & (differences - i32x8::ONE);
        let surplus = differences & i32x8::splat(!self.want as i32);
        (second | surplus).cmp_eq(i32x8::ZERO).move_mask() as SymmetrySet & !self.matches(view)
    }

    /// The first cell on which `stones` lacks a stone that is asked for.
    #[inline]
    pub fn lacking(self, stones: Stones) -> usize {
        cells_of(self.want & !stones).trailing_zeros() as usize
    }

    /// The mask that asks of each cell what this one asks of the cell's image under `turn`.
    pub fn turned(self, symmetries: &Symmetries, turn: usize) -> Self {
        Self {
            care: symmetries.view(self.care).under(turn),
            want: symmetries.view(self.want).under(turn),
        }
    }

    /// Whether all that matches this also matches `other`, the same way round.
    pub fn implies(self, other: Self) -> bool {
        other.care & !self.care == 0 && self.want & other.care == other.want
    }

    /// Asks what both ask, unless they disagree about a cell.
    pub fn and(self, other: Self) -> Option<Self> {
        ((self.want ^ other.want) & self.care & other.care == 0).then_some(Self {
            care: self.care | other.care,
            want: self.want | other.want,
        })
    }
}
