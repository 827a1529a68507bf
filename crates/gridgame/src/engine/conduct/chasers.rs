//! Sprites that walk at random, chase or flee.

use search_core::grid::Direction;

use super::WAYS;
use crate::engine::body::{BodyId, NOBODY, Stride};
use crate::engine::record::Quarry;
use crate::engine::tick::Tick;
use crate::engine::traits::Traits;
use crate::engine::{Facing, Point};
use crate::vgdl::{Approach, Hunting, KindId, Roaming};

/// Which sprites of a type a chaser looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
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
                    if let Some(nearest) = self.nearest_target(at) {
                        let step = self.path_step(at, self.space.targets[nearest]);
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

    /// The way to its quarry, if it has one. It picks a new one only when it stands on the old,
    /// even if that is dead.
    fn track(&mut self, id: BodyId, hunting: &Hunting) -> Option<Facing> {
        let (at, mut quarry) = (self.body(id).at, self.quarry(id));
        let followed = quarry.actor.map(|actor| self.body(actor as BodyId).at);
        let goal = match followed.or(quarry.at) {
            Some(goal) if goal != at => goal,
            _ => {
                self.list_targets(id, hunting.target, Scope::OwnAndFamily);
                let chosen = match self.space.targets.len() {
                    targets @ 1.. if hunting.picks_any => self.dice.next_below(targets),
                    _ => self.nearest_target(at)?,
                };
                quarry.actor = Some(self.space.target_bodies[chosen]).filter(|&it| it != NOBODY);
                self.space.targets[chosen]
            }
        };
        quarry.at = Some(goal);
        let mut step = self.path_step(at, goal);
        match quarry.reachable {
            Some(earlier_goal) if step.is_none() => step = self.path_step(at, earlier_goal),
            _ => quarry.reachable = Some(goal),
        }
        self.set_quarry(id, quarry);
        Some(step.map_or(Facing::NONE, Facing::of))
    }

    pub fn quarry(&self, id: BodyId) -> Quarry {
        Quarry::read(&self.space.extras[self.first_quarry_word(id)..])
    }

    pub fn set_quarry(&mut self, id: BodyId, quarry: Quarry) {
        let first = self.first_quarry_word(id);
        quarry.write(&mut self.space.extras[first..]);
    }

    fn first_quarry_word(&self, id: BodyId) -> usize {
        self.body(id).extras as usize + usize::from(self.traits_of(id).shape.purse_words)
    }

    /// Makes each quarry name its sprite by the number that the next tick will give it.
    pub fn renumber_quarries(&mut self) {
        let mut numbers = std::mem::take(&mut self.space.target_bodies);
        numbers.clear();
        numbers.resize(self.space.bodies.len(), NOBODY);
        numbers[self.avatar] = 0;
        let (mut cast, mut stored) = (self.space.cast, 0);
        while let Some(kind) = cast.pop_first() {
            for (id, _) in self
                .space
                .enrolled(kind)
                .filter(|&(id, body)| !body.is_killed && id != self.avatar)
            {
                stored += 1;
                numbers[id] = stored;
            }
        }
        self.space.target_bodies = numbers;
        for id in 0..self.space.bodies.len() {
            if self.traits_of(id).shape.has_quarry {
                let mut quarry = self.quarry(id);
                if let Some(followed) = quarry.actor.map(|actor| actor as BodyId) {
                    quarry.at = Some(self.body(followed).at);
                    quarry.actor =
                        Some(self.space.target_bodies[followed]).filter(|&it| it != NOBODY);
                    self.set_quarry(id, quarry);
                }
            }
        }
    }

    fn path_step(&self, from: Point, to: Point) -> Option<Direction> {
        self.world.paths.first_step(&self.world.grid, from, to)
    }

    /// Fills the workspace's `targets`. Chasers of one type share the list, unless they are on it.
    #[inline]
    fn list_targets(&mut self, id: BodyId, target: KindId, scope: Scope) {
        let census = &self.world.census;
        if !self.space.targets.is_empty() && census.rank(target, self.body(id).kind).is_none() {
            return;
        }
        let mut places = std::mem::take(&mut self.space.targets);
        let mut bodies = std::mem::take(&mut self.space.target_bodies);
        places.clear();
        bodies.clear();
        for (index, &kind) in [target].iter().chain(census.members(target)).enumerate() {
            self.for_each_place(kind, |place, body| {
                places.push(place);
                bodies.push(body);
            });
            if index == 0 && scope == Scope::OwnOrFamily && !places.is_empty() {
                break;
            }
        }
        (self.space.targets, self.space.target_bodies) = (places, bodies);
    }

    /// The first of the nearest.
    fn nearest_target(&self, at: Point) -> Option<usize> {
        let targets = &self.space.targets;
        (0..targets.len()).min_by_key(|&index| at.distance_to(targets[index]))
    }

    /// Each of the nearest targets that it `sees` offers the ways that lead towards it, or away.
    /// The dice pick one of all the offers.
    #[inline]
    fn pick_way(
        &mut self,
        at: Point,
        flees: bool,
        reach: Option<f32>,
        sees: impl Fn(Point) -> bool + Copy,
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
        let seen = self
            .space
            .targets
            .iter()
            .copied()
            .filter(|&target| sees(target));
        let distance = seen.clone().map(|target| at.distance_to(target)).min()?;
        if reach.is_some_and(|reach| f64::from(distance) > f64::from(reach)) {
            return None;
        }
        let nearest = seen
            .filter(|&target| at.distance_to(target) == distance)
            .map(offers);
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
