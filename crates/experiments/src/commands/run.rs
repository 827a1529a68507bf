//! `gameplan run`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::choice::{LevelChoice, SeatFlags, warnings_of};
use crate::files::{self, recording};
use crate::games::{Explained, Match};
use crate::registry::Registry;
use crate::terminal::output::{self, counted};
use crate::{Level, RunReport};

/// A longer best line is cut short in text.
const ACTIONS_SHOWN: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Who plays: NAME, or NAME:key=value with the settings in `gameplan list`
    #[arg(long)]
    agent: String,
    #[command(flatten)]
    seats: SeatFlags,
    /// The seed of the game's and the agent's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save the actions in a file that `replay`, `trace` and Java GVGAI play again
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Tell what the agent's search did in each tick
    #[arg(long)]
    explain: bool,
    /// Save the cluster graph of a Cluster Search agent, as it is at the end, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    result: RunReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<&'a [Explained]>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let agent = registry.find_agent(&options.agent)?;
    let level = options.level.load(registry)?;
    let (agents, seat) = options.seats.seating(registry, &level, &agent)?;
    let agents = Vec::from_iter(&agents);
    if let Some(path) = &options.record {
        recording::prepare(path, &level, options.seed)?;
    }
    if let Some(path) = &options.dot {
        if !agent.has_graph() {
            bail!(output::bad_usage(&format!(
                "--dot needs an agent with a graph, such as cluster or cluster-best: {} has none",
                agent.name()
            )));
        }
        files::check_distinct(&Vec::from_iter(
            options.record.iter().chain([path]).map(PathBuf::as_path),
        ))?;
        recording::check_output(path, &level)?;
    }
    let played = level.play_match(&Match {
        explained: options.explain.then_some(seat),
        graphed: options
            .dot
            .as_ref()
            .map(|_| (seat, format!("{} on {}", agent.name(), level.title()))),
        is_recorded: options.record.is_some(),
        ..Match::between(&agents, options.seed, options.seats.budget)
    })?;
    warnings_of(&played, &agents).iter().for_each(output::warn);
    if let Some(path) = &options.record {
        recording::save(path, &level, &played)?;
    }
    if let Some(path) = &options.dot {
        files::write_file(
            path,
            played.graph.as_ref().context("the agent left no graph")?,
        )?;
    }

    let result = played.report(seat);
    if options.json {
        let explain = options.explain.then_some(&played.explanations[..]);
        return output::print_json(&Report { result, explain });
    }
    let RunReport {
        ending,
        score,
        ticks,
        simulations,
        overruns,
        ..
    } = result;
    let names = type_names(&level);
    let explanations = String::from_iter(played.explanations.iter().map(|it| in_words(it, &names)));
    output::print(&format!(
        "{explanations}{ending}: score {score}, {ticks} ticks, {simulations} simulations, {overruns} overruns\n"
    ))
}

/// The agent knows only type numbers. The reader may know their names.
fn type_names(level: &Level) -> Vec<String> {
    let game = level.downcast::<gridgame::GridGame>();
    game.iter()
        .flat_map(|it| it.type_names())
        .map(output::printable)
        .collect()
}

fn in_words(tick: &Explained, type_names: &[String]) -> String {
    let mut facts = Vec::from_iter(tick.mode.map(String::from));
    facts.push(counted(tick.simulations, "simulation"));
    facts.extend(tick.nodes.map(|nodes| counted(nodes, "node")));
    facts.extend(tick.depth.map(|depth| format!("depth {depth}")));
    match tick.best_line.len() {
        0 => {}
        1..=ACTIONS_SHOWN => facts.push(format!("best line {}", tick.best_line.join(" "))),
        all => facts.push(format!(
            "best line {} ... ({all} actions)",
            tick.best_line[..ACTIONS_SHOWN].join(" ")
        )),
    }
    let mut text = format!(
        "tick {}: {} ({})\n",
        tick.tick,
        tick.decision,
        facts.join(", ")
    );
    for (number, learned) in &tick.types {
        let name = type_names
            .get(*number)
            .map_or(String::new(), |name| format!(" ({name})"));
        text += &format!("  type {number}{name}: {learned}\n");
    }
    text
}
