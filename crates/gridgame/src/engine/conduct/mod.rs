//! What sprites do by themselves: type by type in GVGAI's order, and the oldest first.

mod avatars;
mod chasers;
mod spawners;
mod targets;
mod trackers;

use search_core::grid::Direction;

pub(super) use targets::Targets;

use super::Facing;
use super::body::BodyId;
use super::tick::Tick;
use super::traits::Traits;
use crate::vgdl::{Conduct, KindId};

/// The order in which GVGAI numbers the ways when it picks one.
const WAYS: [Direction; 4] = [
    Direction::Up,
    Direction::Left,
    Direction::Down,
    Direction::Right,
];

impl Tick<'_> {
    /// A sprite that is made now acts too, if its type has not yet had its turn.
    #[inline]
    pub fn let_others_act(&mut self) {
        let mut next_turn = 0;
        while let Some(turn) = self.space.turns.pop_first() {
            if turn >= next_turn {
                self.let_act(self.world.acting_order[usize::from(turn)]);
                next_turn = turn + 1;
            }
        }
    }

    fn let_act(&mut self, kind: KindId) {
        let traits = self.world.traits(kind);
        self.space.targets.clear();
        match &traits.nature.conduct {
            Conduct::Drifts => self.for_each_ready(kind, |tick, id| tick.drift(id, traits)),
            Conduct::DriftsAnyWay => self.for_each_ready(kind, |tick, id| {
                if tick.body(id).facing == Facing::UNDECIDED {
                    tick.body_mut(id).facing = tick.any_way();
                }
                tick.body_mut(id).glide(traits);
            }),
            &Conduct::Flickers { limit, spread } => {
                self.for_each_ready(kind, |tick, id| tick.flicker(id, traits, limit, spread));
            }
            Conduct::Roams(roaming) => {
                self.for_each_ready(kind, |tick, id| tick.roam(id, traits, roaming))
            }
            Conduct::Hunts(hunting) => {
                self.for_each_ready(kind, |tick, id| tick.hunt(id, traits, hunting))
            }
            Conduct::Spawns(spawning) => {
                self.for_each_ready(kind, |tick, id| tick.run_spawner(id, traits, spawning));
            }
            Conduct::Obeys(_) => {}
        }
    }

    #[inline(always)]
    fn for_each_ready(&mut self, kind: KindId, mut act: impl FnMut(&mut Self, BodyId)) {
        let roster = self.space.rosters[usize::from(kind)];
        let mut id = roster.first as BodyId;
        for _ in 0..roster.count {
            self.body_mut(id).get_ready();
            act(self, id);
            id = self.body(id).next as BodyId;
        }
    }

    /// Glides, and grows older if that can end its life.
    #[inline(always)]
    fn drift(&mut self, id: BodyId, traits: &Traits) {
        let body = self.body_mut(id);
        body.glide(traits);
        if let Some(lifetime) = traits.nature.lifetime {
            body.clocks.age += 1;
            if body.clocks.age > lifetime {
                self.kill(id);
            }
        }
    }

    #[inline]
    pub fn any_way(&mut self) -> Facing {
        Facing::of(WAYS[self.dice.next_below(WAYS.len())])
    }
}
