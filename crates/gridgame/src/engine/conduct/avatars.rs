//! How the avatar answers the keys.

use search_core::grid::Action;

use crate::engine::body::Stride;
use crate::engine::packed::Flags;
use crate::engine::tick::Tick;
use crate::engine::{Facing, Point};
use crate::vgdl::{Controls, Gait};

impl Tick<'_> {
    /// An action that the avatar does not have is `NIL`.
    #[inline]
    pub fn steer(&mut self, action: Action) {
        let (world, body) = (self.world, &mut self.space.bodies[self.avatar]);
        let traits = world.traits(body.kind);
        let Some(controls) = traits
            .nature
            .conduct
            .controls()
            .filter(|_| !body.is_disabled())
        else {
            return;
        };
        let action = Some(action).filter(|&it| world.walkers[usize::from(body.kind)].has(it));
        let way = action
            .and_then(Action::direction)
            .map_or(Facing::NONE, Facing::of);
        body.get_ready();
        match controls.gait {
            Gait::Walks | Gait::WalksAndFaces => {
                if body.push(traits, way, Stride::NONE) && controls.gait == Gait::WalksAndFaces {
                    body.facing = way;
                }
            }
            gait => {
                let is_square = way.x * body.facing.x + way.y * body.facing.y == 0;
                let may_turn = gait == Gait::Steers || (gait != Gait::Flies && is_square);
                if may_turn && way != Facing::NONE {
                    body.facing = way;
                }
                body.glide(traits);
                if let (Gait::Trails(trail), last) = (gait, body.last)
                    && !world.grid.overlap(body.at, last)
                {
                    self.create(trail, last);
                }
            }
        }
        if action == Some(Action::Use) {
            self.shoot(controls);
        }
    }

    fn shoot(&mut self, controls: &Controls) {
        let avatar = *self.body(self.avatar);
        let Some(weapon) = controls.weapons.iter().find(|weapon| {
            let ammo = weapon.ammo;
            ammo.is_none_or(|ammo| self.held(self.avatar, ammo.resource) > ammo.reserve)
        }) else {
            return;
        };
        let aim = match avatar.facing {
            _ if !controls.aims => Facing::NONE,
            slanted if slanted.is_slanted() => slanted,
            Facing { x, y } => Facing::between(
                Point::default(),
                Point {
                    x: x.into(),
                    y: y.into(),
                },
            ),
        };
        let ((dx, dy), block) = (aim.unit(), f64::from(self.world.grid.block));
        let muzzle = Point {
            x: (f64::from(avatar.at.x) + dx * block) as i32,
            y: (f64::from(avatar.at.y) + dy * block) as i32,
        };
        let Some(shot) = self.create(weapon.shot, muzzle) else {
            return;
        };
        let shot = self.body_mut(shot);
        shot.flags.set(Flags::FROM_AVATAR, true);
        if controls.aims && shot.is_oriented() {
            shot.facing = aim;
        }
        // Unlike other spending, this can leave a debt.
        if let Some(ammo) = weapon.ammo {
            let left = self
                .held(self.avatar, ammo.resource)
                .saturating_sub(ammo.cost);
            self.set_held(self.avatar, ammo.resource, left);
        }
    }
}
