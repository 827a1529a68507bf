//! An evaluator for grid games, whose rewards are too far away for a short rollout.

use search_core::grid::{Category, Glance, GridView};
use search_core::{Observe, Player, Sim};

use super::knowledge::RARE;
use super::walk_map::WalkMap;
use crate::{Evaluator, Score};

/// The whole pull is worth less than one point of score.
const PULL: f64 = 0.5;
const WALL: u32 = 1_000;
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
    map: WalkMap,
    /// The handicap of the most interesting type.
    least_handicap: u32,
}

impl TowardsObjects {
    fn take_stock(&mut self) {
        self.kinds.iter_mut().for_each(|kind| kind.count = 0);
        for object in self.view.objects() {
            let number = usize::from(object.kind);
            if self.kinds.len() <= number {
                self.kinds.resize(number + 1, Kind::default());
            }
            let is_nearby = self
                .view
                .avatar
                .is_some_and(|avatar| avatar.cell.distance_to(object.cell) <= 1);
            let kind = &mut self.kinds[number];
            kind.count += 1;
            kind.ticks_nearby = kind.ticks_nearby.saturating_add(is_nearby.into());
        }
    }

    fn measure_distances(&mut self) {
        self.map.reset(&self.view);
        self.least_handicap = u32::MAX;
        for object in self.view.objects() {
            let kind = self.kinds[usize::from(object.kind)];
            if object.category == Category::Immovable && kind.count > RARE {
                let index = self
                    .view
                    .index_of(object.cell)
                    .filter(|_| !kind.has_been_entered);
                index.inspect(|&index| self.map.tolls[index] = WALL);
            } else if object.category != Category::FromAvatar {
                let handicap = kind.ticks_nearby.saturating_mul(BOREDOM);
                self.map.add_target(&self.view, object.cell, handicap, 0);
                self.least_handicap = self.least_handicap.min(handicap);
            }
        }
        self.map.solve(&self.view);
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
            let distance =
                f64::from(self.map.walk_from(&self.view, avatar.cell)?.0 - self.least_handicap);
            let span = f64::from(self.view.width()) + f64::from(self.view.height());
            Some(span / (span + distance))
        });
        Score::default().reward(sim, state, player) + PULL * nearness.unwrap_or(0.0)
    }
}
