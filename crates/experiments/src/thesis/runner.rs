//! Plays the runs on several threads.

use anyhow::Result;
use gridgame::Outcome;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Options;
use super::suite::Level;
use crate::agents::AgentName;

pub struct Run<'a> {
    pub agent: AgentName,
    pub level: &'a Level,
    pub seed: u64,
    pub outcome: Outcome,
    pub simulations: u64,
    pub overruns: u64,
}

/// The runs by agent, level and seed, whatever the number of jobs.
pub fn play_all<'a>(levels: &'a [Level], options: &Options) -> Result<Vec<Run<'a>>> {
    let seeds = options.seeds();
    let mut tasks = Vec::new();
    for agent in options.sorted_agents() {
        tasks.extend(
            levels
                .iter()
                .flat_map(|level| seeds.iter().map(move |&seed| (agent, level, seed))),
        );
    }

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} runs, {elapsed}  {wide_msg}")?;
    let progress = ProgressBar::new(tasks.len() as u64).with_style(style);
    let play = |&(agent, level, seed): &(AgentName, &'a Level, u64)| {
        progress.set_message(format!("{agent} on {} {}", level.game_name, level.number));
        let record = agent.play(&level.game, options.budget.1, seed)?;
        progress.inc(1);
        let seat = record.seats[0];
        Ok(Run {
            agent,
            level,
            seed,
            outcome: Outcome::of(&record),
            simulations: seat.simulations,
            overruns: seat.overruns,
        })
    };
    let jobs = options
        .jobs
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.min(tasks.len()))
        .build()?;
    // Runs differ a thousandfold in length, so each is handed out on its own.
    let runs = pool.install(|| tasks.par_iter().with_max_len(1).map(play).collect());
    progress.finish_and_clear();
    runs
}
