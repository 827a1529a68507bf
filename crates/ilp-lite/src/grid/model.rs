//! What is known of a game: its rules, and the examples to learn them again from.

use std::fmt;
use std::sync::Arc;

use search_core::Status;
use search_core::grid::{Action, GridView};

use super::evidence::{Case, Evidence};
use super::frame::{Frame, GameError, types_in};
use super::game::{ModelGame, Program, Verdict};
use super::learn::{Schedule, mispredicted, relearn};
use super::observe::{Explainer, History, Tracker};
use super::rule::{Effect, Rule};
use super::step::TypeInfo;

/// The word for the avatar's health points, which no type may take.
pub const HEALTH_NAME: &str = "health";

/// The rules of a grid game. It prints as a Prolog program, which [`parse`](Self::parse) reads.
#[derive(Clone, Debug)]
pub struct Model {
    /// By type number.
    pub(super) names: Vec<String>,
    pub(super) info: TypeInfo,
    /// In the order of their effects.
    pub(super) rules: Vec<Rule>,
    pub(super) evidence: Evidence,
}

/// How many ticks a model predicts: every cell, the avatar, its resources, the score and the end.
///
/// A tick in which no key was pressed and nothing happened counts only if the model gets it wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// The ticks that count.
    pub ticks: u64,
    /// Those that it predicts in full.
    pub predicted: u64,
    /// Those that it predicts apart from the types that it [leaves out](Model::left_out).
    pub predicted_apart_from_left_out: u64,
}

impl Fit {
    /// The share of ticks that it predicts in full, from 0 to 1. Without ticks it is 0.
    pub fn share(&self) -> f64 {
        self.predicted as f64 / self.ticks.max(1) as f64
    }

    pub(super) fn count(&mut self, verdict: Verdict, is_idle: bool) {
        if !is_idle || verdict != Verdict::Right {
            self.ticks += 1;
            self.predicted += u64::from(verdict == Verdict::Right);
            self.predicted_apart_from_left_out += u64::from(!verdict.is_surprise());
        }
    }
}

/// As in `97.5% of 200 ticks`. The share is rounded down, so that only all of them make 100%.
impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let permille = 1000 * self.predicted / self.ticks.max(1);
        write!(f, "{}% of {} ticks", permille as f64 / 10.0, self.ticks)
    }
}

impl Model {
    /// One in which nothing is in anything's way.
    pub(super) fn empty(types: usize) -> Self {
        Self {
            names: (0..types).map(|number| format!("type{number}")).collect(),
            info: TypeInfo::default(),
            rules: Vec::new(),
            evidence: Evidence::default(),
        }
    }

    /// Gives the types names, by type number, for people to read. Without one, type 3 is `type3`.
    /// A name that is taken gets its number added.
    #[must_use]
    pub fn named(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        for (number, name) in (0..self.names.len()).zip(names) {
            let mut name = name.into();
            self.names[number] = HEALTH_NAME.into();
            while self.names.contains(&name) {
                name = format!("{name}_{number}");
            }
            self.names[number] = name;
        }
        self
    }

    /// The name of each type, by its number.
    pub fn type_names(&self) -> &[String] {
        &self.names
    }

    /// The types that it leaves out, because they come and go for no reason that it can express.
    pub fn left_out(&self) -> Vec<&str> {
        types_in(self.info.ignored)
            .map(|it| &*self.names[usize::from(it)])
            .collect()
    }

    /// Whether some rule says when the game is won.
    pub fn knows_how_to_win(&self) -> bool {
        self.rules.iter().any(|rule| rule.effect == Effect::Won)
    }

    /// The game that starts as `view` shows, with a score of 0 and no time limit.
    ///
    /// # Errors
    /// The view is of a game with another number of types, or has no cells.
    pub fn game(&self, view: &GridView) -> Result<ModelGame, GameError> {
        let frame = Frame::new(view, &[], (0.0, Status::Playing), None)?;
        frame.check_types(self.names.len())?;
        Ok(ModelGame::new(&self.compile(), &frame, &Tracker::default()))
    }

    /// How well it predicts each tick of the `histories` from the one before.
    ///
    /// # Errors
    /// One is of a game with another number of types.
    pub fn fit(&self, histories: &[History]) -> Result<Fit, GameError> {
        let (program, mut fit) = (self.compile(), Fit::default());
        let known = Explainer::new(self.info.clone(), &self.evidence);
        for history in histories {
            history.opening.check_types(self.names.len())?;
            let (mut explainer, mut tracker) = (known.clone(), Tracker::default());
            history.replay(|tick| {
                let verdict = ModelGame::new(&program, tick.before, &tracker).judge(tick);
                fit.count(
                    verdict,
                    tick.action == Action::Nil && tick.changes_nothing(),
                );
                explainer.explain(&mut tracker, tick);
            });
        }
        Ok(fit)
    }

    pub(super) fn compile(&self) -> Arc<Program> {
        Arc::new(Program::new(&self.rules, &self.info, self.names.len()))
    }

    /// Counts `case` this many times, and returns the heads that the rules get wrong in it.
    pub(super) fn add_surprise(&mut self, case: Case, count: u32) -> Vec<Effect> {
        let example = self.evidence.add(case, count);
        example.map_or(Vec::new(), |it| mispredicted(&self.rules, it))
    }

    /// Learns again the rules of one `head`, if it is due. Returns whether they changed.
    pub(super) fn revise(&mut self, head: Effect, schedule: &mut Schedule) -> bool {
        if !schedule.is_due(head) {
            return false;
        }
        let old = self.rules.clone();
        relearn(&mut self.rules, head, &self.evidence);
        self.rules != old
    }
}
