//! Effects that move or turn sprites.

use search_core::grid::Direction;

use super::{Read, Table, effect};
use crate::sprite::{Facing, Point, Vector};
use crate::vgdl::Change::{
    CopiesFacing, FollowsSecond, Jumps, Kills, LeavesCells, Moves, ReadsFacing, StepsBack,
    UndoesAllBut,
};
use crate::vgdl::{KindSet, Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("stepBack", step_back),
    ("undoAll", undo_all),
    ("bounceForward", bounce_forward),
    ("pullWithIt", pull_with_it),
    ("attractGaze", attract_gaze),
    ("align", align),
    ("reverseDirection", reverse_direction),
    ("flipDirection", flip_direction),
    ("turnAround", turn_around),
    ("wrapAround", wrap_around),
    ("teleportToExit", teleport_to_exit),
];

fn step_back(line: &mut Reader<'_>) -> Read {
    let pixel_perfect = line.flag("pixelPerfect", false)?;
    effect(Sprites::First, [StepsBack], move |tick, first, second| {
        let body = tick.body(first);
        let point = if pixel_perfect && second != first {
            body.backed_out_of(tick.body(second))
        } else {
            body.last
        };
        tick.place(first, point);
    })
}

fn undo_all(line: &mut Reader<'_>) -> Read {
    let spared: KindSet = line.kinds("notStype")?.into_iter().collect();
    effect(Sprites::None, [UndoesAllBut(spared)], move |tick, _, _| {
        if tick.undone_but == Some(spared) {
            return;
        }
        tick.spend(tick.space.bodies.len());
        let start = tick.space.chosen.len();
        for (id, body) in tick.space.bodies.iter_mut().enumerate() {
            if body.at != body.last
                && !spared.contains(body.kind)
                && tick.world.info(body.kind).is_updated
            {
                body.at = body.last;
                tick.space.chosen.push(id);
            }
        }
        for index in start..tick.space.chosen.len() {
            tick.arrive(tick.space.chosen[index]);
        }
        tick.space.chosen.truncate(start);
        tick.undone_but = Some(spared);
    })
}

/// Pushes it the way that the second came, or the other way if that faces backwards.
fn bounce_forward(_: &mut Reader<'_>) -> Read {
    effect(Sprites::Both, [FollowsSecond], |tick, first, second| {
        let (went, faces) = (
            tick.body(second).heading(),
            tick.orientation(second).signs(),
        );
        let forwards = |went: i16, faces: i16| if went * faces < 0 { -went } else { went };
        let way = Facing {
            x: forwards(went.x, faces.x),
            y: forwards(went.y, faces.y),
        };
        let has_moved = tick.push(first, way, second);
        tick.turn(first, way);
        if has_moved {
            tick.arrive(first);
        }
    })
}

/// Each line of the rules pulls a sprite once in a tick.
fn pull_with_it(line: &mut Reader<'_>) -> Read {
    let (number, pixel_perfect) = (line.place.line as u32, line.flag("pixelPerfect", false)?);
    // A carrier without a speed pulls by single pixels.
    effect(
        Sprites::Both,
        [FollowsSecond, Jumps, LeavesCells],
        move |tick, first, second| {
            let was_pulled = std::mem::replace(&mut tick.body_mut(first).was_pulled, true);
            if was_pulled
                && tick
                    .space
                    .pulls
                    .iter()
                    .rev()
                    .any(|&pull| pull == (first, number))
            {
                return;
            }
            tick.space.pulls.push((first, number));
            tick.carry(first, second);
            let carrier = tick.body(second).rect();
            if tick.info_of(first).settings.physics.is_continuous {
                tick.body_mut(first).at.y = carrier.y - carrier.height;
                tick.turn(first, Vector::new(tick.motion(first).direction.x, 0.0));
            }
            if pixel_perfect {
                tick.body_mut(first).at = tick.body(second).at;
            }
            tick.arrive(first);
        },
    )
}

fn attract_gaze(line: &mut Reader<'_>) -> Read {
    let (probability, aligns) = (line.chance("prob", 1.0)?, line.flag("align", false)?);
    effect(
        Sprites::Both,
        [if aligns { Jumps } else { Moves }],
        move |tick, first, second| {
            let are_oriented = tick.body(first).is_oriented() && tick.body(second).is_oriented();
            // The dice roll even for a certainty, as GVGAI's do.
            if !are_oriented || tick.dice.next_fraction() >= probability {
                return;
            }
            let (orientation, at, other) = (
                tick.orientation(second),
                tick.body(first).at,
                tick.body(second).at,
            );
            tick.turn(first, orientation);
            if aligns {
                let in_line = if orientation.is_horizontal() {
                    Point { y: other.y, ..at }
                } else {
                    Point { x: other.x, ..at }
                };
                tick.place(first, in_line);
            }
        },
    )
}

fn align(line: &mut Reader<'_>) -> Read {
    let turns = line.flag("orient", true)?;
    let changes = [Jumps]
        .into_iter()
        .chain(turns.then_some(CopiesFacing(Who::Second)));
    effect(Sprites::Both, changes, move |tick, first, second| {
        if turns {
            tick.turn(first, tick.orientation(second));
        }
        tick.place(first, tick.body(second).at);
    })
}

fn reverse_direction(_: &mut Reader<'_>) -> Read {
    effect(Sprites::First, [Moves], |tick, first, _| {
        tick.turn(first, tick.orientation(first).reversed())
    })
}

fn flip_direction(_: &mut Reader<'_>) -> Read {
    effect(Sprites::First, [Moves], |tick, first, _| {
        let way = tick.any_way();
        tick.turn(first, way);
    })
}

/// It steps back, drops by two moves whatever its cooldown, and faces the other way.
fn turn_around(_: &mut Reader<'_>) -> Read {
    effect(Sprites::First, [Jumps], |tick, first, _| {
        tick.body_mut(first).at = tick.body(first).last;
        for _ in 0..2 {
            tick.body_mut(first).clocks.wait = 0;
            tick.walk(first, tick.info_of(first), Facing::of(Direction::Down));
        }
        tick.turn(first, tick.orientation(first).reversed());
        tick.arrive(first);
    })
}

/// It comes in at the edge that it faces away from, `offset` times its size inside.
fn wrap_around(line: &mut Reader<'_>) -> Read {
    let offset: f64 = line.number("offset", -100.0..=100.0, 0.0)?;
    let changes = [Jumps, ReadsFacing(Who::First)]
        .into_iter()
        .chain((offset.fract() != 0.0).then_some(LeavesCells));
    effect(Sprites::First, changes, move |tick, first, _| {
        let (at, size, screen) = (
            tick.body(first).at,
            tick.body(first).size,
            tick.world.grid.screen,
        );
        let entry = |way: i16, size: u16, screen: i32| match way {
            1.. => (offset * f64::from(size)) as i32,
            _ => (f64::from(screen) - f64::from(size) * (1.0 + offset)) as i32,
        };
        let point = match tick.orientation(first).signs() {
            Facing::NONE => at,
            Facing { x: 0, y } => Point {
                y: entry(y, size.height, screen.y),
                ..at
            },
            Facing { x, .. } => Point {
                x: entry(x, size.width, screen.x),
                ..at
            },
        };
        tick.body_mut(first).clocks.wait = tick.info_of(first).settings.cooldown;
        tick.place(first, point);
    })
}

/// It goes to any exit of the second, and dies if the level has none.
fn teleport_to_exit(_: &mut Reader<'_>) -> Read {
    effect(
        Sprites::Both,
        [Jumps, Kills(Who::First)],
        |tick, first, second| {
            let Some(kind) = tick.info_of(second).settings.exit else {
                return;
            };
            let start = tick.choose_all(kind);
            let exits = &tick.space.chosen[start..];
            if exits.is_empty() {
                return tick.kill(first);
            }
            let exit = exits[tick.dice.next_below(exits.len())];
            tick.space.chosen.truncate(start);
            tick.body_mut(first).clocks.wait = tick.info_of(first).settings.cooldown;
            if tick.body(exit).is_oriented() {
                tick.turn(first, tick.orientation(exit));
            }
            tick.place(first, tick.body(exit).at);
        },
    )
}
