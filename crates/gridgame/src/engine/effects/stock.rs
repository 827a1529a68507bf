//! Effects on resources and health.

use crate::engine::body::BodyId;
use crate::engine::tick::Tick;
use crate::vgdl::{KindId, Stock};

impl Tick<'_> {
    /// Returns what it scores, which as a rule is `score` if it acts.
    pub(super) fn apply_stock(
        &mut self,
        stock: &Stock,
        score: i32,
        id: BodyId,
        second: Option<BodyId>,
    ) -> i32 {
        let (other, kind) = (second.unwrap_or(id), self.body(id).kind);
        let nature = &self.traits_of(id).nature;
        let scores = match (*stock, nature.worth) {
            (
                Stock::Change {
                    resource,
                    by,
                    kills_second,
                },
                _,
            ) => {
                let fits = self.gain_if_it_fits(id, resource, by);
                if fits && kills_second {
                    self.remove(other);
                }
                fits
            }
            (Stock::Collect { .. } | Stock::CollectIfHeld { .. }, None) => true,
            (Stock::Collect { kills_first }, Some((worth, most))) => {
                let room = most.saturating_sub(self.held(other, kind));
                if room > 0 {
                    self.gain_if_it_fits(other, kind, worth.min(room));
                    if kills_first {
                        self.remove(id);
                    }
                }
                room > 0
            }
            (
                Stock::CollectIfHeld {
                    held,
                    least,
                    kills_first,
                },
                Some((worth, _)),
            ) => {
                let may_collect = self.held(other, held) >= least;
                if may_collect && kills_first {
                    self.kill(id);
                }
                may_collect && self.gain_if_it_fits(other, kind, worth)
            }
            (
                Stock::Heal {
                    by,
                    tops_up,
                    kills_second,
                },
                _,
            ) => {
                let healed = self.body(id).health.saturating_add(by);
                let heals = tops_up || healed < nature.health_limit;
                if heals {
                    self.body_mut(id).health = healed.min(nature.health_limit);
                    if let Some(second) = second.filter(|_| kills_second) {
                        self.kill(second);
                    }
                }
                heals
            }
            (
                Stock::Hurt {
                    by,
                    fatal,
                    score_if_killed,
                },
                _,
            ) => {
                let body = self.body_mut(id);
                body.health = body.health.saturating_sub(by);
                if body.health <= fatal {
                    self.kill(id);
                    return score_if_killed;
                }
                true
            }
        };
        if scores { score } else { 0 }
    }

    #[inline]
    pub fn held(&self, id: BodyId, resource: KindId) -> i32 {
        self.purse_word(id, resource)
            .map_or(0, |word| self.space.extras[word] as i32)
    }

    pub fn set_held(&mut self, id: BodyId, resource: KindId, amount: i32) {
        if let Some(word) = self.purse_word(id, resource) {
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
    pub(super) fn hand_over_purse(&mut self, old: BodyId, new: BodyId) {
        let [from, to] = [old, new].map(|id| self.body(id).extras as usize);
        for slot in 0..self.traits_of(old).shape.purse_words.into() {
            self.space.extras[to + slot] = (self.space.extras[from + slot] as i32).max(0) as u64;
        }
    }

    /// A type that is no `Resource` has a limit of 0.
    fn gain_if_it_fits(&mut self, id: BodyId, resource: KindId, gain: i32) -> bool {
        let most = self
            .world
            .traits(resource)
            .nature
            .worth
            .map_or(0, |(_, most)| most);
        let total = self.held(id, resource).saturating_add(gain);
        if total <= most {
            self.set_held(id, resource, total.max(0));
        }
        total <= most
    }

    #[inline]
    fn purse_word(&self, id: BodyId, resource: KindId) -> Option<usize> {
        let slot = self.world.traits(resource).purse_slot?;
        let has_purse = self.traits_of(id).shape.purse_words > 0;
        has_purse.then(|| self.body(id).extras as usize + usize::from(slot))
    }
}
