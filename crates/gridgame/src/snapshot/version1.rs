//! The first format, whose sprites have no clocks, health or resources.

use serde::Deserialize;

use super::saved::{Pixels, Saved, SavedSprite, TypeIndex};
use crate::JavaRandom;

const FACINGS: [(i16, i16); 5] = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)];

#[derive(Deserialize)]
pub(super) struct Version1 {
    level: u32,
    /// The types whose sprites are listed.
    types: Vec<String>,
    sprites: Vec<Sprite>,
    avatar: Sprite,
    /// For a killed avatar: where it came from, and whether it had moved.
    corpse: Option<(Pixels, bool)>,
    score: i32,
    ticks_played: u16,
    status: u8,
    dice: JavaRandom,
}

#[derive(Deserialize)]
struct Sprite {
    kind: TypeIndex,
    pixels: Pixels,
    facing: u8,
    is_fresh: bool,
}

impl Version1 {
    pub fn upgrade(self) -> Option<Saved> {
        let upgrade = |sprite: &Sprite| {
            Some(SavedSprite {
                kind: sprite.kind,
                pixels: sprite.pixels,
                twin: Some(0),
                facing: *FACINGS.get(usize::from(sprite.facing))?,
                is_fresh: sprite.is_fresh,
                is_disabled: false,
                frozen: None,
                details: None,
            })
        };
        Some(Saved {
            level: self.level,
            sprites: self.sprites.iter().map(upgrade).collect::<Option<_>>()?,
            avatar: SavedSprite {
                is_disabled: self.corpse.is_some(),
                frozen: self
                    .corpse
                    .map(|(last, has_moved)| (last, has_moved.into())),
                ..upgrade(&self.avatar)?
            },
            types: self.types.into_iter().map(|name| (name, true)).collect(),
            running_timers: Vec::new(),
            events: Vec::new(),
            score: self.score,
            ticks_played: self.ticks_played,
            status: self.status,
            dice: self.dice,
            more: None,
        })
    }
}
