//! Wakes, makes, kills, counts and lists the sprites of a tick.

use std::ops::Range;

use super::workspace::Workspace;
use super::{LOOKS_IN_A_UNIT, Tick};
use crate::compile::{MAX_MOBILE_SPRITES, MAX_SPRITES, TypeInfo, World, filter_of};
use crate::sprite::{Body, BodyId, Flags, NOBODY, Origin, Packed, Point};
use crate::vgdl::KindId;

impl Workspace {
    /// Adds the body of a new sprite of a type, for the caller to fill in.
    #[inline(always)]
    pub fn add_body(&mut self, info: &TypeInfo, origin: Origin, serial: u32) -> &mut Body {
        // It is filled in where it lies: a copy of a value that was just written in parts is slow.
        let id = self.bodies.len();
        self.bodies
            .extend_from_slice(std::slice::from_ref(&info.template));
        let body = &mut self.bodies[id];
        (body.origin, body.serial, body.next) = (origin, serial, id as u32 + 1);
        body
    }

    /// Puts these bodies, which are all of one type, at the end of its list.
    #[inline(always)]
    pub fn append_to_list(&mut self, bodies: Range<BodyId>, info: &TypeInfo) {
        let (first, end, kind) = (bodies.start, bodies.end as u32, info.template.kind);
        let list = &mut self.lists[usize::from(kind)];
        if list.count == 0 {
            list.first = first as u32;
        } else {
            self.bodies[list.last as usize].next = first as u32;
        }
        list.last = end - 1;
        list.count += end - first as u32;
        if info.is_avatar {
            list.gone += self.bodies[bodies]
                .iter()
                .filter(|body| body.is_disabled())
                .count() as u32;
        }
        if first > 0 {
            self.turns.extend(info.turn);
            self.active_types.extend(info.is_active().then_some(kind));
        }
    }

    /// The body of `sprite`, which is movable sprite number `index`.
    #[inline(always)]
    pub fn wake_movable(&mut self, world: &World, index: usize, sprite: Packed) -> BodyId {
        let serial = world.immobiles.all.len() + index;
        if self.awake[serial] != NOBODY {
            return self.awake[serial] as BodyId;
        }
        let id = self.wake(world, sprite, Origin::Movable, serial);
        self.bodies[id].flags.set(Flags::TOUCHING, false);
        if world.has_boxes {
            self.spatial.add_box(
                id,
                sprite.kind(),
                world.grid.footprint_of(self.bodies[id].rect()),
            );
        } else {
            self.spatial
                .add(id, sprite.kind(), world.grid.footprint(sprite.point()));
        }
        id
    }

    #[inline(always)]
    fn wake(&mut self, world: &World, sprite: Packed, origin: Origin, serial: usize) -> BodyId {
        let id = self.bodies.len();
        self.add_body(world.info(sprite.kind()), origin, serial as u32)
            .unpack(sprite);
        self.awake[serial] = id as u32;
        id
    }

    /// The bodies on the list of `kind`.
    #[inline]
    pub fn listed(&self, kind: KindId) -> impl Iterator<Item = (BodyId, &Body)> {
        let list = self.lists[usize::from(kind)];
        let mut next = list.first as usize;
        (0..list.count).map(move |_| {
            let body = &self.bodies[next];
            (std::mem::replace(&mut next, body.next as usize), body)
        })
    }
}

impl Tick<'_> {
    /// The body of immobile sprite number `immobile`.
    #[inline]
    pub fn wake_immobile(&mut self, immobile: usize) -> BodyId {
        match self.space.awake[immobile] {
            NOBODY => self.space.wake(
                self.world,
                self.world.immobiles.all[immobile].sprite,
                Origin::Immobile,
                immobile,
            ),
            id => id as BodyId,
        }
    }

    /// The body of movable sprite number `index`.
    pub fn wake_movable(&mut self, index: usize) -> BodyId {
        let sprite = Packed(self.world.layout.movable_words(self.state)[index]);
        self.space.wake_movable(self.world, index, sprite)
    }

    /// Makes a sprite, unless its type is a singleton that exists or the limit is reached.
    pub fn create(&mut self, kind: KindId, at: Point) -> Option<BodyId> {
        let mut singletons = self.world.info(kind).singletons.iter();
        self.spend_on_counts(singletons.len());
        if singletons.any(|&family| self.count(family) > 0) {
            return None;
        }
        self.force_create(kind, at)
    }

    /// Makes a sprite, even a second one of a singleton.
    pub fn force_create(&mut self, kind: KindId, at: Point) -> Option<BodyId> {
        let info = self.world.info(kind);
        if !info.can_be_made || self.is_full() {
            return None;
        }
        self.space.recount |= filter_of(kind);
        self.listed += 1;
        Some(self.add_new_body(info, at))
    }

    #[inline]
    pub fn add_new_body(&mut self, info: &TypeInfo, at: Point) -> BodyId {
        let (id, extras) = (self.space.bodies.len(), self.space.extras.len());
        self.space
            .extras
            .extend(info.template_extras.iter().copied());
        let body = self
            .space
            .add_body(info, Origin::New, self.sleepers + id as u32);
        (body.at, body.last, body.extras) = (at, at, extras as u32);
        self.space.append_to_list(id..id + 1, info);
        id
    }

    /// GVGAI counts every sprite, but cannot load a level that starts with too many. In such a
    /// level the immobile sprites do not count.
    fn is_full(&self) -> bool {
        let world = self.world;
        let mobiles = usize::from(self.state.head.movable) + self.listed;
        if world.is_oversized {
            return mobiles >= MAX_MOBILE_SPRITES;
        }
        let immobiles_gone = || {
            world.immobiles.removable_count - self.state.count_bits(world.immobiles.removable_count)
        };
        let most = mobiles + world.immobiles.all.len();
        let allowance = || usize::from(world.layout.globals(self.state).repeated_kills);
        most > MAX_SPRITES && most - immobiles_gone() > MAX_SPRITES + allowance()
    }

    /// An avatar is only disabled.
    #[inline]
    pub fn kill(&mut self, id: BodyId) {
        self.end(id, self.body(id).is_avatar);
    }

    /// As [`kill`](Self::kill), but an avatar that no player steers is gone.
    #[inline]
    pub fn remove(&mut self, id: BodyId) {
        self.end(id, self.avatars.contains(&id));
    }

    #[inline]
    fn end(&mut self, id: BodyId, stays: bool) {
        let body = &mut self.space.bodies[id];
        let was_alive = body.is_alive();
        self.space.lists[usize::from(body.kind)].gone += u32::from(was_alive);
        self.space.recount |= filter_of(body.kind);
        if stays {
            body.flags.set(Flags::DISABLED, true);
        } else {
            self.repeated_kills = self.repeated_kills.saturating_add(body.is_killed.into());
            body.is_killed = true;
        }
    }

    /// The sprites of `family`. The dead count until the tick ends, and a disabled avatar always.
    #[inline]
    pub fn count(&self, family: KindId) -> u32 {
        let members = self.world.families[family].members.iter();
        let listed: u32 = members
            .map(|&kind| self.space.lists[usize::from(kind)].count)
            .sum();
        listed + self.world.count_asleep(self.state, family)
    }

    /// The same, for just this type.
    pub fn count_own(&self, kind: KindId) -> u32 {
        let mut sprites = 0;
        self.for_each_place(kind, |_, _| sprites += 1);
        sprites
    }

    /// The sprites of `family` but for disabled avatars.
    pub fn count_enabled(&self, family: KindId) -> u32 {
        let members = self.world.families[family].members.iter();
        let avatars = members.filter(|&&kind| self.world.info(kind).is_avatar);
        let disabled = avatars
            .flat_map(|&kind| self.space.listed(kind))
            .filter(|(_, it)| it.is_disabled());
        self.count(family) - disabled.count() as u32
    }

    /// The sprites of `family` that will be alive when the tick ends.
    #[inline]
    pub fn count_living(&self, family: KindId) -> u32 {
        let members = self.world.families[family].members.iter();
        let gone: u32 = members
            .map(|&kind| self.space.lists[usize::from(kind)].gone)
            .sum();
        self.count(family) - gone
    }

    /// Each count of sprites may look at all the movable ones.
    #[inline]
    pub fn spend_on_counts(&mut self, counts: usize) {
        self.spend(counts * usize::from(self.state.head.movable) / LOOKS_IN_A_UNIT);
    }

    /// Visits where each sprite of just this `kind` is, oldest first, with its body if it is on
    /// the list. It is right only until effects begin to move sprites.
    #[inline]
    pub fn for_each_place(&self, kind: KindId, mut visit: impl FnMut(Point, Option<u32>)) {
        let world = self.world;
        for &immobile in world.immobiles.of_kind(kind) {
            let immobile = &world.immobiles.all[immobile as usize];
            if self.state.has(immobile) {
                visit(immobile.sprite.point(), None);
            }
        }
        if world.info(kind).can_be_movable() {
            let movable = world
                .layout
                .movable(self.state)
                .filter(|it| it.kind() == kind);
            movable.for_each(|sprite| visit(sprite.point(), None));
        }
        for (id, body) in self.space.listed(kind) {
            visit(body.at, Some(id as u32));
        }
    }

    /// Wakes every sprite of just this `kind`, the dead too, and pushes them on the workspace's
    /// `chosen`, oldest first. Returns where they begin: the caller cuts it back to there.
    pub fn choose_all(&mut self, kind: KindId) -> usize {
        let (world, start) = (self.world, self.space.chosen.len());
        for &immobile in world.immobiles.of_kind(kind) {
            if self.state.has(&world.immobiles.all[immobile as usize]) {
                let id = self.wake_immobile(immobile as usize);
                self.space.chosen.push(id);
            }
        }
        if world.info(kind).can_be_movable() {
            for index in 0..self.state.head.movable.into() {
                if Packed(world.layout.movable_words(self.state)[index]).kind() == kind {
                    let id = self.wake_movable(index);
                    self.space.chosen.push(id);
                }
            }
        }
        let mut chosen = std::mem::take(&mut self.space.chosen);
        chosen.extend(self.space.listed(kind).map(|(id, _)| id));
        self.spend_on_counts(world.info(kind).can_be_movable().into());
        self.spend((chosen.len() - start).div_ceil(4));
        self.space.chosen = chosen;
        start
    }

    /// [`for_each_of`](Self::for_each_of) each type of a `family`.
    pub fn for_each_in(&mut self, family: KindId, mut act: impl FnMut(&mut Self, BodyId)) {
        for &kind in &self.world.families[family].members {
            self.for_each_of(kind, &mut act);
        }
    }

    /// Calls `act` for each sprite of just this `kind` that there is now, the dead too.
    pub fn for_each_of(&mut self, kind: KindId, mut act: impl FnMut(&mut Self, BodyId)) {
        if self.is_over_limit() {
            return;
        }
        let start = self.choose_all(kind);
        for index in start..self.space.chosen.len() {
            act(self, self.space.chosen[index]);
        }
        self.space.chosen.truncate(start);
    }
}
