//! Duels at tic-tac-toe.

use anyhow::{Result, bail};

use super::{Options, Tally};

pub fn duel(_: &Options) -> Result<Tally> {
    bail!("tic-tac-toe is not supported yet")
}
