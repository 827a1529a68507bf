//! From a state to its stored form.

use super::saved::{Details, Pixels, STATUSES, Saved, SavedSprite};
use crate::engine::{Dossier, Flags, Point, Storage, World};
use crate::{JavaRandom, State};

pub(super) fn save(world: &World, level: u32, state: &State, dice: &JavaRandom) -> Saved {
    let contents = world.take_apart(state);
    // The actors come last, and a quarry counts among them alone.
    let is_actor = |sprite: &&Dossier| world.storage(sprite.kind) == Storage::Actor;
    let sleepers = contents.props.len() + contents.sprites.len()
        - contents.sprites.iter().filter(is_actor).count();
    let props = contents
        .props
        .iter()
        .map(|&number| save_prop(world, number));
    let mobiles = contents
        .sprites
        .iter()
        .map(|sprite| save_mobile(sprite, sleepers as u32));
    let is_listed = (0..=u8::MAX).map(|kind| world.storage(kind) != Storage::Fixed);
    let events = contents.meetings.iter();
    Saved {
        level,
        types: world.names.iter().cloned().zip(is_listed).collect(),
        sprites: props.chain(mobiles).collect(),
        avatar: save_mobile(&contents.avatar, sleepers as u32),
        alarms: contents
            .alarms
            .iter()
            .map(|it| (it.due, it.timer))
            .collect(),
        events: events
            .map(|it| (it.own.into(), it.other.into(), it.by_shot, pixels(it.at)))
            .collect(),
        score: contents.score,
        ticks_played: contents.ticks_played,
        status: STATUSES
            .iter()
            .take_while(|&&it| it != contents.status)
            .count() as u8,
        dice: dice.clone(),
    }
}

fn save_prop(world: &World, number: usize) -> SavedSprite {
    let sprite = world.props()[number].sprite;
    let earlier = world.props()[..number].iter().rev().map(|prop| prop.sprite);
    let in_cell = earlier.take_while(|other| other.point() == sprite.point());
    SavedSprite {
        twin: Some(in_cell.filter(|&other| other == sprite).count() as u8),
        details: None,
        ..save_mobile(&world.newborn(sprite.kind(), sprite.point()), 0)
    }
}

fn save_mobile(sprite: &Dossier, sleepers: u32) -> SavedSprite {
    let (clocks, quarry) = (sprite.clocks, sprite.quarry);
    let followed = quarry
        .actor
        .map(|actor| if actor == 0 { 0 } else { sleepers + actor });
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
            quarry: (
                quarry.at.map(pixels),
                followed,
                quarry.reachable.map(pixels),
            ),
        }),
    }
}

fn pixels(point: Point) -> Pixels {
    (point.x, point.y)
}
