//! The positions in which a tree misses its goal: the fitness that `best` evolves by.

use serde::{Deserialize, Serialize};

use search_core::store::{BitSet, ones};

use super::solved_game::{OPENING, Value};
use super::{Judge, sweep};
use crate::Tree;

/// What a strategy should achieve, under every symmetry that its masks leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// From the empty board, in either seat, it never loses or fouls.
    ///
    /// Where the first player has a forced win, the second seat cannot be saved. The goal is then
    /// to win every game from the first.
    #[default]
    NoLoss,
    /// In every live position it plays a best move: one that keeps the game's value.
    Optimal,
}

/// The result of an evaluation, and its working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    /// Places in the solved game.
    pub places: BitSet,
    met: BitSet,
}

impl Judge {
    pub(crate) fn reaches(&self, tree: &Tree, goal: Goal) -> bool {
        self.find_faults(tree, goal, |_| 1, 0, &mut Faults::default())
            .is_some()
    }

    pub(crate) fn all_faults(&self, tree: &Tree, goal: Goal, faults: &mut Faults) -> usize {
        self.find_faults(tree, goal, |_| 1, usize::MAX, faults)
            .unwrap_or(usize::MAX)
    }

    /// Finds the faults of `tree` and sums their weights, or gives up once that passes `limit`.
    pub(crate) fn find_faults(
        &self,
        tree: &Tree,
        goal: Goal,
        weight: impl Fn(usize) -> usize,
        limit: usize,
        faults: &mut Faults,
    ) -> Option<usize> {
        faults.places.reset(self.solved.positions.len());
        match goal {
            Goal::NoLoss => self.faults_in_play(tree, weight, limit, faults),
            Goal::Optimal => {
                let blocks = self.blocks.get_or_init(|| sweep::blocks(&self.solved));
                sweep::wrong_moves(blocks, tree, weight, limit, &mut faults.places)
            }
        }
    }

    /// Plays every opponent line. After a fault the line goes on as if a sound move had been
    /// played, or a tree could hide its later faults behind an early one.
    fn faults_in_play(
        &self,
        tree: &Tree,
        weight: impl Fn(usize) -> usize,
        limit: usize,
        faults: &mut Faults,
    ) -> Option<usize> {
        let Faults { places, met } = faults;
        let solved = &self.solved;
        let meet_replies = |met: &mut BitSet<&mut [u64]>, place: usize| {
            let replies = solved.successors(&solved.positions[place]);
            replies.iter().for_each(|&next| met.insert(next as usize));
        };
        let must_win = solved.positions[OPENING].value == Value::Win;
        met.reset(solved.positions.len());
        let met = &mut met.borrowed();
        met.insert(OPENING);
        if !must_win {
            meet_replies(met, OPENING);
        }
        let mut sum = 0;
        // Play only leads to later places, so one pass meets them all.
        for word in 0..met.words().len() {
            while let Some(bit) = ones(met.words()[word]).next() {
                let place = word * 64 + bit;
                met.remove(place);
                let position = &solved.positions[place];
                let sound = if must_win {
                    position.best
                } else {
                    position.empty & !position.losing
                };
                let mut moves = tree.moves(solved.symmetries, &position.view);
                if moves & !sound != 0 {
                    places.insert(place);
                    sum += weight(place);
                    if sum > limit {
                        return None;
                    }
                    moves &= sound;
                    if moves == 0 {
                        let choice = if position.wins == 0 {
                            position.best
                        } else {
                            position.wins
                        };
                        moves = choice & choice.wrapping_neg();
                    }
                }
                solved
                    .after(position, moves)
                    .for_each(|next| meet_replies(met, next));
            }
        }
        Some(sum)
    }
}
