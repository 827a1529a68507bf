//! The two genetic algorithms, behind one resumable driver.

mod breeder;
mod checkpoint;
mod curve;
mod member;
mod operators;
mod paper;
#[cfg(test)]
mod properties;
mod reach;
mod rules;
mod settings;
mod shrink;
mod stage;

use search_core::Dice;
use search_core::rand::SeedableRng;
use serde::{Deserialize, Serialize};

pub use checkpoint::CheckpointError;
pub use curve::{Gains, Sample};
pub use settings::{Method, Settings};

use crate::{BoardError, Judge, Tree};
use breeder::Breeder;
use stage::Stage;

/// A run of a genetic algorithm. Its course depends on the [`Settings`] alone, and not on where it
/// is paused or saved.
///
/// ```
/// use mask_tree_ga::{Evolution, Settings};
///
/// let mut evolution = Evolution::new(Settings::default().seed(7))?;
/// evolution.run_to(200);
/// let mut resumed = Evolution::resume(evolution.checkpoint().as_bytes())?;
///
/// evolution.run_to(400);
/// resumed.run_to(400);
/// assert_eq!(resumed.leader(), evolution.leader());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Evolution {
    judge: Judge,
    run: Run,
}

/// All that a checkpoint holds.
#[derive(Debug, Serialize, Deserialize)]
struct Run {
    settings: Settings,
    /// How far the dice have been read.
    dice_words: u64,
    evaluations: u64,
    evaluations_to_goal: Option<u64>,
    stage: Stage,
    curve: Vec<Sample>,
}

impl Evolution {
    /// Starts from random trees.
    ///
    /// # Errors
    /// The board has more than [`Board::MAX_TREE_CELLS`](crate::Board::MAX_TREE_CELLS) cells.
    pub fn new(settings: Settings) -> Result<Self, BoardError> {
        let judge = Judge::new(settings.board)?;
        let mut dice = Dice::seed_from_u64(settings.seed);
        let (stage, evaluations) =
            Stage::first(&judge, &mut Breeder::new(&mut dice, &judge, &settings));
        let mut run = Run {
            settings,
            dice_words: dice.get_word_pos() as u64,
            evaluations,
            evaluations_to_goal: None,
            stage,
            curve: Vec::new(),
        };
        run.record_progress(&judge);
        Ok(Self { judge, run })
    }

    /// Goes on until it has made `evaluations` in all. Once [`Method::Best`] has reached its goal,
    /// it spends the rest on making the tree smaller.
    pub fn run_to(&mut self, evaluations: u64) {
        let Self { judge, run } = self;
        let settings = run.settings;
        let mut dice = Dice::seed_from_u64(settings.seed);
        dice.set_word_pos(run.dice_words.into());
        let mut breeder = Breeder::new(&mut dice, judge, &settings);
        while run.evaluations < evaluations {
            run.stage.step(judge, &mut breeder);
            run.evaluations += 1;
            run.record_progress(judge);
        }
        run.dice_words = dice.get_word_pos() as u64;
    }

    /// What it was started with.
    pub fn settings(&self) -> Settings {
        self.run.settings
    }

    /// The judge of its board.
    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    /// The evaluations made so far.
    pub fn evaluations(&self) -> u64 {
        self.run.evaluations
    }

    /// The evaluations that it took to find a tree that reaches the goal. Under [`Method::Paper`]
    /// that is only looked for when a [`Sample`] is taken.
    pub fn evaluations_to_goal(&self) -> Option<u64> {
        self.run.evaluations_to_goal
    }

    /// The result so far: the smallest tree found that reaches the goal. Until there is one, it is
    /// the tree with the fewest faults, or the champion under [`Method::Paper`].
    pub fn leader(&self) -> &Tree {
        self.run.stage.leader()
    }

    /// The learning curve, from the start to now.
    pub fn curve(&self) -> Vec<Sample> {
        let mut curve = self.run.curve.clone();
        if curve
            .last()
            .is_none_or(|last| last.evaluations < self.run.evaluations)
        {
            curve.push(self.run.sample(&self.judge));
        }
        curve
    }
}

impl Run {
    /// Notes a goal reached, and takes a sample if one is due or a tree has set a record.
    fn record_progress(&mut self, judge: &Judge) {
        let last = self.curve.last();
        let is_due = last.is_none_or(|last| self.evaluations >= last.next_due());
        let reaches_goal = |tree: &Tree| judge.reaches(tree, self.settings.goal);
        self.stage.look_for_goal(is_due.then_some(reaches_goal));
        let is_record = self.stage.solution().is_some_and(|tree| {
            last.is_none_or(|last| !last.goal_reached || tree.nodes() < last.leader_nodes)
        });
        if is_record {
            self.evaluations_to_goal.get_or_insert(self.evaluations);
        }
        if is_due || is_record {
            self.curve.push(self.sample(judge));
        }
    }

    fn sample(&self, judge: &Judge) -> Sample {
        let (leader, goal_reached) = (self.stage.leader(), self.stage.solution().is_some());
        Sample::take(
            judge,
            leader,
            &self.stage.trees(),
            self.evaluations,
            goal_reached,
        )
    }
}
