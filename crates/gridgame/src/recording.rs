//! Actions files, as GVGAI writes and replays them.

use std::fmt::Write;

use search_core::grid::{Action, ParseActionError};
use search_core::{Ending, Record, Status};

use crate::error::quoted;
use crate::source::without_comment;
use crate::{Error, GridGame, Source};

const DISQUALIFIED_SCORE: f64 = -1000.0;

/// An episode's result as GVGAI reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the agent won.
    pub won: bool,
    /// The score, but at least 1 for a win, and -1000 after a disqualification.
    pub score: f64,
    /// The number of the last tick: the actions played, minus one.
    pub ticks: u32,
}

impl Outcome {
    /// The result of an episode.
    pub fn of(record: &Record<GridGame>) -> Self {
        let won = record.seats.iter().any(|seat| seat.status == Status::Won);
        let score = match record.ending {
            Ending::Disqualified(_) => DISQUALIFIED_SCORE,
            _ if won => record.state.score().max(1).into(),
            _ => record.state.score().into(),
        };
        Self {
            won,
            score,
            ticks: record.state.ticks_played().saturating_sub(1),
        }
    }
}

/// The contents of an actions file.
///
/// It holds action names between white space or commas, with or without `ACTION_`, in any case.
/// `#` starts a comment. GVGAI's first line, `seed win score ticks`, is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The seed of the game's dice, if the file gives one. A negative one wraps round, which
    /// gives the same dice as in Java.
    pub seed: Option<u64>,
    /// The actions.
    pub actions: Vec<Action>,
}

impl Recording {
    /// Reads an actions file.
    ///
    /// # Errors
    /// A word is not an action, or the first line is a faulty header.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let mut recording = Self::default();
        for (place, line) in source.lines()? {
            let words = without_comment(line).split(|c: char| c.is_whitespace() || c == ',');
            let mut words = words.filter(|word| !word.is_empty()).peekable();
            let starts_with_number = words
                .peek()
                .is_some_and(|word| word.parse::<i128>().is_ok());
            if starts_with_number && recording == Self::default() {
                let faulty = || {
                    place.syntax(format!(
                        "expected `seed win score ticks`, found {}",
                        quoted(line)
                    ))
                };
                recording.seed =
                    Some(seed_of_header(&Vec::from_iter(words.take(5))).ok_or_else(faulty)?);
                continue;
            }
            for word in words {
                let is_at_top = recording == Self::default();
                let unknown = |known: ParseActionError| {
                    let mut error = place.unknown("action", word, []);
                    let hint = if is_at_top {
                        "; start a title with `#`"
                    } else {
                        ""
                    };
                    error.message = format!("{}: {known}{hint}", error.message);
                    error
                };
                recording.actions.push(word.parse().map_err(unknown)?);
            }
        }
        Ok(recording)
    }

    /// The text of an actions file for an episode that was played with `seed`.
    ///
    /// Java GVGAI replays it too, provided that the seed is below 2^31.
    pub fn write(record: &Record<GridGame>, seed: u64) -> String {
        let Outcome { won, score, ticks } = Outcome::of(record);
        let mut text = format!("{seed} {} {score:.1} {ticks}\n", u8::from(won));
        for action in &record.actions {
            let _infallible = writeln!(text, "ACTION_{action}");
        }
        text
    }
}

fn seed_of_header(words: &[&str]) -> Option<u64> {
    let [seed, result @ ..] = <[&str; 4]>::try_from(words).ok()?;
    let seed = seed
        .parse()
        .or_else(|_| seed.parse().map(i64::cast_unsigned))
        .ok();
    seed.filter(|_| result.iter().all(|number| number.parse::<f64>().is_ok()))
}
