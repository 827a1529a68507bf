//! How many pushes take a box from each cell to each target.

use super::board::{Board, Cell, Motion};
use super::box_paths::BoxPaths;

pub(super) const UNREACHABLE: u16 = u16::MAX;

/// The distances for a box that is alone, but for some that can never move.
pub(super) struct Distances {
    targets: usize,
    /// By cell, then by target.
    pushes: Vec<u16>,
    /// By cell: whether any target can be reached.
    is_live: Vec<bool>,
}

impl Distances {
    /// The `frozen` boxes stand on targets.
    pub fn new(
        board: &mut Board,
        paths: &mut BoxPaths,
        motion: Motion,
        targets: &[Cell],
        frozen: &[Cell],
    ) -> Self {
        let mut pushes = vec![UNREACHABLE; board.len() * targets.len()];
        let mut is_live = vec![false; board.len()];
        board.place(frozen);
        for (index, &target) in targets.iter().enumerate() {
            pushes[usize::from(target) * targets.len() + index] = 0;
            is_live[usize::from(target)] = true;
            if frozen.contains(&target) {
                continue;
            }
            paths.explore(board, motion.reversed(), (target, 0b1111), |_| true);
            for stop in &paths.stops {
                let known = &mut pushes[usize::from(stop.cell) * targets.len() + index];
                *known = stop.pushes.min(*known);
                is_live[usize::from(stop.cell)] = true;
            }
        }
        Self {
            targets: targets.len(),
            pushes,
            is_live,
        }
    }

    /// The pushes from `cell` to each target.
    #[inline]
    pub fn from(&self, cell: Cell) -> &[u16] {
        &self.pushes[usize::from(cell) * self.targets..][..self.targets]
    }

    #[inline]
    pub fn is_live(&self, cell: Cell) -> bool {
        self.is_live[usize::from(cell)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pushes[..]) + self.is_live.len()
    }
}
