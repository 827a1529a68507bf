//! `gameplan ablation`: what each part of `cluster-best` is worth, up to a level's first win.

mod arms;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use gridgame::GridGame;
use rayon::prelude::*;
use search_core::{AsPuzzle, Budget, Progress, Simulator, clock};
use serde::Serialize;

use super::thesis::LevelSet;
use crate::files;
use crate::registry::Registry;
use crate::report::escape::csv_text;
use crate::terminal::output;
use arms::{ARMS, Arm, WHOLE, WITHOUT_CLUSTERS};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    levels: LevelSet,
    /// The folder for ablation.csv and ablation.md
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// The most steps for one level. The default is what the default budget gives a whole game
    #[arg(long, value_name = "N", default_value_t = 2_025_000)]
    steps: u64,
    /// Searches run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The seed of the searches' dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each search and level
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Serialize)]
struct Trial {
    search: &'static str,
    game: String,
    level: usize,
    /// The length of the winning plan, if there is one.
    actions: Option<usize>,
    steps: u64,
    cpu_seconds: f64,
}

struct Level {
    name: String,
    number: usize,
    game: Arc<GridGame>,
}

fn load(options: &Options, registry: &Registry) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for game in options.levels.load(registry)? {
        for (number, level) in game.levels {
            let puzzle = level.downcast().filter(|_| level.players() == 1);
            levels.push(Level {
                name: game.name.clone(),
                number,
                game: puzzle.with_context(|| {
                    format!("{}: it is not a VGDL game for one player", game.argument)
                })?,
            });
        }
    }
    Ok(levels)
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let levels = load(options, registry)?;
    files::make_folder(&options.out)?;
    files::check_writable(&options.out.join("ablation.csv"))?;
    let tasks: Vec<_> = ARMS
        .iter()
        .flat_map(|arm| levels.iter().map(move |level| (arm, level)))
        .collect();
    let progress = output::progress_bar(tasks.len() as u64, "searches")?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.map_or(0, usize::from).min(tasks.len()))
        .build()?;
    let trials = tasks.par_iter().with_max_len(1).map(|&(arm, level)| {
        let trial = try_level(arm, level, options);
        progress.inc(1);
        trial
    });
    let trials: Vec<_> = pool.install(|| trials.collect());
    progress.finish_and_clear();

    let mut csv = csv::Writer::from_writer(Vec::new());
    for trial in &trials {
        csv.serialize(Trial {
            game: csv_text(&trial.game),
            ..trial.clone()
        })?;
    }
    let table = summary(
        &trials.chunks(levels.len()).collect::<Vec<_>>(),
        options.steps,
    );
    files::write_file(
        &options.out.join("ablation.csv"),
        &String::from_utf8(csv.into_inner()?)?,
    )?;
    files::write_file(&options.out.join("ablation.md"), &table)?;
    if options.json {
        trials.iter().try_for_each(output::print_json)
    } else {
        output::print(&table)
    }
}

fn try_level(arm: &Arm, Level { name, number, game }: &Level, options: &Options) -> Trial {
    let budget = Budget::steps_with_first(options.steps, 0);
    let mut simulator = Simulator::new(game.as_puzzle(), budget, options.seed);
    let (mut search, mut sim, began) = (
        (arm.make)(),
        simulator.next_tick(),
        clock::thread_cpu_time(),
    );
    search.begin(game.start_state(), &sim);
    Trial {
        search: arm.name,
        game: name.clone(),
        level: *number,
        actions: match search.resume(&mut sim) {
            Progress::Found(plan) => Some(plan.len()),
            _ => None,
        },
        steps: sim.steps(),
        cpu_seconds: clock::thread_cpu_time().saturating_sub(began).as_secs_f64(),
    }
}

fn wins(trials: &[Trial]) -> usize {
    trials
        .iter()
        .filter(|trial| trial.actions.is_some())
        .count()
}

/// The geometric mean of `measure` over that of `whole`, on the levels that both won.
fn ratio(trials: &[Trial], whole: &[Trial], measure: fn(&Trial) -> f64) -> Option<f64> {
    let both = trials
        .iter()
        .zip(whole)
        .filter(|(a, b)| a.actions.is_some() && b.actions.is_some());
    let ratios: Vec<_> = both
        .map(|(a, b)| (measure(a) / measure(b)).ln())
        .filter(|it| it.is_finite())
        .collect();
    (!ratios.is_empty()).then(|| (ratios.iter().sum::<f64>() / ratios.len() as f64).exp())
}

fn summary(by_arm: &[&[Trial]], steps: u64) -> String {
    let (whole, without) = (by_arm[WHOLE], by_arm[WITHOUT_CLUSTERS]);
    let mut text = String::from(
        "| search | levels won | steps | CPU time | plan length |\n| --- | --: | --: | --: | --: |\n",
    );
    let measures: [fn(&Trial) -> f64; 3] = [
        |it| it.steps as f64,
        |it| it.cpu_seconds,
        |it| it.actions.unwrap_or(0) as f64,
    ];
    for (arm, trials) in ARMS.iter().zip(by_arm) {
        let ratios = measures.map(|measure| {
            ratio(trials, whole, measure).map_or("-".into(), |it| format!("{it:.2}"))
        });
        text += &format!(
            "| {} | {} | {} |\n",
            arm.name,
            wins(trials),
            ratios.join(" | ")
        );
    }
    let saves_steps = ratio(without, whole, measures[0]).is_some_and(|ratio| ratio > 1.0);
    let verdict = match wins(whole)
        .cmp(&wins(without))
        .then(saves_steps.cmp(&false))
        .is_gt()
    {
        true => "holds",
        false => "does not hold",
    };
    text + &format!(
        "\nEach search has {steps} steps for each of {} levels, and stops at its first win. Steps, time and \
         length are multiples of cluster-best's: geometric means over the levels that both won.\n\n\
         The thesis guesses that best-first search does better with clusters than without. By wins, \
         and then by steps, that {verdict} here.\n",
        whole.len()
    )
}
