//! Saved states. They speak of type names and pixels, so that they outlive the engine's layout.
//!
//! This is the only module that uses `bincode`.

mod load;
mod save;
mod saved;
mod version1;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{GridGame, JavaRandom, State};
use load::Loader;
use saved::Saved;
use version1::Version1;

const MAGIC: &[u8; 8] = b"GPSTATE\n";
const VERSION: u16 = 3;
/// Format 3 is format 2 and one optional field. This is how `bincode` writes its absence.
const NO_MORE: &[u8] = &[0];
const MAX_BYTES: usize = 64 << 20;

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
pub struct Snapshot(Saved);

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
        Self(save::save(
            game.world(),
            checksum_of_level(game),
            state,
            dice,
        ))
    }

    /// The state and the dice, from which play goes on exactly as it would have.
    ///
    /// # Errors
    /// The snapshot is not of this level, or holds what no state of it can.
    pub fn restore(&self, game: &GridGame) -> Result<(State, JavaRandom), SnapshotError> {
        let (world, saved) = (game.world(), &self.0);
        let loader = Loader::new(world, saved)
            .filter(|_| saved.level == checksum_of_level(game))
            .ok_or(SnapshotError::OtherLevel)?;
        let contents = loader.contents(game.start_state());
        let (state, _) = game
            .engine()
            .assemble(&contents.ok_or(SnapshotError::Damaged)?);
        let is_in_time =
            state.status().is_over() || world.terminations.ticks_left(state.ticks_played()) > 0;
        // The engine drops what a sprite's type cannot have. The first format had none of that.
        let is_whole =
            saved.avatar.details.is_none() || Self::take(game, &state, &saved.dice) == *self;
        if !is_in_time || !is_whole {
            return Err(SnapshotError::Damaged);
        }
        Ok((state, saved.dice.clone()))
    }

    /// The contents of a file: a magic, a version, the snapshot in `bincode`, and a CRC-32.
    pub fn to_bytes(&self) -> Vec<u8> {
        // A state that format 2 can hold is written in that, which more releases open.
        let version = if self.0.more.is_some() { VERSION } else { 2 };
        let mut bytes = [&MAGIC[..], &version.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, bincode::config::standard())
            .expect("plain data can always be written to a Vec");
        if version == 2 {
            bytes.truncate(bytes.len() - NO_MORE.len());
        }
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
        let version = u16::from_le_bytes(version);
        if version > VERSION {
            return Err(SnapshotError::NewerVersion(version));
        }
        let (payload, checksum) = rest.split_last_chunk::<4>().ok_or(SnapshotError::Damaged)?;
        if bytes.len() > MAX_BYTES
            || crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() != *checksum
        {
            return Err(SnapshotError::Damaged);
        }
        let saved = match version {
            1 => decode(payload).and_then(Version1::upgrade),
            2 => decode(&[payload, NO_MORE].concat()),
            VERSION => decode(payload),
            _ => None,
        };
        saved.map(Self).ok_or(SnapshotError::Damaged)
    }
}

fn decode<T: DeserializeOwned>(payload: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<MAX_BYTES>();
    let (decoded, length) = bincode::serde::decode_from_slice(payload, config).ok()?;
    (length == payload.len()).then_some(decoded)
}

fn checksum_of_level(game: &GridGame) -> u32 {
    *game
        .checksum
        .get_or_init(|| crc32fast::hash(crate::trace(game, 0, &[]).as_bytes()))
}
