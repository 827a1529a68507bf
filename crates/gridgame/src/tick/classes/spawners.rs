//! Sprites that make others.

use search_core::grid::{Category, Direction};

use super::{Read, Table, class, npc, standing};
use crate::Error;
use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Facing};
use crate::tick::Tick;
use crate::vgdl::Ability::{self, Acts, Counts, Makes, PicksProduct, Spawns, SwapsProduct};
use crate::vgdl::{CommonSettings, KindId, Reader};

pub const CLASSES: Table = &[
    ("SpawnPoint", |line| {
        spawner(line, standing(Category::Immovable), false)
    }),
    ("Bomber", |line| spawner(line, bomber(0.0), false)),
    ("RandomBomber", |line| spawner(line, bomber(1.0), true)),
    ("SpawnPointMultiSprite", spawner_of_each),
    ("BomberRandomMissile", spawner_of_any),
];

fn bomber(speed: f64) -> CommonSettings {
    CommonSettings {
        speed,
        facing: Some(Direction::Right),
        ..npc().oriented()
    }
}

fn spawner(line: &mut Reader<'_>, presets: CommonSettings, wanders: bool) -> Read {
    line.require("stype")?;
    let product = line.optional_product("stype")?;
    let spawning = Spawning::read(line, Vec::from_iter(product))?;
    let presets = CommonSettings {
        exit: product,
        ..presets
    };
    class(
        spawning.declare(presets).with([SwapsProduct]),
        move |tick, id, info| {
            if wanders {
                let way = tick.any_way();
                tick.walk(id, info, way);
            }
            spawning.run(tick, id, info, None);
        },
    )
}

fn spawner_of_each(line: &mut Reader<'_>) -> Read {
    line.require("stypes")?;
    let products = line.products("stypes")?;
    let spawning = Spawning::read(line, products)?;
    let presets = CommonSettings {
        is_static: true,
        ..bomber(0.0)
    };
    class(spawning.declare(presets), move |tick, id, info| {
        spawning.run(tick, id, info, None)
    })
}

fn spawner_of_any(line: &mut Reader<'_>) -> Read {
    line.require("stypeMissile")?;
    let products = line.products("stypeMissile")?;
    let spawning = Spawning::read(line, products)?;
    class(
        spawning
            .declare(bomber(0.0))
            .with([SwapsProduct, PicksProduct]),
        move |tick, id, info| {
            let count = spawning.products.len();
            let chosen = (count > 0).then(|| tick.dice.next_below(count));
            spawning.run(tick, id, info, chosen);
        },
    )
}

struct Spawning {
    products: Vec<KindId>,
    probability: f64,
    /// It vanishes when it has made this many.
    total: Option<u16>,
    product_facing: Option<Direction>,
}

impl Spawning {
    fn read(line: &mut Reader<'_>, products: Vec<KindId>) -> Result<Self, Error> {
        let total = line.number("total", 0..=i32::MAX as u32, 0)?;
        Ok(Self {
            products,
            probability: line.chance("prob", 1.0)?,
            total: u16::try_from(total).ok().filter(|&total| total > 0),
            product_facing: line.orientation("spawnorientation")?.flatten(),
        })
    }

    fn declare(&self, presets: CommonSettings) -> CommonSettings {
        let products = self.products.iter().copied().map(Makes);
        presets
            .with([Acts, Spawns])
            .with(products)
            .with(self.total.map(|_| Counts))
    }

    /// When the time comes, it makes the product in the `chosen` place, or else each.
    #[inline(always)]
    fn run(&self, tick: &mut Tick<'_>, id: BodyId, info: &TypeInfo, chosen: Option<usize>) {
        let is_time = tick.is_time_to_spawn(id, info.settings.cooldown);
        if tick.dice.next_coarse_fraction() < self.probability && is_time {
            self.spawn(tick, id, chosen);
        }
        tick.drift(id, info);
    }

    #[inline(never)]
    fn spawn(&self, tick: &mut Tick<'_>, id: BodyId, chosen: Option<usize>) {
        for place in chosen.map_or(0..self.products.len(), |place| place..place + 1) {
            self.make(tick, id, place);
        }
        if self
            .total
            .is_some_and(|total| tick.body(id).clocks.tally >= total)
        {
            tick.kill(id);
        }
    }

    fn make(&self, tick: &mut Tick<'_>, id: BodyId, place: usize) {
        let product = tick
            .replaced_product(id, place)
            .unwrap_or(self.products[place]);
        let Some(new) = tick.create(product, tick.body(id).at) else {
            return;
        };
        tick.body_mut(id).clocks.tally += u16::from(self.total.is_some());
        match self.product_facing {
            Some(way) => tick.turn(new, Facing::of(way)),
            None if tick.orientation(new).is(Facing::NONE) => tick.turn(new, tick.orientation(id)),
            None => {}
        }
    }
}

impl Tick<'_> {
    /// As in GVGAI, that is when the number of the spawner's first tick plus that of this one is a
    /// multiple of its `period`.
    #[inline]
    fn is_time_to_spawn(&mut self, id: BodyId, period: u16) -> bool {
        if period == 1 {
            return true;
        }
        let tick = self.number();
        let phase = &mut self.body_mut(id).clocks.phase;
        *phase = match *phase {
            0 => 2 * tick % period + 1,
            last if last >= period => 1,
            earlier => earlier + 1,
        };
        *phase == 1
    }

    /// The type that an effect has put in this `place` on a spawner's list.
    #[inline]
    fn replaced_product(&self, id: BodyId, place: usize) -> Option<KindId> {
        let shape = self.info_of(id).shape;
        let word = shape
            .has_products
            .then(|| self.body(id).extras as usize + shape.products_offset() + place / 8)?;
        self.space.extras[word].to_le_bytes()[place % 8].checked_sub(1)
    }

    /// A spawner of one type now makes `new`. One that picks from a list does so in place of `old`.
    pub(in crate::tick) fn replace_product(&mut self, id: BodyId, old: KindId, new: KindId) {
        let info = self.info_of(id);
        let mut listed = info
            .settings
            .abilities
            .iter()
            .filter_map(Ability::product)
            .zip(0..);
        let found = listed.find(|&(first, place)| {
            !info.settings.has(PicksProduct)
                || self.replaced_product(id, place).unwrap_or(first) == old
        });
        if let Some((_, place)) = found.filter(|_| info.shape.has_products) {
            let word = self.body(id).extras as usize + info.shape.products_offset() + place / 8;
            let mut bytes = self.space.extras[word].to_le_bytes();
            bytes[place % 8] = new + 1;
            self.space.extras[word] = u64::from_le_bytes(bytes);
        }
    }
}
