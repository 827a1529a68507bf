//! Picks something to walk to, and finds a way there by what is known of each type.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Dice;
use search_core::grid::{Action, Avatar, Cell, Direction, GridView, Object};
use search_core::rand::seq::IndexedRandom;
use search_core::rand::{Rng, RngExt};

use crate::grid::knowledge::Knowledge;
use crate::grid::targets::{HAZARD, WALL, entry_cost, extra_distance};

const CHANCE_OF_A_BARE_CELL: f64 = 0.15;
/// What is known may be out of date, and a wall may be dug or pushed away.
const CHANCE_TO_IGNORE_WALLS: f64 = 0.2;
const CHANCE_TO_IGNORE_HAZARDS: f64 = 0.1;
/// How many cells further away a type seems that is no target. Its draw is about the inverse.
const SCENERY: f32 = 200.0;
/// An object may seem up to one of these numbers of cells further away than it is.
const SPREADS: [u32; 3] = [2, 6, 60];
/// The search for a way gives up after this many cells, and takes the nearest that it got.
const MOST_CELLS_SEARCHED: usize = 1_000;

#[derive(Default)]
pub(super) struct Router {
    /// By type: one of its objects, how it draws the avatar, and its entry cost.
    kinds: Vec<Option<(Object, f32, u32)>>,
    /// By cell: the number of the last search that reached it, its cost, and the step into it.
    reached: Vec<(u32, u32, Direction)>,
    search: u32,
    open: BinaryHeap<Reverse<(u32, u32, i32, i32)>>,
}

/// The cell that holds most of the avatar.
pub(super) fn main_cell(avatar: Avatar, cell_size: u16) -> Cell {
    let beyond = |offset| i32::from(offset > cell_size / 2);
    Cell {
        x: avatar.cell.x + beyond(avatar.offset.0),
        y: avatar.cell.y + beyond(avatar.offset.1),
    }
}

impl Router {
    /// Replaces `route` by the cells of a walk to some target, last first.
    pub fn plan(
        &mut self,
        view: &GridView,
        knowledge: &mut Knowledge,
        legal: &[Action],
        dice: &mut Dice,
        route: &mut Vec<Cell>,
    ) -> Option<()> {
        route.clear();
        let avatar = view.avatar?;
        let start = main_cell(avatar, view.cell_size);
        self.rate_kinds(view, knowledge, legal.contains(&Action::Use), dice);
        let mut target = self.pick_target(view, start, dice)?;
        if !legal.contains(&Action::Up) {
            target.y = start.y;
        }
        if !legal.contains(&Action::Left) {
            target.x = start.x;
        }
        let mut cell = self.search(view, start, target, dice)?;
        while cell != start {
            route.push(cell);
            cell = cell.step(self.reached[view.index_of(cell)?].2.opposite());
        }
        Some(())
    }

    fn rate_kinds(
        &mut self,
        view: &GridView,
        knowledge: &mut Knowledge,
        can_shoot: bool,
        dice: &mut Dice,
    ) {
        let ignores_walls = dice.random_bool(CHANCE_TO_IGNORE_WALLS);
        let ignores_hazards = dice.random_bool(CHANCE_TO_IGNORE_HAZARDS);
        self.kinds.clear();
        self.kinds.resize(view.kinds.into(), None);
        for object in view.objects() {
            let Some(slot @ None) = self.kinds.get_mut(usize::from(object.kind)) else {
                continue;
            };
            let known = knowledge.of(object.kind);
            let distance = extra_distance(object, known, can_shoot).unwrap_or(SCENERY);
            let cost = match entry_cost(object, known) {
                WALL if ignores_walls => 3,
                WALL => 4 * WALL,
                HAZARD if ignores_hazards => 2,
                cost => cost,
            };
            *slot = Some((*object, (distance + 10.0).recip(), cost));
        }
    }

    /// A type by its draw, then one of its objects: usually a near one.
    fn pick_target(&self, view: &GridView, start: Cell, dice: &mut Dice) -> Option<Cell> {
        let drawn = self
            .kinds
            .choose_weighted(dice, |it| it.map_or(0.0, |it| it.1));
        let Some(&Some((example, ..))) = drawn
            .ok()
            .filter(|_| !dice.random_bool(CHANCE_OF_A_BARE_CELL))
        else {
            let mut along = |cells: u16| dice.random_range(0..i32::from(cells.max(1)));
            return Some(Cell {
                x: along(view.width()),
                y: along(view.height()),
            });
        };
        let spread = *SPREADS.choose(dice)?;
        let objects = view.objects().iter();
        let others = objects.filter(|it| it.kind == example.kind && it.cell != start);
        let seeming = |it: &&Object| it.cell.distance_to(start) + dice.next_u32() % spread;
        Some(others.min_by_key(seeming)?.cell)
    }

    /// A*, with a little noise in the costs so that walks differ. Returns where the walk ends.
    fn search(
        &mut self,
        view: &GridView,
        start: Cell,
        goal: Cell,
        dice: &mut Dice,
    ) -> Option<Cell> {
        let cells = usize::from(view.width()) * usize::from(view.height());
        self.reached.resize(cells, (0, 0, Direction::Up));
        self.search = self.search.wrapping_add(1);
        self.reached[view.index_of(start)?] = (self.search, 0, Direction::Up);
        self.open.clear();
        self.open
            .push(Reverse((0, start.distance_to(goal), start.x, start.y)));
        let salt = dice.next_u32() | 1;
        let mut nearest = (u32::MAX, start);
        for _ in 0..MOST_CELLS_SEARCHED {
            let Some(Reverse((_, left, x, y))) = self.open.pop() else {
                break;
            };
            let cell = Cell { x, y };
            if left < nearest.0 {
                nearest = (left, cell);
            }
            if left == 0 {
                break;
            }
            let so_far = self.reached[view.index_of(cell)?].1;
            for direction in Direction::ALL {
                let next = cell.step(direction);
                let Some(index) = view.index_of(next) else {
                    continue;
                };
                // A cell's cost does not depend on the way in, so the first way is good enough.
                if self.reached[index].0 == self.search {
                    continue;
                }
                let costs = view.objects_at(next).filter_map(|object| {
                    Some(self.kinds.get(usize::from(object.kind))?.as_ref()?.2)
                });
                let entry = costs.max().filter(|_| next != goal).unwrap_or(1);
                let noise = (index as u32).wrapping_mul(salt) >> 31;
                let (cost, left) = (so_far + 4 * entry + noise, next.distance_to(goal));
                self.reached[index] = (self.search, cost, direction);
                self.open
                    .push(Reverse((cost + 5 * left, left, next.x, next.y)));
            }
        }
        Some(nearest.1)
    }
}
