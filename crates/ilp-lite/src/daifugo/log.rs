//! The moves that people played, one trick a line.

use std::fmt;
use std::path::Path;

use search_core::input::{Error, Place, Source};

use super::cards::{Hand, Move, Play};
use super::facts;
use super::notation::{ParseMoveError, folded, plain};

const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Trick {
    moves: Vec<Move>,
    line: usize,
    /// Another game ended before it.
    starts_game: bool,
}

/// A play in a log, with what came before and after it in its trick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub play: Play,
    pub line: usize,
    /// `None` for a lead.
    pub top: Option<Play>,
    pub next: Option<Play>,
    /// The passes that came straight after it.
    pub passes: usize,
    pub starts_game: bool,
}

/// Tricks, each a lead and the moves that followed it. It prints as it is read. A comment that
/// begins with the word `game` starts a new game.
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
    tricks: Vec<Trick>,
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
        let mut log = Self {
            name: source.name().into(),
            tricks: Vec::new(),
        };
        if facts::is_prolog(source) {
            for (moves, line) in facts::read(source)? {
                log.push(moves, line, false);
            }
            return Ok(log);
        }
        let mut starts_game = false;
        for (place, line) in source.lines()? {
            let moves = Self::parse_trick(line)
                .map_err(|cause| refusal(place, &cause, log.tricks.is_empty()))?;
            if !moves.is_empty() {
                log.push(moves, place.line, std::mem::take(&mut starts_game));
            }
            starts_game |= announces_game(line);
        }
        Ok(log)
    }

    fn push(&mut self, moves: Vec<Move>, line: usize, starts_game: bool) {
        self.tricks.push(Trick {
            moves,
            line,
            starts_game: starts_game && !self.tricks.is_empty(),
        });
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
                played.add(play)?;
            }
            Ok(parsed)
        };
        words.filter(|word| !word.is_empty()).map(read).collect()
    }

    /// A log called `log`, with a trick on each line.
    pub fn from_tricks(tricks: impl IntoIterator<Item = Vec<Move>>) -> Self {
        let mut log = Self {
            name: "log".into(),
            tricks: Vec::new(),
        };
        for (moves, line) in tricks.into_iter().zip(1..) {
            log.push(moves, line, false);
        }
        log
    }

    /// The tricks, in order.
    pub fn tricks(&self) -> impl Iterator<Item = &[Move]> {
        self.tricks.iter().map(|trick| &trick.moves[..])
    }

    /// Each play that followed another, after that other. These are the examples.
    pub fn moves(&self) -> impl Iterator<Item = (Play, Play)> {
        let entries = self.entries().into_iter();
        entries.filter_map(|entry| Some((entry.top?, entry.play)))
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        let (mut entries, mut starts_game) = (Vec::<Entry>::new(), false);
        for trick in &self.tricks {
            let first = entries.len();
            starts_game |= trick.starts_game;
            for &played in &trick.moves {
                match (played, entries[first..].last_mut()) {
                    (Move::Pass, None) => {}
                    (Move::Pass, Some(last)) => last.passes += 1,
                    (Move::Play(play), last) => {
                        let top = last.map(|last| {
                            last.next = Some(play);
                            last.play
                        });
                        entries.push(Entry {
                            play,
                            line: trick.line,
                            top,
                            next: None,
                            passes: 0,
                            starts_game: std::mem::take(&mut starts_game),
                        });
                    }
                }
            }
        }
        entries
    }

    pub(super) fn place(&self, line: usize) -> Place<'_> {
        Place::new(&self.name, line)
    }
}

fn announces_game(line: &str) -> bool {
    let line = plain(line);
    let comment = folded(line.split_once('#').map_or("", |(_, comment)| comment));
    let comment = comment.trim_start_matches(|first: char| first == '#' || first.is_whitespace());
    let rest = comment
        .strip_prefix("game")
        .or(comment.strip_prefix("ゲーム"));
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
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

/// Joins logs, one after the other. Each starts a new game.
impl FromIterator<Self> for Log {
    fn from_iter<I: IntoIterator<Item = Self>>(logs: I) -> Self {
        let mut joined = Self::from_tricks([]);
        for log in logs {
            for (place, trick) in log.tricks.into_iter().enumerate() {
                let line = joined.tricks.len() + 1;
                joined.push(trick.moves, line, trick.starts_game || place == 0);
            }
        }
        joined
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tricks.iter().try_for_each(|trick| {
            let heading = if trick.starts_game { "# game\n" } else { "" };
            let moves = Vec::from_iter(trick.moves.iter().map(Move::to_string));
            writeln!(f, "{heading}{}", moves.join(" "))
        })
    }
}
