//! `gameplan thesis`: every agent plays every level several times (section 5.4).

mod formats;
mod published;
mod runner;
mod suite;
mod summary;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use search_core::{Budget, ParseBudgetError};

use crate::agents::AgentName;
use crate::output;
use table::Table;

const THESIS_RUNS: u32 = 25;

#[derive(clap::Args)]
pub struct Options {
    /// A GVGAI checkout, which holds examples/gridphysics. Without it, the built-in levels are played
    #[arg(long, value_name = "DIR")]
    gvgai: Option<PathBuf>,
    /// The folder for runs.csv and the tables
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Runs of each level [default: 25]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    runs: Option<u32>,
    /// One run of each level, unless --runs is given
    #[arg(long)]
    quick: bool,
    /// The agents
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "cluster",
        ignore_case = true
    )]
    agents: Vec<AgentName>,
    /// The games, or `all` [default: the thesis's six, or the built-in ones]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    games: Vec<String>,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first tick gets 25 times that
    #[arg(long, default_value = "steps", value_parser = parse_budget)]
    budget: (String, Budget),
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The seed of each level's first run. The others count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each agent and level
    #[arg(long)]
    json: bool,
}

/// Keeps the text too, for the report.
fn parse_budget(text: &str) -> Result<(String, Budget), ParseBudgetError> {
    Ok((
        text.to_ascii_lowercase().split_whitespace().collect(),
        text.parse()?,
    ))
}

impl Options {
    fn seeds(&self) -> Vec<u64> {
        let runs = self
            .runs
            .unwrap_or(if self.quick { 1 } else { THESIS_RUNS });
        (0..runs)
            .map(|run| self.seed.wrapping_add(run.into()))
            .collect()
    }

    /// Each once, in the order of their names.
    fn sorted_agents(&self) -> Vec<AgentName> {
        let mut agents = self.agents.clone();
        agents.sort_by_key(ToString::to_string);
        agents.dedup();
        agents
    }
}

pub fn execute(options: &Options) -> Result<()> {
    let levels = suite::load(options.gvgai.as_deref(), &options.games)?;
    let out = &options.out;
    std::fs::create_dir_all(out)
        .with_context(|| format!("{}: cannot make the folder", out.display()))?;
    let write = |name: &str, contents: &str| output::write_file(&out.join(name), contents);
    output::check_writable(&out.join("runs.csv"))?;

    let runs = runner::play_all(&levels, options)?;
    write("runs.csv", &formats::runs_as_csv(&runs)?)?;
    let tables = runs
        .chunk_by(|a, b| a.agent == b.agent)
        .map(|runs| Table::new(runs, options));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    for table in &tables {
        write(
            &format!("table-{}.csv", table.agent),
            &formats::as_csv(table)?,
        )?;
        write(
            &format!("table-{}.md", table.agent),
            &formats::as_markdown(table),
        )?;
        write(
            &format!("table-{}.tex", table.agent),
            &formats::as_latex(table),
        )?;
    }

    if options.json {
        tables
            .iter()
            .flat_map(formats::as_json)
            .try_for_each(|row| output::print_json(&row))?;
    } else {
        output::print(
            &tables
                .iter()
                .map(formats::as_markdown)
                .collect::<Vec<_>>()
                .join("\n"),
        )?;
    }
    output::tell(format_args!(
        "runs.csv and the tables are in {}",
        out.display()
    ));
    Ok(())
}
