//! Sprites that walk at random, chase or flee.

use search_core::grid::Direction;

use super::WAYS;
use crate::engine::body::{BodyId, Stride};

use crate::engine::tick::Tick;
use crate::engine::traits::Traits;
use crate::engine::{Facing, Point};
use crate::vgdl::{Approach, Hunting, KindId, Roaming};

/// Which sprites of a type a chaser looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those of just that type, or if there is none, its family.
    OwnOrFamily,
    /// Those of just that type, and then its family. That lists some twice, which weights the dice.
    OwnAndFamily,
}

impl Tick<'_> {
    #[inline]
    pub(super) fn roam(&mut self, id: BodyId, traits: &Traits, roaming: &Roaming) {
        self.body_mut(id).glide(traits);
        let (mut way, mut remembers) = (None, roaming.persistence > 0);
        if let Some((target, approach)) = roaming.aim {
            self.list_targets(id, target, Scope::OwnOrFamily);
            let body = self.body(id);
            let (at, last_way) = (body.at, last_random_way(body.clocks.phase));
            match approach {
                Approach::Direct {
                    flees,
                    reach,
                    needs_sight,
                } => {
                    let sees = |target| !needs_sight || is_in_sight(at, last_way, target);
                    way = self.pick_way(at, flees, reach, sees);
                    remembers |= needs_sight;
                }
                Approach::ByPath => {
                    if let Some(&nearest) = self.space.targets.nearest(at, |_| true).first() {
                        let step = self.path_step(at, nearest.at);
                        way = Some(step.map_or(Facing::NONE, Facing::of));
                        self.body_mut(id).clocks.tally = roaming.persistence;
                    }
                }
            }
        }
        let way = way.unwrap_or_else(|| self.random_way(id, roaming.persistence, remembers));
        self.body_mut(id).push(traits, way, Stride::NONE);
    }

    /// A new one stands still for as long as it would keep a way.
    #[inline]
    fn random_way(&mut self, id: BodyId, persistence: u16, remembers: bool) -> Facing {
        let clocks = &mut self.space.bodies[id].clocks;
        if clocks.tally < persistence {
            clocks.tally += 1;
            return last_random_way(clocks.phase).map_or(Facing::NONE, Facing::of);
        }
        let number = self.dice.next_below(WAYS.len());
        (clocks.tally, clocks.phase) = (0, if remembers { number as u16 + 1 } else { 0 });
        Facing::of(WAYS[number])
    }

    pub(super) fn hunt(&mut self, id: BodyId, traits: &Traits, hunting: &Hunting) {
        let is_whim = hunting
            .whim
            .is_some_and(|chance| self.dice.next_fraction() < chance);
        self.body_mut(id).glide(traits);
        let way = if is_whim {
            None
        } else if hunting.tracks {
            self.track(id, hunting)
        } else {
            self.list_targets(id, hunting.target, Scope::OwnAndFamily);
            self.pick_way(self.body(id).at, false, None, |_| true)
        };
        let way = way.unwrap_or_else(|| self.any_way());
        self.body_mut(id).push(traits, way, Stride::NONE);
    }

    pub(super) fn path_step(&self, from: Point, to: Point) -> Option<Direction> {
        self.world.paths.first_step(&self.world.grid, from, to)
    }

    /// Fills the workspace's `targets`. Chasers of one type share the list, unless they are on it.
    #[inline(always)]
    pub(super) fn list_targets(&mut self, id: BodyId, target: KindId, scope: Scope) {
        if self.space.targets.all().is_empty()
            || self.world.census.ranks(target)[usize::from(self.body(id).kind)].is_some()
        {
            self.list_targets_anew(target, scope);
        }
    }

    fn list_targets_anew(&mut self, target: KindId, scope: Scope) {
        let mut targets = std::mem::take(&mut self.space.targets);
        targets.clear();
        self.for_each_place(target, |at, body| targets.push(at, body));
        if scope == Scope::OwnAndFamily || targets.all().is_empty() {
            for &kind in self.world.census.members(target) {
                self.for_each_place(kind, |at, body| targets.push(at, body));
            }
        }
        self.space.targets = targets;
    }

    /// Each of the nearest targets that it `sees` offers the ways that lead towards it, or away.
    /// The dice pick one of all the offers.
    #[inline]
    fn pick_way(
        &mut self,
        at: Point,
        flees: bool,
        reach: Option<f32>,
        sees: impl Fn(Point) -> bool,
    ) -> Option<Facing> {
        // A bit for each of the `WAYS`.
        let offers = |target: Point| {
            let towards = [
                target.y < at.y,
                target.x < at.x,
                target.y > at.y,
                target.x > at.x,
            ];
            let towards = towards
                .into_iter()
                .rfold(0, |bits, is| bits << 1 | u8::from(is));
            if flees { !towards & 15 } else { towards }
        };
        let nearest = self.space.targets.nearest(at, sees);
        let distance = at.distance_to(nearest.first()?.at);
        if reach.is_some_and(|reach| f64::from(distance) > f64::from(reach)) {
            return None;
        }
        let nearest = nearest.iter().map(|target| offers(target.at));
        let count: u32 = nearest.clone().map(u8::count_ones).sum();
        if count == 0 {
            return None;
        }
        let mut chosen = self.dice.next_below(count as usize) as u32;
        for mut ways in nearest {
            if chosen < ways.count_ones() {
                (0..chosen).for_each(|_| ways &= ways - 1);
                return Some(Facing::of(WAYS[ways.trailing_zeros() as usize]));
            }
            chosen -= ways.count_ones();
        }
        None
    }
}

#[inline]
fn last_random_way(phase: u16) -> Option<Direction> {
    WAYS.get(usize::from(phase).wrapping_sub(1)).copied()
}

fn is_in_sight(at: Point, way: Option<Direction>, target: Point) -> bool {
    way.is_some_and(|way| at.moved(way, at.distance_to(target)) == target)
}
