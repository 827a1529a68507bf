//! A plan together with its loaded agents and levels, and the playing of what a journal lacks.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use search_core::{Budget, Status, clock};

use super::journal::Journal;
use super::plan::{AgentId, GameId, LevelId, OWN_REVISION, Plan, is_timed, unit_and_amount};
use super::results::{Key, Outcome, Program, Run, Seat};
use super::runner::{Runner, Workers};
use super::shard::{Shard, Split};
use super::staleness::{self, Batches, Policy};
use crate::games::Match;
use crate::terminal::output::{self, bad_usage};
use crate::{AgentSpec, Level, LoadedGame, SeatResult};

/// A game with some of its levels loaded.
pub struct GameLevels {
    pub name: String,
    pub argument: String,
    /// Sorted by number.
    pub levels: Vec<(usize, Level)>,
}

impl GameLevels {
    /// Loads the `chosen` levels, and prints their warnings.
    pub fn load(game: &LoadedGame, chosen: impl Fn(usize) -> bool) -> Result<Self> {
        let mut levels = Vec::new();
        for &number in game.level_numbers().iter().filter(|&&it| chosen(it)) {
            let level = game.level(number)?;
            level.warnings().iter().for_each(output::warn);
            levels.push((number, level));
        }
        Ok(Self {
            name: game.name().into(),
            argument: game.argument().into(),
            levels,
        })
    }

    fn id(&self) -> GameId {
        let id = |(number, level): &(usize, Level)| LevelId {
            number: *number,
            checksum: level.fingerprint(),
            players: level.players(),
        };
        GameId {
            name: self.name.clone(),
            argument: self.argument.clone(),
            levels: self.levels.iter().map(id).collect(),
        }
    }
}

/// What a command asks for. See [`Plan`] for the fields.
pub struct Design {
    pub command: &'static str,
    pub agents: Vec<AgentSpec>,
    pub games: Vec<GameLevels>,
    pub budgets: Vec<Budget>,
    pub first_seed: u64,
    pub runs: u32,
    pub shard: Shard,
    pub split: Split,
}

pub struct Experiment {
    pub plan: Plan,
    agents: HashMap<String, AgentSpec>,
    levels: HashMap<String, HashMap<usize, Level>>,
}

impl Experiment {
    /// Refuses a design in which any run could not be played. What is named twice counts once.
    pub fn new(mut design: Design) -> Result<Self> {
        let mut names = HashSet::new();
        design
            .agents
            .retain(|agent| names.insert(agent.name().to_owned()));
        design.games.sort_by(|a, b| a.name.cmp(&b.name));
        design
            .games
            .dedup_by(|a, b| a.name == b.name && a.id().levels == b.id().levels);
        check_games(&design.games, &design.agents)?;
        let mut budgets = Vec::from_iter(design.budgets.iter().map(Budget::to_string));
        budgets.sort_by(|a, b| unit_and_amount(a).cmp(&unit_and_amount(b)));
        budgets.dedup();
        let plan = Plan {
            command: design.command.into(),
            agents: design.agents.iter().map(agent_id).collect(),
            games: design.games.iter().map(GameLevels::id).collect(),
            budgets,
            first_seed: design.first_seed,
            runs: design.runs,
            shard: design.shard,
            split: design.split,
            program: Program::running(),
        };
        plan.check()?;
        let agents = design.agents.into_iter().map(|it| (it.name().into(), it));
        let levels = design
            .games
            .into_iter()
            .map(|it| (it.name, HashMap::from_iter(it.levels)));
        Ok(Self {
            plan,
            agents: agents.collect(),
            levels: levels.collect(),
        })
    }

    /// Checks the runs in `journal`, and plays those that are missing or stale.
    pub fn complete(
        &self,
        journal: &mut Journal,
        policy: Policy,
        workers: &Workers<'_>,
    ) -> Result<()> {
        let nanoseconds = AtomicU64::new(0);
        let play = |key: &Key| {
            let began = clock::thread_cpu_time();
            let outcome = self.play(key);
            let spent = clock::thread_cpu_time().saturating_sub(began);
            nanoseconds.fetch_add(spent.as_nanos() as u64, Ordering::Relaxed);
            outcome
        };
        let runner = Runner {
            play: &play,
            workers,
        };
        let (plan, keys) = (&self.plan, self.plan.keys());
        let batches = staleness::check(journal, plan, &keys, policy, &runner)?;
        journal.set_plan(plan)?;
        // These come first, so that no kill leaves a run without its reference.
        self.play_missing(
            journal,
            &plan.reference_keys(),
            "reference runs",
            &batches,
            &runner,
        )?;
        nanoseconds.store(0, Ordering::Relaxed);
        let simulations = self.play_missing(journal, &keys, "runs", &batches, &runner)?;
        if simulations > 0 {
            let seconds = nanoseconds.load(Ordering::Relaxed) as f64 / 1e9;
            workers.tell(format_args!(
                "{simulations} simulations in {seconds:.2} CPU seconds: {:.2} million a second",
                simulations as f64 / seconds / 1e6
            ));
        }
        Ok(())
    }

    /// Gives the number of simulations that were run.
    fn play_missing(
        &self,
        journal: &mut Journal,
        keys: &[Key],
        things: &str,
        batches: &Batches,
        runner: &Runner<'_>,
    ) -> Result<u64> {
        let missing = Vec::from_iter(
            keys.iter()
                .filter(|key| journal.results.finished(key).is_none()),
        );
        let done = keys.len() - missing.len();
        if done > 0 {
            runner.workers.tell(format_args!(
                "resuming: {done} of {} {things} are done",
                keys.len()
            ));
        }
        let mut simulations = 0;
        runner.play_all(&missing, (things, done), |key, outcome| {
            simulations += outcome
                .seats
                .iter()
                .map(|seat| seat.simulations)
                .sum::<u64>();
            let revision = |name: &String| Some(self.plan.agent(name)?.revision.clone());
            let run = Run {
                outcome,
                revisions: key.agents.iter().filter_map(revision).collect(),
                program: self.plan.program.clone(),
                batch: batches.for_new(key),
            };
            journal.add(key.clone(), run)?;
            Ok(ControlFlow::<()>::Continue(()))
        })?;
        Ok(simulations)
    }

    fn play(&self, key: &Key) -> Result<Outcome> {
        let agents = Vec::from_iter(key.agents.iter().map(|name| &self.agents[name]));
        let played = self.levels[&key.game][&key.level].play_match(&Match {
            is_recorded: is_timed(&key.budget),
            ..Match::between(&agents, key.seed, key.budget.parse()?)
        })?;
        ensure!(
            played.seats.iter().all(|seat| seat.score.is_finite()),
            "{key}: the game gave a score that is not a finite number"
        );
        let seat = |result: SeatResult| Seat {
            won: result.status == Status::Won,
            drawn: agents.len() > 1 && matches!(result.status, Status::Drawn | Status::Playing),
            score: result.score,
            simulations: result.simulations,
            overruns: result.overruns,
            panic: result.panic,
            warning: result.warning,
        };
        Ok(Outcome {
            ticks: played.ticks,
            seats: played.seats.into_iter().map(seat).collect(),
            actions_checksum: Some(crc32fast::hash(played.actions.join("\n").as_bytes())),
            actions: played.actions_file,
            remark: played.remark,
        })
    }
}

/// A built-in agent's defaults change only with a release, which is noticed anyway.
fn agent_id(agent: &AgentSpec) -> AgentId {
    let mut revision = agent.revision().to_owned();
    if !agent.is_builtin() {
        revision.insert_str(0, OWN_REVISION);
        revision.extend(
            agent
                .settings()
                .iter()
                .map(|(key, value)| format!(":{key}={value}")),
        );
    }
    AgentId {
        name: agent.name().into(),
        revision,
        is_builtin: agent.is_builtin(),
    }
}

/// `games` are sorted by name.
fn check_games(games: &[GameLevels], agents: &[AgentSpec]) -> Result<()> {
    if let Some([a, b]) = games.windows(2).find(|pair| pair[0].name == pair[1].name) {
        bail!(
            "{} and {} would both be named {} in the results. Rename one",
            a.argument,
            b.argument,
            output::printable(&a.name)
        );
    }
    for game in games {
        for (_, level) in &game.levels {
            let checked = agents.iter().try_for_each(|agent| level.check(agent));
            checked.with_context(|| game.argument.clone())?;
            if level.players() > 1 && agents.len() < 2 {
                bail!(bad_usage(&format!(
                    "{} is for several players, and its round robin needs two agents or more",
                    game.argument
                )));
            }
        }
    }
    Ok(())
}
