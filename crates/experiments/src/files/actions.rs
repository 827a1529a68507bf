//! Plays the actions in a file.

use anyhow::Result;
use gridgame::{GridGame, Recording, Source};

use crate::Level;
use crate::games::{Origin, Timeline};
use crate::terminal::output;

/// A game such as Sokoban has no limit of its own.
const MAX_TICKS: usize = 1_000_000;

/// GVGAI's seeds may be negative.
pub fn parse_seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

/// Plays an actions file to its end, or to the end of the game, and prints what a user should know
/// of it. `seed` overrides the file's.
pub fn play_back(source: &Source, level: &Level, seed: Option<u64>) -> Result<Timeline> {
    let play = if level.downcast::<GridGame>().is_some() {
        play_gvgai_log
    } else {
        play_named_actions
    };
    let (timeline, contradiction) = play(source, level, seed)?;
    let first_line = source
        .text()
        .lines()
        .position(|line| !without_comment(line).is_empty());
    let place = source.place(first_line.unwrap_or(0) + 1);
    if first_line.is_none() {
        output::warn(place.warning("the file has no actions"));
    }
    contradiction
        .iter()
        .for_each(|cause| output::warn(place.warning(cause)));
    timeline.now().remark().iter().for_each(output::warn);
    Ok(timeline)
}

/// The game at its end, and how the file's header contradicts that.
type Playback = (Timeline, Option<String>);

fn play_gvgai_log(source: &Source, level: &Level, seed: Option<u64>) -> Result<Playback> {
    let log = Recording::parse(source)?;
    let mut timeline = Timeline::new(level, seed.or(log.seed).unwrap_or(0))?;
    let _the_game_may_end_first = log
        .actions
        .iter()
        .try_for_each(|it| timeline.play(&it.to_string()));
    drop_pending(source, &mut timeline);
    let play = timeline.now().downcast::<GridGame>();
    let contradiction = play.and_then(|it| log.contradiction(it.game(), it.state()));
    Ok((timeline, contradiction))
}

fn play_named_actions(source: &Source, level: &Level, seed: Option<u64>) -> Result<Playback> {
    let header = Header::of(source);
    let mut timeline = Timeline::new(
        level,
        seed.or(header.as_ref().map(|it| it.seed)).unwrap_or(0),
    )?;
    for (place, line) in source
        .lines()?
        .skip(header.as_ref().map_or(0, |it| it.line))
    {
        play_line(&mut timeline, line).map_err(|cause| place.syntax(cause))?;
    }
    drop_pending(source, &mut timeline);
    let contradiction = header.map(|it| it.contradiction(&timeline)).transpose()?;
    Ok((timeline, contradiction.flatten()))
}

fn drop_pending(source: &Source, timeline: &mut Timeline) {
    if timeline.now().pending_actions() > 0 {
        let last_line = source.place(source.text().trim_end().lines().count());
        output::warn(
            last_line.warning("the last tick is left out: it lacks another player's action"),
        );
    }
    timeline.seek(timeline.last_tick());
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
            won: won.parse::<u8>().ok()? == 1,
            // Without its point, the line could be four moves at Connect Four.
            score: Some(score)
                .filter(|it| it.parse::<i64>().is_err())?
                .parse()
                .ok()?,
            ticks: ticks.parse().ok()?,
        })
    }

    /// How the game at the end of `timeline` differs.
    fn contradiction(&self, timeline: &Timeline) -> Result<Option<String>> {
        let found = timeline.played()?.report(0);
        // An opponent may have given up, which the actions do not show.
        let is_open = timeline.level().players() > 1 && !timeline.now().is_over();
        let is_same = is_open || (self.won, self.score) == (found.won, found.score);
        let words = |won, score, ticks| {
            format!(
                "{} with score {score} at tick {ticks}",
                if won { "a win" } else { "no win" }
            )
        };
        Ok((!is_same || self.ticks != found.ticks).then(|| format!(
            "the header says {}, but the replay gives {}: it may be of another game, level or seed",
            words(self.won, self.score, self.ticks),
            words(found.won, found.score, found.ticks)
        )))
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// A line is one action, whose name may hold blanks, or else several.
fn play_line(timeline: &mut Timeline, line: &str) -> Result<(), String> {
    if timeline.tick() < MAX_TICKS && timeline.play(line.trim()).is_ok() {
        return Ok(());
    }
    let is_sokoban = matches!(timeline.level().origin(), Origin::Sokoban { .. });
    let words = without_comment(line).split(|it: char| it.is_whitespace() || it == ',');
    for word in words.filter(|word| !word.is_empty()) {
        for action in lurd(word).filter(|_| is_sokoban).unwrap_or(vec![word]) {
            if timeline.tick() == MAX_TICKS {
                return Err(format!("more than the limit of {MAX_TICKS} ticks"));
            }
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
