//! The checkpoint file of `evolve`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use mask_tree_ga::{Evolution, Settings};

use crate::files;

/// The evolution saved at `path`, or `None` if there is no such file yet.
pub fn load(path: &Path, settings: Settings) -> Result<Option<Evolution>> {
    if !path.exists() || files::is_stream(path) {
        return Ok(None);
    }
    let (name, mut bytes) = (path.display(), Vec::new());
    let one_too_many = Evolution::MAX_CHECKPOINT_BYTES as u64 + 1;
    File::open(path)
        .and_then(|file| file.take(one_too_many).read_to_end(&mut bytes))
        .with_context(|| format!("{name}: cannot read the checkpoint"))?;
    let evolution = Evolution::resume(&bytes).map_err(|cause| {
        anyhow!("{name}: {cause}; it is left as it is, so remove it or name another file")
    })?;
    ensure!(
        evolution.settings() == settings,
        "{name}: the checkpoint is of another run; it is left as it is\n  saved: {}\n  asked: {settings}",
        evolution.settings()
    );
    Ok(Some(evolution))
}

pub fn save(path: &Path, evolution: &Evolution) -> Result<()> {
    files::write_file(path, evolution.checkpoint())
}
