//! The commands that evolve, judge and play against strategies.

mod checkpoint;
mod curve;
mod evolve;
mod judge;
pub mod play;
mod rates;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use mask_tree_ga::{Board, BoardError, Tree};
use search_core::input::Source;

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
    /// Play a game against an agent
    #[command(after_help = "Example: gameplan play --game tictactoe --agent tree:optimal.tree")]
    Play {
        /// The game
        #[arg(long, ignore_case = true, value_parser = ["tictactoe"])]
        game: String,
        #[command(flatten)]
        options: play::Options,
    },
}

pub fn execute(command: &Command) -> Result<()> {
    match command {
        Command::Evolve(options) => evolve::execute(options),
        Command::Judge(options) => judge::execute(options),
        Command::Play { options, .. } => play::execute(options),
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

fn bad_usage(message: &str) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n"))
}

/// Refuses to let one of a command's files overwrite another.
fn check_distinct(paths: &[&Path]) -> Result<()> {
    let resolved = |path: &Path| {
        let in_folder = || {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        path.canonicalize()
            .ok()
            .or_else(in_folder)
            .unwrap_or_else(|| PathBuf::from(path))
    };
    for (index, path) in paths.iter().enumerate() {
        if paths[..index]
            .iter()
            .any(|other| resolved(other) == resolved(path))
        {
            bail!(bad_usage(&format!(
                "{} is given for two different files",
                path.display()
            )));
        }
    }
    Ok(())
}
