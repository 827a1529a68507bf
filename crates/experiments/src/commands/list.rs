//! `gameplan list`.

use anyhow::Result;
use gridgame::builtin::GAMES;
use serde_json::json;

use crate::agents::roster::Roster;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &Options, roster: &Roster) -> Result<()> {
    let agents = roster.entries();
    if options.json {
        let agents = agents
            .iter()
            .map(|agent| json!({"agent": agent.name, "summary": agent.summary}));
        let games = GAMES.iter().map(|game| json!({"game": game.name(), "levels": game.level_count(), "summary": game.summary()}));
        return agents
            .chain(games)
            .try_for_each(|object| output::print_json(&object));
    }
    let mut text = String::from("Agents\n");
    text.extend(
        agents
            .iter()
            .map(|agent| format!("  {:12} {}\n", agent.name, agent.summary)),
    );
    text += "\nBuilt-in games\n";
    text.extend(GAMES.iter().map(|game| {
        format!(
            "  {:8} levels 0-{}  {}\n",
            game.name(),
            game.level_count() - 1,
            game.summary()
        )
    }));
    output::print(&text)
}
