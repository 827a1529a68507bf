//! Avatars that walk, fly and shoot along the rows and columns.

use search_core::grid::Action::{self, Down, Left, Right, Up, Use};
use search_core::grid::{Category, Direction};

use super::weapons::Weapon;
use super::{Read, Table, avatar_class};
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Facing};
use crate::tick::Tick;
use crate::vgdl::Ability::{Acts, Makes};
use crate::vgdl::{CommonSettings, Controls, Gait, Reader, WALL};

pub const ARROWS: &[Action] = &[Left, Right, Down, Up];
pub const USE_AND_ARROWS: &[Action] = &[Use, Left, Right, Down, Up];

pub const CLASSES: Table = &[
    ("MovingAvatar", |_| walker(ARROWS)),
    ("HorizontalAvatar", |_| walker(&[Left, Right])),
    ("VerticalAvatar", |_| walker(&[Up, Down])),
    ("NullAvatar", |_| walker(&[])),
    ("FlakAvatar", flak_avatar),
    ("OrientedAvatar", oriented_avatar),
    ("ShootAvatar", shoot_avatar),
    ("ShootOnlyAvatar", shoot_only_avatar),
    ("MissileAvatar", missile_avatar),
    ("OngoingAvatar", |_| ongoing(ARROWS, Vec::new())),
    ("OngoingShootAvatar", |line| {
        ongoing(USE_AND_ARROWS, Weapon::read_list(line)?)
    }),
    ("OngoingTurningAvatar", ongoing_turning_avatar),
];

pub fn avatar(actions: &'static [Action], gait: Gait) -> CommonSettings {
    let controls = Some(Controls { actions, gait });
    CommonSettings {
        controls,
        category: Category::Avatar,
        speed: 1.0,
        ..CommonSettings::default()
    }
    .with([Acts])
}

/// An avatar that faces a way, and on the grid turns before it moves.
pub fn facing_avatar(actions: &'static [Action], gait: Gait) -> CommonSettings {
    CommonSettings {
        facing: Some(Direction::Right),
        turns_before_moving: true,
        ..avatar(actions, gait).oriented()
    }
}

#[inline]
pub fn way_of(action: Action) -> Facing {
    action.direction().map_or(Facing::NONE, Facing::of)
}

fn walker(actions: &'static [Action]) -> Read {
    avatar_class(avatar(actions, Gait::Walks), |tick, id, info, action| {
        _ = tick.follow_arrow(id, info, action)
    })
}

fn flak_avatar(line: &mut Reader<'_>) -> Read {
    let weapon = Weapon::read_flak(line)?;
    let presets = CommonSettings {
        exit: weapon.map(|it| it.shot),
        ..avatar(&[Use, Left, Right], Gait::Walks)
    };
    avatar_class(
        presets.with(weapon.iter().map(Weapon::ability)),
        move |tick, id, info, action| {
            tick.follow_arrow(id, info, action);
            if action == Use {
                tick.shoot(id, weapon.as_slice(), None);
            }
        },
    )
}

fn oriented_avatar(_: &mut Reader<'_>) -> Read {
    avatar_class(
        facing_avatar(ARROWS, Gait::WalksAndFaces),
        |tick, id, info, action| tick.follow_and_face(id, info, action),
    )
}

fn shoot_avatar(line: &mut Reader<'_>) -> Read {
    let weapons = Weapon::read_list(line)?;
    let presets = facing_avatar(USE_AND_ARROWS, Gait::WalksAndFaces);
    avatar_class(
        presets.with(weapons.iter().map(Weapon::ability)),
        move |tick, id, info, action| {
            tick.follow_and_face(id, info, action);
            if action == Use {
                tick.shoot_ahead(id, &weapons);
            }
        },
    )
}

/// Each key fires a weapon of its own.
fn shoot_only_avatar(line: &mut Reader<'_>) -> Read {
    const KEYS: &[Action] = &[Left, Up, Right, Down, Use];
    let weapons = Weapon::read_list(line)?;
    let presets = facing_avatar(KEYS, Gait::Other);
    avatar_class(
        presets.with(weapons.iter().map(Weapon::ability)),
        move |tick, id, info, action| {
            tick.glide(id, info);
            if let Some((_, &weapon)) = KEYS.iter().zip(&weapons).find(|&(&key, _)| key == action) {
                tick.shoot_ahead(id, &[weapon]);
            }
        },
    )
}

fn missile_avatar(_: &mut Reader<'_>) -> Read {
    avatar_class(facing_avatar(ARROWS, Gait::Glides), |tick, id, info, _| {
        tick.glide(id, info)
    })
}

/// It glides, and an arrow turns it.
fn ongoing(actions: &'static [Action], weapons: Vec<Weapon>) -> Read {
    let presets = facing_avatar(actions, Gait::Glides);
    avatar_class(
        presets.with(weapons.iter().map(Weapon::ability)),
        move |tick, id, info, action| {
            if let Some(way) = action.direction() {
                tick.turn(id, Facing::of(way));
            }
            tick.glide(id, info);
            if action == Use {
                tick.shoot_ahead(id, &weapons);
            }
        },
    )
}

/// It glides, cannot turn back, and leaves a trail.
fn ongoing_turning_avatar(line: &mut Reader<'_>) -> Read {
    let trail = line.optional_product("spawnBehind")?.unwrap_or(WALL);
    avatar_class(
        facing_avatar(ARROWS, Gait::Glides).with([Makes(trail)]),
        move |tick, id, info, action| {
            let (way, faces) = (way_of(action), tick.orientation(id).signs());
            if way != Facing::NONE && way.x * faces.x + way.y * faces.y == 0 {
                tick.turn(id, way);
            }
            tick.glide(id, info);
            if tick.body(id).has_left() {
                tick.create(trail, tick.body(id).last);
            }
        },
    )
}

impl Tick<'_> {
    /// Says whether it moved on the grid. Only under continuous physics does it also glide.
    #[inline(always)]
    fn follow_arrow(&mut self, id: BodyId, info: &TypeInfo, action: Action) -> bool {
        self.glide(id, info);
        self.walk(id, info, way_of(action))
    }

    #[inline(always)]
    pub(super) fn follow_and_face(&mut self, id: BodyId, info: &TypeInfo, action: Action) {
        if self.follow_arrow(id, info, action) {
            self.turn(id, way_of(action));
        }
    }
}
