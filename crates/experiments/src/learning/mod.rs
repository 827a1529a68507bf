//! The commands that learn rules.

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn execute(command: &Command) -> Result<()> {
    match *command {}
}
