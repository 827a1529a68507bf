//! The commands that evolve and judge strategies.

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn execute(command: &Command) -> Result<()> {
    match *command {}
}
