//! From a state to its stored form.

use super::saved::{ACTIONS, Details, More, Pixels, STATUSES, Saved, SavedSprite};
use crate::compile::{Storage, World};
use crate::sprite::{Flags, Point};
use crate::tick::{Contents, SpriteData};
use crate::{JavaRandom, State};

pub(super) fn save(world: &World, level: u32, state: &State, dice: &JavaRandom) -> Saved {
    let contents = world.take_apart(state);
    // The active sprites come last, and a chase target counts among them alone.
    let is_active = |sprite: &&SpriteData| world.storage(sprite.kind) == Storage::Active;
    let sleepers = contents.immobiles.len() + contents.sprites.len()
        - contents.sprites.iter().filter(is_active).count();
    let immobiles = contents
        .immobiles
        .iter()
        .map(|&number| save_immobile(world, number));
    let mobiles = contents
        .sprites
        .iter()
        .map(|sprite| save_mobile(sprite, sleepers as u32));
    let is_listed = (0..=u8::MAX).map(|kind| world.storage(kind) != Storage::Fixed);
    let events = contents.collisions.iter();
    Saved {
        level,
        types: world.names.iter().cloned().zip(is_listed).collect(),
        sprites: immobiles.chain(mobiles).collect(),
        avatar: save_mobile(&contents.avatar, sleepers as u32),
        running_timers: contents
            .running_timers
            .iter()
            .map(|it| (it.due, it.timer))
            .collect(),
        events: events
            .map(|it| (it.own.into(), it.other.into(), it.by_shot, pixels(it.at)))
            .collect(),
        score: contents.score,
        ticks_played: contents.ticks_played,
        status: index_in(&STATUSES, contents.standing),
        dice: dice.clone(),
        more: Some(save_more(&contents)).filter(|more| *more != More::default()),
    }
}

fn save_more(contents: &Contents) -> More {
    let globals = &contents.globals;
    let others = contents
        .sprites
        .iter()
        .zip(contents.immobiles.len() as u32 + 1..);
    let numbered = [(&contents.avatar, 0)].into_iter().chain(others);
    let motion = |(sprite, number): (&SpriteData, u32)| {
        let it = sprite.motion?;
        let numbers = [it.direction.x, it.direction.y, it.speed, it.rotation];
        Some((
            number,
            numbers.map(f64::to_bits),
            [it.is_on_ground, it.is_in_water],
        ))
    };
    let products = |(sprite, number): (&SpriteData, u32)| {
        let products = sprite.products.iter().map(|it| it.map(Into::into));
        products
            .clone()
            .any(|it| it.is_some())
            .then(|| (number, products.collect()))
    };
    More {
        second_player: (globals.score, index_in(&STATUSES, globals.standing)),
        pending: globals.pending.map(|action| index_in(&ACTIONS, action)),
        first_is_older: globals.first_is_older,
        is_held: globals.is_held,
        is_resampled: globals.is_resampled,
        second_dice: globals.second_dice.clone(),
        repeated_kills: globals.repeated_kills,
        counters: contents.counters.clone(),
        motions: numbered.clone().filter_map(motion).collect(),
        products: numbered.filter_map(products).collect(),
    }
}

fn index_in<T: PartialEq>(all: &[T], item: T) -> u8 {
    all.iter().take_while(|&it| *it != item).count() as u8
}

fn save_immobile(world: &World, number: usize) -> SavedSprite {
    let sprite = world.immobiles.all[number].sprite;
    let earlier = world.immobiles.all[..number]
        .iter()
        .rev()
        .map(|immobile| immobile.sprite);
    let in_cell = earlier.take_while(|other| other.point() == sprite.point());
    SavedSprite {
        twin: Some(in_cell.filter(|&other| other == sprite).count() as u8),
        details: None,
        ..save_mobile(&world.template(sprite.kind(), sprite.point()), 0)
    }
}

fn save_mobile(sprite: &SpriteData, sleepers: u32) -> SavedSprite {
    let (clocks, target) = (sprite.clocks, sprite.target);
    let followed = target
        .active
        .map(|active| if active == 0 { 0 } else { sleepers + active });
    let holdings = sprite.holdings.iter();
    SavedSprite {
        kind: sprite.kind.into(),
        pixels: pixels(sprite.at),
        twin: None,
        facing: (sprite.facing.x, sprite.facing.y),
        is_fresh: sprite.flags.has(Flags::FRESH),
        is_disabled: sprite.flags.has(Flags::DISABLED),
        frozen: sprite
            .flags
            .has(Flags::FROZEN)
            .then(|| (pixels(sprite.last), clocks.wait)),
        details: Some(Details {
            is_oriented: sprite.flags.has(Flags::ORIENTED),
            is_from_avatar: sprite.flags.has(Flags::FROM_AVATAR),
            clocks: [clocks.wait, clocks.age, clocks.tally, clocks.phase],
            stride: sprite.stride.0,
            health: sprite.health,
            resources: holdings
                .map(|&(kind, amount)| (kind.into(), amount))
                .collect(),
            target: (
                target.at.map(pixels),
                followed,
                target.reachable.map(pixels),
            ),
        }),
    }
}

fn pixels(point: Point) -> Pixels {
    (point.x, point.y)
}
