//! A* on the grid, over the cells that the knowledge base expects to be free.
//!
//! All walks of a cluster start at one cell. So the searches share their closed cells, whose
//! ways are shortest whatever the goal, and only the open ones are ranked anew for each goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::grid::{Action, Cell, Direction, GridView};

use crate::macros::Actions;

#[derive(Clone, Copy, Debug)]
struct Square {
    is_free: bool,
    is_closed: bool,
    distance: u32,
    entered_by: Option<Direction>,
}

const UNSEEN: Square = Square {
    is_free: true,
    is_closed: false,
    distance: u32::MAX,
    entered_by: None,
};

/// The estimated length, the part of it still to go, and the cell.
type Open = Reverse<(u32, u32, i32, i32)>;

#[derive(Debug, Default)]
pub(super) struct Paths {
    squares: Vec<Square>,
    open: BinaryHeap<Open>,
}

impl Paths {
    /// Forgets all ways. New ones start at `start` and avoid the `obstacles`.
    pub fn reset(&mut self, view: &GridView, start: Cell, obstacles: impl Iterator<Item = Cell>) {
        self.squares.clear();
        self.squares.resize(
            usize::from(view.width()) * usize::from(view.height()),
            UNSEEN,
        );
        for index in obstacles.filter_map(|cell| view.index_of(cell)) {
            self.squares[index].is_free = false;
        }
        self.open.clear();
        if let Some(index) = view.index_of(start) {
            self.squares[index] = Square {
                distance: 0,
                ..UNSEEN
            };
            self.open.push(rank(start, 0, start));
        }
    }

    /// The steps of a shortest way to `goal`.
    pub fn way_to(&mut self, view: &GridView, goal: Cell) -> Option<Actions<Action>> {
        let index = view
            .index_of(goal)
            .filter(|&index| self.squares[index].is_free)?;
        if !self.squares[index].is_closed {
            self.search(view, goal)?;
        }
        let (mut cell, mut way) = (goal, Actions::new());
        while let Some(direction) = self.squares[view.index_of(cell)?].entered_by {
            way.push(direction.into());
            cell = cell.step(direction.opposite());
        }
        way.reverse();
        Some(way)
    }

    fn search(&mut self, view: &GridView, goal: Cell) -> Option<()> {
        let mut open = std::mem::take(&mut self.open).into_vec();
        for entry in &mut open {
            let Reverse((length, to_go, x, y)) = *entry;
            *entry = rank(Cell { x, y }, length - to_go, goal);
        }
        self.open = open.into();
        loop {
            let Reverse((_, _, x, y)) = self.open.pop()?;
            let cell = Cell { x, y };
            let square = &mut self.squares[view.index_of(cell)?];
            if std::mem::replace(&mut square.is_closed, true) {
                continue;
            }
            let distance = square.distance + 1;
            for direction in Direction::ALL {
                let next = cell.step(direction);
                if let Some(square) = view.index_of(next).map(|index| &mut self.squares[index])
                    && square.is_free
                    && distance < square.distance
                {
                    (square.distance, square.entered_by) = (distance, Some(direction));
                    self.open.push(rank(next, distance, goal));
                }
            }
            if cell == goal {
                return Some(());
            }
        }
    }
}

fn rank(cell: Cell, distance: u32, goal: Cell) -> Open {
    let to_go = cell.distance_to(goal);
    Reverse((distance + to_go, to_go, cell.x, cell.y))
}
