//! Text as people save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::error::{Error, ErrorKind, Place};

const USUAL_LIMIT: usize = 1 << 20;
/// The detector's hint, a top-level domain. Without it a lone `£` or `ï` is taken for another
/// Latin code page than Windows-1252.
const WESTERN: Option<&[u8]> = Some(b"fr");

/// The text of a file, and the name that messages give it.
#[derive(Clone, Debug, Eq)]
pub struct Source {
    name: String,
    text: String,
    limit: usize,
    encoding: &'static str,
}

/// The same text is the same source, however it was saved.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text, self.limit) == (&other.name, &other.text, other.limit)
    }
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
            encoding: encoding_rs::UTF_8.name(),
        }
    }

    /// Reads a file in UTF-8, in UTF-16 with a byte order mark, or in a legacy encoding such as
    /// Windows-1252 or Shift_JIS, which is detected as a web browser does it. A few characters
    /// can be too little to tell by: [`encoding_name`](Self::encoding_name) has the choice.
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
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(bytes, true);
        // A byte order mark overrides the guess.
        let (text, encoding, _) = detector.guess(WESTERN, Utf8Detection::Allow).decode(bytes);
        let source = Self {
            limit,
            encoding: encoding.name(),
            ..Self::new(name, &text)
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

    /// The encoding that it was read in, by its name in the WHATWG Encoding Standard, such as
    /// `UTF-8` or `Shift_JIS`.
    pub fn encoding_name(&self) -> &'static str {
        self.encoding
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
