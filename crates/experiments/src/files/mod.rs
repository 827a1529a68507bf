//! Writes files, and reads and writes recordings.

pub mod actions;
mod growing;
pub mod recording;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

pub use self::growing::GrowingFile;
use crate::terminal::output::bad_usage;

/// A draft is the new file that takes the place of the old one, once it is whole.
const DRAFT_PREFIX: &str = ".gameplan-";
const DRAFT_SUFFIX: &str = ".tmp";
const MAX_LINKS: usize = 40;

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("{}: cannot make the folder", path.display()))
}

/// Fails now if `path` cannot be written, and not after the work is done. It also clears away the
/// drafts that a killed command left beside it.
pub fn check_writable(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    let (_, target) = draft_for(path).with_context(|| cannot_write(path))?;
    remove_unlocked(folder_of(&target), is_draft);
    Ok(())
}

/// Writes a file that appears whole or not at all, and keeps the mode of the one that it replaces.
/// A [stream](is_stream) is added to.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = |contents: &[u8]| {
        if let Some(mut stream) = standard_stream(path) {
            return stream.write_all(contents).and_then(|()| stream.flush());
        }
        if is_stream(path) {
            return File::options().append(true).open(path)?.write_all(contents);
        }
        let (mut draft, target) = draft_for(path)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(target).map(drop)?)
    };
    match write(contents.as_ref()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.with_context(|| cannot_write(path)),
    }
}

/// Whether `path` is a device, a pipe or a file that the shell has opened for us. Such a file
/// cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_special = path.exists() && !path.is_file() && !path.is_dir();
    is_special
        || path.starts_with("/dev/fd")
        || path.starts_with("/proc/self/fd")
        || standard_stream(path).is_some()
}

/// Standard output or error, if `path` names it or the file that it is redirected to.
pub fn standard_stream(path: &Path) -> Option<Box<dyn Write>> {
    // Opening a pipe would wait for its reader.
    let file = path
        .is_file()
        .then(|| Handle::from_path(path).ok())
        .flatten();
    let means = |name: &str, stream: fn() -> io::Result<Handle>| {
        path == Path::new(name) || file.is_some() && stream().ok() == file
    };
    if means("/dev/stdout", Handle::stdout) {
        return Some(Box::new(io::stdout()));
    }
    means("/dev/stderr", Handle::stderr).then(|| Box::new(io::stderr()) as _)
}

/// The system would let an administrator through.
fn check_unprotected(path: &Path) -> io::Result<()> {
    if path
        .metadata()
        .is_ok_and(|it| it.is_file() && it.permissions().readonly())
    {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is write-protected",
        ));
    }
    Ok(())
}

/// A new, locked file beside the one that `path` means, and that one's path.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // Renaming would replace a link, where the user means the file behind it.
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.into()), follow)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default();
    check_unprotected(&target)?;
    let old = match File::options().write(true).open(&target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(file?.metadata()?),
    };
    // Unlike `tempfile`'s own, a file made this way gets the usual permissions.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(&target), |draft| File::create_new(draft))?;
    let _not_every_file_system_has_locks = draft.as_file().try_lock();
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _needs_membership = fchown(&draft, None, Some(old.gid()));
            let _needs_an_administrator = fchown(&draft, Some(old.uid()), None);
        }
        // A file system without modes gives every file the same, and may refuse to set one.
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    Ok((draft, target))
}

/// Clears away the drafts that a killed command left in a folder of results.
pub fn remove_drafts(folder: &Path) {
    // The first release named them as any program that uses `tempfile` does.
    let is_unnamed = |name: &str| {
        let random = name.strip_prefix(DRAFT_SUFFIX);
        random
            .is_some_and(|it| it.len() == 6 && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    remove_unlocked(folder, |name| is_draft(name) || is_unnamed(name));
}

fn is_draft(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}

fn remove_unlocked(folder: &Path, is_chosen: impl Fn(&str) -> bool) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for path in entries
        .filter(|it| it.file_name().to_str().is_some_and(&is_chosen))
        .map(|it| it.path())
    {
        if path.is_file() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            let _it_only_takes_room = fs::remove_file(path);
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|it| !it.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write the file", path.display())
}

/// Refuses to let one of a command's files overwrite another.
pub fn check_distinct(paths: &[&Path]) -> Result<()> {
    let resolved = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize()
            .ok()
            .or_else(in_folder)
            .unwrap_or_else(|| path.into())
    };
    for (index, path) in paths.iter().enumerate() {
        let is_device = path.exists() && !path.is_file();
        if !is_device
            && paths[..index]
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
