//! The `.slc` format: XML with a `Level` element for each level, and an `L` for each row.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};
use search_core::input::{Error, Place, Source, fold_width};

use super::board::{self, Row};
use super::level::{Entries, Entry};

pub(super) fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('<') && (text.starts_with("<?xml") || text.contains("<L>"))
}

/// A `Level` element that is being read.
struct OpenLevel<'a> {
    place: Place<'a>,
    title: String,
    rows: Result<Vec<Row<'a>>, Error>,
}

impl<'a> OpenLevel<'a> {
    fn new(place: Place<'a>, tag: &BytesStart<'_>) -> Self {
        let mut attributes = tag.attributes().flatten();
        let id = attributes.find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case("Id"));
        // Hand-edited files have a bare `&` in titles, which then stands for itself.
        let title = id.map(|id| {
            escape::unescape(&id.value)
                .unwrap_or(id.value.clone())
                .into()
        });
        Self {
            place,
            title: title.unwrap_or_default(),
            rows: Ok(Vec::new()),
        }
    }

    fn add_row(&mut self, place: Place<'a>, text: &str) {
        let Ok(rows) = &mut self.rows else { return };
        let text = fold_width(text);
        let text = match text.trim_end().trim_start_matches('\n') {
            "" => "-",
            text => text,
        };
        let added =
            board::misspelling(place, text).map_or_else(|| board::expand(place, text, rows), Err);
        if let Err(error) = added {
            self.rows = Err(error);
        }
    }

    fn close(self, entries: &mut Entries) -> Result<(), Error> {
        let mut rows = self.rows;
        if let Ok(rows) = &mut rows {
            board::trim(rows);
            entries.count_cells(self.place, rows)?;
        }
        let rows = rows.as_deref().map_err(Error::clone);
        let checked = rows.and_then(|rows| board::check(self.place, rows).map(|()| rows));
        entries.push(self.place, checked)?;
        if let Some(entry) = entries.list.last_mut() {
            entry.set_title(&self.title);
        }
        Ok(())
    }
}

/// Where the XML breaks off, the levels before it are kept, and a last, bad entry says so.
pub(super) fn read(source: &Source) -> Result<Vec<Entry>, Error> {
    let _within_the_limit = source.lines()?;
    let text = source.text();
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    // Descriptions hold HTML such as `<br>`, which is never closed.
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);

    let (mut entries, mut level, mut row) = (Entries::default(), None::<OpenLevel<'_>>, None);
    let (mut line, mut counted, mut is_root_open) = (1, 0, false);
    let cause = loop {
        let position = (reader.buffer_position() as usize).min(text.len());
        let passed = &text.as_bytes()[counted..position];
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let place = source.place(line);
        let is = |name: &str, wanted: &str| name.eq_ignore_ascii_case(wanted);
        match reader.read_event() {
            Ok(Event::Start(tag)) => match tag.local_name().as_ref() {
                name if is(name, "Level") => {
                    if let Some(mut unclosed) = level.replace(OpenLevel::new(place, &tag)) {
                        unclosed.rows = Err(unclosed.place.syntax("this <Level> has no </Level>"));
                        unclosed.close(&mut entries)?;
                    }
                    row = None;
                }
                name if is(name, "L") => match &mut level {
                    Some(level) if row.replace(String::new()).is_some() => {
                        level.rows = Err(place.syntax("the <L> before this one has no </L>"));
                    }
                    Some(_) => {}
                    None => break "this <L> is outside any <Level>".to_owned(),
                },
                name => is_root_open |= is(name, "SokobanLevels"),
            },
            Ok(Event::End(tag)) => match (tag.local_name().as_ref(), &mut level) {
                (name, Some(open)) if is(name, "L") || is(name, "Level") => {
                    if let Some(text) = row.take() {
                        open.add_row(place, &text);
                    }
                    if let Some(level) = level.take_if(|_| is(name, "Level")) {
                        level.close(&mut entries)?;
                    }
                }
                (name, _) => is_root_open &= !is(name, "SokobanLevels"),
            },
            Ok(Event::Eof) if is_root_open || level.is_some() => {
                break "the file ends before its last tag is closed".to_owned();
            }
            Ok(Event::Eof) => return Ok(entries.list),
            Ok(event) => {
                if let Some(row) = &mut row {
                    append_text(row, &event);
                }
            }
            Err(error) => break error.to_string().escape_debug().to_string(),
        }
    };
    let place = source.place(line);
    let error = place.syntax(format!("no level can be read from here on: {cause}"));
    entries.push(place, Err(error))?;
    Ok(entries.list)
}

fn append_text(row: &mut String, event: &Event<'_>) {
    match event {
        Event::Text(_) | Event::CData(_) => row.push_str(event),
        // A named entity is no character of a board, and `&` makes that an error.
        Event::GeneralRef(name) => row.push(name.resolve_char_ref().ok().flatten().unwrap_or('&')),
        _ => {}
    }
}
