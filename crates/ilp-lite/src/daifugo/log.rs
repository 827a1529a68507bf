//! The moves that people played, one trick a line.

use std::fmt;
use std::path::Path;

use search_core::input::{Error, Place, Source};

use super::cards::{Hand, Move, Play};
use super::facts;
use super::notation::{ParseMoveError, plain};

const MAX_BYTES: usize = 16 << 20;

/// One play on another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub top: Play,
    pub play: Play,
    pub line: usize,
}

/// Tricks, each a lead and the moves that followed it. It prints as it is read.
///
/// ```
/// use ilp_lite::Source;
/// use ilp_lite::daifugo::Log;
///
/// let log = Log::parse(&Source::new("night.log", "s3, 5♥ PASS d10  # a comment\nC4+H4 SK+DK"))?;
/// assert_eq!(log.to_string(), "S3 H5 pass D10\nH4+C4 SK+DK\n");
/// # Ok::<(), ilp_lite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    name: String,
    /// Each with its line.
    tricks: Vec<(Vec<Move>, usize)>,
}

impl Log {
    /// Reads a file of at most 16 MiB.
    ///
    /// # Errors
    /// It cannot be read, or as for [`parse`](Self::parse).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&Source::read_up_to(path, MAX_BYTES)?)
    }

    /// Reads tricks, or the paper's `take_one/2` facts.
    ///
    /// # Errors
    /// A card does not exist, or is played twice in a trick.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let mut tricks = Vec::new();
        if facts::is_prolog(source) {
            tricks = facts::read(source)?;
        } else {
            for (place, line) in source.lines()? {
                let trick = Self::parse_trick(line)
                    .map_err(|cause| refusal(place, &cause, tricks.is_empty()))?;
                tricks.extend((!trick.is_empty()).then_some((trick, place.line)));
            }
        }
        Ok(Self {
            name: source.name().into(),
            tricks,
        })
    }

    /// Reads one line of a log. A blank line or a comment has no moves.
    ///
    /// # Errors
    /// A card does not exist, or is played twice.
    pub fn parse_trick(line: &str) -> Result<Vec<Move>, ParseMoveError> {
        let line = plain(line);
        let parts = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split('+')
            .map(str::trim);
        let (joined, mut played) = (Vec::from_iter(parts).join("+"), Hand::default());
        let words = joined.split(|character: char| {
            character.is_whitespace() || matches!(character, ',' | ';' | '"')
        });
        let read = |word: &str| {
            let parsed = word.parse()?;
            if let Move::Play(play) = parsed {
                if let Some(card) = play.cards().find(|&card| played.holds(card.into())) {
                    return Err(ParseMoveError::Repeated(card));
                }
                played.0 |= Hand::from(play).0;
            }
            Ok(parsed)
        };
        words.filter(|word| !word.is_empty()).map(read).collect()
    }

    /// A log called `log`, with a trick on each line.
    pub fn from_tricks(tricks: impl IntoIterator<Item = Vec<Move>>) -> Self {
        Self {
            name: "log".into(),
            tricks: tricks.into_iter().zip(1..).collect(),
        }
    }

    /// The tricks, in order.
    pub fn tricks(&self) -> impl Iterator<Item = &[Move]> {
        self.tricks.iter().map(|(moves, _)| &moves[..])
    }

    /// Each play that followed another, after that other. These are the examples.
    pub fn moves(&self) -> impl Iterator<Item = (Play, Play)> {
        self.sightings()
            .into_iter()
            .map(|sighting| (sighting.top, sighting.play))
    }

    pub(super) fn sightings(&self) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        for &(ref moves, line) in &self.tricks {
            let plays = plays_of(moves);
            sightings.extend(
                plays
                    .clone()
                    .zip(plays.skip(1))
                    .map(|(top, play)| Sighting { top, play, line }),
            );
        }
        sightings
    }

    pub(super) fn has_groups(&self) -> bool {
        self.tricks()
            .flat_map(plays_of)
            .any(|play| play.count() > 1)
    }

    pub(super) fn place(&self, line: usize) -> Place<'_> {
        Place::new(&self.name, line)
    }
}

fn plays_of(moves: &[Move]) -> impl Iterator<Item = Play> + Clone {
    moves.iter().filter_map(|played| match played {
        Move::Play(play) => Some(*play),
        Move::Pass => None,
    })
}

fn refusal(place: Place<'_>, cause: &ParseMoveError, is_at_top: bool) -> Error {
    let is_title = matches!(cause, ParseMoveError::NoSuchCard(word) if is_at_top && word.len() > 3);
    place.syntax(format!(
        "{cause}{}",
        if is_title {
            "; start a title with `#`"
        } else {
            ""
        }
    ))
}

/// Joins logs, one after the other.
impl FromIterator<Self> for Log {
    fn from_iter<I: IntoIterator<Item = Self>>(logs: I) -> Self {
        Self::from_tricks(
            logs.into_iter()
                .flat_map(|log| log.tricks)
                .map(|(moves, _)| moves),
        )
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tricks().try_for_each(|moves| {
            writeln!(
                f,
                "{}",
                Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
            )
        })
    }
}
