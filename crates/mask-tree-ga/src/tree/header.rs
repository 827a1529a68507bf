//! The comments that give a tree's reading and board.

use std::fmt::Display;

use search_core::input::Error;

use super::Reading;
use super::tokens::{Note, Parts};
use crate::Board;

const READINGS: [(&str, Reading); 2] = [
    ("narrowing", Reading::Narrowing),
    ("independent", Reading::Independent),
];

pub(super) struct Header {
    pub reading: Option<Reading>,
    pub board: Option<Board>,
}

impl Header {
    /// `board` is one that the caller has named.
    pub fn read(parts: &Parts<'_>, mut board: Option<Board>) -> Result<Self, Error> {
        let mut reading = None;
        for note in &parts.header {
            note.settle("reading", &mut reading, note.reading()?)?;
            note.settle("board", &mut board, note.board()?)?;
        }
        if reading.is_none() {
            reading = mentioned_reading(&parts.header)?;
        }
        let is_setting = |note: &&Note<'_>| {
            matches!(note.reading(), Ok(Some(_))) || matches!(note.board(), Ok(Some(_)))
        };
        match parts.comments.iter().find(is_setting) {
            Some(Note { place, .. }) => {
                Err(place.syntax("the reading and the board go above the tree"))
            }
            None => Ok(Self { reading, board }),
        }
    }
}

impl Note<'_> {
    fn settle<T: Copy + Eq + Display>(
        &self,
        name: &str,
        setting: &mut Option<T>,
        stated: Option<T>,
    ) -> Result<(), Error> {
        match stated.map(|value| (value, *setting.get_or_insert(value))) {
            Some((value, other)) if value != other => Err(self.place.syntax(format!(
                "this line gives the {name} as {value}, but it is also given as {other}"
            ))),
            _ => Ok(()),
        }
    }

    /// What follows `key:`, `key=` or `--key`.
    fn value_of(&self, key: &str) -> Option<&str> {
        let (before, after) = self.text.split_once(key)?;
        let value = after.trim_start().strip_prefix([':', '=']);
        let value = value.or(before.ends_with("--").then_some(after))?;
        (!before.ends_with(char::is_alphabetic)).then(|| value.trim())
    }

    fn reading(&self) -> Result<Option<Reading>, Error> {
        let Some(value) = self.value_of("reading") else {
            return Ok(None);
        };
        let word = words(value).next().unwrap_or_default();
        match READINGS.iter().find(|(name, _)| *name == word) {
            Some(&(_, reading)) => Ok(Some(reading)),
            // "Further reading: ..." is prose.
            None if words(&self.text).next() != Some("reading") => Ok(None),
            None => Err(self
                .place
                .unknown("reading", word, READINGS.map(|(name, _)| name))),
        }
    }

    fn board(&self) -> Result<Option<Board>, Error> {
        let is_in_board =
            |character: char| character.is_ascii_digit() || ",x× \t".contains(character);
        let leading_board = |text: &str| {
            let numbers = text.split(|character| !is_in_board(character)).next()?;
            Some(numbers.trim_end_matches([',', ' ']).parse::<Board>())
        };
        let board = match self.value_of("board") {
            Some(value) if value.starts_with(char::is_numeric) => leading_board(value),
            // Without a colon, only a whole board is taken for one.
            _ => (self.text.split_once("board"))
                .and_then(|(_, after)| leading_board(after))
                .filter(Result::is_ok),
        };
        let board = board.map(|board| board?.for_trees()).transpose();
        board.map_err(|cause| self.place.syntax(cause.to_string()))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

/// The first comment may say it in its own words, as may one that speaks of the reading.
fn mentioned_reading(header: &[Note<'_>]) -> Result<Option<Reading>, Error> {
    for (index, note) in header.iter().filter(|note| note.is_comment).enumerate() {
        let says = |wanted: &str| words(&note.text).any(|word| word == wanted);
        if !says("independent") && !says("independently") || index > 0 && !says("reading") {
            continue;
        }
        if says("narrowing") || says("not") {
            let message =
                "the reading is unclear: write `; reading: independent` or `; reading: narrowing`";
            return Err(note.place.syntax(message));
        }
        return Ok(Some(Reading::Independent));
    }
    Ok(None)
}
