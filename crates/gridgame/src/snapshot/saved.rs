//! The stored form of a state. Each field, and its place, is part of the format.

use search_core::grid::Action;
use serde::{Deserialize, Serialize};

use crate::JavaRandom;
use crate::state::Standing;

pub(super) const STATUSES: [Standing; 4] = [
    Standing::Playing,
    Standing::Won,
    Standing::Lost,
    Standing::Stopped,
];
pub(super) const ACTIONS: [Action; 6] = [
    Action::Nil,
    Action::Use,
    Action::Left,
    Action::Right,
    Action::Down,
    Action::Up,
];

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
    #[serde(rename = "alarms")]
    pub running_timers: Vec<(u16, u16)>,
    /// The last tick's events: the two types, whether the first is a shot, and the place.
    pub events: Vec<(TypeIndex, TypeIndex, bool, Pixels)>,
    pub score: i32,
    pub ticks_played: u16,
    /// An index into [`STATUSES`].
    pub status: u8,
    pub dice: JavaRandom,
    /// Format 2 ends before this.
    #[serde(default)]
    pub more: Option<More>,
}

/// What two players, exact velocities and a few rare words add.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct More {
    /// Player 1's score and status. That avatar is the first in `sprites` that acts.
    pub second_player: (i32, u8),
    /// Player 0's action for the coming tick, as an index into [`ACTIONS`].
    pub pending: Option<u8>,
    pub first_is_older: bool,
    pub is_held: bool,
    pub is_resampled: bool,
    pub second_dice: Option<JavaRandom>,
    pub repeated_kills: u16,
    pub counters: Vec<i32>,
    /// In order, each with its sprite's index in `sprites` plus one (0 for the avatar): the bits of
    /// its direction, speed and rotation, and whether it is on the ground and in water.
    pub motions: Vec<(u32, [u64; 4], [bool; 2])>,
    /// Likewise, for each of a spawner's products, the type that has replaced it.
    pub products: Vec<(u32, Vec<Option<TypeIndex>>)>,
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
    #[serde(rename = "quarry")]
    pub target: (Option<Pixels>, Option<u32>, Option<Pixels>),
}
