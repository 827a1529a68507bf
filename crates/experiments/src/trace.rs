//! `gameplan trace`.

use std::path::PathBuf;

use anyhow::Result;
use gridgame::{Recording, Source};

use crate::loading::LevelChoice;
use crate::output;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Action names between white space, after an optional line `seed win score ticks`
    #[arg(long, value_name = "FILE")]
    actions: PathBuf,
    /// The seed of the game's dice [default: the file's, or else 0]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
}

/// GVGAI's seeds may be negative.
fn parse_seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

pub fn execute(options: &Options) -> Result<()> {
    let game = options.level.load()?;
    let recording = Recording::parse(&Source::read(&options.actions)?)?;
    let seed = options.seed.or(recording.seed).unwrap_or(0);
    output::print(&gridgame::trace(&game, seed, &recording.actions))
}
