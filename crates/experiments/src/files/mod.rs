//! Writes files, and reads and writes recordings.

pub mod recording;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::terminal::output::bad_usage;

pub fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path)
        .with_context(|| format!("{}: cannot make the folder", path.display()))
}

/// Fails now if `path` cannot be written, and not after the work is done.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop)
}

/// Writes a file that appears whole or not at all.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let (mut draft, target) = draft_for(path)?;
    let written = draft
        .write_all(contents.as_ref())
        .and_then(|()| draft.as_file().sync_all());
    written
        .and_then(|()| Ok(draft.persist(target).map(drop)?))
        .with_context(|| cannot_write(path))
}

/// A new file beside the one that `path` means, and that one's path.
fn draft_for(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    // Renaming would replace a link, where the user means the file behind it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !target.is_file() {
        bail!("{}: it is not a plain file", cannot_write(path));
    }
    let folder = target
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // Unlike `tempfile`'s own, a file made this way gets the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft));
    Ok((draft.with_context(|| cannot_write(path))?, target))
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write the file", path.display())
}

/// Refuses to let one of a command's files overwrite another.
pub fn check_distinct(paths: &[&Path]) -> Result<()> {
    let resolved = |path: &Path| {
        let in_folder = || {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        path.canonicalize()
            .ok()
            .or_else(in_folder)
            .unwrap_or_else(|| PathBuf::from(path))
    };
    for (index, path) in paths.iter().enumerate() {
        if paths[..index]
            .iter()
            .any(|other| resolved(other) == resolved(path))
        {
            bail!(bad_usage(&format!(
                "{} is given for two different files",
                path.display()
            )));
        }
    }
    Ok(())
}
