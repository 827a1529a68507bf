//! `gameplan learn`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use ilp_lite::{Counts, Ending, Improvement, Learned, Learner, Task, Warning};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::terminal::output;

/// Reading gets at least this long, so that a very short `--seconds` still gives a result.
const LEAST_TIME_FOR_READING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// The exact search for the smallest program
    Smallest,
    /// Progol's greedy covering
    Progol,
}

#[derive(clap::Args)]
pub struct Options {
    /// A Popper folder, a Progol file, or Aleph's NAME.b with NAME.f and NAME.n beside it
    path: PathBuf,
    /// Allow wrong examples, and seek the least size + fn + fp
    #[arg(long)]
    noisy: bool,
    /// Also allow negated literals in the bodies of clauses
    #[arg(long)]
    negation: bool,
    /// Score the program on these examples: pos(...) and neg(...), or NAME.f with NAME.n beside it
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Score by stratified cross-validation. The K runs and the one on all examples share --seconds
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..), value_name = "K", conflicts_with = "test")]
    folds: Option<u32>,
    /// Stop after this many CPU seconds, reading included, and print the best program so far
    #[arg(long, default_value = "60", value_parser = seconds, value_name = "S")]
    seconds: Duration,
    /// How to learn
    #[arg(long, value_enum, default_value_t = Method::Smallest)]
    method: Method,
    /// The steps that one proof may take
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000), value_name = "N")]
    steps: u64,
    /// Decides the folds. Learning itself uses no chance
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    program: String,
    size: usize,
    tp: usize,
    r#fn: usize,
    tn: usize,
    fp: usize,
    optimal: bool,
    /// The CPU time until this program was found, and until the end.
    seconds_to_program: f64,
    seconds: f64,
    /// Why nothing is proven, where that is not only for lack of time.
    doubt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Score>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    folds: Vec<Score>,
}

#[derive(Serialize)]
struct Score {
    tp: usize,
    r#fn: usize,
    tn: usize,
    fp: usize,
    accuracy: Option<f64>,
    precision: Option<f64>,
    recall: Option<f64>,
}

impl From<Counts> for Score {
    fn from(counts: Counts) -> Self {
        Self {
            tp: counts.true_positives,
            r#fn: counts.false_negatives,
            tn: counts.true_negatives,
            fp: counts.false_positives,
            accuracy: counts.accuracy(),
            precision: counts.precision(),
            recall: counts.recall(),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tp, r#fn, tn, fp, ..
        } = self;
        let [accuracy, precision, recall] = [self.accuracy, self.precision, self.recall]
            .map(|share| share.map_or("undefined".into(), |share| format!("{share:.3}")));
        write!(
            f,
            "tp {tp}, fn {fn}, tn {tn}, fp {fp}; accuracy {accuracy}, precision {precision}, recall {recall}"
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            program,
            size,
            tp,
            r#fn,
            tn,
            fp,
            ..
        } = self;
        writeln!(
            f,
            "{program}% size {size}, tp {tp}, fn {fn}, tn {tn}, fp {fp}"
        )?;
        for (score, number) in self.folds.iter().zip(1..) {
            writeln!(f, "% fold {number}: {score}")?;
        }
        match &self.test {
            Some(score) if self.folds.is_empty() => writeln!(f, "% test: {score}"),
            Some(score) => writeln!(f, "% all {} folds: {score}", self.folds.len()),
            None => Ok(()),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

pub fn warn(warnings: &[Warning]) {
    for warning in warnings {
        output::tell(format_args!("warning: {warning}"));
    }
}

pub fn execute(options: &Options) -> Result<()> {
    let began = ThreadTime::try_now()?;
    let elapsed = || began.try_elapsed().unwrap_or_default();
    let mut task = Task::open_within(&options.path, options.seconds.max(LEAST_TIME_FOR_READING))?;
    if let Some(path) = &options.test {
        task = task.with_test_file(path)?;
    }
    warn(task.warnings());
    let learner = Learner::new()
        .method(match options.method {
            Method::Smallest => ilp_lite::Method::Smallest,
            Method::Progol => ilp_lite::Method::Progol,
        })
        .noisy(options.noisy)
        .negation(options.negation)
        .step_limit(options.steps);
    let time_left = || options.seconds.saturating_sub(elapsed());
    let (spinner, mut found_at) = (ProgressBar::new_spinner(), None);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    let validation = options.folds.map(|folds| {
        spinner.set_message(format!("cross-validating in {folds} folds"));
        let learner = learner
            .clone()
            .time_limit(time_left() / folds.saturating_add(1));
        learner.cross_validate(&task, folds as usize, options.seed)
    });
    let validation = validation
        .transpose()
        .inspect_err(|_| spinner.finish_and_clear())?;
    let share = match options.folds {
        Some(folds) => time_left().max(options.seconds / folds.saturating_add(1) / 2),
        None => time_left(),
    };
    let learned =
        learner
            .time_limit(share)
            .learn_watching(&task, |Improvement { size, errors, .. }| {
                found_at = Some(elapsed());
                spinner.set_message(format!(
                    "best so far: size {size}, {errors} wrong; searching for up to {:?}",
                    options.seconds
                ));
            });
    spinner.finish_and_clear();
    let learned = learned?;
    let folds = validation
        .as_ref()
        .map_or(&[][..], |validation| &validation.folds);
    let mut warnings = learned.warnings.clone();
    for warning in folds.iter().flat_map(|fold| &fold.warnings) {
        warnings.extend((!warnings.contains(warning)).then(|| warning.clone()));
    }
    warn(&warnings);
    if validation.is_some() && learned.test.is_some() {
        output::tell(format_args!(
            "warning: --folds takes the place of the task's own test examples"
        ));
    }
    let report = Report {
        program: learned.to_string(),
        size: learned.size,
        tp: learned.counts.true_positives,
        r#fn: learned.counts.false_negatives,
        tn: learned.counts.true_negatives,
        fp: learned.counts.false_positives,
        optimal: learned.ending == Ending::Optimal,
        seconds_to_program: found_at.unwrap_or_else(elapsed).as_secs_f64(),
        seconds: elapsed().as_secs_f64(),
        doubt: learned.doubt.clone(),
        test: validation
            .as_ref()
            .map(|validation| validation.test)
            .or(learned.test)
            .map(Score::from),
        folds: folds
            .iter()
            .filter_map(|fold| fold.test)
            .map(Score::from)
            .collect(),
    };
    if options.json {
        return output::print_json(&report);
    }
    let doubt = learned.doubt.iter().map(|doubt| {
        format!(
            "% No proof, because {}.\n",
            doubt.replace(['\n', '\r'], " ")
        )
    });
    output::print(&format!(
        "{report}{}% {}\n",
        String::from_iter(doubt),
        verdict(&learned, options.noisy)
    ))
}

fn verdict(learned: &Learned, is_noisy: bool) -> &'static str {
    match learned.ending {
        Ending::Optimal if is_noisy => "Proven: no program in the bias has a lower size + fn + fp.",
        Ending::Optimal => "Proven smallest within the bias.",
        Ending::NoExactProgram => {
            "No program in the bias is right on all examples. Widen the bias, or try --noisy."
        }
        Ending::Stopped if learned.clauses.is_empty() => {
            "Nothing was found in time. Try more --seconds."
        }
        Ending::Stopped => "The best found in time, not proven smallest.",
        _ => "Not proven smallest.",
    }
}
