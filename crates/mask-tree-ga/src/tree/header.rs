//! The comments that give a tree's reading and board.

use search_core::input::Error;

use super::Reading;
use super::tokens::{Parts, Token};
use crate::Board;

const READINGS: [(&str, Reading); 2] = [
    ("narrowing", Reading::Narrowing),
    ("independent", Reading::Independent),
];

#[derive(Default)]
pub(super) struct Header {
    pub reading: Option<Reading>,
    pub board: Option<Board>,
}

impl Header {
    /// `given` is a board that the caller has named.
    pub fn read(parts: &Parts<'_>, given: Option<Board>) -> Result<Self, Error> {
        let mut header = Self {
            reading: None,
            board: given,
        };
        for note in &parts.header {
            if let Some(reading) = stated_reading(note)? {
                settle(&mut header.reading, reading, "reading", note)?;
            }
            if let Some(board) = stated_board(note)? {
                settle(&mut header.board, board, "board", note)?;
            }
        }
        if header.reading.is_none() {
            header.reading = mentioned_reading(&parts.header)?;
        }
        let is_setting = |note: &&Token<'_>| {
            matches!(stated_reading(note), Ok(Some(_))) || matches!(stated_board(note), Ok(Some(_)))
        };
        match parts.comments.iter().find(is_setting) {
            Some(note) => Err((note.place).syntax("the reading and the board go above the tree")),
            None => Ok(header),
        }
    }
}

fn settle<T: Copy + Eq + std::fmt::Display>(
    setting: &mut Option<T>,
    value: T,
    name: &str,
    note: &Token<'_>,
) -> Result<(), Error> {
    match setting.replace(value) {
        Some(other) if other != value => {
            let message =
                format!("this line gives the {name} as {value}, but it is also given as {other}");
            Err(note.place.syntax(message))
        }
        _ => Ok(()),
    }
}

/// What follows `key:`, `key=` or `--key`, in lower case.
fn value_of(key: &str, note: &Token<'_>) -> Option<String> {
    let text = note.text.to_lowercase();
    let (before, after) = text.split_once(key)?;
    let value = after.trim_start().strip_prefix([':', '=']);
    let value = value.or(before.ends_with("--").then_some(after))?;
    (!before.ends_with(char::is_alphabetic)).then(|| value.trim().into())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

fn stated_reading(note: &Token<'_>) -> Result<Option<Reading>, Error> {
    let Some(value) = value_of("reading", note) else {
        return Ok(None);
    };
    let word = words(&value).next().unwrap_or_default();
    match READINGS.iter().find(|(name, _)| *name == word) {
        Some(&(_, reading)) => Ok(Some(reading)),
        // "Further reading: ..." is prose.
        None if !note
            .text
            .trim_start_matches([';', '-', ' ', '\t'])
            .to_lowercase()
            .starts_with("reading") =>
        {
            Ok(None)
        }
        None => Err(note
            .place
            .unknown("reading", word, READINGS.map(|(name, _)| name))),
    }
}

/// The first line may say it in its own words, as may a line that speaks of the reading.
fn mentioned_reading(header: &[Token<'_>]) -> Result<Option<Reading>, Error> {
    for (index, note) in header.iter().enumerate() {
        let text = note.text.to_lowercase();
        let says = |start: &str| words(&text).any(|word| word.starts_with(start));
        if !says("independent") || index > 0 && !says("reading") {
            continue;
        }
        if says("narrowing") || words(&text).any(|word| word == "not") {
            let message =
                "the reading is unclear: write `; reading: independent` or `; reading: narrowing`";
            return Err(note.place.syntax(message));
        }
        return Ok(Some(Reading::Independent));
    }
    Ok(None)
}

fn stated_board(note: &Token<'_>) -> Result<Option<Board>, Error> {
    let is_in_board = |character: char| character.is_ascii_digit() || ",x× \t".contains(character);
    let numbers = |text: &str| {
        let numbers = text.split(|character| !is_in_board(character)).next()?;
        Some(numbers.trim_end_matches([',', ' ']).parse::<Board>())
    };
    let board = match value_of("board", note) {
        Some(value) if value.starts_with(|first: char| first.is_ascii_digit()) => numbers(&value),
        // Without a colon, only a whole board is taken for one.
        _ => (note.text.to_lowercase().split_once("board"))
            .and_then(|(_, after)| numbers(after))
            .filter(Result::is_ok),
    };
    let board = board.map(|board| board?.for_trees()).transpose();
    board.map_err(|cause| note.place.syntax(cause.to_string()))
}
