//! The folder of a report, which is rid of what only an earlier report had.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result};

use crate::files;

/// The names of the latest report's files, one a line.
const LIST: &str = ".report-files";

pub struct Folder<'a> {
    pub path: &'a Path,
    written: RefCell<BTreeSet<String>>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self {
            path,
            written: RefCell::default(),
        }
    }

    /// `name` may lie in a subfolder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        files::make_folder(path.parent().unwrap_or(self.path))?;
        self.written.borrow_mut().insert(name.into());
        files::write_file(&path, contents)
    }

    /// Removes the last report's tables and figures that this one lacks. They would pass for its own.
    pub fn remove_outdated(&self) -> Result<()> {
        let (list, written) = (self.path.join(LIST), self.written.borrow());
        let earlier = std::fs::read_to_string(&list).unwrap_or_default();
        let is_inside = |name: &str| {
            Path::new(name)
                .components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        for name in earlier
            .lines()
            .filter(|&it| !it.is_empty() && is_inside(it) && !written.contains(it))
        {
            let path = self.path.join(name);
            match std::fs::remove_file(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed
                    .with_context(|| format!("{}: cannot remove the file", path.display()))?,
            }
        }
        files::write_file(
            &list,
            String::from_iter(written.iter().map(|name| format!("{name}\n"))),
        )
    }
}
