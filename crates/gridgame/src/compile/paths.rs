//! Shortest paths round the obstacles that a level starts with.
//!
//! Where several are equally short, GVGAI's choice follows from the order in which Java's
//! priority queue gives up equal items. [`Frontier`] gives them up in that order.

use std::sync::OnceLock;

use search_core::grid::{Cell, Direction};

use super::Grid;
use crate::Error;
use crate::sprite::Point;
use crate::vgdl::{Ability, Description, Level};

/// The tables can grow to a byte for each pair of cells.
const MAX_CELLS: usize = 10_000;

type FirstSteps = Box<[Option<Direction>]>;

#[derive(Debug, Default)]
pub struct Paths {
    is_obstacle: Vec<bool>,
    /// GVGAI's paths are horizontal if the avatar has just three actions.
    ways: &'static [Direction],
    /// From each cell, the first step towards each other. Worked out when first needed.
    first_steps: Vec<OnceLock<FirstSteps>>,
}

impl Paths {
    pub fn new(rules: &Description, level: &Level<'_>, grid: &Grid) -> Result<Self, Error> {
        let mut kinds = rules.kinds.all().iter();
        if !kinds.any(|kind| kind.settings.has(Ability::FindsPaths)) {
            return Ok(Self::default());
        }
        let what = "cells in a game with path finders";
        level.first_row.check_limit(grid.cells(), MAX_CELLS, what)?;
        let mut is_obstacle = vec![false; grid.cells()];
        for &(kind, cell) in &level.sprites {
            if let Some(index) = grid.index_of(cell) {
                is_obstacle[index] |=
                    rules.obstacles.contains(kind) && !rules.kinds[kind].settings.is_hidden[0];
            }
        }
        let controls = rules.kinds[level.avatars[0].0].settings.controls;
        Ok(Self {
            is_obstacle,
            ways: match controls.map(|controls| controls.actions.len()) {
                Some(3) => &[Direction::Left, Direction::Right],
                _ => &Direction::ALL,
            },
            first_steps: vec![OnceLock::new(); grid.cells()],
        })
    }

    /// There is none if both are in one cell, or no path joins them.
    #[inline]
    pub fn first_step(&self, grid: &Grid, from: Point, to: Point) -> Option<Direction> {
        // As in GVGAI, this product can fall just short of a whole number.
        let scale = 1.0 / f64::from(grid.block);
        let [from, to] = [from, to].map(|point| Cell {
            x: (f64::from(point.x) * scale) as i32,
            y: (f64::from(point.y) * scale) as i32,
        });
        let (start, goal) = (grid.index_of(from)?, grid.index_of(to)?);
        self.first_steps[start].get_or_init(|| self.search(grid, from, start))[goal]
    }

    fn search(&self, grid: &Grid, start: Cell, index: usize) -> FirstSteps {
        let mut first_steps = vec![None; grid.cells()];
        let mut is_closed = self.is_obstacle.clone();
        let mut frontier = Frontier::default();
        if !std::mem::replace(&mut is_closed[index], true) {
            frontier.push((0, start, None));
        }
        while let Some((length, cell, first_step)) = frontier.pop() {
            for &way in self.ways {
                if let Some(next) = grid.index_of(cell.step(way))
                    && !std::mem::replace(&mut is_closed[next], true)
                {
                    first_steps[next] = first_step.or(Some(way));
                    frontier.push((length + 1, cell.step(way), first_steps[next]));
                }
            }
        }
        first_steps.into()
    }
}

/// A path's length, its end and its first step.
type Path = (u32, Cell, Option<Direction>);

/// A binary heap on length, in which an item never passes an equal one and the left child wins
/// a tie.
#[derive(Default)]
struct Frontier(Vec<Path>);

impl Frontier {
    /// Paths come in order of length, so a new one never has to rise.
    fn push(&mut self, path: Path) {
        self.0.push(path);
    }

    fn pop(&mut self) -> Option<Path> {
        let heap = &mut self.0;
        let shortest = (!heap.is_empty()).then(|| heap.swap_remove(0))?;
        let mut place = 0;
        while let Some(child) =
            (2 * place + 1..heap.len().min(2 * place + 3)).min_by_key(|&it| heap[it].0)
            && heap[child].0 < heap[place].0
        {
            heap.swap(place, child);
            place = child;
        }
        Some(shortest)
    }
}
