//! `gameplan run`.

use std::path::PathBuf;

use anyhow::Result;
use gridgame::Outcome;
use search_core::{Budget, Ending};
use serde::Serialize;

use crate::agents::roster::Roster;
use crate::files::recording;
use crate::games::vgdl::LevelChoice;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Who plays
    #[arg(long)]
    agent: String,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first tick gets 25 times that
    #[arg(long, default_value = "steps")]
    budget: Budget,
    /// The seed of the game's and the agent's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save the actions in a file that `replay`, `trace` and Java GVGAI play again
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    won: bool,
    #[serde(serialize_with = "output::plain_number")]
    score: f64,
    ticks: u32,
    simulations: u64,
    overruns: u64,
    ending: &'static str,
    actions: Vec<String>,
}

pub fn execute(options: &Options, roster: &Roster) -> Result<()> {
    let loaded = options.level.load()?;
    if let Some(path) = &options.record {
        recording::prepare(path, &loaded, options.seed)?;
    }
    let (record, panic) =
        roster
            .find(&options.agent)?
            .play(&loaded.game, options.budget, options.seed)?;
    if let Some(message) = &panic {
        output::tell(format_args!(
            "warning: the agent panicked, and so lost: {message}"
        ));
    }
    if let Some(path) = &options.record {
        recording::save(path, &loaded, &record, options.seed)?;
    }

    let Outcome {
        won, score, ticks, ..
    } = Outcome::of(&record);
    let (simulations, overruns) = (record.seats[0].simulations, record.seats[0].overruns);
    let ending = match record.ending {
        _ if panic.is_some() => "panicked",
        Ending::Resigned(_) => "resigned",
        Ending::Disqualified(_) => "disqualified",
        _ if won => "won",
        _ => "lost",
    };
    if options.json {
        let actions = record.actions.iter().map(ToString::to_string).collect();
        return output::print_json(&Report {
            won,
            score,
            ticks,
            simulations,
            overruns,
            ending,
            actions,
        });
    }
    output::print(&format!(
        "{ending}: score {score}, {ticks} ticks, {simulations} simulations, {overruns} overruns\n"
    ))
}
