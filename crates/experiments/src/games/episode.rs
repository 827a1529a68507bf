//! One episode of any game, and its result.

use std::cell::Cell;

use search_core::{Agent, Ending, Episode, Player, Status};
use serde::{Serialize, Serializer};

use super::seat::{Explained, Match, Seat};
use super::{Notation, Playable};
use crate::Error;

/// What happened in an episode, from [`Level::play`](super::Level::play).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// Why it stopped.
    pub ending: Ending,
    /// In a VGDL game, the number of the last tick, as GVGAI reports it. Otherwise the actions played.
    pub ticks: u32,
    /// The name of each action played, by any seat.
    pub actions: Vec<String>,
    /// One entry for each player.
    pub seats: Vec<SeatResult>,
    /// What a user should know of the ending, such as that a tick met the engine's limit of work.
    pub remark: Option<String>,
    pub(crate) explanations: Vec<Explained>,
    pub(crate) graph: Option<String>,
    pub(crate) actions_file: Option<String>,
}

/// How one player fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatResult {
    /// Won, lost or drawn, or still playing if the episode ran out of ticks.
    pub status: Status,
    /// The score. In a VGDL game it is GVGAI's: at least 1 for a win, and -1000 if disqualified.
    pub score: f64,
    /// The forward-model steps that the agent took.
    pub simulations: u64,
    /// The ticks in which it answered late.
    pub overruns: u64,
    /// The message of the agent's panic, if it had one.
    pub panic: Option<String>,
    /// The [warning](search_core::Explanation::warning) that the agent gave at the end.
    pub warning: Option<String>,
}

/// The fields of `run --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// Whether the agent won.
    pub won: bool,
    /// As [`SeatResult::score`].
    #[serde(serialize_with = "plain_number")]
    pub score: f64,
    /// As [`Played::ticks`].
    pub ticks: u32,
    /// The forward-model steps that the agent took.
    pub simulations: u64,
    /// The ticks in which it answered late.
    pub overruns: u64,
    /// `won`, `lost`, `drawn`, `resigned`, `fouled`, `disqualified`, `panicked` or `out-of-ticks`.
    pub ending: &'static str,
    /// The name of each action played, by any seat.
    pub actions: Vec<String>,
}

/// Serialises a whole number without decimals.
fn plain_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *number == *number as i64 as f64 {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}

impl Played {
    /// The result as one seat sees it.
    ///
    /// # Panics
    /// The game has no such seat.
    pub fn report(&self, seat: Player) -> RunReport {
        let result = &self.seats[seat];
        let ending = match (self.ending, result.status) {
            _ if result.panic.is_some() => "panicked",
            (Ending::Resigned(player), _) if player == seat => "resigned",
            (Ending::Disqualified(player), _) if player == seat => "disqualified",
            (Ending::Foul(player), _) if player == seat => "fouled",
            (_, Status::Won) => "won",
            (_, Status::Lost) => "lost",
            (_, Status::Drawn) => "drawn",
            (_, Status::Playing) => "out-of-ticks",
        };
        RunReport {
            won: result.status == Status::Won,
            score: result.score,
            ticks: self.ticks,
            simulations: result.simulations,
            overruns: result.overruns,
            ending,
            actions: self.actions.clone(),
        }
    }
}

pub(super) fn play<G: Playable>(
    notation: &Notation<G>,
    setup: &Match<'_>,
) -> Result<Played, Error> {
    let (game, kind) = (&*notation.game, &*notation.kind);
    let is_stopped = Cell::new(false);
    let seat = |number| Seat::new(notation, setup, &is_stopped, number);
    let mut seats = (0..setup.seats.len())
        .map(seat)
        .collect::<Result<Vec<_>, _>>()?;
    let max_ticks = setup
        .max_ticks
        .or(setup.until.map(|_| u64::MAX))
        .or(kind.max_ticks);
    let episode = Episode::new(game).budget(setup.budget).seed(setup.seed);
    let record = match max_ticks {
        Some(ticks) => episode.max_ticks(ticks),
        None => episode,
    }
    .play_all(&mut Vec::from_iter(
        seats.iter_mut().map(|it| it as &mut dyn Agent<G>),
    ))
    .map_err(|cause| Error::Usage(cause.to_string()))?;
    if is_stopped.get() {
        return Err(Error::Stopped);
    }
    let graph = setup
        .graphed
        .as_ref()
        .and_then(|(seat, title)| seats[*seat].graph(title));
    let result = |seat: &mut Seat<'_, G>| SeatResult {
        status: record.seats[seat.number].status,
        score: (kind.result)(&record, seat.number).0,
        simulations: record.seats[seat.number].simulations,
        overruns: record.seats[seat.number].overruns,
        panic: seat.panic().map(String::from),
        warning: seat.warning(),
    };
    Ok(Played {
        ending: record.ending,
        ticks: (kind.result)(&record, 0).1,
        actions: record
            .actions
            .iter()
            .copied()
            .map(kind.action_name)
            .collect(),
        seats: seats.iter_mut().map(result).collect(),
        remark: (kind.remark)(game, &record.state),
        graph,
        actions_file: setup
            .is_recorded
            .then(|| kind.write_actions(&record, setup.seed)),
        explanations: seats.into_iter().flat_map(|it| it.explanations).collect(),
    })
}
