//! What an experiment is made of. Equal plans give equal runs.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use search_core::Budget;
use serde::{Deserialize, Serialize};

use super::results::{Key, Program};
use super::shard::{Shard, Split};

/// Begins the revision of a user's agent, which may have the name of a built-in one.
pub const OWN_REVISION: &str = "own ";
const MAX_RUNS: usize = 2_000_000;
/// On so many levels, every shard plays the same reference run.
const REFERENCE_LEVELS_OF_A_SHARD: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The command that made the plan. `merge` writes that command's report.
    pub command: String,
    /// In the user's order.
    pub agents: Vec<AgentId>,
    /// Sorted by name.
    pub games: Vec<GameId>,
    /// Each `steps=N` or `cpu=MS`, sorted by [`unit_and_amount`].
    pub budgets: Vec<String>,
    pub first_seed: u64,
    pub runs: u32,
    pub shard: Shard,
    pub split: Split,
    /// The last to check the plan's stored runs.
    pub program: Program,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AgentId {
    /// With its settings.
    pub name: String,
    pub revision: String,
    pub is_builtin: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    pub name: String,
    /// What `--game` takes.
    pub argument: String,
    /// Sorted by number.
    pub levels: Vec<LevelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelId {
    pub number: usize,
    /// Of the rules and the level.
    pub checksum: u32,
    pub players: usize,
}

/// A row of `runs.csv`: one agent's part in one run.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub agent: &'a str,
    pub game: &'a GameId,
    pub level: LevelId,
    pub budget: &'a str,
    /// In a game for several players, the agent in all other seats.
    pub opponent: Option<&'a str>,
    pub seat: usize,
    pub seed: u64,
}

impl Row<'_> {
    pub fn key(&self) -> Key {
        let agent_in = |seat| match self.opponent {
            Some(opponent) if seat != self.seat => opponent.into(),
            _ => self.agent.into(),
        };
        Key {
            agents: (0..self.level.players).map(agent_in).collect(),
            game: self.game.name.clone(),
            level: self.level.number,
            checksum: self.level.checksum,
            budget: self.budget.into(),
            seed: self.seed,
        }
    }

    /// A run for two players has a row for each. This is the second.
    pub fn repeats_a_run(&self) -> bool {
        self.level.players == 2 && self.seat == 1
    }
}

impl Plan {
    /// Refuses a plan that is empty, too large or, in a journal, damaged.
    pub fn check(&self) -> Result<()> {
        let opponents = self.agents.len().saturating_sub(1);
        let rows_of = |level: &LevelId| match level.players {
            1 => 1.0,
            players => players as f64 * opponents as f64,
        };
        let levels = || self.games.iter().flat_map(|game| &game.levels);
        let count = levels().map(rows_of).sum::<f64>()
            * (self.agents.len() as f64 * self.budgets.len() as f64 * f64::from(self.runs));
        ensure!(
            count <= MAX_RUNS as f64,
            "more than the limit of {MAX_RUNS} runs"
        );
        let names: HashSet<_> = self.agents.iter().map(|agent| &agent.name).collect();
        let has_sorted_levels = |game: &GameId| {
            !game.levels.is_empty() && game.levels.is_sorted_by(|a, b| a.number < b.number)
        };
        let is_name = |name: &&String| name.starts_with(|c: char| c.is_ascii_alphanumeric());
        ensure!(
            count > 0.0
                && names.iter().all(is_name)
                && self.budgets.iter().all(|it| it.parse::<Budget>().is_ok())
                && names.len() == self.agents.len()
                && levels().all(|level| level.players <= u8::MAX.into() && rows_of(level) > 0.0)
                && self.games.is_sorted_by(|a, b| a.name < b.name)
                && self.games.iter().all(has_sorted_levels)
                && (self.budgets).is_sorted_by(|a, b| unit_and_amount(a) < unit_and_amount(b)),
            "the settings are damaged"
        );
        Ok(())
    }

    pub fn agent(&self, name: &str) -> Option<&AgentId> {
        self.agents.iter().find(|agent| agent.name == name)
    }

    pub fn agent_names(&self) -> Vec<&str> {
        self.agents.iter().map(|it| it.name.as_str()).collect()
    }

    /// Whether only built-in agents take part in a run.
    pub fn is_builtin(&self, key: &Key) -> bool {
        (key.agents.iter()).all(|name| self.agent(name).is_some_and(|agent| agent.is_builtin))
    }

    pub fn level_count(&self) -> usize {
        self.games.iter().map(|game| game.levels.len()).sum()
    }

    /// Whether some game is played as a round robin.
    pub fn has_opponents(&self) -> bool {
        self.levels().any(|(_, level)| level.players > 1)
    }

    /// The rows of all shards, sorted by agent, game, level, budget, opponent, seat and seed.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let budgets: Vec<_> = self.budgets.iter().map(String::as_str).collect();
        let seeds = (0..self.runs).map(|run| self.first_seed.wrapping_add(run.into()));
        self.rows_with(&budgets, &seeds.collect::<Vec<_>>())
    }

    fn rows_with<'a>(&'a self, budgets: &[&'a str], seeds: &[u64]) -> Vec<Row<'a>> {
        let mut agents = self.agent_names();
        agents.sort_unstable();
        let mut rows = Vec::new();
        for &agent in &agents {
            for (game, level) in self.levels() {
                let seatings = seatings(agent, &agents, level.players);
                for &budget in budgets {
                    for &(opponent, seat) in &seatings {
                        rows.extend(seeds.iter().map(|&seed| Row {
                            agent,
                            game,
                            level,
                            budget,
                            opponent,
                            seat,
                            seed,
                        }));
                    }
                }
            }
        }
        rows
    }

    /// The runs of all shards, each with the shard that plays it.
    pub fn all_keys(&self) -> impl Iterator<Item = (Key, Shard)> {
        let rows = self.rows().into_iter().filter(|row| !row.repeats_a_run());
        rows.enumerate().map(|(number, row)| {
            let key = row.key();
            let shard = self.shard.holding(self.split, number, &key);
            (key, shard)
        })
    }

    /// The runs of this shard.
    pub fn keys(&self) -> Vec<Key> {
        let own = self.all_keys().filter(|(_, shard)| *shard == self.shard);
        own.map(|(key, _)| key).collect()
    }

    /// Runs that are in no table, and are played only to notice that a user's agent has changed.
    ///
    /// A run under a CPU budget does not repeat, and shards have no other run in common.
    pub fn reference_keys(&self) -> Vec<Key> {
        if self.shard == Shard::WHOLE && !self.has_timed_budget() {
            return Vec::new();
        }
        let stride = match self.has_timed_budget() {
            true => 1,
            false => self.level_count().div_ceil(REFERENCE_LEVELS_OF_A_SHARD),
        };
        let chosen = self.levels().step_by(stride);
        let chosen: HashSet<_> = chosen
            .map(|(game, level)| (game.name.as_str(), level.number))
            .collect();
        let mut keys = self.possible_reference_keys();
        keys.retain(|key| chosen.contains(&(key.game.as_str(), key.level)));
        keys
    }

    /// What the reference runs would be if every level had one.
    pub fn possible_reference_keys(&self) -> Vec<Key> {
        let default = Budget::default().to_string();
        let budget = if self.has_timed_budget() {
            &default
        } else {
            &self.budgets[0]
        };
        let rows = self.rows_with(&[budget], &[0]).into_iter();
        let keys = rows.filter(|row| row.seat == 0).map(|row| row.key());
        keys.filter(|key| !self.is_builtin(key)).collect()
    }

    fn has_timed_budget(&self) -> bool {
        self.budgets.iter().any(|it| is_timed(it))
    }

    fn levels(&self) -> impl Iterator<Item = (&GameId, LevelId)> {
        (self.games.iter()).flat_map(|game| game.levels.iter().map(move |&level| (game, level)))
    }

    /// For each flag that shapes the runs, its name and its value.
    fn flags(&self) -> [(&'static str, String); 6] {
        let mut agents = self.agent_names();
        agents.sort_unstable();
        let games: Vec<_> = self.games.iter().map(|it| it.name.as_str()).collect();
        [
            ("--agents", agents.join(",")),
            ("--games", games.join(",").escape_debug().to_string()),
            ("--budget", self.budgets.join(",")),
            ("--seed", self.first_seed.to_string()),
            ("--runs", self.runs.to_string()),
            ("--shard", self.shard.to_string()),
        ]
    }

    /// How `other` differs in the `chosen` flags, in words.
    pub fn differences(&self, other: &Self, chosen: impl Fn(&str) -> bool) -> Vec<String> {
        let pairs = self.flags().into_iter().zip(other.flags());
        pairs
            .filter(|(ours, theirs)| ours != theirs && chosen(ours.0))
            .map(|((flag, ours), (_, theirs))| format!("{flag} is {theirs}, not {ours}"))
            .collect()
    }

    /// What `earlier` has and this plan lacks, in words. A plan that has only grown omits nothing.
    pub fn omissions(&self, earlier: &Self) -> Vec<String> {
        let mut omissions = self.differences(earlier, |flag| match flag {
            "--agents" => earlier
                .agents
                .iter()
                .any(|it| self.agent(&it.name).is_none()),
            "--games" => earlier.games.iter().any(|it| self.game(&it.name).is_none()),
            "--budget" => earlier.budgets.iter().any(|it| !self.budgets.contains(it)),
            "--runs" => earlier.runs > self.runs,
            flag => flag == "--seed",
        });
        let games = earlier
            .games
            .iter()
            .filter(|it| self.game(&it.name).is_some());
        let mut levels =
            games.flat_map(|game| game.levels.iter().map(move |level| (&game.name, level)));
        let changed = levels.find(|(game, level)| self.level(game, level.number) != Some(**level));
        omissions.extend(changed.map(|(game, level)| not_the_same(game, level)));
        omissions
    }

    pub fn game(&self, name: &str) -> Option<&GameId> {
        let found = (self.games).binary_search_by(|game| game.name.as_str().cmp(name));
        Some(&self.games[found.ok()?])
    }

    pub fn level(&self, game: &str, number: usize) -> Option<LevelId> {
        let levels = &self.game(game)?.levels;
        let found = levels.binary_search_by_key(&number, |level| level.number);
        Some(levels[found.ok()?])
    }

    /// A sentence about each level whose files differ in `other`.
    pub fn changed_levels<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = String> + 'a {
        self.games.iter().flat_map(move |game| {
            let has_changed = move |level: &&LevelId| {
                (other.level(&game.name, level.number)).is_some_and(|it| it != **level)
            };
            game.levels
                .iter()
                .filter(has_changed)
                .map(|level| not_the_same(&game.name, level))
        })
    }
}

fn not_the_same(game: &str, level: &LevelId) -> String {
    format!(
        "the files of {} {} are not the same",
        game.escape_debug(),
        level.number
    )
}

/// Each opponent and seat that `agent` gets in a round robin.
fn seatings<'a>(agent: &str, agents: &[&'a str], players: usize) -> Vec<(Option<&'a str>, usize)> {
    if players == 1 {
        return vec![(None, 0)];
    }
    let opponents = agents.iter().filter(|&&other| other != agent);
    opponents
        .flat_map(|&opponent| (0..players).map(move |seat| (Some(opponent), seat)))
        .collect()
}

/// The two sides of a budget such as `steps=1000`.
pub fn unit_and_amount(budget: &str) -> (&str, u64) {
    let (unit, amount) = budget.split_once('=').unwrap_or((budget, ""));
    (unit, amount.parse().unwrap_or(1))
}

/// Whether runs under `budget` depend on the clock, and so do not repeat.
pub fn is_timed(budget: &str) -> bool {
    !budget.starts_with("steps")
}
