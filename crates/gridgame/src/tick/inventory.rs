//! The resources that a body holds.

use super::Tick;
use crate::sprite::BodyId;
use crate::vgdl::KindId;

impl Tick<'_> {
    #[inline]
    pub(super) fn held(&self, id: BodyId, resource: KindId) -> i32 {
        self.inventory_word(id, resource)
            .map_or(0, |word| self.space.extras[word] as i32)
    }

    pub(super) fn set_held(&mut self, id: BodyId, resource: KindId, amount: i32) {
        if let Some(word) = self.inventory_word(id, resource) {
            self.space.extras[word] = (amount as u32).into();
        }
    }

    /// Takes `price`, if it holds at least `least`.
    pub(super) fn pay(&mut self, id: BodyId, resource: KindId, least: i32, price: i32) -> bool {
        let held = self.held(id, resource);
        if held >= least && price != 0 {
            self.set_held(id, resource, held.saturating_sub(price).max(0));
        }
        held >= least
    }

    /// Debts are not handed over.
    pub(super) fn hand_over_inventory(&mut self, old: BodyId, new: BodyId) {
        let [from, to] = [old, new].map(|id| self.body(id).extras as usize);
        for slot in 0..self.info_of(old).shape.inventory_words.into() {
            self.space.extras[to + slot] = (self.space.extras[from + slot] as i32).max(0) as u64;
        }
    }

    /// A type that is no `Resource` has a limit of 0.
    pub(super) fn gain_if_it_fits(&mut self, id: BodyId, resource: KindId, gain: i32) -> bool {
        let total = self.held(id, resource).saturating_add(gain);
        let fits = total <= self.world.info(resource).resource_limit;
        if fits {
            self.set_held(id, resource, total.max(0));
        }
        fits
    }

    #[inline]
    fn inventory_word(&self, id: BodyId, resource: KindId) -> Option<usize> {
        let slot = self.world.info(resource).inventory_slot?;
        let has_inventory = self.info_of(id).shape.inventory_words > 0;
        has_inventory.then(|| self.body(id).extras as usize + usize::from(slot))
    }
}
