//! The commands that evolve and judge strategies.

mod checkpoint;
mod curve;
mod evolve;
mod judge;
mod rates;

use anyhow::Result;
use mask_tree_ga::{Board, BoardError};

use crate::files::check_distinct;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Evolve a strategy for tic-tac-toe or another m,n,k game, as a tree of masks
    #[command(
        after_help = "Example: gameplan evolve --goal optimal --out optimal.tree --curve optimal"
    )]
    Evolve(evolve::Options),
    /// Play a mask tree against every opponent line, and show a game that it loses
    #[command(after_help = "Example: gameplan judge optimal.tree --svg tree.svg")]
    Judge(judge::Options),
}

pub fn execute(command: &Command) -> Result<()> {
    match command {
        Command::Evolve(options) => evolve::execute(options),
        Command::Judge(options) => judge::execute(options),
    }
}

fn board_for_trees(text: &str) -> Result<Board, BoardError> {
    text.parse::<Board>()?.for_trees()
}
