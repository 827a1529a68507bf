//! Lists what a state holds, for agents and for traces.

use search_core::grid::{Action, Avatar, Category, Cell, Event, Glance, GridView, Object};

use super::packed::Flags;
use super::{Packed, Point, State, World};
use crate::vgdl::KindId;

impl World {
    /// Every live sprite: the props in reading order, the loose ones, the actors, then the avatar.
    pub fn sprites(&self, state: &State) -> impl Iterator<Item = Packed> {
        self.objects(state).chain(live_avatar(state))
    }

    /// Every live sprite but the avatar.
    fn objects(&self, state: &State) -> impl Iterator<Item = Packed> {
        let props = self.scenery.props.iter().filter(|prop| state.has(prop));
        let asleep = props
            .map(|prop| prop.sprite)
            .chain(self.layout.loose(state));
        asleep.chain(self.live_actors(state))
    }

    /// Each actor but the avatar, with the rest of its record.
    #[inline]
    pub(super) fn actors<'s>(&self, state: &'s State) -> impl Iterator<Item = (Packed, &'s [u64])> {
        let words_after = |sprite: Packed| self.traits(sprite.kind()).shape.words_after(sprite);
        let mut words = self.layout.records(state);
        if !words.is_empty() {
            words = &words[words_after(state.head.avatar)..];
        }
        std::iter::from_fn(move || {
            let sprite = Packed(*words.split_off_first()?);
            Some((sprite, words.split_off(..words_after(sprite))?))
        })
    }

    #[inline]
    fn live_actors(&self, state: &State) -> impl Iterator<Item = Packed> {
        let actors = self.actors(state).map(|(sprite, _)| sprite);
        actors.filter(|sprite| !sprite.has(Flags::DISABLED))
    }

    /// The resources of which a `purse` holds any.
    pub(super) fn holdings(&self, purse: &[u64]) -> impl Iterator<Item = (KindId, i32)> {
        let amounts = purse.iter().map(|&word| word as i32);
        let all = self.resources.iter().copied().zip(amounts);
        all.filter(|&(_, amount)| amount != 0)
    }

    /// The live avatar's health, and the resources of which it holds any.
    #[inline]
    pub fn belongings(&self, state: &State) -> (i32, impl Iterator<Item = (KindId, i32)>) {
        let (health, purse) = live_avatar(state).map_or((0, &[][..]), |avatar| {
            let traits = self.traits(avatar.kind());
            let (health, purse) = traits.shape.health_and_purse(self.layout.records(state));
            (health.unwrap_or(traits.nature.health), purse)
        });
        (health, self.holdings(purse))
    }

    /// Those of the avatar's present type, without `NIL`.
    #[inline]
    pub fn actions(&self, state: &State) -> &'static [Action] {
        let conduct = &self.traits(state.head.avatar.kind()).nature.conduct;
        conduct.controls().map_or(&[], |controls| controls.actions)
    }

    #[inline]
    pub fn glance(&self, state: &State, glance: &mut Glance) {
        glance.avatar = self.seen_avatar(state);
        let hashes = self
            .live_actors(state)
            .map(|it| self.traits(it.kind()).layout_hash(it));
        glance.layout = hashes.fold(state.head.layout_hash, u64::wrapping_add);
        let (health, holdings) = self.belongings(state);
        glance.health = health;
        glance.resources = holdings.fold(0, |total, (_, amount)| total.saturating_add(amount));
    }

    pub fn view(&self, state: &State, view: &mut GridView) {
        view.reset(self.grid.width, self.grid.height);
        (view.cell_size, view.kinds) = (self.grid.block as u16, self.names.len() as u16);
        view.avatar = self.seen_avatar(state);
        let (health, holdings) = self.belongings(state);
        view.health = health;
        view.health_limit = self.traits(state.head.avatar.kind()).nature.health_limit;
        view.resources
            .extend(holdings.map(|(kind, amount)| (kind.into(), amount)));
        self.events(state, &mut view.events);
        for &(prop, object) in &self.scenery.visible {
            if state.has(&prop) {
                view.add(object);
            }
        }
        for sprite in self.layout.loose(state).chain(self.live_actors(state)) {
            let nature = &self.traits(sprite.kind()).nature;
            let category = match nature.category {
                _ if nature.is_hidden => continue,
                Category::Movable if sprite.has(Flags::FROM_AVATAR) => Category::FromAvatar,
                category => category,
            };
            let (cell, offset) = self.cell_and_offset(sprite.point());
            let mut object = Object::new(cell, sprite.kind().into(), category);
            object.offset = offset;
            view.add(object);
        }
    }

    pub fn events(&self, state: &State, events: &mut Vec<Event>) {
        events.clear();
        events.extend(state.meetings().map(|meeting| {
            let cell = self.grid.cell_of(meeting.at);
            Event::new(
                meeting.own.into(),
                meeting.other.into(),
                meeting.by_shot,
                cell,
            )
        }));
    }

    #[inline]
    fn seen_avatar(&self, state: &State) -> Option<Avatar> {
        let sprite = live_avatar(state)?;
        let (cell, offset) = self.cell_and_offset(sprite.point());
        let mut avatar = Avatar::new(cell, sprite.kind().into());
        avatar.facing = sprite.facing().direction();
        (avatar.offset, avatar.between_cells) = (offset, offset != (0, 0));
        Some(avatar)
    }

    #[inline]
    fn cell_and_offset(&self, point: Point) -> (Cell, (u16, u16)) {
        let cell = self.grid.cell_of(point);
        let corner = self.grid.corner_of(cell);
        (
            cell,
            ((point.x - corner.x) as u16, (point.y - corner.y) as u16),
        )
    }
}

#[inline]
fn live_avatar(state: &State) -> Option<Packed> {
    Some(state.head.avatar).filter(|avatar| !avatar.has(Flags::DISABLED))
}
