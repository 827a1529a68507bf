//! How sprites move and turn. Classes and effects go through here, so that each is written once.
//!
//! In most games a sprite has a [`Facing`] and a [`Stride`]. Where a game needs more, it has an
//! exact [`Motion`], whether its physics is the grid's or continuous.

use super::Tick;
use crate::compile::TypeInfo;
use crate::sprite::{Body, BodyId, Facing, Flags, Motion, Orientation, Stride, Vector};

/// For `pullWithIt`, a cell of continuous physics has this many pixels, whatever the game's has.
const CONTINUOUS_BLOCK: i32 = 10;

impl Tick<'_> {
    /// A sprite that keeps none has its type's speed.
    #[inline]
    pub(super) fn motion(&self, id: BodyId) -> Motion {
        let (body, info) = (self.body(id), self.info_of(id));
        if !body.has_motion {
            return info.first_motion(body.facing);
        }
        Motion::read(&self.space.extras[body.extras as usize + info.shape.motion_offset()..])
    }

    /// An effect that calls it declares [`SetsVelocity`](crate::vgdl::Change::SetsVelocity), and
    /// a class [`NeedsVelocity`](crate::vgdl::Ability::NeedsVelocity).
    #[inline]
    pub(super) fn change_motion(&mut self, id: BodyId, change: impl FnOnce(&mut Motion)) {
        let (mut motion, info) = (self.motion(id), self.info_of(id));
        change(&mut motion);
        motion.speed = motion.speed.min(Motion::MAX_SPEED);
        let body = &mut self.space.bodies[id];
        debug_assert!(body.has_motion, "a change of velocity was not declared");
        body.facing = if info.rotates {
            motion.nearest_to_rotation()
        } else {
            motion.direction.nearest_facing()
        };
        let first = body.extras as usize + info.shape.motion_offset();
        self.space.extras[first..first + Motion::WORDS].copy_from_slice(&motion.words());
    }

    #[inline(always)]
    pub(super) fn orientation(&self, id: BodyId) -> Orientation {
        match self.body(id) {
            body if body.has_motion => self.exact_orientation(id),
            body => body.facing.into(),
        }
    }

    #[inline(never)]
    fn exact_orientation(&self, id: BodyId) -> Orientation {
        self.motion(id).direction.into()
    }

    #[inline(always)]
    pub(super) fn turn(&mut self, id: BodyId, orientation: impl Into<Orientation>) {
        match (orientation.into(), self.body_mut(id)) {
            (Orientation::Grid(facing), body) if !body.has_motion => body.facing = facing,
            (orientation, _) => self.turn_exactly(id, orientation.vector()),
        }
    }

    #[inline(never)]
    fn turn_exactly(&mut self, id: BodyId, direction: Vector) {
        match self.body_mut(id) {
            body if body.has_motion => self.change_motion(id, |it| it.direction = direction),
            // No rule reads more of it.
            body => body.facing = direction.signs(),
        }
    }

    /// In cells a tick, or under continuous physics in pixels.
    pub(super) fn set_speed(&mut self, id: BodyId, speed: f64) {
        match &mut self.space.bodies[id] {
            body if body.has_motion => self.change_motion(id, |it| it.speed = speed),
            body => body.stride = Stride::new(speed, self.world.grid.block),
        }
    }

    /// Moves it on the way it faces, if it is of a type that does.
    #[inline(always)]
    pub(super) fn glide(&mut self, id: BodyId, info: &TypeInfo) {
        if !info.glides {
            return;
        }
        let body = self.body_mut(id);
        if body.flags.has(Flags::FRESH) {
            body.flags.set(Flags::FRESH, false);
        } else if info.shape.has_motion {
            self.glide_exactly(id, info);
        } else if body.is_oriented() {
            body.advance(info, body.facing, body.stride);
        }
    }

    #[inline(never)]
    fn glide_exactly(&mut self, id: BodyId, info: &TypeInfo) {
        let (mut motion, physics) = (self.motion(id), &info.settings.physics);
        if motion.speed == 0.0 {
            return;
        }
        if !physics.is_continuous {
            if self.body(id).is_oriented() {
                self.shift(
                    id,
                    motion.direction,
                    (motion.speed * f64::from(info.block)) as i32,
                );
            }
            return;
        }
        self.shift(id, motion.direction, motion.speed as i32);
        let gravity = motion.gravity(physics.gravity);
        if gravity > 0.0 && !motion.is_on_ground {
            motion.accelerate(
                Vector::new(0.0, gravity * physics.mass),
                motion.speed,
                physics,
            );
        }
        motion.speed *= 1.0 - physics.friction;
        self.change_motion(id, |it| *it = motion);
    }

    /// Moves it as a key or its own will does, and says whether it moved.
    #[inline(always)]
    pub(super) fn walk(&mut self, id: BodyId, info: &TypeInfo, way: Facing) -> bool {
        if info.shape.has_motion {
            return self.thrust(id, way.vector(), None);
        }
        self.body_mut(id).push(info, way, Stride::NONE)
    }

    /// Moves it at the speed of `pusher`, and says whether it moved.
    #[inline(always)]
    pub(super) fn push(&mut self, id: BodyId, way: Facing, pusher: BodyId) -> bool {
        if self.body(id).has_motion {
            return self.thrust(id, way.vector(), Some(self.motion(pusher).speed));
        }
        let (info, stride) = (self.info_of(id), self.body(pusher).stride);
        self.body_mut(id).push(info, way, stride)
    }

    /// Under continuous physics, adds `force` to its velocity. On the grid, moves it that way,
    /// and says whether it moved. Its own speed counts unless a `speed` above zero is given.
    #[inline(never)]
    pub(super) fn thrust(&mut self, id: BodyId, force: Vector, speed: Option<f64>) -> bool {
        let (motion, info) = (self.motion(id), self.info_of(id));
        let (settings, speed) = (
            &info.settings,
            speed.filter(|&it| it > 0.0).unwrap_or(motion.speed),
        );
        if settings.physics.is_continuous {
            self.change_motion(id, |it| it.accelerate(force, speed, &settings.physics));
            return false;
        }
        if settings.physics.is_stationary || force == Vector::ZERO {
            return false;
        }
        if settings.turns_before_moving && self.body(id).is_oriented() && motion.direction != force
        {
            self.turn(id, force);
            return false;
        }
        let cells = if speed > 0.0 { speed } else { 1.0 };
        self.shift(id, force, (cells * f64::from(info.block)) as i32)
    }

    /// Moves it the way that `carrier` went, at that one's speed.
    pub(super) fn carry(&mut self, id: BodyId, carrier: BodyId) {
        let (info, &Body { stride, .. }) = (self.info_of(id), self.body(carrier));
        let way = self.body(carrier).heading();
        if !info.shape.has_motion {
            self.body_mut(id).advance(info, way, stride);
            return;
        }
        let block = if info.settings.physics.is_continuous {
            CONTINUOUS_BLOCK
        } else {
            info.block
        };
        self.shift(
            id,
            way.vector(),
            (self.motion(carrier).speed * f64::from(block)) as i32,
        );
    }

    /// [`Body::advance`] for a sprite with a [`Motion`].
    #[inline]
    pub(super) fn shift(&mut self, id: BodyId, way: Vector, pixels: i32) -> bool {
        let pixels = if pixels == 0 {
            self.motion(id).speed as i32
        } else {
            pixels
        };
        let (cooldown, body) = (self.info_of(id).settings.cooldown, self.body_mut(id));
        let moves = pixels != 0 && body.clocks.wait == 0 && way != Vector::ZERO;
        if moves {
            (body.at, body.clocks.wait) = (way.step(body.at, pixels), cooldown);
        }
        moves
    }

    /// A falling sprite has landed if `ground` is solid, and within [`Body::FOOTING`] below it.
    pub(super) fn sense_ground(&mut self, id: BodyId, ground: BodyId) {
        let (body, other) = (self.body(id), self.body(ground));
        let mut feet = body.rect();
        feet.y += Body::FOOTING;
        if self.info_of(ground).settings.physics.is_solid
            && feet.overlaps(other.rect())
            && body.falls_on(other)
        {
            self.change_motion(id, |it| it.is_on_ground = true);
        }
    }
}

impl Body {
    /// Moves it by `stride`, or else its own, or else a cell. Says whether it moved.
    #[inline(always)]
    fn push(&mut self, info: &TypeInfo, way: Facing, stride: Stride) -> bool {
        if way == Facing::NONE {
            return false;
        }
        if info.settings.turns_before_moving && self.is_oriented() && self.facing != way {
            self.facing = way;
            return false;
        }
        self.advance(info, way, stride.or(self.stride).or(Stride(info.block)))
    }

    /// Moves it unless its cooldown forbids that, and says whether it moved.
    #[inline(always)]
    fn advance(&mut self, info: &TypeInfo, way: Facing, stride: Stride) -> bool {
        // For a move of no pixels, GVGAI takes the sprite's own speed in cells for pixels.
        let pixels = match stride.0 {
            1.. => stride.0,
            _ if self.stride.0 < info.block => return false,
            _ => self.stride.0 / info.block,
        };
        let moves = self.clocks.wait == 0 && way != Facing::NONE;
        if moves {
            self.at = way.step(self.at, pixels);
            self.clocks.wait = info.settings.cooldown;
        }
        moves
    }
}
