//! Recordings: actions files that bring their game and level along.
//!
//! Java GVGAI reads four words of an actions file's first line, so the rest of it is free for them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gridgame::{GridGame, Recording, Source};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::games::{Origin, Timeline};
use crate::registry::Registry;
use crate::terminal::output;
use crate::{Level, Played};

const MARK: &str = "# gameplan-recording ";
const VERSION: u32 = 1;
/// Room for the largest game and level, however their characters are escaped.
const MAX_BYTES: usize = 16 << 20;
/// The score of a disqualified agent, which its actions do not show.
const DISQUALIFIED: f64 = -1000.0;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Enclosed {
    Vgdl { game: File, level: File },
    Sokoban { sokoban: File, level: usize },
    Named { game: String, level: Option<usize> },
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

/// GVGAI's seeds may be negative.
pub fn parse_seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

pub fn read(path: &Path) -> Result<Source> {
    Ok(Source::read_up_to(path, MAX_BYTES)?)
}

/// The actions file of a VGDL game.
pub fn parse_gvgai(source: &Source) -> Result<Recording> {
    let recording = Recording::parse(source)?;
    if recording == Recording::default() {
        output::warn(source.place(1).warning("the file has no actions"));
    }
    Ok(recording)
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

/// The first line of an actions file: `seed win score ticks`, for the first seat.
struct Header {
    line: usize,
    seed: u64,
    won: bool,
    score: f64,
    ticks: u32,
}

impl Header {
    fn of(source: &Source) -> Option<Self> {
        let texts = source.text().lines().map(without_comment);
        let (text, line) = texts.zip(1..).find(|(text, _)| !text.is_empty())?;
        let [seed, won, score, ticks] = Vec::from_iter(text.split_whitespace().take(5))[..] else {
            return None;
        };
        Some(Self {
            line,
            seed: parse_seed(seed).ok()?,
            won: won.parse::<i8>().ok()? == 1,
            // Without its point, the line could be four moves at Connect Four.
            score: Some(score).filter(|it| it.contains('.'))?.parse().ok()?,
            ticks: ticks.parse().ok()?,
        })
    }

    /// How the game at the end of `timeline` differs.
    fn contradiction(&self, timeline: &Timeline) -> Result<Option<String>> {
        let found = timeline.played()?.report(0);
        // An opponent may have given up, which the actions do not show.
        let is_open = timeline.level().players() > 1 && !timeline.now().is_over();
        let is_same = is_open || (self.won, self.score) == (found.won, found.score);
        if self.score == DISQUALIFIED || is_same && self.ticks == found.ticks {
            return Ok(None);
        }
        let words = |won, score, ticks| {
            format!(
                "{} with score {score} at tick {ticks}",
                if won { "a win" } else { "no win" }
            )
        };
        Ok(Some(format!(
            "the header has {}, but the actions give {}. Is it the same game, level and seed?",
            words(self.won, self.score, self.ticks),
            words(found.won, found.score, found.ticks)
        )))
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Plays an actions file to its end, or to the end of the game. `seed` overrides the file's.
pub fn play_back(source: &Source, level: &Level, seed: Option<u64>) -> Result<Timeline> {
    let header = Header::of(source);
    let mut timeline;
    if level.downcast::<GridGame>().is_some() {
        let recording = parse_gvgai(source)?;
        timeline = Timeline::new(level, seed.or(recording.seed).unwrap_or(0));
        let _the_game_may_end_first = recording
            .actions
            .iter()
            .try_for_each(|it| timeline.play(&it.to_string()));
    } else {
        timeline = Timeline::new(
            level,
            seed.or(header.as_ref().map(|it| it.seed)).unwrap_or(0),
        );
        for (place, line) in source
            .lines()?
            .skip(header.as_ref().map_or(0, |it| it.line))
        {
            play_line(&mut timeline, line).map_err(|cause| place.syntax(cause))?;
        }
    }
    timeline.seek(timeline.last_tick());
    if let Some(header) = header
        && let Some(cause) = header.contradiction(&timeline)?
    {
        output::warn(source.place(header.line).warning(cause));
    }
    Ok(timeline)
}

/// A line is one action, whose name may hold blanks, or else several.
fn play_line(timeline: &mut Timeline, line: &str) -> Result<(), String> {
    if timeline.play(line.trim()).is_ok() {
        return Ok(());
    }
    let is_sokoban = matches!(timeline.level().origin(), Origin::Sokoban { .. });
    let words = without_comment(line).split(|it: char| it.is_whitespace() || it == ',');
    for word in words.filter(|word| !word.is_empty()) {
        for action in lurd(word).filter(|_| is_sokoban).unwrap_or(vec![word]) {
            if !timeline.now().is_over() {
                timeline.play(action)?;
            }
        }
    }
    Ok(())
}

/// The actions of a Sokoban solution such as `rrUl`.
fn lurd(word: &str) -> Option<Vec<&str>> {
    let action = |letter: char| {
        ["LEFT", "UP", "RIGHT", "DOWN"]
            .into_iter()
            .find(|it| it.starts_with(letter.to_ascii_uppercase()))
    };
    word.chars().map(action).collect()
}
