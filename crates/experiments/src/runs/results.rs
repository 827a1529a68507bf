//! Finished runs, each under all that decides it.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::plan::Plan;

/// Names one run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// One for each seat.
    pub agents: Vec<String>,
    pub game: String,
    pub level: usize,
    pub checksum: u32,
    pub budget: String,
    pub seed: u64,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (agents, game) = (self.agents.join(" against "), self.game.escape_debug());
        write!(f, "{agents} on {game} {}, seed {}", self.level, self.seed)
    }
}

/// How one player fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub won: bool,
    /// Neither won nor lost, in a game for several players.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
    pub score: f64,
    pub simulations: u64,
    pub overruns: u64,
    /// The agent's message, if it panicked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panic: Option<String>,
    /// What the agent said that a user should know of its play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ticks: u32,
    pub seats: Vec<Seat>,
    /// Version 1 of the journal has none.
    pub actions_checksum: Option<u32>,
    /// One a line. They are kept only under a CPU budget, where the seed does not bring them back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<String>,
    /// What a user should know of the ending, such as that a limit of the engine caused it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

impl Outcome {
    pub fn has_panic(&self) -> bool {
        self.seats.iter().any(|seat| seat.panic.is_some())
    }

    /// Whether the two could be the same game, move for move.
    pub fn matches(&self, other: &Self) -> bool {
        let checksums = self.actions_checksum.zip(other.actions_checksum);
        (self.ticks, &self.seats) == (other.ticks, &other.seats)
            && checksums.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// What played a run, apart from the agents' names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// Our version.
    pub gameplan: String,
    /// A checksum of the executable, if it is known.
    pub executable: Option<u32>,
    /// A checksum of the environment variables. Version 1 of the journal has none.
    pub environment: Option<u32>,
}

impl Program {
    pub fn running() -> Self {
        static EXECUTABLE: OnceLock<Option<u32>> = OnceLock::new();
        // A shell changes these two by itself.
        let variables = std::env::vars_os().filter(|(name, _)| name != "_" && name != "OLDPWD");
        let mut environment = crc32fast::Hasher::new();
        for (name, value) in variables.collect::<BTreeMap<_, _>>() {
            environment.update(&[name.as_encoded_bytes(), value.as_encoded_bytes(), b""].join(&0));
        }
        Self {
            gameplan: env!("CARGO_PKG_VERSION").into(),
            executable: *EXECUTABLE.get_or_init(|| checksum_of_executable().ok()),
            environment: Some(environment.finalize()),
        }
    }

    /// The release that wrote version 1 of the journal differs from later ones, whatever their number.
    pub fn is_same_release(&self, other: &Self) -> bool {
        self.gameplan == other.gameplan && self.environment.is_some() == other.environment.is_some()
    }
}

fn checksum_of_executable() -> std::io::Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(std::env::current_exe()?)?);
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        checksum.update(bytes);
        file.consume(length);
    }
    Ok(checksum.finalize())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    /// Of the agent in each seat.
    pub revisions: Vec<String>,
    pub program: Program,
    /// Runs of one game and the same agents share a batch if those agents were seen not to change between them.
    pub batch: u32,
}

/// A run of an agent that has changed since.
pub struct StaleRun {
    pub key: Key,
    pub run: Run,
    pub reason: String,
}

/// All that a journal holds.
pub struct Results {
    /// The latest plan.
    pub plan: Plan,
    /// Those of earlier plans too.
    pub runs: HashMap<Key, Run>,
    pub stale: Vec<StaleRun>,
    /// For each agent, how many were there before it joined.
    pub joined: HashMap<String, usize>,
}

impl Results {
    pub fn new(plan: Plan) -> Self {
        let joined = plan.agents.iter().map(|it| (it.name.clone(), 0)).collect();
        Self {
            plan,
            runs: HashMap::new(),
            stale: Vec::new(),
            joined,
        }
    }

    pub fn set_plan(&mut self, plan: Plan) {
        let earlier = self.joined.len();
        for agent in &plan.agents {
            self.joined.entry(agent.name.clone()).or_insert(earlier);
        }
        self.plan = plan;
    }

    /// The run of `key`, unless it is missing or an agent panicked in it.
    pub fn finished(&self, key: &Key) -> Option<&Run> {
        self.runs.get(key).filter(|run| !run.outcome.has_panic())
    }

    /// Marks each run of `agent` as stale, and gives their number.
    pub fn mark_stale(&mut self, agent: &str, reason: &str) -> usize {
        let taken = (self.runs).extract_if(|key, _| key.agents.iter().any(|it| it == agent));
        let runs: BTreeMap<_, _> = taken.collect();
        let count = runs.len();
        self.stale
            .extend(runs.into_iter().map(|(key, run)| StaleRun {
                key,
                run,
                reason: reason.into(),
            }));
        count
    }
}
