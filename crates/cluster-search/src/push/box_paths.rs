//! Macros that take one box any distance.
//!
//! The avatar can walk from one side of a box to another exactly if the two edges lie in one
//! biconnected component of the floor. One depth-first search therefore replaces a flood fill at
//! every cell of the box's way.

use super::board::{BLOCKED, Board, Cell, Motion, Side};

/// A place that the box can be taken to.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub cell: Cell,
    /// Where the avatar then stands.
    pub side: Side,
    pub pushes: u16,
    /// The index of the stop before.
    pub previous: u32,
    /// A bit for each side that the avatar can walk to.
    pub sides: u8,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// In the order of the search, from 1.
    number: u16,
    lowest: u16,
    parent: Cell,
    /// The component of the edge to the parent.
    component: Cell,
    sides_seen: u8,
    next_side: u8,
}

#[derive(Default)]
pub(super) struct BoxPaths {
    visits: Vec<Visit>,
    order: Vec<Cell>,
    /// By the number of pushes. Those with none are where the box began.
    pub stops: Vec<Stop>,
}

impl BoxPaths {
    /// Lists the stops of the box on `from`, for an avatar on any of the `sides`, through the cells
    /// that are `allowed`. The other boxes are those that `board` has placed.
    pub fn explore(
        &mut self,
        board: &mut Board,
        motion: Motion,
        (from, sides): (Cell, u8),
        allowed: impl Fn(Cell) -> bool,
    ) {
        let mark = board.mark(from);
        board.set_mark(from, 0);
        self.find_components(board, from);
        self.stops.clear();
        for side in (0..4).filter(|side| sides >> side & 1 == 1) {
            if board.mark(board.step(from, side)) != BLOCKED {
                self.add_stop(board, from, side, 0, 0);
            }
        }
        let mut index = 0;
        while let Some(&stop) = self.stops.get(index) {
            for side in (0..4).filter(|side| stop.sides >> side & 1 == 1) {
                if let Some(to) = board.destination(motion, stop.cell, side)
                    && allowed(to)
                {
                    self.add_stop(board, to, side, stop.pushes.saturating_add(1), index);
                }
            }
            index += 1;
        }
        board.set_mark(from, mark);
        board.work += 3 * (self.order.len() + self.stops.len()) as u64;
    }

    /// Into how many parts a box on `cell` cuts the region that the last box moved in.
    pub fn parts_around(&self, board: &Board, cell: Cell) -> u16 {
        let components = self.components_around(board, cell);
        let is_first =
            |&side: &Side| components[side] != 0 && !components[..side].contains(&components[side]);
        (0..4).filter(is_first).count() as u16
    }

    #[inline]
    fn add_stop(&mut self, board: &Board, cell: Cell, side: Side, pushes: u16, previous: usize) {
        if self.visits[usize::from(cell)].sides_seen >> side & 1 == 1 {
            return;
        }
        let components = self.components_around(board, cell);
        let sides = (0..4).fold(0, |sides, it| {
            sides | u8::from(components[it] == components[side]) << it
        });
        self.visits[usize::from(cell)].sides_seen |= sides;
        self.stops.push(Stop {
            cell,
            side,
            pushes,
            previous: previous as u32,
            sides,
        });
    }

    /// The component of the edge on each side, or 0 where there is none.
    #[inline]
    fn components_around(&self, board: &Board, cell: Cell) -> [Cell; 4] {
        let own = self.visits[usize::from(cell)];
        board.next[usize::from(cell)].map(|next| match self.visits[usize::from(next)] {
            Visit { number: 0, .. } => 0,
            other if other.number > own.number => other.component,
            _ => own.component,
        })
    }

    /// Hopcroft and Tarjan's algorithm, without recursion.
    fn find_components(&mut self, board: &Board, root: Cell) {
        let (visits, order) = (&mut self.visits, &mut self.order);
        visits.resize(board.len(), Visit::default());
        for cell in order.drain(..) {
            visits[usize::from(cell)] = Visit::default();
        }
        let mut enter = |visits: &mut [Visit], cell: Cell, parent: Cell| {
            order.push(cell);
            let (visit, number) = (&mut visits[usize::from(cell)], order.len() as u16);
            (visit.number, visit.lowest, visit.parent) = (number, number, parent);
        };
        enter(visits, root, root);
        let mut cell = root;
        'descend: loop {
            let mut visit = visits[usize::from(cell)];
            while visit.next_side < 4 {
                let next = board.step(cell, visit.next_side.into());
                visit.next_side += 1;
                match visits[usize::from(next)].number {
                    0 if board.mark(next) == BLOCKED => {}
                    0 => {
                        visits[usize::from(cell)] = visit;
                        enter(visits, next, cell);
                        cell = next;
                        continue 'descend;
                    }
                    number => visit.lowest = visit.lowest.min(number),
                }
            }
            visits[usize::from(cell)] = visit;
            if cell == root {
                break;
            }
            cell = visit.parent;
            let parent = &mut visits[usize::from(cell)];
            parent.lowest = parent.lowest.min(visit.lowest);
        }
        for &cell in &order[1..] {
            let visit = visits[usize::from(cell)];
            let parent = visits[usize::from(visit.parent)];
            let is_cut_off = visit.lowest >= parent.number;
            visits[usize::from(cell)].component = if is_cut_off { cell } else { parent.component };
        }
    }
}
