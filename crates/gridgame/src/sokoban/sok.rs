//! The plain-text formats: finds the boards among the notes of a file.

use search_core::input::{Error, Place, Source, fold_width};

use super::board::{self, Row};
use super::level::{Entries, Entry};
use super::notes::{self, Field, Notes};

pub(super) fn read(source: &Source) -> Result<Vec<Entry>, Error> {
    let mut reader = Reader::default();
    let mut comments = comment_blocks(source)?.into_iter().peekable();
    for (place, line) in source.lines()? {
        if let Some(&(first, last)) = comments.peek()
            && place.line >= first
        {
            comments.next_if(|_| place.line == last);
            reader.end_board()?;
            reader.notes.add("Comment:");
        } else {
            reader.read_line(place, line)?;
        }
    }
    reader.end_board()?;
    reader.sections.push(reader.notes);
    let mut entries = reader.entries.list;
    for (entry, title) in entries.iter_mut().zip(notes::titles(&reader.sections)) {
        entry.set_title(title);
    }
    Ok(entries)
}

/// The first and last line of each block from `Comment:` to `Comment-End`. A `Comment:` that is not
/// closed before the next one, or before the title of a later board, is one line of notes.
fn comment_blocks(source: &Source) -> Result<Vec<(usize, usize)>, Error> {
    let (mut blocks, mut open, mut has_rows) = (Vec::new(), None, false);
    for (place, line) in source.lines()? {
        match Field::of(line) {
            Some((Field::Comment, text)) => {
                (open, has_rows) = (text.is_empty().then_some(place.line), false);
            }
            Some((Field::CommentEnd, _)) => blocks.extend(open.take().map(|it| (it, place.line))),
            Some((Field::Title, _)) if has_rows => open = None,
            _ => has_rows |= open.is_some() && board::is_rows(fold_width(line).trim_end()),
        }
    }
    Ok(blocks)
}

#[derive(Default)]
struct Reader<'a> {
    entries: Entries,
    /// The notes above each entry.
    sections: Vec<Notes<'a>>,
    /// The notes since the last entry.
    notes: Notes<'a>,
    /// The first line of the board that is being read.
    start: Option<Place<'a>>,
    rows: Vec<Row<'a>>,
    /// The first misspelt row. It matters only if the board is a level.
    error: Option<Error>,
    /// Whether a misspelt row shows that the board is meant as a level.
    is_level: bool,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, place: Place<'a>, line: &'a str) -> Result<(), Error> {
        let folded = fold_width(line);
        let rows = folded.split(';').next().unwrap_or_default().trim_end();
        let is_inside = self.start.is_some();
        let is_open_floor =
            is_inside && !rows.is_empty() && rows.chars().all(|it| "-_".contains(it));
        let error = if board::is_rows(rows) || is_open_floor {
            let error = board::expand(place, rows, &mut self.rows).err();
            self.is_level |= error.is_some();
            error
        } else if let Some(error) = board::misspelling(place, rows)
            && board::looks_like_row(rows, is_inside)
        {
            self.is_level |= rows.contains(['@', '$']) && !has_word(rows);
            Some(error)
        } else {
            self.end_board()?;
            self.notes.add(line.trim());
            return Ok(());
        };
        self.start.get_or_insert(place);
        self.error = self.error.take().or(error);
        Ok(())
    }

    fn end_board(&mut self) -> Result<(), Error> {
        let Some(start) = self.start.take() else {
            return Ok(());
        };
        let (mut rows, error) = (std::mem::take(&mut self.rows), self.error.take());
        board::trim(&mut rows);
        self.entries.count_cells(start, &rows)?;
        // Without pieces it is a drawing, or a banner: words in a frame of walls.
        if !std::mem::take(&mut self.is_level) && !board::has_pieces(&rows) {
            self.notes.add("");
            return Ok(());
        }
        let checked = error.map_or_else(|| board::check(start, &rows), Err);
        self.entries.push(start, checked.map(|()| &rows[..]))?;
        self.sections.push(std::mem::take(&mut self.notes));
        Ok(())
    }
}

/// Whether `line` has three letters in a row that are no pieces, as an address in a banner does.
fn has_word(line: &str) -> bool {
    let mut runs = line.split(|it: char| !it.is_alphabetic() || "pPbB".contains(it));
    runs.any(|run| run.chars().count() >= 3)
}
