//! The algorithm that is running, and the change from one stage of `best` to the next.

use serde::{Deserialize, Serialize};

use super::breeder::Breeder;
use super::member::Member;
use super::paper::Tournament;
use super::reach::Reach;
use super::shrink::Shrink;
use super::{Method, Settings};
use crate::{Judge, Tree};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Stage {
    /// The tournament never learns of the solution that was seen in it.
    Paper {
        tournament: Tournament,
        solution: Option<Tree>,
    },
    Reach(Reach),
    Shrink(Shrink),
}

impl Stage {
    /// The start, and the evaluations that it took.
    pub fn first(judge: &Judge, breeder: &mut Breeder<'_>) -> (Self, u64) {
        match breeder.settings.method {
            Method::Paper => {
                let (tournament, solution) = (Tournament::new(breeder), None);
                (
                    Self::Paper {
                        tournament,
                        solution,
                    },
                    0,
                )
            }
            Method::Best => (Self::Reach(Reach::new(judge, breeder)), 1),
        }
    }

    /// Makes one evaluation.
    pub fn step(&mut self, judge: &Judge, breeder: &mut Breeder<'_>) {
        match self {
            Self::Paper { tournament, .. } => tournament.step(breeder),
            Self::Reach(reach) => reach.step(judge, breeder),
            Self::Shrink(shrink) => shrink.step(judge, breeder),
        }
    }

    /// `best` knows its trees' faults. A tournament's trees are judged only if `test` is given.
    pub fn look_for_goal(&mut self, test: Option<impl Fn(&Tree) -> bool>) {
        match (&mut *self, test) {
            (Self::Reach(reach), _) if reach.leader().fault_count == 0 => {
                *self = Self::Shrink(Shrink::new(reach.leader()));
            }
            (
                Self::Paper {
                    tournament,
                    solution,
                },
                Some(test),
            ) => {
                let solutions = tournament.trees().into_iter().filter(|tree| test(tree));
                let known = solution.iter().chain(solutions);
                *solution = known.min_by_key(|tree| tree.nodes()).cloned();
            }
            _ => {}
        }
    }

    pub fn solution(&self) -> Option<&Tree> {
        match self {
            Self::Paper { solution, .. } => solution.as_ref(),
            Self::Reach(_) => None,
            Self::Shrink(shrink) => Some(&shrink.smallest),
        }
    }

    pub fn leader(&self) -> &Tree {
        match self {
            Self::Paper {
                tournament,
                solution,
            } => solution.as_ref().unwrap_or(tournament.champion()),
            Self::Reach(reach) => &reach.leader().tree,
            Self::Shrink(shrink) => &shrink.smallest,
        }
    }

    /// The population.
    pub fn trees(&self) -> Vec<&Tree> {
        match self {
            Self::Paper { tournament, .. } => tournament.trees(),
            Self::Reach(reach) => reach.trees(),
            Self::Shrink(shrink) => shrink.trees(),
        }
    }

    /// Works out what a checkpoint leaves out. It says no if the stage does not fit `settings`.
    pub fn restore(&mut self, judge: &Judge, settings: &Settings) -> bool {
        let population = self.trees();
        let fits =
            |tree: &Tree| (tree.board(), tree.reading()) == (settings.board, settings.reading);
        if !(1..=settings.population_size()).contains(&population.len())
            || !population.into_iter().chain(self.solution()).all(fits)
        {
            return false;
        }
        let members = match self {
            Self::Paper { tournament, .. } => {
                return settings.method == Method::Paper && tournament.is_sound();
            }
            Self::Reach(reach) => &mut reach.members,
            Self::Shrink(shrink) => &mut shrink.lineages,
        };
        for member in members {
            *member = Member::judged(member.tree.clone(), judge, settings.goal);
        }
        settings.method == Method::Best
    }
}
