//! Joins shards, and experiments of different agents, games, levels or budgets.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::journal::{self, Journal};
use super::plan::{Plan, is_timed, unit_and_amount};
use super::results::{Key, Results, Run};
use super::shard::Shard;
use super::staleness;

const MOST_RUNS_NAMED: usize = 20;

/// A folder to be joined.
struct Part<'a> {
    folder: &'a Path,
    results: Results,
    /// Those that its latest plan asks for, and that were played.
    keys: Vec<Key>,
}

/// The runs of several folders, checked against each other.
pub struct Merged {
    pub plan: Plan,
    runs: BTreeMap<Key, Run>,
    /// A list of the runs that the plan lacks, in words.
    pub missing: Option<String>,
}

/// Reads `folders`. With `trust`, agents of one name and revision are taken to be the same.
pub fn merge(folders: &[PathBuf], trust: bool) -> Result<Merged> {
    let read = |folder: &Path| -> Result<_> {
        let results = journal::read(folder)?;
        let mut keys = results.plan.keys();
        keys.retain(|key| results.runs.contains_key(key));
        Ok((results, keys))
    };
    let mut parts = Vec::new();
    for folder in folders {
        let (results, keys) = read(folder)?;
        parts.push(Part {
            folder,
            results,
            keys,
        });
    }
    let mut plan = (parts.first().context("no folder is given")?.results.plan).clone();
    for (index, part) in parts.iter().enumerate() {
        for earlier in &parts[..index] {
            check_same_experiment(earlier, part)?;
        }
        widen(&mut plan, &part.results.plan);
    }
    plan.check()?;
    if !trust {
        check_same_agents(&parts, &plan)?;
    }

    let mut holders: HashMap<&Key, Vec<&Part<'_>>> = HashMap::new();
    for part in &parts {
        (part.keys.iter()).for_each(|key| holders.entry(key).or_default().push(part));
    }
    let (mut missing, mut duplicate) = (Vec::new(), Vec::new());
    for (key, shard) in plan.all_keys() {
        match holders.get(&key).map(Vec::as_slice) {
            None if shard == Shard::WHOLE => missing.push(key.to_string()),
            None => missing.push(format!("{key} (shard {shard})")),
            // Different experiments may share a baseline. Shards of one share nothing.
            Some([a, b, ..]) if is_same_plan(&a.results.plan, &b.results.plan) => {
                let [a, b] = [a, b].map(|part| part.folder.display());
                duplicate.push(format!("{key} (in {a} and {b})"));
            }
            Some(_) => {}
        }
    }
    let missing = listed("missing", &missing);
    if let Some(duplicate) = listed("duplicate", &duplicate) {
        let missing = missing.unwrap_or_default();
        bail!("the folders do not make one whole experiment{missing}{duplicate}");
    }
    plan.shard = Shard::WHOLE;
    Ok(Merged {
        plan,
        runs: joined_runs(parts),
        missing,
    })
}

impl Merged {
    /// Adds the runs to `journal`. Runs there that they contradict are kept as stale.
    pub fn write_to(self, journal: &mut Journal) -> Result<()> {
        for (key, run) in &self.runs {
            let stored = journal.results.finished(key);
            if stored.is_some_and(|it| !it.outcome.matches(&run.outcome)) {
                for agent in staleness::pairing(key).0 {
                    staleness::mark_stale(journal, agent, &format!("{key} is not as it was"))?;
                }
            }
        }
        for (key, run) in self.runs {
            if journal.results.runs.get(&key) != Some(&run) {
                journal.add(key, run)?;
            }
        }
        journal.set_plan(&self.plan)
    }
}

fn is_same_plan(a: &Plan, b: &Plan) -> bool {
    a.differences(b, |flag| flag != "--shard").is_empty() && a.games == b.games
}

fn check_same_experiment(earlier: &Part<'_>, part: &Part<'_>) -> Result<()> {
    let (ours, theirs) = (&earlier.results.plan, &part.results.plan);
    let mut differences = ours.differences(theirs, |flag| matches!(flag, "--seed" | "--runs"));
    differences.extend(ours.changed_levels(theirs).next());
    let revised = (ours.agents.iter()).filter(|agent| {
        (theirs.agent(&agent.name)).is_some_and(|it| it.revision != agent.revision)
    });
    differences.extend(revised.map(|agent| format!("{} has another revision", agent.name)));
    ensure!(
        differences.is_empty(),
        "{}: it is not the same experiment as {}: {}",
        part.folder.display(),
        earlier.folder.display(),
        differences.join("; ")
    );
    Ok(())
}

/// Adds the agents, levels and budgets of `other`.
fn widen(plan: &mut Plan, other: &Plan) {
    for agent in &other.agents {
        if plan.agent(&agent.name).is_none() {
            plan.agents.push(agent.clone());
        }
    }
    for game in &other.games {
        match plan.games.binary_search_by_key(&&game.name, |it| &it.name) {
            Ok(at) => {
                let levels = &mut plan.games[at].levels;
                levels.extend(&game.levels);
                levels.sort_by_key(|level| level.number);
                levels.dedup();
            }
            Err(at) => plan.games.insert(at, game.clone()),
        }
    }
    plan.budgets.extend_from_slice(&other.budgets);
    (plan.budgets).sort_by(|a, b| unit_and_amount(a).cmp(&unit_and_amount(b)));
    plan.budgets.dedup();
    if plan.command != other.command || plan.budgets.len() > 1 || plan.has_opponents() {
        plan.command = "compare".into();
    }
}

/// Refuses an agent that plays differently in two folders, or that may do so unseen.
fn check_same_agents(parts: &[Part<'_>], plan: &Plan) -> Result<()> {
    let mut first_seen: HashMap<Key, (&Part<'_>, &Run)> = HashMap::new();
    for (index, part) in parts.iter().enumerate() {
        let mut confirmed = HashSet::new();
        let references = part.results.plan.reference_keys();
        for key in (part.keys.iter().chain(&references)).filter(|key| !is_timed(&key.budget)) {
            let Some(run) = part.results.finished(key) else {
                continue;
            };
            let (other, other_run) = *first_seen.entry(key.clone()).or_insert((part, run));
            ensure!(
                run.outcome.matches(&other_run.outcome),
                "{key} went differently in {} and in {}, so an agent has changed or does not repeat. \
                 Run the older experiment again, or add --trust",
                other.folder.display(),
                part.folder.display()
            );
            if !std::ptr::eq(other, part) {
                confirmed.extend(&key.agents);
            }
        }
        for agent in &part.results.plan.agents {
            let has_agent = |it: &&Part<'_>| it.results.plan.agent(&agent.name).is_some();
            let Some(other) = parts[..index].iter().find(has_agent) else {
                continue;
            };
            let (ours, theirs) = (&part.results.plan.program, &other.results.plan.program);
            let is_builtin = plan.agent(&agent.name).is_some_and(|it| it.is_builtin);
            let difference = match () {
                () if !ours.is_same_release(theirs) => "release of gameplan",
                () if is_builtin => continue,
                () if ours.executable != theirs.executable => "executable",
                () if ours != theirs && !confirmed.contains(&agent.name) => "environment",
                () => continue,
            };
            bail!(
                "{} was played with another {difference} in {} than in {}, so it may have changed. \
                 Run the older experiment again, which checks its runs, or add --trust",
                agent.name,
                part.folder.display(),
                other.folder.display()
            );
        }
    }
    Ok(())
}

/// The first folder's run of each key, with the batches of different folders kept apart.
fn joined_runs(parts: Vec<Part<'_>>) -> BTreeMap<Key, Run> {
    let mut runs: BTreeMap<Key, Run> = BTreeMap::new();
    let mut batches = HashMap::new();
    for (index, mut part) in parts.into_iter().enumerate() {
        let references = part.results.plan.reference_keys();
        // The shards of one plan have the same reference runs, and were compared by them.
        let source = (part.results.plan.shard == Shard::WHOLE).then_some(index);
        for key in part.keys.into_iter().chain(references) {
            let Some(mut run) = part.results.runs.remove(&key) else {
                continue;
            };
            let next = batches.len() as u32;
            let batch = source.map(|folder| (folder, run.batch));
            run.batch = *batches.entry(batch).or_insert(next);
            if runs.get(&key).is_none_or(|it| it.outcome.has_panic()) {
                runs.insert(key, run);
            }
        }
    }
    runs
}

fn listed(fault: &str, runs: &[String]) -> Option<String> {
    let mut lines = runs[..runs.len().min(MOST_RUNS_NAMED)].to_vec();
    if runs.len() > lines.len() {
        lines.push(format!("and {} more", runs.len() - lines.len()));
    }
    let list = lines.join("\n  ");
    (!runs.is_empty()).then(|| format!("\n{} {fault} run(s):\n  {list}", runs.len()))
}
