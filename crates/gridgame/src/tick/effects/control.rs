//! Effects on the game itself: its other effects, its timers and its scores.

use super::{Read, Table, effect, find};
use crate::sprite::BodyId;
use crate::tick::Tick;
use crate::vgdl::Change::{Kills, StartsTimer};
use crate::vgdl::{Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("shieldFrom", shield_from),
    ("addTimer", add_timer),
    ("removeScore", remove_score),
];

/// Until the tick ends, no `ftype` runs between the first's own type and `stype`.
fn shield_from(line: &mut Reader<'_>) -> Read {
    let word = line
        .settings
        .text("ftype")
        .ok_or_else(|| line.missing("ftype"))?;
    let (name, against) = (find(line.place, word)?.0, line.kind("stype")?);
    effect(Sprites::First, [], move |tick, first, _| {
        let shield = (tick.body(first).kind, against, name);
        if !tick.space.shields.contains(&shield) {
            tick.space.shields.push(shield);
        }
    })
}

/// The reader of the `InteractionSet` reads the timer's own effect.
fn add_timer(line: &mut Reader<'_>) -> Read {
    let timer = line.next_timer;
    effect(Sprites::None, [StartsTimer], move |tick, _, _| {
        tick.start_timer(timer)
    })
}

/// The players of the avatars of type `stype`, or else of the first sprite, lose all their points.
fn remove_score(line: &mut Reader<'_>) -> Read {
    let (kind, kills) = (
        line.optional_kind("stype")?,
        line.flag("killSecond", false)?,
    );
    effect(
        Sprites::First,
        kills.then_some(Kills(Who::Second)),
        move |tick, first, second| {
            let reset = |tick: &mut Tick<'_>, id: BodyId| {
                if id == tick.avatars[0] {
                    tick.state.head.score = 0;
                } else if id == tick.avatars[1] {
                    tick.world
                        .layout
                        .change_globals(tick.state, |it| it.score = 0);
                }
                if kills && second != first && tick.body(id).is_avatar {
                    tick.remove(second);
                }
            };
            match kind {
                Some(kind) => tick.for_each_of(kind, reset),
                None => reset(tick, first),
            }
        },
    )
}
