//! Saved states. They speak of type names and pixels, so that they outlive the engine's layout.
//!
//! This is the only module that uses `bincode`.

use search_core::Status;
use search_core::grid::Direction;
use serde::{Deserialize, Serialize};

use crate::engine::{Contents, Corpse, MAX_MOBILE_SPRITES, Packed, Storage, World};
use crate::{GridGame, JavaRandom, State};

const MAGIC: &[u8; 8] = b"GPSTATE\n";
const VERSION: u16 = 1;
const MAX_BYTES: usize = 16 << 20;

/// The order of each is part of the format.
const STATUSES: [Status; 3] = [Status::Playing, Status::Won, Status::Lost];
const FACINGS: [Option<Direction>; 5] = [
    None,
    Some(Direction::Up),
    Some(Direction::Down),
    Some(Direction::Left),
    Some(Direction::Right),
];

/// A [`State`] and the game's dice, in a form that can be stored.
///
/// Use [`to_bytes`](Self::to_bytes) for files: later releases will open those. It also works
/// with any `serde` format.
///
/// ```
/// use gridgame::{JavaRandom, Snapshot, builtin};
/// use search_core::rand::SeedableRng;
///
/// let game = builtin::GAMES[0].load(0)?;
/// let dice = JavaRandom::seed_from_u64(7);
/// let bytes = Snapshot::take(&game, game.start_state(), &dice).to_bytes();
///
/// let (state, same_dice) = Snapshot::from_bytes(&bytes)?.restore(&game)?;
/// assert_eq!((&state, same_dice), (game.start_state(), dice));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// A checksum of the level's opening position.
    level: u32,
    /// The types whose sprites are listed. Sprites of other types are where the level put them.
    types: Vec<String>,
    sprites: Vec<SavedSprite>,
    avatar: SavedSprite,
    /// For a killed avatar: where it came from, and whether it had moved.
    corpse: Option<((i64, i64), bool)>,
    score: i32,
    ticks_played: u16,
    status: u8,
    dice: JavaRandom,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedSprite {
    /// An index into `types`.
    kind: u16,
    pixels: (i64, i64),
    facing: u8,
    is_fresh: bool,
}

/// Why a saved state cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes do not begin as a saved state does.
    #[error("this is not a saved state")]
    NotASnapshot,
    /// It was saved in this later version of the format.
    #[error("the state has format {0}, which needs a later release")]
    NewerVersion(u16),
    /// The bytes were cut short or changed.
    #[error("the saved state is damaged")]
    Damaged,
    /// It was saved in another game or level.
    #[error("the state was saved in another game or level")]
    OtherLevel,
}

impl Snapshot {
    /// Records `state` of `game`, and the `dice` that it is played with.
    pub fn take(game: &GridGame, state: &State, dice: &JavaRandom) -> Self {
        let world = game.world();
        let kinds = changeable_kinds(world);
        let save = |sprite: &Packed| SavedSprite {
            kind: position_in(&kinds, sprite.kind()).into(),
            pixels: world.grid.to_pixels(sprite.point()),
            facing: position_in(&FACINGS, sprite.facing()),
            is_fresh: sprite.is_fresh(),
        };
        let contents = world.take_apart(state);
        Self {
            level: checksum_of_level(game),
            types: kinds
                .iter()
                .map(|&kind| world.names[usize::from(kind)].clone())
                .collect(),
            sprites: contents.sprites.iter().map(save).collect(),
            avatar: save(&contents.avatar),
            corpse: contents
                .corpse
                .map(|corpse| (world.grid.to_pixels(corpse.last), corpse.is_spent)),
            score: contents.score,
            ticks_played: contents.ticks_played,
            status: position_in(&STATUSES, contents.status),
            dice: dice.clone(),
        }
    }

    /// The state and the dice, from which play goes on exactly as it would have.
    ///
    /// # Errors
    /// The snapshot is not of this level, or holds what no state of it can.
    pub fn restore(&self, game: &GridGame) -> Result<(State, JavaRandom), SnapshotError> {
        let world = game.world();
        let kinds = changeable_kinds(world);
        let names = kinds.iter().map(|&kind| &world.names[usize::from(kind)]);
        if self.level != checksum_of_level(game) || !names.eq(&self.types) {
            return Err(SnapshotError::OtherLevel);
        }
        let contents = self.contents(world, &kinds).ok_or(SnapshotError::Damaged)?;
        let state = world.assemble(&contents);
        let is_in_time = state.status().is_over() || world.referee.ticks_left(&state) > 0;
        if !is_in_time || Self::take(game, &state, &self.dice) != *self {
            return Err(SnapshotError::Damaged);
        }
        Ok((state, self.dice.clone()))
    }

    fn contents(&self, world: &World, kinds: &[u8]) -> Option<Contents> {
        let load = |saved: &SavedSprite, is_avatar: bool| {
            let kind = kinds
                .get(usize::from(saved.kind))
                .filter(|&&kind| world.is_avatar(kind) == is_avatar)?;
            let facing = FACINGS.get(usize::from(saved.facing))?;
            Some(
                Packed::new(*kind, world.grid.point_at(saved.pixels)?, *facing)
                    .with_fresh(saved.is_fresh),
            )
        };
        let sprites: Vec<_> = self
            .sprites
            .iter()
            .map(|saved| load(saved, false))
            .collect::<Option<_>>()?;
        let mobiles = sprites
            .iter()
            .filter(|sprite| world.storage(sprite.kind()) == Storage::Mobile);
        let corpse = match self.corpse {
            Some((pixels, is_spent)) => Some(Corpse {
                last: world.grid.point_at(pixels)?,
                is_spent,
            }),
            None => None,
        };
        (mobiles.count() <= MAX_MOBILE_SPRITES).then_some(Contents {
            avatar: load(&self.avatar, true)?,
            corpse,
            sprites,
            score: self.score,
            ticks_played: self.ticks_played,
            status: *STATUSES.get(usize::from(self.status))?,
        })
    }

    /// The contents of a file: a magic, a version, the snapshot in `bincode`, and a CRC-32.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, bincode::config::standard())
            .expect("plain data can always be written to a Vec");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// The bytes are something else, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let after_magic = bytes
            .strip_prefix(MAGIC)
            .ok_or(SnapshotError::NotASnapshot)?;
        let (&version, rest) = after_magic
            .split_first_chunk()
            .ok_or(SnapshotError::Damaged)?;
        if u16::from_le_bytes(version) > VERSION {
            return Err(SnapshotError::NewerVersion(u16::from_le_bytes(version)));
        }
        let (payload, checksum) = rest.split_last_chunk::<4>().ok_or(SnapshotError::Damaged)?;
        if bytes.len() > MAX_BYTES
            || crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() != *checksum
        {
            return Err(SnapshotError::Damaged);
        }
        let config = bincode::config::standard().with_limit::<MAX_BYTES>();
        match bincode::serde::decode_from_slice(payload, config) {
            Ok((snapshot, length)) if length == payload.len() => Ok(snapshot),
            _ => Err(SnapshotError::Damaged),
        }
    }
}

fn changeable_kinds(world: &World) -> Vec<u8> {
    (0..world.names.len() as u8)
        .filter(|&kind| world.storage(kind) != Storage::Fixed)
        .collect()
}

fn position_in<T: PartialEq>(list: &[T], item: T) -> u8 {
    list.iter().take_while(|listed| **listed != item).count() as u8
}

fn checksum_of_level(game: &GridGame) -> u32 {
    *game
        .checksum
        .get_or_init(|| crc32fast::hash(crate::trace(game, 0, &[]).as_bytes()))
}
