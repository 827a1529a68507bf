//! Sprites that stand, lie about, fly, or last only a moment.

use search_core::grid::Category;

use super::{Read, Table, WAYS, class, standing};
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Facing, Point};
use crate::tick::Tick;
use crate::vgdl::Ability::{Acts, Counts, Makes, PicksFacing};
use crate::vgdl::{CommonSettings, Reader};

/// The age at which a spreader spreads.
const SPREADING_AGE: u16 = 2;

pub const CLASSES: Table = &[
    ("Immovable", |_| object(standing(Category::Immovable))),
    ("Door", |_| object(standing(Category::Portal))),
    ("Portal", portal),
    ("Conveyor", |_| {
        object(standing(Category::Immovable).oriented())
    }),
    ("Passive", |_| object(CommonSettings::default())),
    ("SpriteProducer", |_| object(CommonSettings::default())),
    ("Resource", |line| resource(line, false)),
    ("ResourcePack", |line| resource(line, true)),
    ("Missile", |_| object(missile())),
    // GVGAI never finished this one.
    ("ErraticMissile", |_| object(missile())),
    ("RandomMissile", random_missile),
    ("Flicker", |line| flicker(line, CommonSettings::default())),
    ("OrientedFlicker", |line| {
        flicker(line, CommonSettings::default().oriented())
    }),
    ("Spreader", spreader),
];

/// It does nothing, unless it has a speed and a facing.
fn object(presets: CommonSettings) -> Read {
    class(presets, |tick, id, info| tick.drift(id, info))
}

fn portal(line: &mut Reader<'_>) -> Read {
    let exit = line.optional_kind("stype")?;
    object(CommonSettings {
        exit,
        ..standing(Category::Portal)
    })
}

/// A pack of another resource leaves the limit to that one.
fn resource(line: &mut Reader<'_>, is_pack: bool) -> Read {
    let (other, limit) = (
        line.optional_kind("resource_name")?,
        line.amount("limit", 2)?,
    );
    object(CommonSettings {
        category: Category::Resource,
        is_static: is_pack,
        worth: other.or(line.declared).zip(Some(line.amount("value", 1)?)),
        resource_limit: (!is_pack || other.is_none()).then_some(limit),
        ..CommonSettings::default()
    })
}

fn missile() -> CommonSettings {
    CommonSettings {
        speed: 1.0,
        ..CommonSettings::default()
    }
    .oriented()
}

fn random_missile(_: &mut Reader<'_>) -> Read {
    let presets = CommonSettings {
        is_undecided: true,
        ..missile()
    };
    class(presets.with([Acts, PicksFacing]), |tick, id, info| {
        if tick.orientation(id).is(Facing::UNDECIDED) {
            let way = tick.any_way();
            tick.turn(id, way);
        }
        tick.glide(id, info);
    })
}

fn flicker(line: &mut Reader<'_>, presets: CommonSettings) -> Read {
    let limit = line.ticks("limit")?.unwrap_or(1);
    class(presets.with([Acts, Counts]), move |tick, id, info| {
        fade(tick, id, info, limit)
    })
}

/// A flicker that may put a sprite on each of its four sides.
fn spreader(line: &mut Reader<'_>) -> Read {
    line.require("stype")?;
    let (product, probability) = (
        line.optional_product("stype")?,
        line.chance("spreadprob", 1.0)?,
    );
    let limit = line.ticks("limit")?.unwrap_or(1);
    let presets = CommonSettings {
        exit: product,
        ..CommonSettings::default()
    };
    class(
        presets.with([Acts, Counts]).with(product.map(Makes)),
        move |tick, id, info| {
            fade(tick, id, info, limit);
            let Some(product) = product.filter(|_| tick.body(id).clocks.age == SPREADING_AGE)
            else {
                return;
            };
            let from = tick.body(id).last_rect();
            for (x, y) in WAYS.map(|way| way.delta()) {
                if tick.dice.next_fraction() < probability {
                    tick.create(
                        product,
                        Point {
                            x: from.x + x * from.width,
                            y: from.y + y * from.height,
                        },
                    );
                }
            }
        },
    )
}

#[inline(always)]
fn fade(tick: &mut Tick<'_>, id: BodyId, info: &TypeInfo, limit: u16) {
    tick.glide(id, info);
    let clocks = &mut tick.body_mut(id).clocks;
    clocks.age += 1;
    if clocks.age > info.settings.lifetime.unwrap_or(u16::MAX).min(limit + 1) {
        tick.kill(id);
    }
}
