//! `gameplan play`: a person plays.

mod adviser;
mod grid;
mod tictactoe;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::agents::roster::Roster;
use crate::games::vgdl::Loaded;
use crate::terminal::output::bad_usage;

#[derive(clap::Args)]
pub struct Options {
    /// A VGDL file, a built-in game's name, or tictactoe
    #[arg(long)]
    game: PathBuf,
    /// A level file, or a number N: `GAME_lvlN.txt` beside the game file, or the built-in level [default: 0]
    #[arg(long)]
    level: Option<PathBuf>,
    /// Who gives hints [default: general]. In tictactoe, your opponent: tree:FILE, random or mcts [default: mcts]
    #[arg(long)]
    agent: Option<String>,
    /// In tictactoe, let the agent move first
    #[arg(long, conflicts_with_all = ["level", "record"])]
    second: bool,
    /// The seed of the game's and the agent's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save your moves, as you make them, in a file for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn execute(options: &Options, roster: &Roster) -> Result<()> {
    let agent = options.agent.as_deref();
    if options.game.as_os_str().eq_ignore_ascii_case("tictactoe") {
        if options.level.is_some() || options.record.is_some() {
            bail!(bad_usage("tictactoe takes neither --level nor --record"));
        }
        return tictactoe::play(agent.unwrap_or("mcts"), options.second.into(), options.seed);
    }
    if options.second {
        bail!(bad_usage(
            "--second is for tictactoe: a grid game has one player"
        ));
    }
    let adviser = roster.find(agent.unwrap_or("general"));
    let adviser = adviser.map_err(|unknown| bad_usage(&unknown.to_string()))?;
    let level = options.level.as_deref().unwrap_or(Path::new("0"));
    let loaded = Loaded::named(&options.game, level)?;
    grid::play(&loaded, adviser, options.seed, options.record.as_deref())
}
