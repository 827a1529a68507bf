//! An evolution as a file: a line with a magic, a version and a CRC-32, and then JSON.

use super::{Evolution, Run};
use crate::Judge;

const MAGIC: &str = "GPEVOLVE ";
const VERSION: u32 = 1;

/// Why a checkpoint cannot be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes do not begin as a checkpoint does.
    #[error("this is not a checkpoint")]
    NotACheckpoint,
    /// It was saved in this later version of the format.
    #[error("the checkpoint has format {0}, which needs a later release")]
    NewerVersion(u32),
    /// The bytes were cut short or changed.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// It is larger than [`Evolution::MAX_CHECKPOINT_BYTES`].
    #[error(
        "the checkpoint is larger than the limit of {} bytes",
        Evolution::MAX_CHECKPOINT_BYTES
    )]
    TooLarge,
}

impl Evolution {
    /// The largest checkpoint that is read.
    pub const MAX_CHECKPOINT_BYTES: usize = 32 << 20;

    /// The contents of a file from which [`resume`](Self::resume) goes on exactly as this would.
    pub fn checkpoint(&self) -> String {
        let json = serde_json::to_string(&self.run).expect("plain data can always be written");
        let checksum = crc32fast::hash(json.as_bytes());
        format!("{MAGIC}{VERSION} {checksum:08x}\n{json}\n")
    }

    /// Reads what [`checkpoint`](Self::checkpoint) wrote.
    ///
    /// # Errors
    /// The bytes are something else, damaged, or from a later release.
    pub fn resume(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let rest = bytes.strip_prefix(MAGIC.as_bytes());
        let rest = rest.ok_or(CheckpointError::NotACheckpoint)?;
        if bytes.len() > Self::MAX_CHECKPOINT_BYTES {
            return Err(CheckpointError::TooLarge);
        }
        let (version, rest) = split_version(rest).ok_or(CheckpointError::Damaged)?;
        if version > VERSION {
            return Err(CheckpointError::NewerVersion(version));
        }
        let evolution = (version == VERSION).then(|| from_body(rest)).flatten();
        evolution.ok_or(CheckpointError::Damaged)
    }
}

fn split_version(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (version, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b' ')?);
    Some((str::from_utf8(version).ok()?.parse().ok()?, rest))
}

fn from_body(bytes: &[u8]) -> Option<Evolution> {
    // Trimming lets a checkpoint survive a change of line ends.
    let (checksum, json) = str::from_utf8(bytes).ok()?.trim().split_once('\n')?;
    if checksum.trim() != format!("{:08x}", crc32fast::hash(json.as_bytes())) {
        return None;
    }
    let mut run: Run = serde_json::from_str(json).ok()?;
    let judge = Judge::new(run.settings.board).ok()?;
    let is_sound = run.stage.restore(&judge, &run.settings);
    is_sound.then_some(Evolution { judge, run })
}
