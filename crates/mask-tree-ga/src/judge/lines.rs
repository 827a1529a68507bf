//! Plays a tree against every opponent line.

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::Rates;
use super::atlas::{Atlas, OPENING, Value};
use crate::Tree;

/// What lies ahead of the tree in a position.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub worst: Value,
    pub loss_chance: f64,
}

impl Prospect {
    fn sure(worst: Value) -> Self {
        let loss_chance = f64::from(worst == Value::Loss);
        Self { worst, loss_chance }
    }
}

pub(super) struct Lines {
    pub seats: [Prospect; 2],
    pub rates: Rates,
}

struct Walk<'a> {
    atlas: &'a Atlas,
    tree: &'a Tree,
    /// The places met with the tree to move.
    met: HashMap<usize, Prospect, FixedState>,
    rates: Rates,
}

impl Lines {
    pub fn play(atlas: &Atlas, tree: &Tree) -> Self {
        let mut walk = Walk {
            atlas,
            tree,
            met: HashMap::default(),
            rates: Rates::default(),
        };
        let seats = [walk.tree_moves(OPENING), walk.opponent_moves(OPENING)];
        let rates = walk.rates;
        Self { seats, rates }
    }
}

impl Walk<'_> {
    fn tree_moves(&mut self, place: usize) -> Prospect {
        if let Some(&known) = self.met.get(&place) {
            return known;
        }
        let atlas = self.atlas;
        let spot = &atlas.spots[place];
        let moves = self.tree.moves(atlas.symmetries, &spot.view);
        self.rates.record(spot, moves);
        let mut prospect = Prospect::sure(if moves & !spot.empty != 0 {
            Value::Loss
        } else if moves & spot.draws() != 0 {
            Value::Draw
        } else {
            Value::Win
        });
        for next in atlas.after(spot, moves) {
            let next = self.opponent_moves(next);
            prospect.worst = prospect.worst.min(next.worst);
            prospect.loss_chance = prospect.loss_chance.max(next.loss_chance);
        }
        self.met.insert(place, prospect);
        prospect
    }

    fn opponent_moves(&mut self, place: usize) -> Prospect {
        let atlas = self.atlas;
        let spot = &atlas.spots[place];
        let mut worst = match (spot.wins, spot.draws()) {
            (0, 0) => Value::Win,
            (0, _) => Value::Draw,
            _ => Value::Loss,
        };
        let mut losses = f64::from(spot.wins.count_ones());
        for &next in atlas.successors(spot) {
            let next = self.tree_moves(next as usize);
            worst = worst.min(next.worst);
            losses += next.loss_chance;
        }
        let loss_chance = losses / f64::from(spot.empty.count_ones());
        Prospect { worst, loss_chance }
    }
}
