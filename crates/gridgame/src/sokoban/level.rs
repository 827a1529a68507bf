//! A level, and the list that a reader collects them in.

use search_core::input::{Error, Place};

use super::board::{self, Row};

/// Run lengths let a small file stand for a great many cells.
const MAX_CELLS: usize = 20_000_000;
const MAX_BAD_LEVELS: usize = 10_000;

/// A level that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    title: String,
    board: String,
}

impl Level {
    /// Its `Title:`, or else its title line, or else nothing. In an `.slc` file, its `Id`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its rows, a line each, in the characters `# @ + $ * .` and space.
    pub fn board(&self) -> &str {
        &self.board
    }
}

/// One level of a collection, playable or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// As [`Level::title`]. A bad level has one too.
    pub title: String,
    /// The level, or why it cannot be played.
    pub level: Result<Level, Error>,
}

/// The entries read so far, within the limits of a collection.
#[derive(Default)]
pub(super) struct Entries {
    pub list: Vec<Entry>,
    cells: usize,
    bad_levels: usize,
}

impl Entries {
    /// Counts `rows` towards the limit, whether or not they are a level.
    pub fn count_cells(&mut self, place: Place<'_>, rows: &[Row<'_>]) -> Result<(), Error> {
        self.cells += rows.len() * rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        place.check_limit(self.cells, MAX_CELLS, "cells in a collection")
    }

    /// Adds the level at `place`, without a title.
    pub fn push(&mut self, place: Place<'_>, rows: Result<&[Row<'_>], Error>) -> Result<(), Error> {
        self.bad_levels += usize::from(rows.is_err());
        place.check_limit(self.bad_levels, MAX_BAD_LEVELS, "bad levels")?;
        let level = rows.map(|rows| Level {
            title: String::new(),
            board: board::text(rows),
        });
        self.list.push(Entry {
            title: String::new(),
            level,
        });
        Ok(())
    }
}

impl Entry {
    pub(super) fn set_title(&mut self, title: &str) {
        self.title = title.trim().replace(['\n', '\r'], " ");
        if let Ok(level) = &mut self.level {
            level.title.clone_from(&self.title);
        }
    }
}
