//! Lines that a person types.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, Result, bail};

use crate::terminal::output;

const LONGEST_LINE: usize = 1 << 16;

/// The next line without its outer blanks, or `None` at the end of the input or after `quit`.
pub fn ask(prompt: &str) -> Result<Option<String>> {
    let (stdin, mut line) = (io::stdin().lock(), Vec::new());
    let is_typed = stdin.is_terminal();
    if is_typed {
        output::print(prompt)?;
    }
    stdin
        .take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut line)
        .context("cannot read standard input")?;
    if line.len() > LONGEST_LINE {
        bail!("standard input: a line is longer than the limit of {LONGEST_LINE} bytes");
    }
    if line.is_empty() && is_typed {
        output::print("\n")?;
    }
    let text = String::from_utf8_lossy(&line)
        .trim_start_matches('\u{feff}')
        .trim()
        .to_owned();
    let is_over =
        line.is_empty() || ["quit", "q", "exit", "done"].contains(&text.to_lowercase().as_str());
    Ok((!is_over).then_some(text))
}
