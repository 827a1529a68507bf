//! The cheapest matching of boxes to targets, by the Hungarian method.
//!
//! It is written here, and not taken from a crate, because the search needs the dual values: they
//! estimate what each macro does to the cost without a new matching.

use super::board::{Board, Cell};
use super::distances::{Distances, UNREACHABLE};

const NOBODY: usize = usize::MAX;
/// Above any sum of real distances.
const FORBIDDEN: i32 = 1 << 22;

#[derive(Default)]
pub(super) struct Matching {
    /// By target: its dual value, and the index of its box.
    prices: Vec<i32>,
    owners: Vec<usize>,
    /// By target, in the search for an augmenting path: its cost, and the target before it.
    costs: Vec<i32>,
    previous: Vec<usize>,
    order: Vec<usize>,
}

#[inline]
fn cost_of(pushes: u16) -> i32 {
    if pushes == UNREACHABLE {
        FORBIDDEN
    } else {
        pushes.into()
    }
}

impl Matching {
    /// The fewest pushes that put each box on a target of its own, if that can be done.
    pub fn solve(
        &mut self,
        board: &mut Board,
        distances: &Distances,
        boxes: &[Cell],
    ) -> Option<u32> {
        self.prices.clear();
        self.prices.resize(boxes.len(), 0);
        self.owners.clear();
        self.owners.resize(boxes.len(), NOBODY);
        for index in 0..boxes.len() {
            board.work += (self.assign(distances, boxes, index)? * boxes.len() / 4) as u64;
        }
        let owners = self.owners.iter().enumerate();
        owners
            .map(|(target, &owner)| distances.from(boxes[owner])[target])
            .map(|pushes| (pushes != UNREACHABLE).then_some(u32::from(pushes)))
            .sum()
    }

    /// The same, if boxes could share a target.
    pub fn sum_of_nearest(&mut self, distances: &Distances, boxes: &[Cell]) -> Option<u32> {
        self.prices.clear();
        self.prices.resize(boxes.len(), 0);
        let nearest = boxes.iter().map(|&cell| self.potential(distances, cell));
        nearest
            .map(|pushes| (pushes < FORBIDDEN).then_some(pushes as u32))
            .sum()
    }

    /// A lower bound on the cost after a box has moved is the cost before, plus the change in this.
    #[inline]
    pub fn potential(&self, distances: &Distances, cell: Cell) -> i32 {
        let reduced = distances.from(cell).iter().zip(&self.prices);
        reduced.fold(FORBIDDEN, |least, (&pushes, price)| {
            least.min(cost_of(pushes) - price)
        })
    }

    /// Adds the box `index` along a shortest augmenting path. Returns the targets that it scanned.
    fn assign(&mut self, distances: &Distances, boxes: &[Cell], index: usize) -> Option<usize> {
        let Self {
            prices,
            owners,
            costs,
            previous,
            order,
        } = self;
        let reduced = distances.from(boxes[index]).iter().zip(&*prices);
        costs.clear();
        costs.extend(reduced.map(|(&pushes, price)| cost_of(pushes) - price));
        previous.clear();
        previous.resize(boxes.len(), NOBODY);
        order.clear();
        order.extend(0..boxes.len());
        let mut scanned = 0;
        let mut target = loop {
            // Of equally near targets a free one ends the search at once.
            let rank = |&at: &usize| 2 * costs[order[at]] + i32::from(owners[order[at]] != NOBODY);
            let nearest = (scanned..order.len()).min_by_key(rank)?;
            order.swap(scanned, nearest);
            let target = order[scanned];
            scanned += 1;
            if costs[target] >= FORBIDDEN {
                return None;
            } else if owners[target] == NOBODY {
                break target;
            }
            let row = distances.from(boxes[owners[target]]);
            let base = costs[target] - (cost_of(row[target]) - prices[target]);
            for &other in &order[scanned..] {
                let cost = base + cost_of(row[other]) - prices[other];
                if cost < costs[other] {
                    (costs[other], previous[other]) = (cost, target);
                }
            }
        };
        for &other in &order[..scanned] {
            prices[other] += costs[other] - costs[target];
        }
        while previous[target] != NOBODY {
            owners[target] = owners[previous[target]];
            target = previous[target];
        }
        owners[target] = index;
        Some(scanned)
    }
}
