//! Packs a tick's bodies back into the state.

use super::packed::Flag;
use super::tick::{Body, Home, Tick};
use super::{Corpse, Packed, Point};

/// Stands for a removed sprite until the words are closed up. No sprite has every bit set.
const REMOVED: u64 = u64::MAX;

impl Tick<'_> {
    #[inline]
    pub(super) fn commit(&mut self) {
        let mut is_calm = true;
        for contact in &self.contacts {
            let pair = [contact.first as usize, contact.second as usize];
            if pair.iter().all(|&body| !self.bodies[body].is_killed) {
                pair.iter()
                    .for_each(|&body| self.bodies[body].is_touching = true);
                is_calm = false;
            }
        }

        let mut has_gaps = false;
        for id in 0..self.bodies.len() {
            let body = self.bodies[id];
            is_calm &= body.is_killed || !(body.is_disabled || self.world.traits(body.kind).glides);
            match body.home {
                _ if id == self.avatar => self.store_avatar(&body),
                Home::Prop if body.is_killed => self.remove_prop(&body),
                Home::Mobile => {
                    self.store_mobile(&body);
                    has_gaps |= body.is_killed;
                }
                _ => {}
            }
        }
        if has_gaps {
            self.close_gaps();
        }
        if self.population_changed {
            self.append_new_sprites();
        }
        self.state.head.is_calm = is_calm;
    }

    #[inline]
    fn pack(&self, body: &Body) -> Packed {
        let traits = self.world.traits(body.kind);
        Packed::new(
            body.kind,
            body.at,
            body.facing.filter(|_| traits.remembers_facing),
        )
        .with_fresh(body.is_fresh)
        .with(Flag::AWAKE, traits.glides || body.is_touching)
    }

    #[inline]
    fn store_avatar(&mut self, body: &Body) {
        self.state.head.avatar = self.pack(body).with(Flag::AWAKE, false);
        if body.is_disabled {
            self.state.head.corpse = Corpse {
                last: body.last,
                is_spent: body.is_spent,
            }
            .pack();
        }
    }

    fn remove_prop(&mut self, body: &Body) {
        let prop = self.world.scenery.props[body.serial as usize];
        self.state
            .head
            .remove_from_hashes(prop.sprite, self.world.traits(body.kind));
        if let Some(bit) = prop.life_bit {
            self.state.set_bit(bit as usize, false);
        }
        self.vacate(body.at);
    }

    #[inline]
    fn store_mobile(&mut self, body: &Body) {
        let traits = self.world.traits(body.kind);
        let before = Packed(self.state.words[body.serial as usize]).with(Flag::UNPACKED, false);
        let after = if body.is_killed {
            Packed(REMOVED)
        } else {
            self.pack(body)
        };
        self.state.words[body.serial as usize] = after.0;
        if after == before {
            return;
        }
        self.state.head.remove_from_hashes(before, traits);
        if !body.is_killed {
            self.state.head.add_to_hashes(after, traits);
            self.world.occupy(self.state, body.at);
        }
        if !after.shares_point_with(before) {
            self.vacate(before.point());
        }
    }

    fn close_gaps(&mut self) {
        let words = &mut self.state.words;
        let first = self.world.layout.first_mobile_word;
        let mut kept = first;
        for index in first..words.len() {
            words[kept] = words[index];
            kept += usize::from(words[kept] != REMOVED);
        }
        words.truncate(kept);
    }

    fn append_new_sprites(&mut self) {
        for id in 0..self.bodies.len() {
            let body = &self.bodies[id];
            if body.home == Home::New && !body.is_killed && id != self.avatar {
                let sprite = self.pack(body);
                self.world.append_mobile(self.state, sprite);
            }
        }
    }

    /// Marks the cell at `point` as free, unless something is still in it. A sprite that is
    /// stored later marks or frees its own cells in its turn.
    #[inline]
    fn vacate(&mut self, point: Point) {
        let (world, here) = (self.world, Packed::new(0, point, None));
        if let Some(cell) = world.grid.whole_cell_index(point) {
            let props = &world.scenery.props[world.scenery.in_cell(cell)];
            let is_occupied = props
                .iter()
                .any(|prop| prop.life_bit.is_some() && self.state.has(prop))
                || world
                    .layout
                    .mobiles(self.state)
                    .any(|sprite| sprite.shares_point_with(here));
            self.state.set_bit(world.layout.cell_bit(cell), is_occupied);
        }
    }
}
