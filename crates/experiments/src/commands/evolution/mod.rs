//! The commands that evolve and judge strategies.

mod checkpoint;
mod curve;
mod evolve;
mod judge;
mod rates;

use anyhow::{Result, bail};
use mask_tree_ga::{Board, BoardError, Tree};
use search_core::input::Source;

use crate::files::check_distinct;
use crate::terminal::output::bad_usage;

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

/// The tic-tac-toe tree that `tree:FILE` names, or `None` for another kind of agent.
pub fn tree_agent(name: &str) -> Result<Option<Tree>> {
    let (kind, file) = name.trim().split_once(':').unwrap_or((name, ""));
    if !kind.eq_ignore_ascii_case("tree") {
        return Ok(None);
    }
    if file.is_empty() {
        bail!(bad_usage(
            "a tree agent needs its file, such as tree:no-loss.tree"
        ));
    }
    Ok(Some(Tree::parse_for(
        &Source::read(file)?,
        Board::TIC_TAC_TOE,
    )?))
}

fn board_for_trees(text: &str) -> Result<Board, BoardError> {
    text.parse::<Board>()?.for_trees()
}
