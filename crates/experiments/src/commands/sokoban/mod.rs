//! `gameplan sokoban`.

mod solve;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridgame::Source;
use gridgame::sokoban::{self, Entry, MAX_FILE_BYTES, Sokoban};
use search_core::Budget;
use serde::Serialize;

use super::level_range::LevelRange;
use crate::Error;
use crate::registry::Registry;
use crate::terminal::output;
use solve::{Answer, Status};

/// It is run as a search, which stops at its first win, and not as an agent, which would think on.
const DEFAULT_AGENT: &str = "cluster-best";

#[derive(clap::Args)]
pub struct Options {
    /// A collection in the .sok, .xsb, .slc or Boxoban format
    file: PathBuf,
    /// The levels, counted from 1: such as 7, 1-10, 150- or 1-3,8 [default: all]
    #[arg(long, value_delimiter = ',', value_parser = parse_range)]
    levels: Vec<LevelRange>,
    /// The most CPU seconds for one level
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Who solves them: NAME, or NAME:key=value with the settings in `gameplan list`
    #[arg(long, default_value = DEFAULT_AGENT)]
    agent: String,
    /// Go on to a shortest solution, and say where the time was too short to prove one
    #[arg(long, value_name = "MEASURE", ignore_case = true)]
    optimal: Option<Measure>,
    /// Another agent's allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS [default: steps]
    #[arg(long)]
    budget: Option<Budget>,
    /// The seed of another agent's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Measure {
    /// Walks and pushes together
    Moves,
}

fn parse_range(text: &str) -> Result<LevelRange, &'static str> {
    let range = text.parse::<LevelRange>().ok().filter(|it| !it.contains(0));
    range.ok_or("give a number from 1, or a range such as 1-10")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds
        .filter(|it| !it.is_zero())
        .ok_or("give a number of seconds above 0")
}

#[derive(Serialize)]
struct Report<'a> {
    level: usize,
    title: &'a str,
    status: &'static str,
    lurd: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let agent = Some(registry.find_agent(&options.agent)?)
        .filter(|it| !it.is_builtin() || it.name() != DEFAULT_AGENT);
    if agent.is_some() && options.optimal.is_some() {
        let message =
            format!("--optimal is a search of `{DEFAULT_AGENT}`, and takes no other --agent");
        return Err(output::bad_usage(&message).into());
    } else if agent.is_none() && options.budget.is_some() {
        output::warn(format_args!(
            "`{DEFAULT_AGENT}` searches in one go here, so --budget is ignored"
        ));
    }
    let source = Source::read_up_to(&options.file, MAX_FILE_BYTES)?;
    let entries = sokoban::read_each(&source)?;
    let (mut tried, mut solved, mut shortest, mut invalid) = (0, 0, 0, 0);
    for (number, entry) in chosen(&entries, options)? {
        if registry.should_stop() {
            return Err(Error::Stopped.into());
        }
        let (mut lurd, mut answer) = (String::new(), Answer::without_plan(Status::Invalid));
        match &entry.level {
            Ok(level) => {
                let game = Sokoban::new(level);
                answer = match (&agent, options.optimal) {
                    (Some(agent), _) => {
                        let level = crate::Level::from_sokoban(level, source.name(), number);
                        solve::by_agent(&game, &level, agent, options)?
                    }
                    (None, Some(Measure::Moves)) => solve::in_fewest_moves(&game, options.seconds),
                    (None, None) => solve::at_all(&game, options.seconds),
                };
                lurd = game.lurd(&answer.plan);
            }
            Err(cause) => output::tell(format_args!(
                "error: {}",
                output::printable(&cause.to_string())
            )),
        }
        let is_solved = answer.status == Status::Solved;
        let report = Report {
            level: number,
            title: &entry.title,
            status: answer.status.name(),
            lurd,
            optimal: (is_solved && options.optimal.is_some()).then_some(answer.is_shortest),
        };
        print(&report, options.json)?;
        if output::is_closed() {
            return Ok(());
        }
        tried += 1;
        solved += usize::from(is_solved);
        shortest += usize::from(answer.is_shortest);
        invalid += usize::from(answer.status == Status::Invalid);
    }
    let proven = options.optimal.map_or(String::new(), |_| {
        format!(", {shortest} in the fewest moves")
    });
    output::tell(format_args!("{solved} of {tried} solved{proven}"));
    ensure!(
        invalid == 0,
        "{}: {invalid} of the {tried} levels cannot be played",
        options.file.display()
    );
    Ok(())
}

/// The levels that were asked for, each with its number.
fn chosen<'a>(entries: &'a [Entry], options: &Options) -> Result<Vec<(usize, &'a Entry)>> {
    let (ranges, file, count) = (&options.levels, options.file.display(), entries.len());
    let numbers = Vec::from_iter(1..=count);
    if let Some(number) = ranges.iter().find_map(|it| it.first_missing(&numbers)) {
        bail!("{file}: there is no level {number}: the levels are 1 to {count}");
    }
    let is_chosen = |number| ranges.is_empty() || ranges.iter().any(|it| it.contains(number));
    Ok((1..)
        .zip(entries)
        .filter(|&(number, _)| is_chosen(number))
        .collect())
}

fn print(report: &Report<'_>, as_json: bool) -> Result<()> {
    if as_json {
        return output::print_json(report);
    }
    let Report {
        level,
        status,
        lurd,
        ..
    } = report;
    let remark = match report.optimal {
        Some(true) => format!("({} moves, the fewest)", lurd.len()),
        Some(false) => format!("({} moves, not proven the fewest)", lurd.len()),
        None => String::new(),
    };
    let title = report.title.replace(char::is_control, " ");
    let line = format!("{level} {title}: {status} {lurd} {remark}");
    output::print(&format!("{}\n", line.trim_end()))
}
