//! Duels at Daifugo.

use anyhow::{Result, bail};

use super::Tally;

/// The flags that only Daifugo has.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {}

pub fn duel(_: &super::Options) -> Result<Tally> {
    bail!("Daifugo is not supported yet")
}
