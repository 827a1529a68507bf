//! Plays a tree against every opponent line.

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::Rates;
use super::solved_game::{OPENING, SolvedGame, Value};
use crate::Tree;

/// What lies ahead of the tree in a position.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    pub worst: Value,
    pub loss_chance: f64,
}

impl Expectation {
    fn sure(worst: Value) -> Self {
        let loss_chance = f64::from(worst == Value::Loss);
        Self { worst, loss_chance }
    }
}

pub(super) struct Lines {
    pub seats: [Expectation; 2],
    pub rates: Rates,
}

struct Walk<'a> {
    solved: &'a SolvedGame,
    tree: &'a Tree,
    /// The places met with the tree to move.
    met: HashMap<usize, Expectation, FixedState>,
    rates: Rates,
}

impl Lines {
    pub fn play(solved: &SolvedGame, tree: &Tree) -> Self {
        let mut walk = Walk {
            solved,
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
    fn tree_moves(&mut self, place: usize) -> Expectation {
        if let Some(&known) = self.met.get(&place) {
            return known;
        }
        let solved = self.solved;
        let position = &solved.positions[place];
        let moves = self.tree.moves(solved.symmetries, &position.view);
        self.rates.record(position, moves);
        let mut expected = Expectation::sure(if moves & !position.empty != 0 {
            Value::Loss
        } else if moves & position.draws() != 0 {
            Value::Draw
        } else {
            Value::Win
        });
        for next in solved.after(position, moves) {
            let next = self.opponent_moves(next);
            expected.worst = expected.worst.min(next.worst);
            expected.loss_chance = expected.loss_chance.max(next.loss_chance);
        }
        self.met.insert(place, expected);
        expected
    }

    fn opponent_moves(&mut self, place: usize) -> Expectation {
        let solved = self.solved;
        let position = &solved.positions[place];
        let mut worst = match (position.wins, position.draws()) {
            (0, 0) => Value::Win,
            (0, _) => Value::Draw,
            _ => Value::Loss,
        };
        let mut losses = f64::from(position.wins.count_ones());
        for &next in solved.successors(position) {
            let next = self.tree_moves(next as usize);
            worst = worst.min(next.worst);
            losses += next.loss_chance;
        }
        let loss_chance = losses / f64::from(position.empty.count_ones());
        Expectation { worst, loss_chance }
    }
}
