//! `gameplan daifugo record`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ilp_lite::Source;
use ilp_lite::daifugo::{Log, Move};

use crate::files::{self, GrowingFile};
use crate::terminal::input::ask;
use crate::terminal::output;

const MAX_BYTES: usize = 16 << 20;
const HELP: &str = "Type each move as it is played: S3, 10h, S5+H5 or pass. An empty line ends the trick.\n\
    Several moves on one line are a whole trick. `undo` takes back the last entry, and `quit` ends.\n\
    Type `# game` when a new game starts.\n";

#[derive(clap::Args)]
pub struct Options {
    /// The log. If it exists, the moves are added to it
    log: PathBuf,
}

/// The text that is added to the log, and what each entry added to that.
#[derive(Default)]
struct Draft {
    text: String,
    /// The length of the text before each entry.
    entries: Vec<usize>,
}

pub fn execute(options: &Options) -> Result<()> {
    let (path, mut draft) = (&options.log, Draft::default());
    let (mut file, earlier) = match files::is_stream(path) {
        true => (None, Source::new("", "")),
        false => GrowingFile::open(path, MAX_BYTES).map(|(file, text)| (Some(file), text))?,
    };
    check_holds_tricks(&earlier)?;
    output::print(HELP)?;
    for number in 1.. {
        let Some(line) = ask(&format!("{}> ", draft.open_trick()))? else {
            break;
        };
        let mut encodings = file
            .iter()
            .filter(|_| line.starts_with('#'))
            .map(|it| it.encode(&line));
        match encodings
            .try_for_each(|it| it.map(drop))
            .and_then(|()| draft.take(&line))
        {
            Ok(()) => file
                .iter_mut()
                .try_for_each(|it| it.set_added(&draft.saved()))?,
            Err(cause) => output::tell(format_args!(
                "standard input:{number}: not recorded: {cause}"
            )),
        }
    }
    // A stream cannot take anything back, so it gets the moves at the end.
    if file.is_none() {
        files::write_file(path, draft.saved())?;
    }
    let lines = earlier.text().lines().chain(draft.text.lines());
    let tricks = lines.filter(|line| Log::parse_trick(line).is_ok_and(|moves| !moves.is_empty()));
    output::print(&format!(
        "{} has {} trick(s).\n",
        path.display(),
        tricks.count()
    ))
}

fn check_holds_tricks(log: &Source) -> Result<()> {
    if let Some((place, _)) = log
        .lines()?
        .find(|(_, line)| Log::parse_trick(line).is_err())
    {
        Log::parse(log)?;
        bail!(
            place.syntax("tricks cannot be added to a log of Prolog facts: record to a new file")
        );
    }
    Ok(())
}

impl Draft {
    fn open_trick(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    fn saved(&self) -> String {
        self.text.clone()
            + if self.open_trick().is_empty() {
                ""
            } else {
                "\n"
            }
    }

    fn take(&mut self, line: &str) -> Result<()> {
        let (open, end) = (
            self.open_trick(),
            if self.open_trick().is_empty() {
                ""
            } else {
                "\n"
            },
        );
        let added = match line.to_lowercase().as_str() {
            "undo" | "u" => return self.undo(),
            "" | "next" | "new" => end.into(),
            _ if line.starts_with('#') => format!("{end}{}\n", line.replace(char::is_control, " ")),
            _ => match Log::parse_trick(line)?[..] {
                [] => end.into(),
                [Move::Pass] if open.is_empty() => bail!("a trick starts with a card"),
                [only] => {
                    let added = format!("{}{only}", if open.is_empty() { "" } else { " " });
                    Log::parse_trick(&format!("{open}{added}"))?;
                    added
                }
                ref moves => format!("{end}{}", Log::from_tricks([moves.to_vec()])),
            },
        };
        self.entries
            .extend((!added.is_empty()).then_some(self.text.len()));
        self.text += &added;
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let Some(length) = self.entries.pop() else {
            bail!("there is nothing to undo")
        };
        let undone = self.text.split_off(length);
        let undone = if undone.trim().is_empty() {
            "the end of the trick"
        } else {
            undone.trim()
        };
        output::print(&format!("Took back {undone}.\n"))
    }
}
