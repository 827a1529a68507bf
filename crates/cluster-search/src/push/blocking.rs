//! Which boxes stand in each other's way: FESS's hotspots.

use super::board::{Board, Cell};
use super::box_paths::BoxPaths;
use super::distances::{Distances, UNREACHABLE};
use super::evaluator::Evaluator;

/// The table takes time and memory for each pair of cells, so a larger floor goes without.
const MAX_CELLS: usize = 600;
/// Targets mostly lie together, so a few stand for all.
const TARGETS_TRIED: usize = 3;

pub(super) struct Blocking {
    /// 0 if there is no table.
    cells: usize,
    rows_done: usize,
    /// For boxes on two cells: how many of the two cut the other off from a target.
    pairs: Vec<u8>,
    /// By cell, the sum of its pairs with the boxes that were last counted.
    sums: Vec<u16>,
}

impl Blocking {
    pub fn new(board: &Board, is_wanted: bool) -> Self {
        let cells = if is_wanted && board.len() <= MAX_CELLS {
            board.len()
        } else {
            0
        };
        Self {
            cells,
            rows_done: 0,
            pairs: vec![0; cells * cells],
            sums: Vec::new(),
        }
    }

    /// Tries a box on one more cell. Returns false if the table is already whole.
    pub fn extend(
        &mut self,
        board: &mut Board,
        paths: &mut BoxPaths,
        evaluator: &Evaluator,
    ) -> bool {
        if self.rows_done == self.cells {
            return false;
        }
        let (row, blocker) = (self.rows_done, self.rows_done as Cell);
        self.rows_done += 1;
        if evaluator.is_live(blocker) && !evaluator.targets.contains(&blocker) {
            let stride = evaluator.targets.len().div_ceil(TARGETS_TRIED);
            let targets: Vec<_> = evaluator.targets.iter().copied().step_by(stride).collect();
            let blocked = Distances::new(board, paths, evaluator.motion, &targets, &[blocker]);
            for other in (0..self.cells).filter(|&it| it != row) {
                let free = evaluator
                    .distances()
                    .from(other as Cell)
                    .iter()
                    .step_by(stride);
                let mut both = blocked.from(other as Cell).iter().zip(free);
                if both.any(|(&blocked, &free)| blocked == UNREACHABLE && free != UNREACHABLE) {
                    self.pairs[row * self.cells + other] += 1;
                    self.pairs[other * self.cells + row] += 1;
                }
            }
        }
        true
    }

    /// How often one of `boxes` blocks another.
    pub fn count(&mut self, boxes: &[Cell]) -> u16 {
        self.sums.clear();
        self.sums.resize(self.cells, 0);
        for &cell in boxes {
            let row = &self.pairs[usize::from(cell) * self.cells..][..self.cells];
            (self.sums.iter_mut().zip(row)).for_each(|(sum, &pair)| *sum += u16::from(pair));
        }
        let sums = boxes
            .iter()
            .filter_map(|&it| self.sums.get(usize::from(it)));
        (sums.map(|&it| u32::from(it)).sum::<u32>() / 2) as u16
    }

    /// The last `count`, were a box to move `from` one cell `to` another.
    #[inline]
    pub fn count_after(&self, count: u16, from: Cell, to: Cell) -> u16 {
        if self.cells == 0 {
            return 0;
        }
        let (from, to) = (usize::from(from), usize::from(to));
        count - self.sums[from] + (self.sums[to] - u16::from(self.pairs[from * self.cells + to]))
    }
}
