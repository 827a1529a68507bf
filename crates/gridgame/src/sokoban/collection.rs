//! Reads a collection in any format, and writes one.

use search_core::input::{Error, ErrorKind, Source};

use super::level::{Entry, Level};
use super::{slc, sok};

/// A limit for [`Source::read_up_to`] that large collections stay within: 16 MiB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Where [`write()`] puts the titles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// In a `Title:` line below each level.
    Sok,
    /// In a `;` line above each level. Boxoban's files are of this kind.
    Xsb,
}

/// The text of a collection.
pub fn write(levels: &[Level], format: Format) -> String {
    let text = |level: &Level| match format {
        Format::Sok => format!("{}Title: {}\n\n", level.board(), level.title()),
        Format::Xsb => format!("; {}\n{}\n", level.title(), level.board()),
    };
    levels.iter().map(text).collect()
}

/// Reads a collection in any of the formats, all or nothing. [`read_each`] goes on past a bad level.
///
/// # Errors
/// There is no level, or one is misspelt, has over 255 rows or columns, or cannot be played.
pub fn read(source: &Source) -> Result<Vec<Level>, Error> {
    read_each(source)?.into_iter().map(|it| it.level).collect()
}

/// Reads a collection in any of the formats. A bad level keeps its place in the list.
///
/// ```
/// use gridgame::{Source, sokoban};
///
/// let text = "; two players\n######\n#@$.@#\n######\n\n; fine\n#####\n#@$.#\n#####";
/// let entries = sokoban::read_each(&Source::new("set.xsb", text))?;
/// let error = entries[0].level.as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "set.xsb:3: the level has a second player");
/// assert!(entries[1].level.is_ok());
/// # Ok::<(), gridgame::Error>(())
/// ```
///
/// # Errors
/// There is no level, or the file is past a limit.
pub fn read_each(source: &Source) -> Result<Vec<Entry>, Error> {
    let entries = if slc::is_xml(source.text()) {
        slc::read(source)?
    } else {
        sok::read(source)?
    };
    if entries.is_empty() {
        let cause = "there is no Sokoban level here, with # for walls and @ for the player";
        return Err(source.place(1).error(ErrorKind::Unplayable, cause));
    }
    Ok(entries)
}
