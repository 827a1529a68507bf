//! Effects that add sprites, or change what spawners add.

use search_core::grid::Direction;

use super::{Outcome, Read, Table, effect};
use crate::sprite::{BodyId, Point};
use crate::tick::Tick;
use crate::tick::logic::Shared;
use crate::vgdl::Change::{ChangesProducts, Makes};
use crate::vgdl::{KindId, Reader, Sprites, Who};

pub const EFFECTS: Table = &[
    ("cloneSprite", clone_sprite),
    ("spawn", spawn),
    ("spawnBehind", |line| spawn_by_second(line, true, None)),
    ("spawnAbove", |line| spawn_beside(line, Direction::Up)),
    ("spawnBelow", |line| spawn_beside(line, Direction::Down)),
    ("spawnLeft", |line| spawn_beside(line, Direction::Left)),
    ("spawnRight", |line| spawn_beside(line, Direction::Right)),
    ("spawnIfHasLess", spawn_if_has_less),
    ("spawnIfHasMore", spawn_if_has_more),
    ("spawnIfCounterSubTypes", spawn_if_counter_subtypes),
    ("updateSpawnType", update_spawn_type),
];

fn make(tick: &mut Tick<'_>, kind: KindId, at: Point) {
    if let Some(new) = tick.create(kind, at) {
        tick.arrive(new);
    }
}

fn clone_sprite(_: &mut Reader<'_>) -> Read {
    effect(Sprites::First, [Makes(Who::First)], |tick, first, _| {
        make(tick, tick.body(first).kind, tick.body(first).at)
    })
}

fn spawn(line: &mut Reader<'_>) -> Read {
    let (kind, probability) = (line.product("stype")?, line.chance("prob", 1.0)?);
    effect(
        Sprites::First,
        [Makes(Who::Kind(kind))],
        move |tick, first, _| {
            if tick.dice.next_fraction() < probability {
                make(tick, kind, tick.body(first).at);
            }
        },
    )
}

fn spawn_beside(line: &mut Reader<'_>, way: Direction) -> Read {
    let behind = line.flag("stepBack", false)?;
    spawn_by_second(line, behind, Some(way))
}

/// On the second sprite or `beside` it. With `behind`, measured from the place that it has left.
fn spawn_by_second(line: &mut Reader<'_>, behind: bool, beside: Option<Direction>) -> Read {
    let (kind, probability) = (line.product("stype")?, line.chance("prob", 1.0)?);
    effect(
        Sprites::Both,
        [Makes(Who::Kind(kind))],
        move |tick, _, second| {
            let is_lucky = tick.dice.next_fraction() < probability;
            let body = tick.body(second);
            if is_lucky && (!behind || body.has_left()) {
                let point = if behind { body.last } else { body.at };
                make(
                    tick,
                    kind,
                    beside.map_or(point, |way| point.moved(way, tick.world.grid.block)),
                );
            }
        },
    )
}

/// An effect that spawns on the first sprite, and scores, only if a condition `holds` of that.
fn spawn_if(line: &mut Reader<'_>, holds: impl Fn(&mut Tick<'_>, BodyId) -> bool + Shared) -> Read {
    let (kind, probability) = (line.product("stype")?, line.chance("prob", 1.0)?);
    effect(
        Sprites::First,
        [Makes(Who::Kind(kind))],
        move |tick, first, _| {
            let spawns = tick.dice.next_fraction() < probability && holds(tick, first);
            if spawns {
                make(tick, kind, tick.body(first).at);
            }
            Outcome::Acted(spawns)
        },
    )
}

fn spawn_if_has_less(line: &mut Reader<'_>) -> Read {
    let (resource, limit) = (line.resource("resource")?, line.amount("limit", 0)?);
    spawn_if(line, move |tick, first| tick.held(first, resource) <= limit)
}

fn spawn_if_has_more(line: &mut Reader<'_>) -> Read {
    let (resource, limit) = (line.resource("resource")?, line.amount("limit", 0)?);
    let price = line.amount("spend", 0)?;
    spawn_if(line, move |tick, first| {
        tick.pay(first, resource, limit, price)
    })
}

/// It makes `stype` if a family has just `limit` sprites, and half the number of their types is
/// `subTypesNum`. Otherwise it makes `estype`.
fn spawn_if_counter_subtypes(line: &mut Reader<'_>) -> Read {
    let (then, otherwise, family) = (
        line.product("stype")?,
        line.product("estype")?,
        line.kind("stypeCount")?,
    );
    let (sprites, pairs) = (line.amount("limit", 0)?, line.amount("subTypesNum", -1)?);
    let changes = [then, otherwise].map(|kind| Makes(Who::Kind(kind)));
    effect(Sprites::First, changes, move |tick, first, _| {
        let members = tick.world.families[family].members.iter();
        tick.spend_on_counts(members.len());
        let present =
            members.filter(|&&kind| tick.count_enabled(kind) > 0 && tick.count_own(kind) > 0);
        let holds =
            tick.count_enabled(family) as i32 == sprites && present.count() as i32 / 2 == pairs;
        make(
            tick,
            if holds { then } else { otherwise },
            tick.body(first).at,
        );
        if holds {
            Outcome::Acted(true)
        } else {
            Outcome::Else
        }
    })
}

fn update_spawn_type(line: &mut Reader<'_>) -> Read {
    let (product, spawners) = (line.product("stype")?, line.kind("spawnPoint")?);
    let changes = [
        Makes(Who::Kind(product)),
        ChangesProducts(Who::Family(spawners)),
    ];
    effect(Sprites::Both, changes, move |tick, _, second| {
        let met = tick.body(second).kind;
        tick.for_each_in(spawners, |tick, id| tick.replace_product(id, met, product));
    })
}
