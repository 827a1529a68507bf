//! `gameplan sokoban`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use cluster_search::BestSearch;
use gridgame::Source;
use gridgame::sokoban::{self, Level, Sokoban};
use search_core::{Budget, Progress, Search, Simulator};
use serde::Serialize;

use crate::terminal::output;

const MAX_FILE_BYTES: usize = 16 << 20;
/// A budget's first tick has this many times the allowance of the others.
const FIRST_TICK_FACTOR: u32 = 25;

#[derive(clap::Args)]
pub struct Options {
    /// A collection in the .sok, .xsb or Boxoban format
    file: PathBuf,
    /// The levels, counted from 1: such as 7, 1-10, 150- or 1-3,8 [default: all]
    #[arg(long, value_delimiter = ',', value_parser = parse_range)]
    levels: Vec<RangeInclusive<usize>>,
    /// The most CPU seconds for one level
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// The seed of the search's dice, which it never rolls
    #[arg(long, default_value_t = 0, hide = true)]
    seed: u64,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() {
        Ok(usize::MAX)
    } else {
        last.trim().parse()
    };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a number from 1, or a range such as 1-10"),
    }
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
}

pub fn execute(options: &Options) -> Result<()> {
    let levels = sokoban::read(&Source::read_up_to(&options.file, MAX_FILE_BYTES)?)?;
    for number in options
        .levels
        .iter()
        .flat_map(|range| [*range.start(), *range.end()])
    {
        let (file, count) = (options.file.display(), levels.len());
        ensure!(
            number <= count || number == usize::MAX,
            "{file}: there is no level {number}: the levels are 1 to {count}"
        );
    }
    let is_chosen =
        |number| options.levels.is_empty() || options.levels.iter().any(|it| it.contains(&number));
    let (mut tried, mut solved) = (0, 0);
    for (level, number) in levels
        .iter()
        .zip(1..)
        .filter(|&(_, number)| is_chosen(number))
    {
        let (status, lurd) = solve(level, options);
        (tried, solved) = (tried + 1, solved + usize::from(status == "solved"));
        let title = level.title();
        if options.json {
            output::print_json(&Report {
                level: number,
                title,
                status,
                lurd,
            })?;
        } else {
            let line = format!(
                "{number} {}: {status} {lurd}",
                title.replace(char::is_control, " ")
            );
            output::print(&format!("{}\n", line.trim_end()))?;
        }
    }
    output::tell(format_args!("{solved} of {tried} solved"));
    Ok(())
}

fn solve(level: &Level, options: &Options) -> (&'static str, String) {
    let game = Sokoban::new(level);
    let budget = Budget::cpu(options.seconds / FIRST_TICK_FACTOR);
    let mut simulator = Simulator::new(&game, budget, options.seed);
    let (mut search, mut sim) = (BestSearch::for_grid(), simulator.next_tick());
    search.begin(game.start_state(), &sim);
    match search.resume(&mut sim) {
        Progress::Found(plan) => ("solved", game.lurd(&plan)),
        Progress::Exhausted => ("unsolvable", String::new()),
        _ => ("out-of-budget", String::new()),
    }
}
