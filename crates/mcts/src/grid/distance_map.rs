//! The cheapest walk from each cell to any of some targets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::grid::{Cell, Direction, GridView};

#[derive(Clone, Debug, Default)]
pub(super) struct DistanceMap {
    /// By cell, what it costs to enter.
    pub entry_costs: Vec<u32>,
    /// By cell, the cost of the cheapest walk, and the label of its target.
    walks: Vec<(u32, u32)>,
    open: BinaryHeap<Reverse<(u32, i32, i32)>>,
}

impl DistanceMap {
    /// Leaves no target, and an entry cost of 1 everywhere.
    pub fn reset(&mut self, view: &GridView) {
        let cells = usize::from(view.width()) * usize::from(view.height());
        self.entry_costs.clear();
        self.entry_costs.resize(cells, 1);
        self.walks.clear();
        self.walks.resize(cells, (u32::MAX, 0));
    }

    /// Adds a target that seems `extra_distance` further away than it is.
    pub fn add_target(&mut self, view: &GridView, cell: Cell, extra_distance: u32, label: u32) {
        if let Some(walk) = view.index_of(cell).map(|index| &mut self.walks[index])
            && extra_distance < walk.0
        {
            *walk = (extra_distance, label);
            self.open.push(Reverse((extra_distance, cell.x, cell.y)));
        }
    }

    pub fn solve(&mut self, view: &GridView) {
        while let Some(Reverse((cost, x, y))) = self.open.pop() {
            let cell = Cell { x, y };
            let Some(index) = view
                .index_of(cell)
                .filter(|&index| self.walks[index].0 == cost)
            else {
                continue;
            };
            let (cost, label) = (
                cost.saturating_add(self.entry_costs[index]),
                self.walks[index].1,
            );
            for direction in Direction::ALL {
                self.add_target(view, cell.step(direction), cost, label);
            }
        }
    }

    /// The cost from `cell`, and the label of the target that it leads to.
    pub fn walk_from(&self, view: &GridView, cell: Cell) -> Option<(u32, u32)> {
        Some(self.walks[view.index_of(cell)?]).filter(|&(cost, _)| cost != u32::MAX)
    }
}
