//! An order in which to fill the targets, so that no filled one blocks the way to another.
//!
//! It is found backwards. With all targets filled, the boxes that can best be taken back to where
//! boxes start are the last layer to fill. They are removed, and the next layer is found.

use super::board::{Board, Cell, Motion, WALL};
use super::box_paths::BoxPaths;

const NO_LAYER: u8 = u8::MAX;

pub(super) struct PackingOrder {
    /// By cell. Layer 0 is filled last.
    layers: Vec<u8>,
    sizes: Vec<u8>,
    /// The targets that have no layer yet.
    rest: Vec<Cell>,
    /// By layer, the boxes of the position that was last counted.
    filled: Vec<u8>,
}

impl PackingOrder {
    pub fn new(board: &Board, targets: &[Cell]) -> Self {
        Self {
            layers: vec![NO_LAYER; board.len()],
            sizes: Vec::new(),
            rest: targets.to_vec(),
            filled: Vec::new(),
        }
    }

    /// Puts all targets in one layer.
    pub fn flatten(&mut self) {
        self.sizes.push(self.rest.len() as u8);
        self.rest
            .drain(..)
            .for_each(|target| self.layers[usize::from(target)] = 0);
    }

    /// Finds one more layer, for boxes that come from `sources` by `motion`. Returns false if the
    /// order is already whole.
    pub fn extend(
        &mut self,
        board: &mut Board,
        paths: &mut BoxPaths,
        motion: Motion,
        sources: &[Cell],
    ) -> bool {
        if self.rest.is_empty() {
            return false;
        }
        let mut is_source = vec![false; board.len()];
        sources
            .iter()
            .for_each(|&it| is_source[usize::from(it)] = true);
        board.place(&self.rest);
        let sources_reached = |&target: &Cell| {
            paths.explore(board, motion.reversed(), (target, 0b1111), |_| true);
            let moved = paths.stops.iter().filter(|stop| stop.cell != target);
            let mut cells: Vec<_> = moved
                .map(|stop| stop.cell)
                .filter(|&it| is_source[usize::from(it)])
                .collect();
            cells.sort_unstable();
            cells.dedup();
            cells.len()
        };
        let reached: Vec<_> = self.rest.iter().map(sources_reached).collect();
        // If none can be taken back, a box has to wait somewhere on the way, and the order is open.
        let most = reached.iter().copied().max().unwrap_or(0);
        let (mut reached, before) = (reached.into_iter(), self.rest.len());
        self.rest.retain(|&target| {
            let is_in_layer = reached.next().is_some_and(|count| count == most);
            if is_in_layer {
                self.layers[usize::from(target)] = self.sizes.len() as u8;
            }
            !is_in_layer
        });
        self.sizes.push((before - self.rest.len()) as u8);
        true
    }

    /// How many of `boxes` are on targets, with all targets before theirs filled.
    pub fn count(&mut self, boxes: &[Cell]) -> u8 {
        self.filled.clear();
        self.filled.resize(self.sizes.len(), 0);
        for &cell in boxes {
            if let Some(filled) = self
                .filled
                .get_mut(usize::from(self.layers[usize::from(cell)]))
            {
                *filled += 1;
            }
        }
        self.count_after(WALL, WALL)
    }

    /// The last [`count`](Self::count), were a box to move `from` one cell `to` another.
    #[inline]
    pub fn count_after(&self, from: Cell, to: Cell) -> u8 {
        let [from, to] = [from, to].map(|cell| usize::from(self.layers[usize::from(cell)]));
        let mut count = 0;
        for (layer, (&filled, &size)) in self.filled.iter().zip(&self.sizes).enumerate().rev() {
            let filled = filled + u8::from(layer == to) - u8::from(layer == from);
            count += filled;
            if filled < size {
                break;
            }
        }
        count
    }
}
