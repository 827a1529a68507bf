//! `gameplan trace`.

use std::path::PathBuf;

use anyhow::Result;

use super::choice::LevelChoice;
use crate::files::recording;
use crate::registry::Registry;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Action names between white space, after an optional line `seed win score ticks`
    #[arg(long, value_name = "FILE")]
    actions: PathBuf,
    /// The seed of the game's dice [default: the file's, or else 0]
    #[arg(long, allow_negative_numbers = true, value_parser = recording::parse_seed)]
    seed: Option<u64>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let game = options.level.load_vgdl(registry, "trace")?;
    let recording = recording::parse_gvgai(&recording::read(&options.actions)?)?;
    let seed = options.seed.or(recording.seed).unwrap_or(0);
    output::print(&gridgame::trace(&game, seed, &recording.actions))
}
