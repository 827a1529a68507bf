//! Text as people save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::error::{Error, ErrorKind, Place};

const USUAL_LIMIT: usize = 1 << 20;

/// The text of a file, and the name that messages give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
    limit: usize,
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
            limit: USUAL_LIMIT,
        }
    }

    /// Reads a file in UTF-8, in UTF-16 with a byte order mark, or else in Windows-1252.
    ///
    /// # Errors
    /// The file cannot be read, is larger than 1 MiB or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_up_to(path, USUAL_LIMIT)
    }

    /// As [`read`](Self::read), for a file of at most `limit` bytes.
    ///
    /// # Errors
    /// The file cannot be read, is larger than `limit` or is not text.
    pub fn read_up_to(path: impl AsRef<Path>, limit: usize) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        // A pipe tells no size, so the reading is limited too.
        let size = path.as_ref().metadata().map_or(0, |file| file.len());
        Place::new(&name, 1).check_limit(size.try_into().unwrap_or(usize::MAX), limit, "bytes")?;
        let mut bytes = Vec::new();
        let one_too_many = (limit as u64).saturating_add(1);
        File::open(path)
            .and_then(|file| file.take(one_too_many).read_to_end(&mut bytes))
            .map_err(|cause| {
                let message = format!("cannot read the file: {cause}");
                Error::in_file(&name, ErrorKind::Unreadable, message)
            })?;
        Self::decode(name, &bytes, limit)
    }

    /// As [`read_up_to`](Self::read_up_to), for the bytes of a file that are already in memory.
    ///
    /// # Errors
    /// There are more than `limit`, or they are not text.
    pub fn decode(name: impl Into<String>, bytes: &[u8], limit: usize) -> Result<Self, Error> {
        let name = name.into();
        Place::new(&name, 1).check_limit(bytes.len(), limit, "bytes")?;
        let likely: &Encoding = if str::from_utf8(bytes).is_ok() {
            UTF_8
        } else {
            WINDOWS_1252
        };
        // A byte order mark overrides the guess.
        let source = Self {
            limit,
            ..Self::new(name, &likely.decode(bytes).0)
        };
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

    /// A line of it, counted from 1.
    pub fn place(&self, line: usize) -> Place<'_> {
        Place::new(&self.name, line)
    }

    /// Each line with its place.
    ///
    /// # Errors
    /// The text is past its limit, which for text from memory is 2²⁰ characters.
    pub fn lines(&self) -> Result<impl Iterator<Item = (Place<'_>, &str)>, Error> {
        self.place(1)
            .check_limit(self.text.chars().count(), self.limit, "characters")?;
        Ok(self
            .text
            .lines()
            .zip(1..)
            .map(|(text, line)| (self.place(line), text)))
    }
}
