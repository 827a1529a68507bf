//! Exact judgement of a tree, over every opponent line and every live position.

mod faults;
mod lines;
mod lost_game;
mod solved_game;
mod sweep;
mod verdict;

use std::fmt;
use std::sync::OnceLock;

pub(crate) use faults::Faults;
pub use faults::Goal;
pub use lost_game::LostGame;
pub use verdict::{Rates, SeatVerdict, Tally, Verdict};

use crate::symmetry::View;
use crate::{Board, BoardError, MnkGame, Tree};
use lines::Lines;
use solved_game::{OPENING, SolvedGame};

/// A solved game, against which trees are measured. Make one for a board and keep it.
///
/// Where a tree's masks leave several symmetries, the judge assumes the worst of their moves.
///
/// ```
/// use mask_tree_ga::{Board, Judge, Tree};
///
/// let judge = Judge::new(Board::TIC_TAC_TOE)?;
/// let verdict = judge.verdict(&"(action 5)".parse::<Tree>()?)?;
/// assert!(!verdict.never_loses());
/// assert!(verdict.lost_game.is_some_and(|game| game.foul.is_some()));
/// assert_eq!(verdict.everywhere.fouls.chances, 4_520);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Judge {
    solved: SolvedGame,
    /// Only [`Goal::Optimal`] needs them.
    blocks: OnceLock<Vec<sweep::Block>>,
}

impl Judge {
    /// Solves the game on `board`.
    ///
    /// # Errors
    /// The board has more than [`Board::MAX_TREE_CELLS`] cells.
    pub fn new(board: Board) -> Result<Self, BoardError> {
        Ok(Self {
            solved: SolvedGame::new(board.for_trees()?),
            blocks: OnceLock::new(),
        })
    }

    /// The game that it has solved.
    pub fn game(&self) -> &MnkGame {
        &self.solved.game
    }

    /// All that it can say of `tree`.
    ///
    /// # Errors
    /// The tree is for another board.
    pub fn verdict(&self, tree: &Tree) -> Result<Verdict, BoardError> {
        self.game().board().expect(tree.board())?;
        let lines = Lines::play(&self.solved, tree);
        let mut everywhere = Rates::default();
        for position in &self.solved.positions {
            everywhere.record(position, tree.moves(self.solved.symmetries, &position.view));
        }
        let value = self.solved.positions[OPENING].value;
        let seat = |index: usize| SeatVerdict {
            worst: lines.seats[index].worst.status(),
            best_play: [value, value.for_opponent()][index].status(),
            loss_chance: lines.seats[index].loss_chance,
        };
        let seats = [0, 1].map(seat);
        Ok(Verdict {
            lost_game: LostGame::find(self.game(), tree, &seats),
            seats,
            in_play: lines.rates,
            everywhere,
        })
    }

    /// One evaluation, as [`Method::Best`](crate::Method::Best) makes it: the positions, up to
    /// symmetry, in which `tree` plays against `goal`. There are none if it reaches the goal.
    ///
    /// # Errors
    /// The tree is for another board.
    pub fn faults(&self, tree: &Tree, goal: Goal) -> Result<usize, BoardError> {
        self.game().board().expect(tree.board())?;
        Ok(self.all_faults(tree, goal, &mut Faults::default()))
    }

    /// The chance of losing to a random opponent from a random seat, and the rates in play.
    pub(crate) fn performance(&self, tree: &Tree) -> (f64, Rates) {
        let Lines { seats, rates, .. } = Lines::play(&self.solved, tree);
        ((seats[0].loss_chance + seats[1].loss_chance) / 2.0, rates)
    }

    /// The position at a place of the solved game.
    pub(crate) fn view(&self, place: usize) -> &View {
        &self.solved.positions[place].view
    }
}

#[cfg(test)]
impl Judge {
    pub(crate) fn places(&self) -> usize {
        self.solved.positions.len()
    }

    pub(crate) fn best_moves(&self, place: usize) -> u16 {
        self.solved.positions[place].best
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Judge({})", self.game().board())
    }
}
