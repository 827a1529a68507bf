//! Avatars that point at any angle.

use std::f64::consts::PI;

use search_core::grid::Action::{self, Down, Left, Right, Up, Use};

use super::avatars::{ARROWS, USE_AND_ARROWS, facing_avatar};
use super::weapons::Weapon;
use super::{Read, Table, avatar_class};
use crate::Error;
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Vector};
use crate::tick::Tick;
use crate::vgdl::Ability::{Counts, Rotates};
use crate::vgdl::{CommonSettings, Gait, Reader};

/// A car pushes from this speed, whatever its own.
const CAR_SPEED: f64 = 5.0;

pub const CLASSES: Table = &[
    ("AimedAvatar", aimed_avatar),
    ("BirdAvatar", bird_avatar),
    ("CarAvatar", car_avatar),
    ("LanderAvatar", lander_avatar),
    ("SpaceshipAvatar", spaceship_avatar),
];

fn vehicle(actions: &'static [Action], speed: f64) -> CommonSettings {
    CommonSettings {
        speed,
        ..facing_avatar(actions, Gait::Other)
    }
    .with([Rotates])
}

/// The radians that a key turns it.
fn read_turn(line: &mut Reader<'_>, default: f64) -> Result<f64, Error> {
    line.number("angle_diff", -10.0..=10.0, default)
}

/// A cannon, which `UP` and `DOWN` aim. Like the spaceship, it tries to shoot twice on one `USE`.
fn aimed_avatar(line: &mut Reader<'_>) -> Read {
    let (weapons, turn) = (Weapon::read_list(line)?, read_turn(line, 0.15)?);
    let mut presets = vehicle(&[Use, Down, Up], 0.0).with(weapons.iter().map(Weapon::ability));
    presets.physics.is_stationary = true;
    avatar_class(presets, move |tick, id, info, action| {
        tick.follow_and_face(id, info, action);
        if action == Use {
            (0..2).for_each(|_| tick.shoot_ahead(id, &weapons));
        }
        let by = Vector::at_angle(if action == Up {
            -turn
        } else if action == Down {
            turn
        } else {
            0.0
        });
        tick.change_motion(id, |motion| {
            let Vector { x, y } = motion.direction;
            motion.direction = Vector::new(x * by.x - y * by.y, x * by.y + y * by.x);
            motion.rotation = motion.direction.angle();
        });
        if matches!(action, Up | Down) {
            tick.drive(id, action == Down, None);
        }
    })
}

/// It keeps flying to the right, and `USE` flaps.
fn bird_avatar(_: &mut Reader<'_>) -> Read {
    let mut presets = vehicle(&[Use], 1.0);
    presets.physics.jump_strength = 10.0;
    avatar_class(presets, |tick, id, info, action| {
        tick.follow_and_face(id, info, action);
        let is_steep = tick.motion(id).direction.x.abs() < 0.5;
        if action == Use {
            tick.spring(id, info);
        }
        tick.thrust(id, Vector::new(is_steep.into(), 0.0), None);
        tick.change_motion(id, |it| it.rotation = it.direction.angle());
    })
}

/// It always drives. `UP` and `DOWN` choose the gear, which its tally keeps.
fn car_avatar(line: &mut Reader<'_>) -> Read {
    let turn = read_turn(line, 0.15)?;
    avatar_class(
        vehicle(ARROWS, 0.0).with([Counts]),
        move |tick, id, info, action| {
            tick.glide(id, info);
            tick.rotate(id, action, turn);
            if matches!(action, Up | Down) {
                tick.body_mut(id).clocks.tally = (action == Down).into();
            }
            tick.drive(id, tick.body(id).clocks.tally > 0, Some(CAR_SPEED));
        },
    )
}

fn lander_avatar(line: &mut Reader<'_>) -> Read {
    let turn = read_turn(line, 0.3)?;
    avatar_class(
        CommonSettings {
            facing: None,
            ..vehicle(ARROWS, 5.0)
        },
        move |tick, id, info, action| {
            tick.glide(id, info);
            tick.rotate(id, action, turn);
            if action == Up {
                tick.drive(id, false, None);
            }
        },
    )
}

fn spaceship_avatar(line: &mut Reader<'_>) -> Read {
    let (weapons, turn) = (Weapon::read_list(line)?, read_turn(line, 0.3)?);
    let presets = CommonSettings {
        facing: None,
        ..vehicle(USE_AND_ARROWS, 5.0)
    };
    avatar_class(
        presets.with(weapons.iter().map(Weapon::ability)),
        move |tick, id, info, action| {
            tick.glide(id, info);
            if action == Use {
                let aim = Vector::at_angle(tick.motion(id).rotation);
                (0..2).for_each(|_| tick.shoot(id, &weapons, Some(aim.into())));
            }
            tick.rotate(id, action, turn);
            if matches!(action, Up | Down) {
                tick.drive(id, action == Down, None);
            }
        },
    )
}

impl Tick<'_> {
    fn rotate(&mut self, id: BodyId, action: Action, turn: f64) {
        if matches!(action, Left | Right) {
            self.change_motion(id, |it| {
                it.rotation += if action == Left { -turn } else { turn }
            });
        }
    }

    /// Pushes it along its rotation.
    fn drive(&mut self, id: BodyId, backwards: bool, speed: Option<f64>) {
        let angle = self.motion(id).rotation + if backwards { PI } else { 0.0 };
        self.thrust(id, Vector::at_angle(angle), speed);
    }

    /// Stops it from rising or falling, and pushes it up.
    pub(super) fn spring(&mut self, id: BodyId, info: &TypeInfo) {
        self.change_motion(id, |it| it.direction.y = 0.0);
        self.thrust(
            id,
            Vector::new(0.0, -info.settings.physics.jump_strength),
            None,
        );
    }
}
