//! What to evolve, and how.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, Goal, Reading};

/// A genetic algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The paper's: the winner stays on against a random challenger, and their offspring replaces
    /// the loser. An evaluation is one game.
    Paper,
    /// Lexicase selection on the positions in which a tree is at fault, and then a search for
    /// smaller trees. An evaluation is one call of [`Judge::faults`](crate::Judge::faults).
    #[default]
    Best,
}

/// All that decides the course of an [`Evolution`](crate::Evolution).
///
/// The default is [`Method::Best`] and [`Goal::NoLoss`] on tic-tac-toe, with seed 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub(crate) method: Method,
    pub(crate) goal: Goal,
    pub(crate) board: Board,
    pub(crate) reading: Reading,
    pub(crate) seed: u64,
    pub(crate) look_ahead: bool,
    pub(crate) by_streak: bool,
    pub(crate) by_length: bool,
    pub(crate) population: Option<usize>,
}

impl Settings {
    /// The largest population.
    pub const MAX_POPULATION: usize = 1_000;

    /// Sets the genetic algorithm.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the goal. [`Method::Paper`] is only watched for it, and does not steer by it.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the board.
    #[must_use]
    pub fn board(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// Sets how masks are read.
    #[must_use]
    pub fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Allows `AHEAD` nodes, which test a mask on the boards one move ahead.
    #[must_use]
    pub fn look_ahead(self, look_ahead: bool) -> Self {
        Self { look_ahead, ..self }
    }

    /// Lets [`Method::Paper`] count a tree's longest winning streak towards its fitness.
    #[must_use]
    pub fn fitness_by_streak(self, by_streak: bool) -> Self {
        Self { by_streak, ..self }
    }

    /// Lets [`Method::Paper`] count a tree's size against its fitness.
    #[must_use]
    pub fn fitness_by_length(self, by_length: bool) -> Self {
        Self { by_length, ..self }
    }

    /// Sets the number of trees, brought within 2 and [`MAX_POPULATION`](Self::MAX_POPULATION).
    /// The default is 100 for [`Method::Paper`] and 50 for [`Method::Best`].
    #[must_use]
    pub fn population(self, trees: usize) -> Self {
        let population = Some(trees);
        Self { population, ..self }
    }

    /// The evaluations after which more are seldom worth the wait.
    pub fn usual_evaluations(&self) -> u64 {
        let on_small_board = match (self.method, self.goal) {
            (Method::Paper, _) => return 1_000_000,
            (Method::Best, Goal::NoLoss) => 300_000,
            (Method::Best, Goal::Optimal) => 2_000_000,
        };
        // A larger board has many more positions to judge.
        match self.board.cells() {
            ..=10 => on_small_board,
            11..=12 => 200_000,
            _ => 30_000,
        }
    }

    pub(crate) fn population_size(&self) -> usize {
        let usual = match self.method {
            Method::Paper => 100,
            Method::Best => 50,
        };
        self.population
            .unwrap_or(usual)
            .clamp(2, Self::MAX_POPULATION)
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let method = match self.method {
            Method::Paper => "paper",
            Method::Best => "best",
        };
        let goal = match self.goal {
            Goal::NoLoss => "no-loss",
            Goal::Optimal => "optimal",
        };
        let Self {
            board,
            reading,
            seed,
            ..
        } = self;
        write!(
            f,
            "method {method}, goal {goal}, board {board}, {reading} reading, seed {seed}"
        )?;
        if let Some(trees) = self.population {
            write!(f, ", population {trees}")?;
        }
        let options = [
            (self.look_ahead, "look-ahead"),
            (self.by_streak, "fitness by streak"),
            (self.by_length, "fitness by length"),
        ];
        let mut chosen = options.iter().filter(|(is_on, _)| *is_on);
        chosen.try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}
