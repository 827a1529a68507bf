//! `gameplan learn`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use ilp_lite::{Ending, Improvement, Learned, Learner, Task, Warning};
use indicatif::ProgressBar;
use serde::Serialize;

use crate::terminal::output;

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
    /// Stop after this many CPU seconds, reading included, and print the best program so far
    #[arg(long, default_value = "60", value_parser = seconds, value_name = "S")]
    seconds: Duration,
    /// How to learn
    #[arg(long, value_enum, default_value_t = Method::Smallest)]
    method: Method,
    /// The steps that one proof may take
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..=100_000_000), value_name = "N")]
    steps: u64,
    /// Accepted for uniformity: learning uses no chance
    #[arg(long, default_value_t = 0, hide = true)]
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
    let task = Task::open(&options.path)?;
    warn(task.warnings());
    let learner = Learner::new()
        .method(match options.method {
            Method::Smallest => ilp_lite::Method::Smallest,
            Method::Progol => ilp_lite::Method::Progol,
        })
        .noisy(options.noisy)
        .step_limit(options.steps)
        .time_limit(options.seconds.saturating_sub(elapsed()));
    let (spinner, mut found_at) = (ProgressBar::new_spinner(), None);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    let learned = learner.learn_watching(&task, |Improvement { size, errors, .. }| {
        found_at = Some(elapsed());
        spinner.set_message(format!(
            "best so far: size {size}, {errors} wrong; searching for up to {:?}",
            options.seconds
        ));
    });
    spinner.finish_and_clear();
    let learned = learned?;
    warn(&learned.warnings);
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
    };
    if options.json {
        return output::print_json(&report);
    }
    let Report {
        program,
        size,
        tp,
        r#fn,
        tn,
        fp,
        ..
    } = report;
    output::print(&format!(
        "{program}% size {size}, tp {tp}, fn {fn}, tn {tn}, fp {fp}\n% {}\n",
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
