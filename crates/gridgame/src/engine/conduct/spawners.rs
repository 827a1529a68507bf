//! Sprites that make others, and those that last only a moment.

use super::WAYS;
use crate::engine::Facing;
use crate::engine::body::{BodyId, Stride};
use crate::engine::tick::Tick;
use crate::engine::traits::Traits;
use crate::vgdl::{Spawning, Spread};

/// The age at which a spreader spreads.
const RIPE: u16 = 2;

impl Tick<'_> {
    #[inline]
    pub(super) fn flicker(
        &mut self,
        id: BodyId,
        traits: &Traits,
        limit: u16,
        spread: Option<Spread>,
    ) {
        let body = self.body_mut(id);
        body.glide(traits);
        body.clocks.age += 1;
        let (age, last) = (body.clocks.age, body.last);
        if age > traits.nature.lifetime.unwrap_or(u16::MAX).min(limit + 1) {
            self.kill(id);
        }
        if let Some(spread) = spread.filter(|_| age == RIPE) {
            for way in WAYS {
                if self.dice.next_fraction() < spread.probability {
                    self.create(spread.product, last.moved(way, traits.block));
                }
            }
        }
    }

    #[inline]
    pub(super) fn run_spawner(&mut self, id: BodyId, traits: &Traits, spawning: &Spawning) {
        if spawning.wanders {
            let way = self.any_way();
            self.body_mut(id).push(traits, way, Stride::NONE);
        }
        let mut products = &spawning.products[..];
        if spawning.picks_one && !products.is_empty() {
            products = &products[self.dice.next_below(products.len())..][..1];
        }
        let is_lucky = self.dice.next_coarse_fraction() < spawning.probability;
        if self.turn_cycle(id, traits.nature.cooldown) && is_lucky {
            for &product in products {
                let Some(new) = self.create(product, self.body(id).at) else {
                    continue;
                };
                let spawner = self.body_mut(id);
                spawner.clocks.tally += u16::from(spawning.total.is_some());
                let (own_facing, new) = (spawner.facing, self.body_mut(new));
                new.facing = match spawning.product_facing {
                    Some(way) => Facing::of(way),
                    None if new.facing == Facing::NONE => own_facing,
                    None => new.facing,
                };
            }
        }
        self.drift(id, traits);
        if spawning
            .total
            .is_some_and(|total| self.body(id).clocks.tally >= total)
        {
            self.kill(id);
        }
    }

    /// Says whether it is time to spawn: as in GVGAI, when the number of the spawner's first tick
    /// plus that of this one is a multiple of its `period`.
    #[inline]
    fn turn_cycle(&mut self, id: BodyId, period: u16) -> bool {
        if period == 1 {
            return true;
        }
        let tick = self.number();
        let phase = &mut self.body_mut(id).clocks.phase;
        *phase = match *phase {
            0 => 2 * tick % period + 1,
            last if last >= period => 1,
            earlier => earlier + 1,
        };
        *phase == 1
    }
}
