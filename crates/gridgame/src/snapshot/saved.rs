//! The stored form of a state. Each field, and its place, is part of the format.

use search_core::Status;
use serde::{Deserialize, Serialize};

use crate::JavaRandom;

pub(super) const STATUSES: [Status; 3] = [Status::Playing, Status::Won, Status::Lost];

pub(super) type Pixels = (i32, i32);
/// An index into [`Saved::types`].
pub(super) type TypeIndex = u16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Saved {
    /// A checksum of the level's opening position.
    pub level: u32,
    /// Each with whether the level's sprites of it are listed. If not, they are as they began.
    pub types: Vec<(String, bool)>,
    /// Those of one type are oldest first.
    pub sprites: Vec<SavedSprite>,
    pub avatar: SavedSprite,
    /// The tick when each running timer is due, and its place in the rules. The next is last.
    pub alarms: Vec<(u16, u16)>,
    /// The last tick's events: the two types, whether the first is a shot, and the place.
    pub events: Vec<(TypeIndex, TypeIndex, bool, Pixels)>,
    pub score: i32,
    pub ticks_played: u16,
    /// An index into [`STATUSES`].
    pub status: u8,
    pub dice: JavaRandom,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedSprite {
    pub kind: TypeIndex,
    pub pixels: Pixels,
    /// If it may be one that the level put there: how many of its type the cell got before it.
    pub twin: Option<u8>,
    pub facing: (i16, i16),
    pub is_fresh: bool,
    pub is_disabled: bool,
    /// If it is no longer updated: where it came from, and the ticks until it may move.
    pub frozen: Option<(Pixels, u16)>,
    /// Without these it is as a new sprite of its type.
    pub details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Details {
    pub is_oriented: bool,
    pub is_from_avatar: bool,
    /// The fields of the engine's `Clocks`: wait, age, tally and phase.
    pub clocks: [u16; 4],
    /// Pixels a move, or -1 for less than one.
    pub stride: i32,
    pub health: i32,
    pub resources: Vec<(TypeIndex, i32)>,
    /// Where the sprite that it follows is, that sprite's index in `sprites` plus one (0 for the
    /// avatar), and the last place to which a path led.
    pub quarry: (Option<Pixels>, Option<u32>, Option<Pixels>),
}
