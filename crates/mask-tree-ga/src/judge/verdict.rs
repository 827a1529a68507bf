//! What the judge reports.

use std::ops::AddAssign;

use search_core::Status;
use serde::{Deserialize, Serialize};

use super::LostGame;
use super::solved_game::SolvedPosition;

/// In how many of the positions that gave the chance something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The positions in which it happened.
    pub hits: u64,
    /// The positions in which it could have.
    pub chances: u64,
}

impl Tally {
    /// The share of hits, or 0 if there was no chance.
    pub fn rate(self) -> f64 {
        self.hits as f64 / self.chances.max(1) as f64
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.hits += other.hits;
        self.chances += other.chances;
    }
}

/// How a tree moves in a set of positions. Each position counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rates {
    /// It plays on a stone.
    pub fouls: Tally,
    /// It completes a line, where it can.
    pub wins_taken: Tally,
    /// It blocks, where it cannot complete a line and the opponent threatens exactly one cell.
    pub blocks: Tally,
    /// Its move keeps the game's value.
    pub best_moves: Tally,
}

impl Rates {
    pub(super) fn record(&mut self, position: &SolvedPosition, moves: u16) {
        let tally = |is_chance: bool, is_hit: bool| {
            let chances = u64::from(is_chance) * u64::from(position.images);
            let hits = u64::from(is_hit) * chances;
            Tally { hits, chances }
        };
        let stays_in = |cells: u16| moves & !cells == 0;
        let must_block = position.wins == 0 && position.threats.is_power_of_two();
        *self += Self {
            fouls: tally(true, !stays_in(position.empty)),
            wins_taken: tally(position.wins != 0, stays_in(position.wins)),
            blocks: tally(must_block, stays_in(position.threats)),
            best_moves: tally(true, stays_in(position.best)),
        };
    }
}

impl AddAssign for Rates {
    fn add_assign(&mut self, other: Self) {
        self.fouls += other.fouls;
        self.wins_taken += other.wins_taken;
        self.blocks += other.blocks;
        self.best_moves += other.best_moves;
    }
}

/// How a tree fares in one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatVerdict {
    /// The worst result that any opponent can give it. A foul loses.
    pub worst: Status,
    /// The result in this seat when both sides play best.
    pub best_play: Status,
    /// The exact chance of losing to an opponent who plays each empty cell with the same chance.
    pub loss_chance: f64,
}

/// What a [`Judge`](crate::Judge) says of a tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Moving first, and moving second.
    pub seats: [SeatVerdict; 2],
    /// Its moves in the positions that it meets from the empty board, in either seat.
    pub in_play: Rates,
    /// Its moves in all live positions, also those that its own play avoids.
    pub everywhere: Rates,
    /// A game that it loses, if there is one.
    pub lost_game: Option<LostGame>,
}

impl Verdict {
    /// Whether no opponent can beat it or make it foul, in either seat.
    pub fn never_loses(&self) -> bool {
        self.seats.iter().all(|seat| seat.worst != Status::Lost)
    }
}
