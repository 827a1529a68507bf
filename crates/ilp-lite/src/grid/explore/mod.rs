//! Learns a model from recordings, and from steps of its own.

mod explorer;
mod knowledge;
mod meetings;
mod seek;

use search_core::grid::{Action, GridView};
use search_core::{Game, Observe};

use super::frame::GameError;
use super::model::{Fit, Model};
use super::observe::{History, LiveGame};
use explorer::Explorer;
use knowledge::Knowledge;
pub use meetings::{Detail, Tried};
pub use seek::Seeker;

/// Learns a grid game's rules from what can be seen of it. The [module](super) has an example.
///
/// It plays the levels as a player would, from their start. It never copies a state of the real
/// game, or looks ahead in it.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameLearner {
    steps: u64,
    seed: u64,
    watched: Vec<History>,
}

/// What a [`GameLearner`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearnedGame {
    /// The rules.
    pub model: Model,
    /// How well they predict the ticks that they were learned from.
    pub fit: Fit,
    /// The real steps that the learner took itself.
    pub steps: u64,
    /// Whether the same actions were seen to lead to different things.
    pub has_chance: bool,
}

impl GameLearner {
    /// The real steps that it may take, unless [`steps`](Self::steps) says otherwise.
    pub const DEFAULT_STEPS: u64 = 20_000;

    /// A learner that has seen nothing.
    pub fn new() -> Self {
        Self {
            steps: Self::DEFAULT_STEPS,
            seed: 0,
            watched: Vec::new(),
        }
    }

    /// Sets the most real steps that it takes, in all levels together. It stops earlier once it
    /// finds nothing left to try.
    pub fn steps(mut self, steps: u64) -> Self {
        self.steps = steps;
        self
    }

    /// Sets the seed of its random walks, and of the game's dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Adds an episode to learn from. It may be of any level of the game.
    pub fn watch(mut self, history: History) -> Self {
        self.watched.push(history);
        self
    }

    /// Learns from the episodes that it has watched, and by playing the `levels` of one game.
    ///
    /// # Errors
    /// There is nothing to learn from, a model cannot hold the game, or the levels and episodes
    /// differ in their number of types.
    pub fn learn<G>(self, levels: &[&G]) -> Result<LearnedGame, GameError>
    where
        G: Game<Action = Action> + Observe<GridView>,
    {
        let starts = levels
            .iter()
            .map(|level| Ok(LiveGame::start(*level, self.seed)?.frame));
        let watched = self.watched.iter().map(|it| Ok(it.opening.clone()));
        let openings = starts
            .chain(watched)
            .collect::<Result<Vec<_>, GameError>>()?;
        let types = openings
            .first()
            .ok_or(GameError::NoLevels)?
            .categories
            .len();
        openings.iter().try_for_each(|it| it.check_types(types))?;
        let placed = openings.iter().fold(0, |all, it| all | it.present());

        let knowledge = Knowledge::new(types, self.watched, placed);
        let mut explorer = Explorer::new(levels, knowledge, self.steps, self.seed);
        explorer.run()?;
        explorer.knowledge.learn_anew();
        let Knowledge {
            mut model,
            histories,
            ..
        } = explorer.knowledge;
        model.evidence = model.evidence.sample();
        Ok(LearnedGame {
            fit: model.fit(&histories)?,
            model,
            steps: self.steps - explorer.steps_left,
            has_chance: explorer.has_chance,
        })
    }
}

impl Default for GameLearner {
    fn default() -> Self {
        Self::new()
    }
}
