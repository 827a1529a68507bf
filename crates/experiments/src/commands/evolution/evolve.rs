//! `gameplan evolve`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use mask_tree_ga::{Board, Evolution, Gains, Goal, Method, Reading, Sample, Settings};
use serde::Serialize;

use super::rates::{self, RatesReport};
use super::{checkpoint, curve, judge};
use crate::files;
use crate::terminal::output;

/// The most evaluations between two looks at the clock. On a large board one is slow enough.
const LARGEST_BATCH: u64 = 256;
const QUICK_BATCH: Duration = Duration::from_millis(20);
const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Options {
    /// The genetic algorithm
    #[arg(long, ignore_case = true, default_value = "best")]
    method: MethodName,
    /// What the tree should achieve
    #[arg(long, ignore_case = true, default_value = "no-loss")]
    goal: GoalName,
    /// Rows, columns and the stones in a row that win, on at most 16 cells
    #[arg(long, value_name = "M,N,K", default_value = "3,3,3", value_parser = super::board_for_trees)]
    board: Board,
    /// How nested masks share an orientation
    #[arg(long, ignore_case = true, default_value = "narrowing")]
    reading: ReadingName,
    /// Allow AHEAD nodes, which test a mask on the boards one move ahead
    #[arg(long)]
    look_ahead: bool,
    /// Trees to judge in all, or games for `paper`. On 3,3,3 the default is 300000 for no-loss, 2000000 for optimal and 1000000 for paper
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    evaluations: Option<u64>,
    /// The number of trees: by default 50, or 100 for `paper`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=Settings::MAX_POPULATION as i64))]
    population: Option<u16>,
    /// For `paper`: what counts besides winning the game
    #[arg(long, ignore_case = true, value_delimiter = ',')]
    fitness: Vec<Fitness>,
    /// The seed of the evolution's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save the run here every second, and resume it if the file exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Write the learning curve as NAME.csv and NAME.svg
    #[arg(long, value_name = "NAME")]
    curve: Option<PathBuf>,
    /// The file for the tree
    #[arg(long, value_name = "TREE")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MethodName {
    /// The winner stays on, and its offspring replaces the loser
    Paper,
    /// Judged by exhaustive play, and then made smaller
    Best,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GoalName {
    /// Never lose or foul; where the first player has a forced win, always take it
    NoLoss,
    /// Play a best move in every live position
    Optimal,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReadingName {
    /// A match keeps only the symmetries that matched
    Narrowing,
    /// Each mask is tried under every symmetry
    Independent,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Fitness {
    /// The most games won in a row
    Streak,
    /// Few nodes
    Length,
}

impl Options {
    fn settings(&self) -> Result<Settings> {
        if self.method == MethodName::Best && !self.fitness.is_empty() {
            bail!(output::bad_usage("--fitness needs --method paper"));
        }
        let settings = Settings::default()
            .method(match self.method {
                MethodName::Paper => Method::Paper,
                MethodName::Best => Method::Best,
            })
            .goal(match self.goal {
                GoalName::NoLoss => Goal::NoLoss,
                GoalName::Optimal => Goal::Optimal,
            })
            .reading(match self.reading {
                ReadingName::Narrowing => Reading::Narrowing,
                ReadingName::Independent => Reading::Independent,
            })
            .board(self.board)
            .seed(self.seed)
            .look_ahead(self.look_ahead)
            .fitness_by_streak(self.fitness.contains(&Fitness::Streak))
            .fitness_by_length(self.fitness.contains(&Fitness::Length));
        Ok(self
            .population
            .map_or(settings, |trees| settings.population(trees.into())))
    }
}

#[derive(Serialize)]
struct Report {
    nodes: usize,
    evaluations_to_goal: Option<u64>,
    evaluations: u64,
    population: PopulationReport,
    gains: GainsReport,
}

#[derive(Serialize)]
struct PopulationReport {
    mean_nodes: f64,
    mean_loss_chance: f64,
    #[serde(flatten)]
    rates: RatesReport,
}

#[derive(Serialize)]
struct GainsReport {
    rise: f64,
    steps: usize,
    steps_kept: usize,
    largest_fall: f64,
}

pub fn execute(options: &Options) -> Result<()> {
    let settings = options.settings()?;
    let curve_files = options.curve.as_deref().map(curve::Files::named);
    let mut files: Vec<&Path> = vec![&options.out];
    files.extend(options.checkpoint.as_deref());
    files.extend(curve_files.iter().flat_map(curve::Files::paths));
    super::check_distinct(&files)?;
    files.into_iter().try_for_each(files::check_writable)?;

    let evolution = evolve(settings, options)?;
    let (tree, curve) = (evolution.leader(), evolution.curve());
    files::write_file(&options.out, format!("{tree}\n"))?;
    if let Some(files) = curve_files {
        files.write(&settings, &curve)?;
    }
    if evolution.evaluations_to_goal().is_none() && options.method == MethodName::Best {
        output::tell(
            "warning: no tree reached the goal, so the one with the fewest faults is written; try more --evaluations",
        );
    }
    let (last, gains) = (
        curve.last().context("the curve is empty")?,
        Gains::along(&curve),
    );
    if options.json {
        return output::print_json(&report(&evolution, last, gains));
    }
    output::print(&in_words(&evolution, options.method, last, gains)?)
}

fn evolve(settings: Settings, options: &Options) -> Result<Evolution> {
    let total = options.evaluations.unwrap_or(settings.usual_evaluations());
    let path = options.checkpoint.as_deref();
    let saved = path
        .map(|path| checkpoint::load(path, settings))
        .transpose()?;
    let mut evolution = match saved.flatten() {
        Some(saved) => {
            output::tell(format_args!(
                "resuming after {} evaluations",
                saved.evaluations()
            ));
            saved
        }
        None => Evolution::new(settings)?,
    };
    let save =
        |evolution: &Evolution| path.map_or(Ok(()), |path| checkpoint::save(path, evolution));
    let progress = output::progress_bar(total, "evaluations")?;
    let (mut next_save, mut batch) = (Instant::now(), 1);
    while evolution.evaluations() < total {
        if Instant::now() >= next_save {
            save(&evolution)?;
            next_save = Instant::now() + SAVE_EVERY;
        }
        let began = Instant::now();
        evolution.run_to(total.min(evolution.evaluations().saturating_add(batch)));
        batch = match began.elapsed() < QUICK_BATCH {
            true => LARGEST_BATCH.min(2 * batch),
            false => 1,
        };
        if evolution.evaluations_to_goal().is_some() {
            progress.set_message(format!(
                "goal reached with {} nodes",
                evolution.leader().nodes()
            ));
        }
        progress.set_position(evolution.evaluations());
    }
    progress.finish_and_clear();
    save(&evolution)?;
    Ok(evolution)
}

fn report(evolution: &Evolution, last: &Sample, gains: Gains) -> Report {
    Report {
        nodes: evolution.leader().nodes(),
        evaluations_to_goal: evolution.evaluations_to_goal(),
        evaluations: evolution.evaluations(),
        population: PopulationReport {
            mean_nodes: last.mean_nodes,
            mean_loss_chance: last.mean_loss_chance,
            rates: RatesReport::from(&last.rates),
        },
        gains: GainsReport {
            rise: gains.rise,
            steps: gains.steps,
            steps_kept: gains.steps_kept,
            largest_fall: gains.largest_fall,
        },
    }
}

fn in_words(
    evolution: &Evolution,
    method: MethodName,
    last: &Sample,
    gains: Gains,
) -> Result<String> {
    let (tree, total) = (evolution.leader(), evolution.evaluations());
    let mut text = match evolution.evaluations_to_goal() {
        Some(count) => format!("Reached the goal after {count} of {total} evaluations.\n"),
        None => format!("Did not reach the goal in {total} evaluations.\n"),
    };
    text += &judge::summary(tree, &evolution.judge().verdict(tree)?);
    if method == MethodName::Paper {
        text += "\n";
        text += &rates::table(&[("the last population, in play", &last.rates)]);
    }
    Ok(text
        + &format!(
            "\nThe population's chance of not losing changed by {:+.1} points, and fell by at most {:.1} on the way.\n\
             Steps of {:.0} points or more: {}, of which kept: {}.\n",
            100.0 * gains.rise,
            100.0 * gains.largest_fall,
            100.0 * Gains::STEP,
            gains.steps,
            gains.steps_kept,
        ))
}
