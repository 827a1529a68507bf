//! Effects that remove sprites or replace them.

use crate::engine::tick::{BodyId, Tick};
use crate::vgdl::KindId;

impl Tick<'_> {
    pub(super) fn kill(&mut self, body: BodyId) {
        let is_avatar = body == self.avatar;
        self.bodies[body].is_disabled |= is_avatar;
        self.bodies[body].is_killed |= !is_avatar;
        self.population_changed = true;
    }

    /// Replaces `old` by a new sprite of type `kind`, and says whether that could be done.
    pub(super) fn transform(&mut self, old: BodyId, kind: KindId, force_orientation: bool) -> bool {
        let before = self.bodies[old];
        let Some(new) = (!before.is_disabled)
            .then(|| self.create(kind, before.at))
            .flatten()
        else {
            return false;
        };
        let (old_traits, new_traits) = (self.world.traits(before.kind), self.world.traits(kind));
        let body = &mut self.bodies[new];
        body.last = before.last;
        if force_orientation
            || (old_traits.is_oriented && new_traits.is_oriented && body.facing.is_none())
        {
            body.facing = before.facing;
        }
        if new_traits.is_avatar() {
            self.avatar = new;
        }
        self.kill(old);
        self.refresh_contacts(new);
        true
    }
}
