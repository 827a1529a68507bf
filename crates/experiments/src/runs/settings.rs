//! What an experiment is made of. Equal settings give equal runs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Sorted by name.
    pub agents: Vec<String>,
    pub is_builtin: bool,
    /// Sorted by game and number.
    pub levels: Vec<LevelId>,
    /// `steps=N` or `cpu=MS`.
    pub budget: String,
    pub first_seed: u64,
    pub runs: u32,
    pub shard: Shard,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelId {
    pub game: String,
    pub level: usize,
    /// Of the text of the rules and the level.
    pub checksum: u32,
}

/// One run, by its place in the sorted `runs.csv`.
pub type RunNumber = usize;

/// The parts of a run's name.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub agent: &'a str,
    pub level: &'a LevelId,
    pub level_index: usize,
    pub seed: u64,
}

impl fmt::Display for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let LevelId { game, level, .. } = self.level;
        write!(
            f,
            "{} on {} {level}, seed {}",
            self.agent,
            game.escape_debug(),
            self.seed
        )
    }
}

impl Settings {
    /// The runs of the whole experiment, in all its shards.
    pub fn run_count(&self) -> usize {
        (self.agents.len() * self.levels.len()).saturating_mul(self.runs as usize)
    }

    /// The runs of this shard. Each shard gets its share of every agent and level.
    pub fn own_runs(&self) -> impl Iterator<Item = RunNumber> + use<> {
        (self.shard.index..self.run_count()).step_by(self.shard.count)
    }

    pub fn task(&self, number: RunNumber) -> Task<'_> {
        let (cell, run) = (number / self.runs as usize, number % self.runs as usize);
        let level_index = cell % self.levels.len();
        Task {
            agent: &self.agents[cell / self.levels.len()],
            level: &self.levels[level_index],
            level_index,
            seed: self.first_seed.wrapping_add(run as u64),
        }
    }

    /// The same experiment, not split.
    pub fn whole(&self) -> Self {
        Self {
            shard: Shard::WHOLE,
            ..self.clone()
        }
    }

    /// How `other` differs, in words.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let pairs = self.flags().into_iter().zip(other.flags());
        let mut differences: Vec<_> = pairs
            .filter(|(ours, theirs)| ours != theirs)
            .map(|((flag, ours), (_, theirs))| format!("{flag} is {theirs}, not {ours}"))
            .collect();
        if self.games() == other.games() && self.is_builtin == other.is_builtin {
            let changed = [(self, other), (other, self)]
                .into_iter()
                .find_map(|(a, b)| a.levels.iter().find(|level| !b.levels.contains(level)));
            differences.extend(changed.map(|LevelId { game, level, .. }| {
                format!(
                    "the files of {} {level} are not the same",
                    game.escape_debug()
                )
            }));
        }
        differences
    }

    pub fn games(&self) -> Vec<&str> {
        let mut games: Vec<_> = self.levels.iter().map(|it| it.game.as_str()).collect();
        games.dedup();
        games
    }

    fn flags(&self) -> [(&'static str, String); 7] {
        let gvgai = if self.is_builtin { "left out" } else { "given" };
        [
            ("--agents", self.agents.join(",")),
            ("--gvgai", gvgai.into()),
            ("--games", self.games().join(",").escape_debug().to_string()),
            ("--budget", self.budget.clone()),
            ("--seed", self.first_seed.to_string()),
            ("--runs", self.runs.to_string()),
            ("--shard", self.shard.to_string()),
        ]
    }
}

/// Part `index` of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The shard of as many parts that holds run `number`.
    pub fn holding(self, number: RunNumber) -> Self {
        Self {
            index: number % self.count,
            ..self
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        let parts = text.split_once('/');
        match parts.and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) if index < count => Ok(Self { index, count }),
            _ => Err("a shard is I/N, where I counts from 0 and is less than N"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
