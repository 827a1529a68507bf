//! A text file that is added to in place, so that what it held stays byte for byte.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use same_file::Handle;
use search_core::input::Source;

use super::{cannot_write, check_unprotected};

/// It is locked for as long as this value lives.
pub struct GrowingFile {
    handle: Handle,
    path: PathBuf,
    encoding: &'static Encoding,
    line_end: &'static str,
    /// The line end that the earlier text lacks, if it does.
    first_line_end: &'static str,
    earlier_length: u64,
    added: Vec<u8>,
}

impl GrowingFile {
    /// Opens or makes the file, and reads what it holds, up to `limit` bytes.
    pub fn open(path: &Path, limit: usize) -> Result<(Self, Source)> {
        let open = || {
            check_unprotected(path).and_then(|()| {
                File::options()
                    .read(true)
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(path)
            })
        };
        let file = open().with_context(|| cannot_write(path))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!(
                "{}: another command is recording to it. Quit that one, or choose another file",
                path.display()
            );
        }
        let mut bytes = Vec::new();
        (&file)
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("{}: cannot read the file", path.display()))?;
        let source = Source::decode(path.display().to_string(), &bytes, limit)?;
        let encoding = Encoding::for_label(source.encoding_name().as_bytes()).unwrap_or(UTF_8);
        let line_end = if encoding.decode(&bytes).0.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let is_ended = source.text().is_empty() || source.text().ends_with('\n');
        let file = Self {
            handle: Handle::from_file(file)?,
            path: path.into(),
            encoding,
            line_end,
            first_line_end: if is_ended { "" } else { "\n" },
            earlier_length: bytes.len() as u64,
            added: Vec::new(),
        };
        Ok((file, source))
    }

    /// `text` in the file's encoding, and with its line ends.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>> {
        let text = text.replace('\n', self.line_end);
        // `encoding_rs` reads UTF-16, but does not write it.
        for (encoding, bytes_of) in [
            (UTF_16LE, u16::to_le_bytes as fn(u16) -> _),
            (UTF_16BE, u16::to_be_bytes),
        ] {
            if self.encoding == encoding {
                return Ok(text.encode_utf16().flat_map(bytes_of).collect());
            }
        }
        let (bytes, _, is_lossy) = self.encoding.encode(&text);
        let lack = || {
            anyhow!(
                "the file is in {}, which lacks one of these characters",
                self.encoding.name()
            )
        };
        (!is_lossy).then(|| bytes.into()).ok_or_else(lack)
    }

    /// Makes `text` all that follows the earlier text.
    pub fn set_added(&mut self, text: &str) -> Result<()> {
        let line_end = if text.is_empty() {
            ""
        } else {
            self.first_line_end
        };
        let (bytes, mut file) = (
            self.encode(&format!("{line_end}{text}"))?,
            self.handle.as_file(),
        );
        let is_as_we_left_it = Handle::from_path(&self.path).is_ok_and(|it| it == self.handle)
            && file.metadata()?.len() == self.earlier_length + self.added.len() as u64;
        ensure!(
            is_as_we_left_it,
            "{}: another program has changed it, so this entry is not saved. Start again to add to it",
            self.path.display()
        );
        let kept = bytes
            .iter()
            .zip(&self.added)
            .take_while(|(new, old)| new == old)
            .count();
        file.seek(SeekFrom::Start(self.earlier_length + kept as u64))
            .and_then(|_| file.write_all(&bytes[kept..]))
            .and_then(|()| file.set_len(self.earlier_length + bytes.len() as u64))
            .and_then(|()| file.sync_data())
            .with_context(|| cannot_write(&self.path))?;
        self.added = bytes;
        Ok(())
    }
}
