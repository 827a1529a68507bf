//! Effects that stop a sprite at a wall, or send it back from one.

use std::cmp::Ordering;

use super::{Outcome, Read, Table, effect};
use crate::sprite::{Body, BodyId, Motion, Rect, Vector};
use crate::tick::Tick;
use crate::vgdl::{Change, Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("wallStop", wall_stop),
    ("wallBounce", wall_bounce),
    ("wallReverse", wall_reverse),
    ("bounceDirection", bounce_direction),
];

const CHANGES: [Change; 1] = [Change::SetsVelocity(Who::First)];

/// The side of an obstacle that a sprite has run into.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    LeftOrRight,
    TopOrBottom,
    Corner,
}

impl Side {
    /// From the gaps that it had to close on each axis: the one that it closed sooner.
    fn reached_first(gaps: (i32, i32), velocity: Vector) -> Self {
        let time = |gap: i32, speed: f64| (f64::from(gap) / speed).abs();
        match time(gaps.0, velocity.x).partial_cmp(&time(gaps.1, velocity.y)) {
            Some(Ordering::Less) => Self::LeftOrRight,
            Some(Ordering::Greater) => Self::TopOrBottom,
            Some(Ordering::Equal) | None => Self::Corner,
        }
    }

    fn of_wall(wall: Rect, body: &Body, velocity: Vector) -> Self {
        let (now, before) = (body.rect(), body.last_rect());
        if wall.x <= now.x && now.right() <= wall.right() {
            return Self::TopOrBottom;
        }
        if wall.y <= now.y && now.bottom() <= wall.bottom() {
            return Self::LeftOrRight;
        }
        let gap = |speed: f64, own: (i32, i32), wall: (i32, i32)| match speed {
            0.0 => own.0 - wall.0,
            0.0.. => own.1 - wall.0,
            _ => own.0 - wall.1,
        };
        let across = gap(
            velocity.x,
            (before.x, before.right()),
            (wall.x, wall.right()),
        );
        let down = gap(
            velocity.y,
            (before.y, before.bottom()),
            (wall.y, wall.bottom()),
        );
        Self::reached_first((across, down), velocity)
    }
}

/// It backs out of the wall, and keeps only the part of its velocity that runs along it.
fn wall_stop(_: &mut Reader<'_>) -> Read {
    effect(Sprites::Both, CHANGES, |tick, first, second| {
        tick.place(first, tick.body(first).backed_out_of(tick.body(second)));
        let [own, wall] = [first, second].map(|id| tick.body(id).rect().doubled_centre());
        let Vector { x, y } = tick.motion(first).direction;
        let is_beside = (own.x - wall.x).abs() > (own.y - wall.y).abs();
        keep_only(
            tick,
            first,
            if is_beside {
                Vector::new(0.0, y)
            } else {
                Vector::new(x, 0.0)
            },
        );
    })
}

fn wall_bounce(_: &mut Reader<'_>) -> Read {
    off_walls(|tick, id, side, Vector { x, y }| {
        let mirrored = match side {
            Side::LeftOrRight => Vector::new(-x, y),
            Side::TopOrBottom => Vector::new(x, -y),
            Side::Corner => Vector::new(-x, -y),
        };
        tick.turn(id, mirrored);
    })
}

/// It walks on along a floor, and turns back at a wall.
fn wall_reverse(_: &mut Reader<'_>) -> Read {
    off_walls(|tick, id, side, Vector { x, .. }| {
        keep_only(
            tick,
            id,
            Vector::new(if side == Side::TopOrBottom { x } else { -x }, 0.0),
        );
    })
}

/// Off a paddle it goes at an angle that grows with its distance from the paddle's middle.
fn bounce_direction(line: &mut Reader<'_>) -> Read {
    let widest = line
        .number("maxBounceAngleDeg", -360.0..=360.0, 60.0f64)?
        .to_radians();
    effect(Sprites::Both, CHANGES, move |tick, first, second| {
        let (before, paddle) = (tick.body(first).last_rect(), tick.body(second).rect());
        let gaps = (
            (before.x - paddle.right())
                .abs()
                .min((before.right() - paddle.x).abs()),
            (before.y - paddle.bottom())
                .abs()
                .min((before.bottom() - paddle.y).abs()),
        );
        let (own, middle, motion) = (
            tick.body(first).rect().doubled_centre(),
            paddle.doubled_centre(),
            tick.motion(first),
        );
        // Its parts are away from the paddle, and along it.
        let leaving = |doubled_offset: i32, length: i32| {
            Vector::at_angle(
                (f64::from(doubled_offset) / f64::from(length)).clamp(-1.0, 1.0) * widest,
            )
        };
        let direction = match Side::reached_first(gaps, motion.velocity()) {
            Side::TopOrBottom => {
                let Vector { x: away, y: along } = leaving(own.x - middle.x, paddle.width);
                Vector::new(along, if own.y < middle.y { -away } else { away }).normalised()
            }
            Side::LeftOrRight => {
                let Vector { x: away, y: along } = leaving(middle.y - own.y, paddle.height);
                Vector::new(if own.x > middle.x { away } else { -away }, -along).normalised()
            }
            Side::Corner => Vector::new(-motion.direction.x, motion.direction.y),
        };
        tick.turn(first, direction);
    })
}

/// Cuts its velocity down to a `part` of its direction, but leaves it enough speed to fall.
fn keep_only(tick: &mut Tick<'_>, id: BodyId, part: Vector) {
    let gravity = tick.info_of(id).settings.physics.gravity;
    tick.change_motion(id, |motion| {
        let speed = (part.length() * motion.speed).max(motion.gravity(gravity));
        *motion = Motion {
            direction: part.normalised(),
            speed,
            ..*motion
        };
    });
}

/// An effect that meets all the walls that a sprite overlaps at once: two in line as one, and
/// otherwise the nearest. It `turns` the sprite, and then it and the walls step back.
fn off_walls(turns: fn(&mut Tick<'_>, BodyId, Side, Vector)) -> Read {
    effect(
        Sprites::FirstAndAllSeconds,
        CHANGES,
        move |tick, first, _| {
            let body = tick.body(first);
            let walls = tick
                .space
                .seconds
                .iter()
                .map(|entry| tick.body(entry.body()));
            let joined = match tick.space.seconds[..] {
                [one, other] => join(tick.body(one.body()).rect(), tick.body(other.body()).rect()),
                _ => None,
            };
            let centre = body.last_rect().doubled_centre();
            let nearest = walls.min_by_key(|wall| {
                wall.last_rect()
                    .doubled_centre()
                    .squared_distance_to(centre)
            });
            if let Some(wall) = joined.or(nearest.map(Body::rect)) {
                let motion = tick.motion(first);
                turns(
                    tick,
                    first,
                    Side::of_wall(wall, body, motion.velocity()),
                    motion.direction,
                );
            }
            tick.place(first, tick.body(first).last);
            for index in 0..tick.space.seconds.len() {
                let wall = tick.space.seconds[index].body();
                tick.place(wall, tick.body(wall).last);
            }
            if joined.is_some() {
                Outcome::RanTwice
            } else {
                Outcome::Ran
            }
        },
    )
}

/// Two walls in one column or row as one, which is twice as long as the first.
fn join(one: Rect, other: Rect) -> Option<Rect> {
    let (centre, other_centre) = (one.doubled_centre(), other.doubled_centre());
    if centre.x == other_centre.x {
        Some(Rect {
            y: one.y.min(other.y),
            height: 2 * one.height,
            ..one
        })
    } else {
        (centre.y == other_centre.y).then(|| Rect {
            x: one.x.min(other.x),
            width: 2 * one.width,
            ..one
        })
    }
}
