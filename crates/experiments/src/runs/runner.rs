//! Plays the runs that a journal still lacks, on several threads.

use std::sync::mpsc;

use anyhow::Result;
use rayon::prelude::*;
use search_core::Budget;

use super::journal::{Journal, Run};
use super::settings::RunNumber;
use super::suite::Level;
use crate::registry::Registry;
use crate::terminal::output;

/// Returns the number of simulations that were run.
pub fn play_missing(
    journal: &mut Journal,
    levels: &[Level],
    registry: &Registry,
    jobs: usize,
) -> Result<u64> {
    let settings = journal.results.settings.clone();
    let budget: Budget = settings.budget.parse()?;
    let is_done = |number: &RunNumber| {
        let run = journal.results.runs.get(number);
        run.is_some_and(|run| run.panic.is_none())
    };
    let (done, missing): (Vec<_>, Vec<_>) = settings.own_runs().partition(is_done);
    let total = done.len() + missing.len();
    if !done.is_empty() {
        output::tell(format_args!(
            "resuming: {} of {total} runs are done",
            done.len()
        ));
    }
    let progress = output::progress_bar(total as u64, "runs")?.with_position(done.len() as u64);

    let play = |&number: &RunNumber| -> Result<Run> {
        anyhow::ensure!(!registry.should_stop(), crate::Error::Stopped);
        let task = settings.task(number);
        progress.set_message(task.to_string());
        let agent = registry.find_agent(task.agent)?;
        let played = levels[task.level_index]
            .level
            .play(&[&agent], task.seed, budget)?;
        let report = played.report(0);
        Ok(Run {
            number,
            won: report.won,
            score: report.score,
            ticks: report.ticks,
            simulations: report.simulations,
            overruns: report.overruns,
            gameplan: env!("CARGO_PKG_VERSION").into(),
            panic: played.seats[0].panic.clone(),
        })
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.min(missing.len()).max(1))
        .build()?;
    let (finished, inbox) = mpsc::channel();
    let mut simulations = 0;
    let saved = pool.in_place_scope(|scope| {
        // Runs differ a thousandfold in length, so each is handed out on its own.
        scope.spawn(|_| {
            let runs = missing.iter().par_bridge().map(play);
            let _saving_failed = runs.try_for_each_with(finished, |to, run| to.send(run).ok());
        });
        inbox.into_iter().try_for_each(|run| {
            let run = run?;
            simulations += run.simulations;
            progress.inc(1);
            journal.add(run)
        })
    });
    progress.finish_and_clear();
    saved.map(|()| simulations)
}
