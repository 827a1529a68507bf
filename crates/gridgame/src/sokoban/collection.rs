//! Finds the levels and their titles among the prose of a file, and writes them back.

use search_core::input::{Error, ErrorKind, Place, Source};

use super::board::{self, Row};

/// Run lengths let a small file stand for a great many cells.
const MAX_CELLS: usize = 20_000_000;

/// A level that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    title: String,
    board: String,
}

impl Level {
    /// Its `Title:`, or else the line of text above it, or else nothing.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its rows, a line each, in the characters `# @ + $ * .` and space.
    pub fn board(&self) -> &str {
        &self.board
    }
}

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
    let text = |Level { title, board }: &Level| match format {
        Format::Sok => format!("{board}Title: {title}\n\n"),
        Format::Xsb => format!("; {title}\n{board}\n"),
    };
    levels.iter().map(text).collect()
}

/// Reads a collection in any of the formats.
///
/// # Errors
/// There is no level, or one is misspelt, has over 255 rows or columns, or cannot be played.
pub fn read(source: &Source) -> Result<Vec<Level>, Error> {
    let mut reader = Reader::default();
    for (place, line) in source.lines()? {
        let rows = line.split(';').next().unwrap_or_default().trim_end();
        let is_open_floor =
            !reader.rows.is_empty() && !rows.is_empty() && rows.chars().all(|it| "-_".contains(it));
        if reader.comment.is_some() || !(board::is_rows(rows) || is_open_floor) {
            reader.read_text(place, line.trim(), board::misspelling(place, rows))?;
        } else {
            board::expand(place, rows, &mut reader.rows)?;
        }
    }
    reader.end_level()?;
    if let Some(place) = reader.comment {
        return Err(place
            .syntax("this `Comment:` has no `Comment-End:`, so it would hide the levels below"));
    }
    if reader.levels.is_empty() {
        let cause = "there is no Sokoban level here, with # for walls and @ for the player";
        return Err(source.place(1).error(ErrorKind::Unplayable, cause));
    }
    Ok(reader.levels)
}

#[derive(Default)]
struct Reader<'a> {
    levels: Vec<Level>,
    cells: usize,
    rows: Vec<Row<'a>>,
    /// The first misspelt one among the `rows`. It matters only if they are a level.
    misspelt: Option<Error>,
    /// Whether a misspelt row has a player or a box.
    has_misspelt_piece: bool,
    next_title: String,
    /// Whether a `Title:` line would still belong to the last level.
    is_below_level: bool,
    /// Whether `next_title` is from a `Title:` line.
    is_titled_above: bool,
    /// Where the comment began that is being passed over.
    comment: Option<Place<'a>>,
}

impl<'a> Reader<'a> {
    fn read_text(
        &mut self,
        place: Place<'a>,
        text: &str,
        misspelling: Option<Error>,
    ) -> Result<(), Error> {
        if misspelling.is_some() && self.comment.is_none() {
            self.has_misspelt_piece |= text.contains(['@', '$']);
            self.misspelt = self.misspelt.take().or(misspelling);
            return Ok(());
        }
        self.end_level()?;
        let field = text.split_once(':').filter(|_| !text.starts_with(';'));
        let (key, value) = field.map_or((String::new(), ""), |(key, value)| {
            (key.trim().to_lowercase(), value.trim())
        });
        match (key.as_str(), self.levels.last_mut()) {
            ("comment-end" | "comment_end", _) => self.comment = None,
            _ if self.comment.is_some() => {}
            ("comment", _) => self.comment = value.is_empty().then_some(place),
            ("title", Some(level)) if self.is_below_level => {
                (level.title, self.is_below_level) = (value.into(), false);
            }
            ("title", _) => (self.next_title, self.is_titled_above) = (value.into(), true),
            _ if text.is_empty() => self.is_below_level = false,
            ("author" | "date" | "solution" | "collection" | "copyright", _) => {}
            _ => {
                (self.next_title, self.is_titled_above) =
                    (text.strip_prefix(';').unwrap_or(text).trim().into(), false)
            }
        }
        Ok(())
    }

    fn end_level(&mut self) -> Result<(), Error> {
        let (mut rows, misspelt) = (std::mem::take(&mut self.rows), self.misspelt.take());
        rows.drain(..rows.iter().take_while(|(_, row)| row.is_empty()).count());
        let is_level = std::mem::take(&mut self.has_misspelt_piece);
        let Some(&(first_row, _)) = rows.first() else {
            return misspelt.filter(|_| is_level).map_or(Ok(()), Err);
        };
        self.cells += rows.len() * rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        first_row.check_limit(self.cells, MAX_CELLS, "cells in a collection")?;
        match (board::check(&rows), misspelt) {
            // It is a drawing, or a banner: words in a frame of walls.
            (Ok(false), _) if !is_level => return Ok(()),
            (_, Some(error)) | (Err(error), None) => return Err(error),
            (Ok(_), None) => {}
        }
        let line = |(_, row): &Row<'_>| match row[..] {
            [] => "-\n".into(),
            _ => String::from_utf8_lossy(row).into_owned() + "\n",
        };
        self.levels.push(Level {
            title: std::mem::take(&mut self.next_title),
            board: rows.iter().map(line).collect(),
        });
        self.is_below_level = !std::mem::take(&mut self.is_titled_above);
        Ok(())
    }
}
