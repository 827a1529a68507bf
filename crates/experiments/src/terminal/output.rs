//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether [`print()`] has met a reader that stopped listening. Work that only prints can then stop.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Writes a result. A reader that has stopped listening, such as `head`, is no error: the command
/// may still have files to save.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_json(object: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string(object)? + "\n"))
}

/// Writes a line to standard error.
pub fn tell(message: impl Display) {
    let _nowhere_left_to_report = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// A bar on standard error that counts `things`. It shows only on a terminal.
pub fn progress_bar(length: u64, things: &str) -> Result<ProgressBar> {
    let template = format!("{{bar:40}} {{pos}}/{{len}} {things}, {{elapsed}}  {{wide_msg}}");
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(&template)?))
}

/// An error that ends the program with status 2.
pub fn bad_usage(message: &str) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n"))
}

/// Names come from files, and must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// As `1 level` or `2 levels`.
pub fn counted(count: impl Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}
