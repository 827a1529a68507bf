//! `gameplan trace`.

use std::path::PathBuf;

use anyhow::Result;

use super::choice::{LevelChoice, vgdl_game};
use crate::files::{actions, recording};
use crate::registry::Registry;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Action names between white space, after GVGAI's optional header. For two players they come in pairs
    #[arg(long, value_name = "FILE")]
    actions: PathBuf,
    /// The seed of the game's dice [default: the file's, or else 0]
    #[arg(long, allow_negative_numbers = true, value_parser = actions::parse_seed)]
    seed: Option<u64>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let level = options.level.load(registry)?;
    vgdl_game(&level, "trace")?;
    let timeline = actions::play_back(&recording::read(&options.actions)?, &level, options.seed)?;
    let played = timeline.past().iter().flatten().map(|name| name.parse());
    let (game, played) = (
        vgdl_game(timeline.level(), "trace")?,
        played.collect::<Result<Vec<_>, _>>()?,
    );
    output::print(&gridgame::trace(&game, timeline.seed(), &played))
}
