//! An evaluator for grid games, whose rewards are too far away for a short rollout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::grid::{Category, Cell, Direction, Glance, GridView, Object};
use search_core::{Observe, Player, Sim};

use crate::{Evaluator, Score};

/// The whole pull is worth less than one point of score.
const PULL: f64 = 0.5;
/// A type that stands still is scenery if there are more of it than this.
const MOST_LANDMARKS: u32 = 4;
/// Each tick spent at an object makes its type seem this many cells further away.
const BOREDOM: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
struct Kind {
    count: u32,
    ticks_nearby: u32,
    has_been_entered: bool,
}

/// [`Score`], plus a little for being near an object, by the shortest walk.
///
/// It learns which types can be walked through from where its playouts end, and loses interest in
/// a type while the avatar stays at it.
#[derive(Clone, Debug, Default)]
pub struct TowardsObjects {
    view: GridView,
    kinds: Vec<Kind>,
    distances: Vec<u32>,
}

impl TowardsObjects {
    fn take_stock(&mut self) {
        self.kinds.iter_mut().for_each(|kind| kind.count = 0);
        for object in self.view.objects() {
            let number = usize::from(object.kind);
            if self.kinds.len() <= number {
                self.kinds.resize(number + 1, Kind::default());
            }
            let is_nearby = self.view.avatar.is_some_and(|avatar| {
                avatar.cell.x.abs_diff(object.cell.x) + avatar.cell.y.abs_diff(object.cell.y) <= 1
            });
            let kind = &mut self.kinds[number];
            kind.count += 1;
            kind.ticks_nearby = kind.ticks_nearby.saturating_add(is_nearby.into());
        }
    }

    fn is_wall(&self, object: &Object) -> bool {
        object.category == Category::Immovable
            && !self.kinds[usize::from(object.kind)].has_been_entered
    }

    fn measure_distances(&mut self) {
        let view = &self.view;
        let mut open = BinaryHeap::new();
        for object in view.objects() {
            let kind = self.kinds[usize::from(object.kind)];
            let is_scenery = object.category == Category::Immovable && kind.count > MOST_LANDMARKS;
            if !is_scenery && object.category != Category::FromAvatar {
                let head_start = kind.ticks_nearby.saturating_mul(BOREDOM);
                open.push(Reverse((head_start, object.cell.x, object.cell.y)));
            }
        }
        let mut distances = std::mem::take(&mut self.distances);
        distances.clear();
        distances.resize(
            usize::from(view.width()) * usize::from(view.height()),
            u32::MAX,
        );
        let nearest = open.peek().map_or(0, |Reverse((distance, ..))| *distance);
        while let Some(Reverse((distance, x, y))) = open.pop() {
            let cell = Cell { x, y };
            let unseen = view
                .index_of(cell)
                .filter(|&index| distances[index] == u32::MAX);
            let Some(index) = unseen else { continue };
            distances[index] = distance - nearest;
            for next in Direction::ALL.map(|direction| cell.step(direction)) {
                if !view.objects_at(next).any(|object| self.is_wall(object)) {
                    open.push(Reverse((distance.saturating_add(1), next.x, next.y)));
                }
            }
        }
        self.distances = distances;
    }
}

impl<G: Observe<Glance> + Observe<GridView>> Evaluator<G> for TowardsObjects {
    fn begin(&mut self, sim: &Sim<'_, G>, root: &G::State) {
        sim.observe(root, &mut self.view);
        self.take_stock();
        self.measure_distances();
    }

    fn reward(&mut self, sim: &Sim<'_, G>, state: &G::State, player: Player) -> f64 {
        let mut glance = Glance::default();
        sim.observe(state, &mut glance);
        let nearness = glance.avatar.and_then(|avatar| {
            for object in self.view.objects_at(avatar.cell) {
                self.kinds[usize::from(object.kind)].has_been_entered = true;
            }
            let distance = f64::from(self.distances[self.view.index_of(avatar.cell)?]);
            let span = f64::from(self.view.width()) + f64::from(self.view.height());
            Some(span / (span + distance))
        });
        Score::default().reward(sim, state, player) + PULL * nearness.unwrap_or(0.0)
    }
}
