//! Effects that replace a sprite by one of another type.

use super::{Outcome, Read, Table, effect};
use crate::Error;
use crate::sprite::{BodyId, Facing, Flags};
use crate::tick::Tick;
use crate::vgdl::Change::{self, CopiesFacing, Kills, MakesOriented, Replaces};
use crate::vgdl::{KindId, Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("transformTo", transform_to),
    ("transformToAll", transform_to_all),
    ("transformIfCount", transform_if_count),
    ("transformToRandomChild", transform_to_random_child),
    ("transformToSingleton", transform_to_singleton),
];

/// The settings that all but `transformToSingleton` share.
#[derive(Clone, Copy)]
struct Transform {
    kills_second: bool,
    keeps_facing: bool,
}

impl Transform {
    fn read(line: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self {
            kills_second: line.flag("killSecond", false)?,
            keeps_facing: line.flag("forceOrientation", false)?,
        })
    }

    fn changes(self, old: Who, new: impl IntoIterator<Item = KindId>) -> Vec<Change> {
        let mut changes = Vec::from_iter(new.into_iter().map(|kind| Replaces(old, kind)));
        changes.extend(self.kills_second.then_some(Kills(Who::Second)));
        changes.extend(self.keeps_facing.then_some(CopiesFacing(old)));
        changes
    }

    /// Replaces `old` by `new`, if that could be made, when the sprites of `pair` meet.
    fn run(self, tick: &mut Tick<'_>, old: BodyId, new: Option<BodyId>, pair: (BodyId, BodyId)) {
        let Some(new) = new else {
            return;
        };
        let lacks_facing = tick.body(old).is_oriented()
            && tick.body(new).is_oriented()
            && tick.orientation(new).is(Facing::NONE);
        if self.keeps_facing || lacks_facing {
            tick.turn(new, tick.orientation(old));
        }
        tick.body_mut(new).health = tick.body(old).health;
        tick.succeed(old, new);
        if self.kills_second && pair.1 != pair.0 {
            tick.remove(pair.1);
        }
    }
}

fn transform_to(line: &mut Reader<'_>) -> Read {
    let (kind, transform) = (line.product("stype")?, Transform::read(line)?);
    effect(
        Sprites::First,
        transform.changes(Who::First, [kind]),
        move |tick, first, second| {
            if !tick.body(first).is_disabled() {
                let new = tick.create(kind, tick.body(first).at);
                transform.run(tick, first, new, (first, second));
            }
        },
    )
}

fn transform_to_all(line: &mut Reader<'_>) -> Read {
    let (from, to, transform) = (
        line.kind("stype")?,
        line.product("stypeTo")?,
        Transform::read(line)?,
    );
    effect(
        Sprites::None,
        transform.changes(Who::Kind(from), [to]),
        move |tick, first, second| {
            tick.for_each_of(from, |tick, old| {
                let new = tick.force_create(to, tick.body(old).at);
                transform.run(tick, old, new, (first, second));
            });
        },
    )
}

fn transform_if_count(line: &mut Reader<'_>) -> Read {
    let (counted, range) = (
        line.kind("stypeCount")?,
        line.amount("geq", 0)?..=line.amount("leq", i32::MAX)?,
    );
    let (then, otherwise) = (line.product("stype")?, line.optional_product("estype")?);
    let transform = Transform::read(line)?;
    let changes = transform.changes(Who::First, [then].into_iter().chain(otherwise));
    effect(Sprites::Both, changes, move |tick, first, second| {
        tick.spend_on_counts(1);
        let (kind, outcome) = match otherwise {
            _ if range.contains(&(tick.count(counted) as i32)) => (then, Outcome::Then),
            Some(otherwise) => (otherwise, Outcome::Else),
            None => return Outcome::Neither,
        };
        let new = tick.force_create(kind, tick.body(first).at);
        transform.run(tick, first, new, (first, second));
        outcome
    })
}

/// To any other member of the family, which as in GVGAI may be an ancestor.
fn transform_to_random_child(line: &mut Reader<'_>) -> Read {
    let (parent, transform) = (line.kind("stype")?, Transform::read(line)?);
    let mut kinds = line.kinds[parent].family.clone();
    kinds.retain(|&kind| kind != parent);
    effect(
        Sprites::First,
        transform.changes(Who::First, kinds.clone()),
        move |tick, first, second| {
            if !kinds.is_empty() {
                let kind = kinds[tick.dice.next_below(kinds.len())];
                let new = tick.create(kind, tick.body(first).at);
                transform.run(tick, first, new, (first, second));
            }
        },
    )
}

/// Any sprite that is an `stype` already becomes an `stype_other`.
fn transform_to_singleton(line: &mut Reader<'_>) -> Read {
    let (kind, other) = (line.product("stype")?, line.product("stype_other")?);
    let faces_second = line.flag("takeOrientation", false)?;
    let mut changes = vec![Replaces(Who::First, kind), Replaces(Who::Kind(kind), other)];
    if faces_second {
        changes.extend([MakesOriented(Who::Kind(kind)), CopiesFacing(Who::Second)]);
    }
    // It always keeps a facing, and never health.
    let convert = |tick: &mut Tick<'_>, old: BodyId, kind: KindId| {
        let new = tick.create(kind, tick.body(old).at)?;
        if tick.body(old).is_oriented() && tick.body(new).is_oriented() {
            tick.turn(new, tick.orientation(old));
        }
        tick.succeed(old, new);
        Some(new)
    };
    effect(Sprites::Both, changes, move |tick, first, second| {
        tick.for_each_of(kind, |tick, old| _ = convert(tick, old, other));
        if let Some(new) = convert(tick, first, kind).filter(|_| faces_second) {
            tick.turn(new, tick.orientation(second).reversed());
            tick.body_mut(new).flags.set(Flags::ORIENTED, true);
        }
    })
}

impl Tick<'_> {
    /// `new` takes over where `old` came from, its resources, and its player.
    fn succeed(&mut self, old: BodyId, new: BodyId) {
        self.body_mut(new).last = self.body(old).last;
        self.hand_over_inventory(old, new);
        if self.body(old).is_avatar && self.body(new).is_avatar {
            let player = self.body(old).clocks.phase;
            self.body_mut(new).clocks.phase = player;
            let steered = std::mem::replace(&mut self.avatars[usize::from(player)], new);
            // The one that was steered may live on, if it is not the one replaced.
            self.space.active_types.insert(self.body(steered).kind);
            self.remove(old);
        } else {
            self.kill(old);
        }
        self.arrive(new);
    }
}
