//! Finds each level's title in the text around it, by version 0.17 of the `.sok` format.

use search_core::input::fold_width;

/// The key of a `Key: value` line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Title,
    Comment,
    CommentEnd,
    /// A key such as `Author`, whose line is never a title.
    Other,
}

const OTHER_KEYS: [&str; 11] = [
    "author",
    "authors",
    "collection",
    "copyright",
    "date",
    "datecreated",
    "dateoflastchange",
    "email",
    "homepage",
    "set",
    "solution",
];
const LONGEST_KEY: usize = 80;

impl Field {
    /// The key and the value of `line`, if the key is a known one.
    pub fn of(line: &str) -> Option<(Self, &str)> {
        let pair = line.split_once([':', '：']);
        let (key, value) = pair.unwrap_or((line, ""));
        let key = Some(key.trim()).filter(|key| key.len() <= LONGEST_KEY)?;
        let key = fold_width(key).to_lowercase();
        key.starts_with(char::is_alphabetic).then_some(())?;
        let field = match key.replace([' ', '-', '_'], "").as_str() {
            "commentend" => Self::CommentEnd,
            _ if pair.is_none() => return None,
            "title" => Self::Title,
            "comment" => Self::Comment,
            key => OTHER_KEYS.contains(&key).then_some(Self::Other)?,
        };
        Some((field, value.trim()))
    }
}

/// A line that may be a title.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    text: &'a str,
    /// Whether it could be the moves of a saved game.
    spells_moves: bool,
    /// Whether a blank line parts it from the board above, and from the board below.
    is_apart_from_above: bool,
    is_apart_from_below: bool,
}

/// The text between two boards, or before the first or after the last.
#[derive(Default)]
pub(super) struct Notes<'a> {
    first_title_field: Option<Candidate<'a>>,
    last_title_field: Option<Candidate<'a>>,
    /// The title line of the board below, unless more text follows.
    title_line: Option<Candidate<'a>>,
    has_text: bool,
    has_blank: bool,
    is_after_blank: bool,
    is_after_field: bool,
}

impl<'a> Notes<'a> {
    /// Adds a trimmed `line`.
    pub fn add(&mut self, line: &'a str) {
        if line.is_empty() || line.starts_with("::") {
            return self.add_blank();
        }
        let (is_apart_from_above, field) = (self.has_blank, Field::of(line));
        let candidate = |text| Candidate {
            text,
            spells_moves: is_saved_game(line),
            is_apart_from_above,
            is_apart_from_below: false,
        };
        match (field, line.strip_prefix([';', '；'])) {
            (Some((Field::Title, title)), _) => {
                self.first_title_field.get_or_insert(candidate(title));
                (self.last_title_field, self.title_line) = (Some(candidate(title)), None);
            }
            // `Author:` may stand between a title line and its board, but not after a gap.
            (Some(_), _) => drop(self.title_line.take_if(|it| it.is_apart_from_below)),
            (None, Some(comment)) => self.title_line = Some(candidate(comment)),
            (None, None) => {
                let may_be_title = self.is_after_blank || !self.has_text;
                self.title_line = may_be_title.then(|| candidate(line));
            }
        }
        (self.has_text, self.is_after_blank) = (true, false);
        self.is_after_field = field.is_some();
    }

    fn add_blank(&mut self) {
        // Text above a field or moves, with a gap below, belongs to those.
        (self.title_line).take_if(|it| self.is_after_field || it.spells_moves);
        let candidates = [
            &mut self.first_title_field,
            &mut self.last_title_field,
            &mut self.title_line,
        ];
        for candidate in candidates.into_iter().flatten() {
            candidate.is_apart_from_below = true;
        }
        (self.has_blank, self.is_after_blank) = (true, true);
        self.is_after_field = false;
    }

    /// A word such as `Dull` spells moves too, but is a title if it stands alone on top of a board.
    fn title_line(&self, is_header: bool) -> Option<&'a str> {
        let line = self.title_line?;
        (is_header || line.is_apart_from_above || !line.spells_moves).then_some(line.text)
    }
}

/// Whether `line` is moves, such as `3r2(dL)*ul`.
fn is_saved_game(line: &str) -> bool {
    let is_move = |it: char| "lurdLURD".contains(it);
    line.contains(is_move)
        && !line.ends_with(|it: char| it.is_ascii_digit())
        && (line.chars()).all(|it| is_move(it) || it.is_ascii_digit() || "()[]*".contains(it))
}

/// The title of the board below each of the `sections` but the last.
///
/// A `Title:` is in the notes of the board above it. Some files put it on top of each board
/// instead: then the last board has none below it.
pub(super) fn titles<'a>(sections: &[Notes<'a>]) -> Vec<&'a str> {
    let (Some(header), Some(footer)) = (sections.first(), sections.last()) else {
        return Vec::new();
    };
    let ends_in_title = footer.first_title_field.is_some();
    let begins_with_title = header.last_title_field.is_some() && header.title_line.is_none();
    let is_on_top = |field: &Candidate<'_>| {
        !ends_in_title
            && match (field.is_apart_from_above, field.is_apart_from_below) {
                (true, false) => true,
                (false, true) => false,
                _ => begins_with_title,
            }
    };
    let title = |(index, pair): (usize, &[Notes<'a>])| {
        let (above, is_header) = (&pair[0], index == 0);
        let below = pair[1].first_title_field.filter(|it| !is_on_top(it));
        let on_top = (above.last_title_field).filter(|it| is_header || is_on_top(it));
        (below.map(|it| it.text))
            .or(above.title_line(is_header))
            .or(on_top.map(|it| it.text))
            .unwrap_or_default()
    };
    sections.windows(2).enumerate().map(title).collect()
}
