//! Actions files, as GVGAI writes and replays them.

use std::fmt::Write;

use search_core::grid::{Action, ParseActionError};
use search_core::{Ending, Game, Player, Record, Status};

use crate::error::{Place, quoted};
use crate::source::without_comment;
use crate::{Error, GridGame, Source, State};

const DISQUALIFIED_SCORE: f64 = -1000.0;

/// An episode's result as GVGAI reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the agent won.
    pub won: bool,
    /// The score, but at least 1 for a win, and -1000 after a disqualification.
    pub score: f64,
    /// The number of the last tick: the ticks played, minus one.
    pub ticks: u32,
}

impl Outcome {
    /// The result of an episode, for player 0.
    pub fn of(record: &Record<GridGame>) -> Self {
        Self::of_player(record, 0)
    }

    /// The result of an episode for one `player`.
    pub fn of_player(record: &Record<GridGame>, player: Player) -> Self {
        let seat = record.seats.get(player);
        let won = seat.is_some_and(|seat| seat.status == Status::Won);
        let score = seat.map_or(0.0, |seat| seat.score);
        Self {
            won,
            score: match record.ending {
                Ending::Disqualified(_) if !won => DISQUALIFIED_SCORE,
                _ if won => score.max(1.0),
                _ => score,
            },
            ticks: record.state.ticks_played().saturating_sub(1),
        }
    }
}

/// The contents of an actions file.
///
/// It holds action names between white space or commas, with or without `ACTION_`, in any case.
/// `#` starts a comment. It may begin with any header that GVGAI has written: `seed`, or
/// `seed win score ticks`, or for two players three lines: `seed ticks`, the scores and the wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The seed of the game's dice, if the file gives one. A negative one wraps round, which
    /// gives the same dice as in Java.
    pub seed: Option<u64>,
    /// The actions. For two players they come in pairs, player 0's first.
    pub actions: Vec<Action>,
    /// A player gave up after those (`ACTION_ESCAPE`), which ends the file.
    pub gave_up: bool,
    /// What the header says of each player.
    claims: Vec<Claim>,
}

/// Whether a player won, the score and the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Claim(bool, i64, i64);

impl Recording {
    /// Reads an actions file.
    ///
    /// # Errors
    /// A word is not an action, or the header is faulty.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let mut recording = Self::default();
        let mut lines = source
            .lines()?
            .skip_while(|(_, line)| words_of(line).next().is_none())
            .peekable();
        let starts_with_number = |(_, line): &(_, &str)| {
            words_of(line)
                .next()
                .is_some_and(|it| it.parse::<i128>().is_ok())
        };
        if let Some(first) = lines.next_if(starts_with_number) {
            recording.read_header(first, lines.by_ref())?;
        }
        for (place, line) in lines {
            let before = recording.actions.len();
            for word in words_of(line) {
                if ["ESCAPE", "ACTION_ESCAPE"]
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(word))
                {
                    recording.gave_up = true;
                    return Ok(recording);
                }
                let hint = if recording == Self::default() {
                    "; start a title with `#`"
                } else {
                    ""
                };
                let unknown = |known: ParseActionError| {
                    let mut error = place.unknown("action", word, []);
                    error.message = format!("{}: {known}{hint}", error.message);
                    error
                };
                recording.actions.push(word.parse().map_err(unknown)?);
            }
            if !line.contains('#') || recording.actions.len() > before {
                recording.complete_pair(before);
            }
        }
        Ok(recording)
    }

    fn read_header<'a>(
        &mut self,
        (place, first): (Place<'a>, &'a str),
        rest: impl Iterator<Item = (Place<'a>, &'a str)>,
    ) -> Result<(), Error> {
        let faulty = |place: Place<'_>, line, expected| {
            place.syntax(format!("expected {expected}, found {}", quoted(line)))
        };
        let faulty_first = || faulty(place, first, "`seed win score ticks`");
        let seed = words_of(first).next().unwrap_or_default();
        let seed = seed
            .parse()
            .or_else(|_| seed.parse().map(i64::cast_unsigned));
        self.seed = Some(seed.map_err(|_| faulty_first())?);
        self.claims = match numbers_of(first).ok_or_else(faulty_first)?[..] {
            [_] => Vec::new(),
            [_, win, score, ticks] => vec![Claim(win == 1, score, ticks)],
            [_, ticks] => {
                let mut rest = rest.filter(|(_, line)| words_of(line).next().is_some());
                let scores = rest.next().and_then(|(_, line)| numbers_of(line));
                let scores = scores.filter(|it| it.len() == 2).ok_or_else(faulty_first)?;
                let (place, line) = rest.next().unwrap_or((place, ""));
                let wins = numbers_of(line).filter(|it| it.len() == 2);
                let wins =
                    wins.ok_or_else(|| faulty(place, line, "a 1 or a 0 for each of two players"))?;
                wins.into_iter()
                    .zip(scores)
                    .map(|(win, score)| Claim(win == 1, score, ticks))
                    .collect()
            }
            _ => return Err(faulty_first()),
        };
        Ok(())
    }

    /// Under its header for two players, GVGAI writes a line for each tick, without the actions of
    /// dead players. Those change nothing, so a lone action goes to both.
    fn complete_pair(&mut self, first_of_line: usize) {
        let [Claim(_, _, last_tick), _] = self.claims[..] else {
            return;
        };
        match self.actions[first_of_line..] {
            [action] => self.actions.push(action),
            [] if first_of_line as i64 / 2 <= last_tick => self.actions.extend([Action::Nil; 2]),
            _ => {}
        }
    }

    /// A warning, if the header has another result than the `last` state of its replay in `game`.
    pub fn contradiction(&self, game: &GridGame, last: &State) -> Option<String> {
        let played = (0..game.players()).map(|player| {
            let won = game.status(last, player) == Status::Won;
            Claim(
                won,
                game.score(last, player) as i64,
                last.ticks_played().saturating_sub(1).into(),
            )
        });
        let played: Vec<_> = played.collect();
        let was_cut_short = self.gave_up
            || self
                .claims
                .iter()
                .any(|it| !it.0 && it.1 == DISQUALIFIED_SCORE as i64);
        let agrees = |(claim, &Claim(won, score, ticks)): (&Claim, _)| {
            // Some versions of GVGAI raise a winner's score to 1 before they write it.
            *claim == Claim(won, score, ticks) || (won && *claim == Claim(won, score.max(1), ticks))
        };
        let all_agree =
            self.claims.len() == played.len() && self.claims.iter().zip(&played).all(agrees);
        (!self.claims.is_empty() && !was_cut_short && !all_agree).then(|| {
            format!(
                "the header says {}, but the replay gives {}: it may be of another game, level or version of GVGAI",
                describe(&self.claims),
                describe(&played)
            )
        })
    }

    /// The text of an actions file for an episode that was played with `seed`.
    ///
    /// Java GVGAI replays it too, provided that the seed is below 2^31.
    pub fn write(record: &Record<GridGame>, seed: u64) -> String {
        let players = record.seats.len().max(1);
        let [first, second] = [0, 1].map(|player| Outcome::of_player(record, player));
        let (wins, ticks) = ([first, second].map(|it| u8::from(it.won)), first.ticks);
        let mut text = match players {
            1 => format!("{seed} {} {:.1} {ticks}\n", wins[0], first.score),
            _ => format!(
                "{seed} {ticks}\n{:.1} {:.1}\n{} {}\n",
                first.score, second.score, wins[0], wins[1]
            ),
        };
        for tick in record.actions.chunks_exact(players) {
            for (action, player) in tick.iter().zip(1..) {
                let _infallible = write!(
                    text,
                    "ACTION_{action}{}",
                    if player < players { ' ' } else { '\n' }
                );
            }
        }
        text
    }
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    let words = without_comment(line).split(|c: char| c.is_whitespace() || c == ',');
    words.filter(|word| !word.is_empty())
}

/// The first few. Scores are whole numbers, although GVGAI writes them with a point.
fn numbers_of(line: &str) -> Option<Vec<i64>> {
    words_of(line)
        .take(5)
        .map(|word| Some(word.parse::<f64>().ok()? as i64))
        .collect()
}

fn describe(claims: &[Claim]) -> String {
    let result = |&Claim(won, score, _): &Claim| {
        format!(
            "{} with score {score}",
            if won { "a win" } else { "no win" }
        )
    };
    let results: Vec<_> = claims.iter().map(result).collect();
    format!("{} at tick {}", results.join(" and "), claims[0].2)
}
