//! Splits an experiment among machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::results::Key;

/// How runs are assigned to shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    /// In turn, by their row in `runs.csv`.
    ByRow,
    /// By what they are, so that a run keeps its shard when the experiment grows.
    ByKey,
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

    /// The shard, of as many parts, that holds the run of this `row` and `key`.
    pub fn holding(self, split: Split, row: usize, key: &Key) -> Self {
        let position = match split {
            Split::ByRow => row as u64,
            Split::ByKey => {
                let names = format!("{} {} {}", key.agents.join(" "), key.game, key.budget);
                u64::from(crc32fast::hash(names.as_bytes()))
                    .wrapping_add(key.level as u64)
                    .wrapping_add(key.seed)
            }
        };
        Self {
            index: (position % self.count as u64) as usize,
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
