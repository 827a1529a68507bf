//! Text as people save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::error::{Error, ErrorKind, Place};

const MAX_BYTES: usize = 1 << 20;

/// The text of a file, and the name that messages give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Text that is already in memory. Lines may end in LF, CRLF or CR.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Self {
            name: name.into(),
            text,
        }
    }

    /// Reads a file in UTF-8, in UTF-16 with a byte order mark, or else in Windows-1252.
    ///
    /// # Errors
    /// The file cannot be read, is larger than 1 MiB or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error {
                kind: ErrorKind::Unreadable,
                file: name.clone(),
                line: None,
                message: format!("cannot read the file: {cause}"),
            })?;
        Place {
            file: &name,
            line: 1,
        }
        .check_limit(bytes.len(), MAX_BYTES, "bytes")?;
        let likely: &Encoding = if str::from_utf8(&bytes).is_ok() {
            UTF_8
        } else {
            WINDOWS_1252
        };
        // A byte order mark overrides the guess.
        let source = Self::new(name, &likely.decode(&bytes).0);
        if let Some((place, _)) = source.lines()?.find(|(_, line)| line.contains('\0')) {
            return Err(place.error(
                ErrorKind::Unreadable,
                "this is not text: save the file as UTF-8",
            ));
        }
        Ok(source)
    }

    /// The name that messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with LF line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn place(&self, line: usize) -> Place<'_> {
        Place {
            file: &self.name,
            line,
        }
    }

    pub(crate) fn lines(&self) -> Result<impl Iterator<Item = (Place<'_>, &str)>, Error> {
        self.place(1)
            .check_limit(self.text.chars().count(), MAX_BYTES, "characters")?;
        Ok(self
            .text
            .lines()
            .zip(1..)
            .map(|(text, line)| (self.place(line), text)))
    }
}

/// The line up to its `#` comment.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}
