//! Effects that change how fast sprites go.

use super::{Read, Table, effect};
use crate::vgdl::Change::{SetsSpeed, SetsVelocity};
use crate::vgdl::{Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("setSpeedForAll", set_speed_for_all),
    ("increaseSpeedToAll", |line| add_to_all_speeds(line, 1.0)),
    ("decreaseSpeedToAll", |line| add_to_all_speeds(line, -1.0)),
    ("halfSpeed", half_speed),
    ("waterPhysics", water_physics),
];

fn set_speed_for_all(line: &mut Reader<'_>) -> Read {
    let (family, speed) = (line.kind("stype")?, line.speed("value", 0.0)?);
    effect(
        Sprites::None,
        [SetsSpeed(Who::Family(family), speed)],
        move |tick, _, _| {
            tick.for_each_in(family, |tick, id| tick.set_speed(id, speed));
        },
    )
}

fn add_to_all_speeds(line: &mut Reader<'_>, sign: f64) -> Read {
    let (family, gain) = (line.kind("stype")?, sign * line.speed("value", 0.1)?);
    effect(
        Sprites::None,
        [SetsVelocity(Who::Family(family))],
        move |tick, _, _| {
            tick.for_each_in(family, |tick, id| {
                tick.change_motion(id, |it| it.speed = (it.speed + gain).max(0.0))
            });
        },
    )
}

fn half_speed(_: &mut Reader<'_>) -> Read {
    effect(
        Sprites::First,
        [SetsVelocity(Who::First)],
        |tick, first, _| {
            tick.change_motion(first, |it| it.speed *= 0.5);
        },
    )
}

/// From now on it sinks slowly.
fn water_physics(_: &mut Reader<'_>) -> Read {
    effect(
        Sprites::First,
        [SetsVelocity(Who::First)],
        |tick, first, _| {
            tick.change_motion(first, |it| it.is_in_water = true);
        },
    )
}
