//! Errors and warnings that name a file, a line and a cause.

use std::fmt;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be read as text.
    Unreadable,
    /// A line is not written as its format requires.
    Syntax,
    /// A name is neither VGDL's nor declared.
    UnknownName,
    /// It is VGDL, but not yet supported.
    Unsupported,
    /// The input is past a stated limit.
    TooLarge,
    /// The level cannot be played.
    Unplayable,
}

/// Why a game, a level or an actions file was refused. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The broad cause.
    pub kind: ErrorKind,
    /// The file's name.
    pub file: String,
    /// The line, from 1. A file that cannot be opened has none.
    pub line: Option<usize>,
    /// The cause in words.
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Something that was read as GVGAI reads it, but is probably a mistake. It prints as
/// `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The cause in words.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

/// A line of a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl Place<'_> {
    pub fn error(self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error {
            kind,
            file: self.file.into(),
            line: Some(self.line),
            message: message.into(),
        }
    }

    pub fn warning(self, message: impl Into<String>) -> Warning {
        Warning {
            file: self.file.into(),
            line: self.line,
            message: message.into(),
        }
    }

    pub fn syntax(self, message: impl Into<String>) -> Error {
        self.error(ErrorKind::Syntax, message)
    }

    pub fn unsupported(self, what: impl fmt::Display) -> Error {
        self.error(
            ErrorKind::Unsupported,
            format!("{what} is not supported yet"),
        )
    }

    /// Refuses a `count` of `things` above `limit`.
    pub fn check_limit(self, count: usize, limit: usize, things: &str) -> Result<(), Error> {
        if count <= limit {
            return Ok(());
        }
        Err(self.error(
            ErrorKind::TooLarge,
            format!("more than the limit of {limit} {things}"),
        ))
    }

    pub fn unknown<'n>(
        self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Error {
        let message = format!("unknown {what} {}{}", quoted(name), suggestion(name, known));
        self.error(ErrorKind::UnknownName, message)
    }
}

const LONGEST_QUOTE: usize = 60;

/// Users' text for a message: short, and with no control character to upset a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut quote = String::from("`");
    for character in text.chars().take(LONGEST_QUOTE) {
        match character {
            '\'' | '"' | '\\' => quote.push(character),
            _ => quote.extend(character.escape_debug()),
        }
    }
    quote
        + if text.chars().nth(LONGEST_QUOTE).is_some() {
            "...`"
        } else {
            "`"
        }
}

/// A question that offers the nearest known name, or nothing if none is near.
pub(crate) fn suggestion<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
    let name = name.to_lowercase();
    known
        .into_iter()
        .filter(|known| name.len().max(known.len()) <= LONGEST_QUOTE)
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= (name.len() / 3).clamp(1, 3))
        .min()
        .map_or_else(String::new, |(_, near)| {
            format!(" (did you mean {}?)", quoted(near))
        })
}
