//! `gameplan list`.

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::AgentEntry;
use crate::agents::settings::Setting;
use crate::registry::Registry;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
    /// With --json, also the agents that need a file, such as tree:FILE
    #[arg(long, requires = "json")]
    all: bool,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    if options.json {
        return objects(registry, options.all).try_for_each(|object| output::print_json(&object));
    }
    output::print(&[agents(registry), who_plays_what(registry), games(registry)].join("\n"))
}

/// A script may pass each `agent` to `run`, so those that need a file come only on request.
fn objects(registry: &Registry, has_all: bool) -> impl Iterator<Item = Value> {
    let agents = registry
        .agents
        .iter()
        .filter(move |it| has_all || it.read_file.is_none());
    let agents = agents.map(|agent| {
        json!({
            "agent": agent.name,
            "summary": agent.summary,
            "settings": defaults(&agent.settings),
            "plays": registry.kinds_played_by(agent),
            "revision": agent.revision,
            "takes_file": agent.read_file.is_some(),
        })
    });
    agents.chain(registry.games.iter().map(|game| {
        json!({
            "game": game.name,
            "levels": game.levels.max(1),
            "summary": game.summary,
            "kind": game.kind,
            "settings": defaults(&game.settings),
        })
    }))
}

fn defaults(settings: &[Setting]) -> Map<String, Value> {
    let value = |text: &str| match text.parse() {
        Ok(value @ (Value::Number(_) | Value::Bool(_))) => value,
        _ => text.into(),
    };
    settings
        .iter()
        .map(|it| (it.name.clone(), value(&it.default)))
        .collect()
}

fn label(agent: &AgentEntry) -> String {
    agent.name.clone()
        + if agent.read_file.is_some() {
            ":FILE"
        } else {
            ""
        }
}

fn label_width(registry: &Registry) -> usize {
    registry
        .agents
        .iter()
        .map(|it| label(it).len())
        .max()
        .unwrap_or(0)
}

fn settings_lines(settings: &[Setting], indent: usize) -> String {
    let line = |Setting {
                    name,
                    default,
                    help,
                    ..
                }: &Setting| format!("{:indent$}:{name}={default}  {help}\n", "");
    settings.iter().map(line).collect()
}

fn agents(registry: &Registry) -> String {
    let width = label_width(registry);
    let mut text = String::from("Agents, with their settings, as in mcts:depth=10:c=0.7\n");
    for agent in &registry.agents {
        text += &format!("  {:width$} {}\n", label(agent), agent.summary);
        text += &settings_lines(&agent.settings, width + 5);
    }
    text
}

fn who_plays_what(registry: &Registry) -> String {
    let width = label_width(registry);
    let row = |label: &str, cell: &dyn Fn(&str) -> String| {
        let cells = registry
            .offers
            .iter()
            .map(|it| format!("  {:1$}", cell(&it.kind), it.kind.len().max(3)));
        format!("  {label:width$}{}", String::from_iter(cells))
            .trim_end()
            .to_owned()
            + "\n"
    };
    let mut text = String::from("Who plays what\n") + &row("", &|kind| kind.into());
    for agent in &registry.agents {
        let played = registry.kinds_played_by(agent);
        text += &row(&label(agent), &|kind| {
            if played.contains(&kind) { "yes" } else { "-" }.into()
        });
    }
    text
}

fn games(registry: &Registry) -> String {
    let width = registry
        .games
        .iter()
        .map(|it| it.name.len())
        .max()
        .unwrap_or(0);
    let mut text =
        String::from("Built-in games. --game also takes a VGDL file or a Sokoban collection\n");
    for game in &registry.games {
        let levels = game
            .levels
            .checked_sub(1)
            .map_or(String::new(), |last| format!("levels 0-{last}"));
        text += &format!("  {:width$} {levels:10}  {}\n", game.name, game.summary);
        text += &settings_lines(&game.settings, width + 17);
    }
    text
}
