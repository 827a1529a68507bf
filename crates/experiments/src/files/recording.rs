//! Recordings: actions files that bring their game and level along.
//!
//! Java GVGAI reads four words of an actions file's first line, so the rest of it is free for them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridgame::Source;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::games::Origin;
use crate::registry::Registry;
use crate::terminal::output;
use crate::{Level, Played};

const MARK: &str = "# gameplan-recording ";
const VERSION: u32 = 1;
/// Room for the largest game and level, however their characters are escaped.
const MAX_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Enclosed {
    GameSpace {
        space: File,
        level: File,
        parameters: String,
    },
    Vgdl {
        game: File,
        level: File,
    },
    Sokoban {
        sokoban: File,
        level: usize,
    },
    Named {
        game: String,
        level: Option<usize>,
    },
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

/// Fails if `path` cannot be written, or if writing it would destroy the game or the level.
pub fn check_output(path: &Path, level: &Level) -> Result<()> {
    for input in level.files() {
        files::check_distinct(&[input, path])?;
    }
    files::check_writable(path)
}

/// Says now what would go wrong with [`save`], and not after the game is played.
pub fn prepare(path: &Path, level: &Level, seed: u64) -> Result<()> {
    check_output(path, level)?;
    if i32::try_from(seed).is_err() && matches!(level.origin(), Origin::Vgdl { .. }) {
        output::warn("Java GVGAI cannot replay a recording whose seed is 2^31 or more");
    }
    Ok(())
}

pub fn save(path: &Path, level: &Level, played: &Played) -> Result<()> {
    let enclosed = match level.origin() {
        Origin::Vgdl { rules, level } => Enclosed::Vgdl {
            game: File::of(rules),
            level: File::of(level),
        },
        Origin::GameSpace {
            rules,
            level,
            parameters,
        } => Enclosed::GameSpace {
            space: File::of(rules),
            level: File::of(level),
            parameters: parameters.clone(),
        },
        Origin::Sokoban { board, number } => Enclosed::Sokoban {
            sokoban: File::of(board),
            level: *number,
        },
        Origin::Named { game, level } => Enclosed::Named {
            game: game.clone(),
            level: *level,
        },
    };
    let line_end = format!(" {MARK}{VERSION} {}\n", serde_json::to_string(&enclosed)?);
    let actions = played
        .actions_file
        .as_deref()
        .context("the episode was not recorded")?;
    files::write_file(path, actions.replacen('\n', &line_end, 1))
}

pub fn read(path: &Path) -> Result<Source> {
    Ok(Source::read_up_to(path, MAX_BYTES)?)
}

/// The level that a recording brings along.
pub fn enclosed_level(recording: &Source, registry: &Registry) -> Result<Level> {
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
    let origin = match serde_json::from_str(json).ok().with_context(damaged)? {
        Enclosed::Vgdl { game, level } => Origin::Vgdl {
            rules: game.into_source(),
            level: level.into_source(),
        },
        Enclosed::GameSpace {
            space,
            level,
            parameters,
        } => Origin::GameSpace {
            rules: space.into_source(),
            level: level.into_source(),
            parameters,
        },
        Enclosed::Sokoban { sokoban, level } => Origin::Sokoban {
            board: sokoban.into_source(),
            number: level,
        },
        Enclosed::Named { game, level } => Origin::Named {
            game: output::printable(&game),
            level,
        },
    };
    let level = registry
        .reopen(&origin)
        .with_context(|| format!("{name}:{line}"))?;
    level.warnings().iter().for_each(output::warn);
    Ok(level)
}
