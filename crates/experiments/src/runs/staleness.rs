//! Finds the agents that have changed since their stored runs were played.
//!
//! A changed revision is proof. Otherwise some stored runs are played again, and compared move for
//! move: the more of them, the more is known to have changed around the agent.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::journal::Journal;
use super::plan::{Plan, is_timed};
use super::results::{Key, Outcome, Program, Results, Run};
use super::runner::Runner;
use crate::terminal::output;

/// How far stored runs are believed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    Trust,
    Sample,
    Recheck,
}

/// For how many stored runs a repeated one stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Game,
    Level,
    Run,
}

/// The runs that a batch is counted within: one game, with the same agents in any seats.
pub type Pairing<'a> = (BTreeSet<&'a str>, &'a str);

pub fn pairing(key: &Key) -> Pairing<'_> {
    (key.agents.iter().map(String::as_str).collect(), &key.game)
}

/// The batch that each new run joins.
pub struct Batches {
    /// By agents and game, a batch that those agents were just seen to repeat.
    confirmed: HashMap<(BTreeSet<String>, String), u32>,
    unused: u32,
}

impl Batches {
    fn after_checking(results: &Results, checked: &[&Key]) -> Self {
        let repeatable = checked.iter().filter(|key| !is_timed(&key.budget));
        let batches =
            repeatable.filter_map(|key| Some((Self::group(key), results.finished(key)?.batch)));
        let last = results.runs.values().map(|run| run.batch).max();
        Self {
            confirmed: batches.collect(),
            unused: last.map_or(0, |last| last.wrapping_add(1)),
        }
    }

    fn group(key: &Key) -> (BTreeSet<String>, String) {
        (key.agents.iter().cloned().collect(), key.game.clone())
    }

    pub fn for_new(&self, key: &Key) -> u32 {
        self.confirmed
            .get(&Self::group(key))
            .copied()
            .unwrap_or(self.unused)
    }
}

/// Marks as stale the runs of each agent of `plan` that has changed. `keys` are the plan's runs.
pub fn check(
    journal: &mut Journal,
    plan: &Plan,
    keys: &[Key],
    policy: Policy,
    runner: &Runner<'_>,
) -> Result<Batches> {
    let revised = revised_agents(&journal.results, plan);
    for agent in revised {
        mark_stale(
            journal,
            &agent,
            "its revision, its defaults or its file differ",
        )?;
    }
    if policy == Policy::Trust {
        return Ok(Batches::after_checking(&journal.results, &[]));
    }
    let references = plan.possible_reference_keys();
    let keys: Vec<_> = keys.iter().chain(&references).collect();
    while let Some(key) = unverifiable(&journal.results, plan, &keys, policy) {
        let reason =
            "the program or the levels differ, and runs under a CPU budget cannot be compared";
        blame(journal, plan, key, reason)?;
    }

    let mut waiting = sample(&journal.results, plan, &keys, policy);
    if !waiting.is_empty() {
        let count = waiting.len();
        runner.workers.tell(format_args!(
            "checking that no agent has changed: {count} stored run(s) are played again (--trust skips this)"
        ));
    }
    while let Some((key, outcome)) = first_difference(journal, plan, &mut waiting, runner)? {
        let compare = |_, again: Outcome| Ok(ControlFlow::Break(again.matches(&outcome)));
        ensure!(
            policy == Policy::Recheck
                || runner.play_all(&[key], ("checks", 0), compare)? == Some(true),
            "{key} goes differently each time, so nothing shows whether its stored runs still hold. \
             Let the agent draw all its chance from the simulator, or add --trust to keep them, or \
             --recheck to replace them"
        );
        blame(journal, plan, key, &format!("{key} now goes differently"))?;
        waiting.retain(|key| journal.results.runs.contains_key(key));
    }
    Ok(Batches::after_checking(&journal.results, &keys))
}

fn revised_agents(results: &Results, plan: &Plan) -> BTreeSet<String> {
    let seats = (results.runs.iter()).flat_map(|(key, run)| key.agents.iter().zip(&run.revisions));
    seats
        .filter(|(name, revision)| plan.agent(name).is_some_and(|it| it.revision != **revision))
        .map(|(name, _)| name.clone())
        .collect()
}

/// How closely a stored run is checked, if at all.
fn scope(plan: &Plan, key: &Key, run: &Run, policy: Policy) -> Option<Scope> {
    let (then, now): (&Program, &Program) = (&run.program, &plan.program);
    let is_same_build = then.executable.is_some() && then.executable == now.executable;
    if policy == Policy::Recheck || !then.is_same_release(now) {
        Some(Scope::Run)
    } else if plan.is_builtin(key) {
        // Each rebuild of a user's program is another executable, with the same built-in agents.
        (!is_same_build).then_some(Scope::Game)
    } else if !is_same_build {
        Some(Scope::Run)
    } else if then.environment != now.environment {
        Some(Scope::Level)
    } else {
        Some(Scope::Game)
    }
}

/// A stored run under a CPU budget for which no run that repeats can vouch.
fn unverifiable<'k>(
    results: &Results,
    plan: &Plan,
    keys: &[&'k Key],
    policy: Policy,
) -> Option<&'k Key> {
    let stored = (keys.iter()).filter_map(|&key| Some((key, results.finished(key)?)));
    let (timed, repeatable): (Vec<_>, Vec<_>) = stored.partition(|(key, _)| is_timed(&key.budget));
    if timed.is_empty() {
        return None;
    }
    let batches = (repeatable.iter()).map(|(key, run)| (pairing(key), run.batch));
    let batches: HashSet<_> = batches.collect();
    let found = timed.into_iter().find(|(key, run)| {
        scope(plan, key, run, policy) == Some(Scope::Run)
            || !plan.is_builtin(key) && !batches.contains(&(pairing(key), run.batch))
    });
    found.map(|(key, _)| key)
}

/// The stored runs to play again. The longest of a group is taken, since it shows the most decisions.
fn sample<'k>(results: &Results, plan: &Plan, keys: &[&'k Key], policy: Policy) -> Vec<&'k Key> {
    let mut chosen = BTreeSet::new();
    let mut longest = BTreeMap::new();
    let mut confirmed = HashSet::new();
    for &key in keys.iter().filter(|key| !is_timed(&key.budget)) {
        let Some(run) = results.finished(key) else {
            continue;
        };
        let group = |level: Option<usize>| (pairing(key), key.budget.as_str(), run.batch, level);
        let scope = scope(plan, key, run, policy);
        // A run that needs a looser check has passed the closer one, for its whole group.
        if scope.is_none() {
            confirmed.insert(group(None));
        }
        if scope < Some(Scope::Level) {
            confirmed.insert(group(Some(key.level)));
        }
        let group = match scope {
            None => continue,
            Some(Scope::Game) => group(None),
            Some(Scope::Level) => group(Some(key.level)),
            Some(Scope::Run) => {
                chosen.insert(key);
                continue;
            }
        };
        let candidate = (run.outcome.ticks, key);
        let best = longest.entry(group).or_insert(candidate);
        *best = candidate.max(*best);
    }
    let unconfirmed = (longest.into_iter()).filter(|(group, _)| !confirmed.contains(group));
    chosen.extend(unconfirmed.map(|(_, (_, key))| key));
    chosen.into_iter().collect()
}

/// Plays `waiting` runs until one differs from what is stored, and takes the others off the list.
fn first_difference<'k>(
    journal: &mut Journal,
    plan: &Plan,
    waiting: &mut Vec<&'k Key>,
    runner: &Runner<'_>,
) -> Result<Option<(&'k Key, Outcome)>> {
    let mut passed = HashSet::new();
    let difference = runner.play_all(waiting, ("checks", 0), |key, outcome| {
        let stored = &journal.results.runs[key];
        if !outcome.matches(&stored.outcome) {
            return Ok(ControlFlow::Break((key, outcome)));
        }
        if stored.program != plan.program {
            let run = Run {
                outcome,
                program: plan.program.clone(),
                ..stored.clone()
            };
            journal.add(key.clone(), run)?;
        }
        passed.insert(key);
        Ok(ControlFlow::Continue(()))
    })?;
    waiting.retain(|key| !passed.contains(key));
    Ok(difference)
}

/// Marks as stale the user's agents in a run, or all its agents if they are all built in.
fn blame(journal: &mut Journal, plan: &Plan, key: &Key, reason: &str) -> Result<()> {
    let is_suspect = |name: &&str| {
        plan.is_builtin(key) || plan.agent(name).is_none_or(|agent| !agent.is_builtin)
    };
    (pairing(key).0.into_iter().filter(is_suspect))
        .try_for_each(|agent| mark_stale(journal, agent, reason))
}

pub fn mark_stale(journal: &mut Journal, agent: &str, reason: &str) -> Result<()> {
    let count = journal.mark_stale(agent, reason)?;
    output::warn(format_args!(
        "{} counts as changed: {reason}. Its {count} stored run(s) are not used, and are kept in the journal and in stale-runs.csv",
        output::printable(agent)
    ));
    Ok(())
}
