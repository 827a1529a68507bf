//! Recordings that bring their game and level along.
//!
//! Java GVGAI reads four words of an actions file's first line, so the rest of it is free for them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridgame::{GridGame, Recording, Source};
use search_core::Record;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::games::vgdl::Loaded;
use crate::terminal::output;

const MARK: &str = "# gameplan-recording ";
const VERSION: u32 = 1;
/// Room for the largest game and level, however their characters are escaped.
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Enclosed {
    game: File,
    level: File,
}

#[derive(Serialize, Deserialize)]
struct File {
    name: String,
    text: String,
}

impl File {
    fn of(source: &Source) -> Self {
        let name = Path::new(source.name()).file_name().unwrap_or_default();
        Self {
            name: name.to_string_lossy().into(),
            text: source.text().into(),
        }
    }

    fn into_source(self) -> Source {
        Source::new(output::printable(&self.name), &self.text)
    }
}

/// Says now what would go wrong with [`save`], and not after the game is played.
pub fn prepare(path: &Path, loaded: &Loaded, seed: u64) -> Result<()> {
    loaded.check_spared_by(path)?;
    if i32::try_from(seed).is_err() {
        output::tell("warning: Java GVGAI cannot replay a recording whose seed is 2^31 or more");
    }
    Ok(())
}

pub fn save(path: &Path, loaded: &Loaded, record: &Record<GridGame>, seed: u64) -> Result<()> {
    let enclosed = Enclosed {
        game: File::of(&loaded.rules),
        level: File::of(&loaded.level),
    };
    let line_end = format!(" {MARK}{VERSION} {}\n", serde_json::to_string(&enclosed)?);
    files::write_file(
        path,
        Recording::write(record, seed).replacen('\n', &line_end, 1),
    )
}

/// GVGAI's seeds may be negative.
pub fn parse_seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

/// An actions file: its text, and what it says.
pub fn read(path: &Path) -> Result<(Source, Recording)> {
    let source = Source::read_up_to(path, MAX_BYTES)?;
    let recording = Recording::parse(&source)?;
    if recording == Recording::default() {
        output::tell(format_args!(
            "warning: {}:1: the file has no actions",
            source.name()
        ));
    }
    Ok((source, recording))
}

/// The level that a recording brings along.
pub fn enclosed_level(recording: &Source) -> Result<Loaded> {
    let name = recording.name();
    let marked =
        |(line, number): (&'_ str, usize)| Some((number, line.split_once(MARK)?.1.to_owned()));
    let Some((line, rest)) = recording.text().lines().zip(1..).find_map(marked) else {
        bail!("{name}:1: the file does not say which level it plays: add --game and --level");
    };
    let damaged =
        || format!("{name}:{line}: the game in this line is damaged: add --game and --level");
    let (version, json) = rest.split_once(' ').with_context(damaged)?;
    match version.parse().ok().with_context(damaged)? {
        VERSION => {}
        0 => bail!(damaged()),
        later => {
            bail!("{name}:{line}: the recording has format {later}, which needs a later release")
        }
    }
    let Enclosed { game, level } = serde_json::from_str(json).ok().with_context(damaged)?;
    Loaded::from_texts(game.into_source(), level.into_source())
        .with_context(|| format!("{name}:{line}"))
}
