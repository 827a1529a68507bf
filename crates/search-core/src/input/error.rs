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
    /// A name is neither built in nor declared.
    UnknownName,
    /// The format allows it, but it is not supported yet.
    Unsupported,
    /// The input is past a stated limit.
    TooLarge,
    /// The level cannot be played.
    Unplayable,
}

/// Why a file was refused. It prints as `file:line: cause`.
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

impl Error {
    /// An error of the whole file, and of no one line.
    pub fn in_file(file: &str, kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            file: file.into(),
            line: None,
            message: message.into(),
        }
    }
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

/// Something that could be read, but is probably a mistake. It prints as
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
pub struct Place<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line, from 1.
    pub line: usize,
}

impl<'a> Place<'a> {
    /// The line `line` of `file`.
    pub fn new(file: &'a str, line: usize) -> Self {
        Self { file, line }
    }

    /// An error here.
    pub fn error(self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error {
            kind,
            file: self.file.into(),
            line: Some(self.line),
            message: message.into(),
        }
    }

    /// A warning here.
    pub fn warning(self, message: impl Into<String>) -> Warning {
        Warning {
            file: self.file.into(),
            line: self.line,
            message: message.into(),
        }
    }

    /// A [syntax error](ErrorKind::Syntax) here.
    pub fn syntax(self, message: impl Into<String>) -> Error {
        self.error(ErrorKind::Syntax, message)
    }

    /// Says that `what` is not supported yet.
    pub fn unsupported(self, what: impl fmt::Display) -> Error {
        self.error(
            ErrorKind::Unsupported,
            format!("{what} is not supported yet"),
        )
    }

    /// Refuses a `count` of `things` above `limit`.
    ///
    /// # Errors
    /// It is above.
    pub fn check_limit(self, count: usize, limit: usize, things: &str) -> Result<(), Error> {
        if count <= limit {
            return Ok(());
        }
        Err(self.error(
            ErrorKind::TooLarge,
            format!("more than the limit of {limit} {things}"),
        ))
    }

    /// Says that `name` is an unknown `what`, and offers the nearest `known` name.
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
pub fn quoted(text: &str) -> String {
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
pub fn suggestion<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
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
