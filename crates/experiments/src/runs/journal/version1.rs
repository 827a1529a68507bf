//! Reads version 1 of the journal, in which a run is named by its row in `runs.csv`.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::runs::plan::{AgentId, GameId, LevelId, OWN_REVISION, Plan};
use crate::runs::results::{Key, Outcome, Program, Run, Seat};
use crate::runs::shard::{Shard, Split};

/// Those of the release that wrote this version.
const BUILTIN_AGENTS: &str =
    "asimov astar bfs clmcts cluster cluster-best cluster-fifo general iw mcts random ucs yolobot";

#[derive(Deserialize)]
pub struct Settings {
    agents: Vec<String>,
    is_builtin: bool,
    levels: Vec<Level>,
    budget: String,
    first_seed: u64,
    runs: u32,
    shard: Shard,
}

#[derive(Deserialize)]
struct Level {
    game: String,
    level: usize,
    checksum: u32,
}

#[derive(Deserialize)]
struct Line {
    number: usize,
    ticks: u32,
    gameplan: String,
    #[serde(flatten)]
    seat: Seat,
}

fn agent(name: &str) -> AgentId {
    let is_builtin = BUILTIN_AGENTS.split(' ').any(|it| it == name);
    AgentId {
        name: name.into(),
        revision: if is_builtin { "" } else { OWN_REVISION }.into(),
        is_builtin,
    }
}

fn program(gameplan: String) -> Program {
    Program {
        gameplan,
        executable: None,
        environment: None,
    }
}

impl Settings {
    pub fn into_plan(self) -> Result<Plan> {
        for name in &self.agents {
            let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
            ensure!(name.chars().all(is_plain), "{name:?} cannot name an agent");
        }
        ensure!(self.agents.is_sorted(), "the settings are damaged");
        let game = |levels: &[Level]| GameId {
            name: levels[0].game.clone(),
            // The checkout's place was not stored. This is where `fetch` puts it.
            argument: match self.is_builtin {
                true => levels[0].game.clone(),
                false => format!("gvgai/examples/gridphysics/{}.txt", levels[0].game),
            },
            levels: (levels.iter())
                .map(|it| LevelId {
                    number: it.level,
                    checksum: it.checksum,
                    players: 1,
                })
                .collect(),
        };
        let games = self.levels.chunk_by(|a, b| a.game == b.game);
        Ok(Plan {
            command: "thesis".into(),
            agents: self.agents.iter().map(|name| agent(name)).collect(),
            games: games.map(game).collect(),
            budgets: vec![self.budget],
            first_seed: self.first_seed,
            runs: self.runs,
            shard: self.shard,
            split: Split::ByRow,
            program: program("0.1.0".into()),
        })
    }
}

/// Reads the lines after the first.
pub struct Reader {
    /// By row. Those of other shards are left out.
    keys: Vec<Option<Key>>,
}

impl Reader {
    pub fn new(plan: &Plan) -> Self {
        let own = |(key, shard)| (shard == plan.shard).then_some(key);
        Self {
            keys: plan.all_keys().map(own).collect(),
        }
    }

    pub fn run(&self, line: &str) -> Result<(Key, Run)> {
        let line: Line = serde_json::from_str(line)?;
        let key = self.keys.get(line.number).cloned().flatten();
        let key = key.context("the experiment has no such run")?;
        let run = Run {
            outcome: Outcome {
                ticks: line.ticks,
                seats: vec![line.seat],
                actions_checksum: None,
                actions: None,
                remark: None,
            },
            revisions: vec![agent(&key.agents[0]).revision],
            program: program(line.gameplan),
            batch: 0,
        };
        Ok((key, run))
    }
}
