//! Effects that remove sprites.

use std::f64::consts::TAU;

use super::{Outcome, Read, Table, effect};
use crate::sprite::{BodyId, Facing, Vector};
use crate::tick::Tick;
use crate::tick::logic::Shared;
use crate::vgdl::Change::{Kills, ReadsVelocity};
use crate::vgdl::{Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("killSprite", kill_sprite),
    ("killBoth", kill_both),
    ("killAll", kill_all),
    ("killIfAlive", kill_if_alive),
    ("killIfHasLess", kill_if_has_less),
    ("killIfHasMore", kill_if_has_more),
    ("killIfOtherHasMore", kill_if_other_has_more),
    ("killIfFromAbove", kill_if_from_above),
    ("killIfFrontal", |_| kill_by_headings(true)),
    ("killIfNotFrontal", |_| kill_by_headings(false)),
    ("killIfFast", |line| kill_by_speed(line, f64::gt)),
    ("killIfSlow", |line| kill_by_speed(line, f64::lt)),
    ("killIfNotUpright", kill_if_not_upright),
];

fn kill_sprite(_: &mut Reader<'_>) -> Read {
    effect(Sprites::First, [Kills(Who::First)], |tick, first, _| {
        tick.kill(first)
    })
}

fn kill_both(_: &mut Reader<'_>) -> Read {
    effect(
        Sprites::Both,
        [Kills(Who::First), Kills(Who::Second)],
        |tick, first, second| {
            tick.kill(first);
            tick.kill(second);
        },
    )
}

fn kill_all(line: &mut Reader<'_>) -> Read {
    let kind = line.kind("stype")?;
    effect(
        Sprites::None,
        [Kills(Who::Kind(kind))],
        move |tick, _, _| {
            // A heap of sprites sets this off once for each, so a repeat with no new body does nothing.
            match tick.killed_off {
                Some((last, bodies, sprites))
                    if (last, bodies) == (kind, tick.space.bodies.len()) =>
                {
                    tick.repeated_kills = tick.repeated_kills.saturating_add(sprites)
                }
                _ => {
                    let mut sprites = 0;
                    tick.for_each_of(kind, |tick, id| {
                        tick.kill(id);
                        sprites += u32::from(tick.body(id).is_killed);
                    });
                    tick.killed_off = Some((kind, tick.space.bodies.len(), sprites));
                }
            }
        },
    )
}

fn kill_if_alive(_: &mut Reader<'_>) -> Read {
    effect(Sprites::Both, [Kills(Who::First)], |tick, first, second| {
        if !tick.body(second).is_killed {
            tick.kill(first);
        }
    })
}

/// An effect that kills the first sprite, and scores, only if a condition `holds`.
fn kill_if(
    sprites: Sprites,
    holds: impl Fn(&mut Tick<'_>, BodyId, BodyId) -> bool + Shared,
) -> Read {
    effect(sprites, [Kills(Who::First)], move |tick, first, second| {
        let kills = holds(tick, first, second);
        if kills {
            tick.kill(first);
        }
        Outcome::Acted(kills)
    })
}

fn kill_if_has_less(line: &mut Reader<'_>) -> Read {
    let (resource, limit) = (line.resource("resource")?, line.amount("limit", 0)?);
    kill_if(Sprites::First, move |tick, first, _| {
        tick.held(first, resource) <= limit
    })
}

fn kill_if_has_more(line: &mut Reader<'_>) -> Read {
    let (resource, limit) = (line.resource("resource")?, line.amount("limit", 0)?);
    kill_if(Sprites::First, move |tick, first, _| {
        tick.held(first, resource) >= limit
    })
}

fn kill_if_other_has_more(line: &mut Reader<'_>) -> Read {
    let (resource, limit) = (line.resource("resource")?, line.amount("limit", 0)?);
    let price = if line.flag("subtract", false)? {
        limit
    } else {
        0
    };
    kill_if(Sprites::Both, move |tick, _, second| {
        tick.pay(second, resource, limit, price)
    })
}

fn kill_if_from_above(_: &mut Reader<'_>) -> Read {
    kill_if(Sprites::Both, |tick, first, second| {
        tick.body(second).falls_on(tick.body(first))
    })
}

/// It kills a sprite that stood still, or else if whether they met head on is as `wanted`.
fn kill_by_headings(wanted: bool) -> Read {
    kill_if(Sprites::Both, move |tick, first, second| {
        let (own, against) = (
            tick.body(first).heading(),
            tick.body(second).heading().reversed(),
        );
        own == Facing::NONE || (own.vector() == against.vector()) == wanted
    })
}

/// Unless one of the two is static, GVGAI compares their directions, and not their speeds.
fn kill_by_speed(line: &mut Reader<'_>, is_past: fn(&f64, &f64) -> bool) -> Read {
    let limit = line.number("limspeed", 0.0..=1_000.0, 1.0)?;
    let changes = [
        Kills(Who::First),
        ReadsVelocity(Who::First),
        ReadsVelocity(Who::Second),
    ];
    effect(Sprites::Both, changes, move |tick, first, second| {
        let [own, other] = [first, second].map(|id| tick.motion(id));
        let speed = match [first, second].map(|id| tick.info_of(id).settings.is_static) {
            [true, _] => other.speed,
            [false, true] => own.speed,
            [false, false] => Vector::new(
                own.direction.x - other.direction.x,
                own.direction.y - other.direction.y,
            )
            .length(),
        };
        if is_past(&speed, &limit) {
            tick.kill(first);
        }
    })
}

fn kill_if_not_upright(_: &mut Reader<'_>) -> Read {
    effect(
        Sprites::First,
        [Kills(Who::First), ReadsVelocity(Who::First)],
        |tick, first, _| {
            // Straight up is 4.71 radians.
            let rotation = (tick.motion(first).rotation + TAU) % TAU;
            if rotation <= 4.4 || rotation >= 5.0 {
                tick.kill(first);
            }
        },
    )
}
