//! Lists what a state holds, for agents and for traces.

use search_core::grid::{Avatar, Glance, GridView, Object};

use super::{Packed, State, World};

impl World {
    /// Every live sprite: the scenery in reading order, the mobile ones, then the avatar.
    pub fn sprites(&self, state: &State) -> impl Iterator<Item = Packed> {
        self.objects(state).chain(live_avatar(state))
    }

    /// Every live sprite but the avatar.
    pub(super) fn objects(&self, state: &State) -> impl Iterator<Item = Packed> {
        let props = self.scenery.props.iter().filter(|prop| state.has(prop));
        props
            .map(|prop| prop.sprite)
            .chain(self.layout.mobiles(state))
    }

    #[inline]
    pub fn glance(&self, state: &State, glance: &mut Glance) {
        glance.avatar = self.seen_avatar(state);
        glance.layout = state.head.layout_hash;
    }

    pub fn view(&self, state: &State, view: &mut GridView) {
        view.reset(self.grid.width, self.grid.height);
        view.avatar = self.seen_avatar(state);
        self.objects(state).for_each(|sprite| {
            let traits = self.traits(sprite.kind());
            if traits.is_visible {
                view.add(Object::new(
                    self.grid.cell_of(sprite.point()),
                    sprite.kind().into(),
                    traits.category,
                ));
            }
        });
    }

    #[inline]
    fn seen_avatar(&self, state: &State) -> Option<Avatar> {
        let sprite = live_avatar(state)?;
        let mut avatar = Avatar::new(self.grid.cell_of(sprite.point()), sprite.kind().into());
        avatar.facing = sprite.facing();
        avatar.between_cells = self.grid.corner_of(avatar.cell) != sprite.point();
        Some(avatar)
    }
}

#[inline]
fn live_avatar(state: &State) -> Option<Packed> {
    (state.head.corpse == 0).then_some(state.head.avatar)
}
