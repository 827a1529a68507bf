//! Wakes, makes, kills, counts and lists the sprites of a tick.

use std::ops::Range;

use super::body::{Body, BodyId, Home, NOBODY};
use super::packed::Flags;
use super::tick::Tick;
use super::traits::{Traits, sieve_of};
use super::workspace::Workspace;
use super::{MAX_MOBILE_SPRITES, MAX_SPRITES, Packed, Point, World};
use crate::vgdl::KindId;

impl Workspace {
    /// Adds the body of a new sprite of a type, for the caller to fill in.
    #[inline(always)]
    pub fn add_body(&mut self, traits: &Traits, home: Home, serial: u32) -> &mut Body {
        // It is filled in where it lies: a copy of a value that was just written in parts is slow.
        let id = self.bodies.len();
        self.bodies
            .extend_from_slice(std::slice::from_ref(&traits.newborn));
        let body = &mut self.bodies[id];
        (body.home, body.serial, body.next) = (home, serial, id as u32 + 1);
        body
    }

    /// Puts these bodies, which are all of one type, at the end of its roster.
    #[inline(always)]
    pub fn enrol(&mut self, bodies: Range<BodyId>, traits: &Traits) {
        let (first, end, kind) = (bodies.start, bodies.end as u32, traits.newborn.kind);
        let roster = &mut self.rosters[usize::from(kind)];
        if roster.count == 0 {
            roster.first = first as u32;
        } else {
            self.bodies[roster.last as usize].next = first as u32;
        }
        roster.last = end - 1;
        roster.count += end - first as u32;
        if traits.is_avatar {
            roster.gone += self.bodies[bodies]
                .iter()
                .filter(|body| body.is_disabled())
                .count() as u32;
        }
        if first > 0 {
            self.turns.extend(traits.turn);
            self.cast.extend(traits.is_actor().then_some(kind));
        }
    }

    /// The body of `sprite`, which is loose sprite number `index`.
    #[inline(always)]
    pub fn wake_loose(&mut self, world: &World, index: usize, sprite: Packed) -> BodyId {
        let serial = world.scenery.props.len() + index;
        if self.awake[serial] != NOBODY {
            return self.awake[serial] as BodyId;
        }
        let id = self.wake(world, sprite, Home::Loose, serial);
        self.bodies[id].flags.set(Flags::TOUCHING, false);
        self.crowd
            .add(id, sprite.kind(), world.grid.footprint(sprite.point()));
        id
    }

    #[inline(always)]
    fn wake(&mut self, world: &World, sprite: Packed, home: Home, serial: usize) -> BodyId {
        let id = self.bodies.len();
        self.add_body(world.traits(sprite.kind()), home, serial as u32)
            .unpack(sprite);
        self.awake[serial] = id as u32;
        id
    }

    /// The bodies on the roster of `kind`.
    #[inline]
    pub fn enrolled(&self, kind: KindId) -> impl Iterator<Item = (BodyId, &Body)> {
        let roster = self.rosters[usize::from(kind)];
        let mut next = roster.first as usize;
        (0..roster.count).map(move |_| {
            let body = &self.bodies[next];
            (std::mem::replace(&mut next, body.next as usize), body)
        })
    }
}

impl Tick<'_> {
    /// The body of prop number `prop`.
    #[inline]
    pub fn wake_prop(&mut self, prop: usize) -> BodyId {
        match self.space.awake[prop] {
            NOBODY => self.space.wake(
                self.world,
                self.world.scenery.props[prop].sprite,
                Home::Prop,
                prop,
            ),
            id => id as BodyId,
        }
    }

    /// The body of loose sprite number `index`.
    pub fn wake_loose(&mut self, index: usize) -> BodyId {
        let sprite = Packed(self.world.layout.loose_words(self.state)[index]);
        self.space.wake_loose(self.world, index, sprite)
    }

    /// Makes a sprite, unless its type is a singleton that exists or the limit is reached.
    pub fn create(&mut self, kind: KindId, at: Point) -> Option<BodyId> {
        let mut singletons = self.world.traits(kind).singletons.iter();
        if singletons.any(|&family| self.count(family) > 0) {
            return None;
        }
        self.force_create(kind, at)
    }

    /// Makes a sprite, even a second one of a singleton.
    pub fn force_create(&mut self, kind: KindId, at: Point) -> Option<BodyId> {
        let traits = self.world.traits(kind);
        if !traits.can_be_made || self.is_full() {
            return None;
        }
        self.space.recount |= sieve_of(kind);
        self.enrolled += 1;
        Some(self.add_newborn(traits, at))
    }

    #[inline]
    pub fn add_newborn(&mut self, traits: &Traits, at: Point) -> BodyId {
        let (id, extras) = (self.space.bodies.len(), self.space.extras.len());
        self.space
            .extras
            .resize(extras + traits.shape.extra_words(), 0);
        let body = self
            .space
            .add_body(traits, Home::New, self.sleepers + id as u32);
        (body.at, body.last, body.extras) = (at, at, extras as u32);
        self.space.enrol(id..id + 1, traits);
        id
    }

    /// GVGAI counts every sprite, but cannot load a level that starts with too many. In such a
    /// level the props do not count.
    fn is_full(&self) -> bool {
        let world = self.world;
        let mobiles = usize::from(self.state.head.loose) + self.enrolled;
        if world.is_oversized {
            return mobiles >= MAX_MOBILE_SPRITES;
        }
        let props_gone =
            || world.scenery.anchored_count - self.state.count_bits(world.scenery.anchored_count);
        let most = mobiles + world.scenery.props.len();
        most > MAX_SPRITES && most - props_gone() > MAX_SPRITES
    }

    /// An avatar is only disabled.
    #[inline]
    pub fn kill(&mut self, id: BodyId) {
        self.end(id, self.body(id).is_avatar);
    }

    /// As [`kill`](Self::kill), but an avatar that the player no longer steers is gone.
    #[inline]
    pub fn remove(&mut self, id: BodyId) {
        self.end(id, id == self.avatar);
    }

    #[inline]
    fn end(&mut self, id: BodyId, stays: bool) {
        let body = &mut self.space.bodies[id];
        let was_alive = !body.is_killed && !body.is_disabled();
        self.space.rosters[usize::from(body.kind)].gone += u32::from(was_alive);
        self.space.recount |= sieve_of(body.kind);
        if stays {
            body.flags.set(Flags::DISABLED, true);
        } else {
            body.is_killed = true;
        }
    }

    /// The sprites of `family`. The dead count until the tick ends, and a disabled avatar always.
    #[inline]
    pub fn count(&self, family: KindId) -> u32 {
        let (census, rosters) = (&self.world.census, &self.space.rosters);
        let members = census.members(family).iter();
        let enrolled: u32 = members.map(|&kind| rosters[usize::from(kind)].count).sum();
        enrolled + census.count_asleep(family, &self.world.layout, self.state)
    }

    /// The sprites of `family` that will be alive when the tick ends.
    #[inline]
    pub fn count_living(&self, family: KindId) -> u32 {
        let members = self.world.census.members(family).iter();
        let gone: u32 = members
            .map(|&kind| self.space.rosters[usize::from(kind)].gone)
            .sum();
        self.count(family) - gone
    }

    /// Visits where each sprite of just this `kind` is, oldest first, with its body if it is on
    /// the roster. It is right only until effects begin to move sprites.
    #[inline]
    pub fn for_each_place(&self, kind: KindId, mut visit: impl FnMut(Point, Option<u32>)) {
        let world = self.world;
        for &prop in world.scenery.of_kind(kind) {
            let prop = &world.scenery.props[prop as usize];
            if self.state.has(prop) {
                visit(prop.sprite.point(), None);
            }
        }
        if world.traits(kind).can_be_loose() {
            let loose = world
                .layout
                .loose(self.state)
                .filter(|it| it.kind() == kind);
            loose.for_each(|sprite| visit(sprite.point(), None));
        }
        for (id, body) in self.space.enrolled(kind) {
            visit(body.at, Some(id as u32));
        }
    }

    /// Wakes every sprite of just this `kind`, the dead too, and pushes them on the workspace's
    /// `chosen`, oldest first. Returns where they begin: the caller cuts it back to there.
    pub fn choose_all(&mut self, kind: KindId) -> usize {
        let (world, start) = (self.world, self.space.chosen.len());
        for &prop in world.scenery.of_kind(kind) {
            if self.state.has(&world.scenery.props[prop as usize]) {
                let id = self.wake_prop(prop as usize);
                self.space.chosen.push(id);
            }
        }
        if world.traits(kind).can_be_loose() {
            for index in 0..self.state.head.loose.into() {
                if Packed(world.layout.loose_words(self.state)[index]).kind() == kind {
                    let id = self.wake_loose(index);
                    self.space.chosen.push(id);
                }
            }
        }
        let mut chosen = std::mem::take(&mut self.space.chosen);
        chosen.extend(self.space.enrolled(kind).map(|(id, _)| id));
        self.space.chosen = chosen;
        start
    }

    /// A heap of sprites sets this off once for each, so a repeat with no new body does nothing.
    pub fn kill_all(&mut self, kind: KindId) {
        if self.killed_off != Some((kind, self.space.bodies.len())) {
            self.for_each_of(kind, Self::kill);
            self.killed_off = Some((kind, self.space.bodies.len()));
        }
    }

    /// Calls `act` for each sprite of just this `kind` that there is now, the dead too.
    pub fn for_each_of(&mut self, kind: KindId, mut act: impl FnMut(&mut Self, BodyId)) {
        let start = self.choose_all(kind);
        for index in start..self.space.chosen.len() {
            act(self, self.space.chosen[index]);
        }
        self.space.chosen.truncate(start);
    }
}
