//! `gameplan play`: a person plays.

mod adviser;
mod grid;
mod lines;
mod opponent;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use search_core::{Budget, Player};

use super::choice::{LevelChoice, ignore};
use crate::files::recording;
use crate::registry::Registry;
use crate::terminal::TICK;
use crate::terminal::output::bad_usage;
use crate::{AgentSpec, Level};

/// As `--agent`, it gives every seat to a person.
const HUMAN: &str = "human";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Your opponent, or `human` for people at one keyboard. In a game for one, who gives hints [default: general on a grid, or else mcts]
    #[arg(long, visible_alias = "opponent")]
    agent: Option<String>,
    /// Take the second seat, so that the agent moves first
    #[arg(long)]
    second: bool,
    /// The opponent's allowance a move: steps (1,000), cpu (40 ms), steps=N or cpu=MS [default: steps]
    #[arg(long)]
    budget: Option<Budget>,
    /// The milliseconds of a tick while the clock runs
    #[arg(long, value_name = "MS", default_value_t = TICK.as_millis() as u64, value_parser = clap::value_parser!(u64).range(20..=10_000))]
    delay: u64,
    /// The seed of the game's and the agent's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Save the moves in a file for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// What is played, and by whom.
struct Setup<'a> {
    level: Level,
    seed: u64,
    /// The person's.
    seat: Player,
    /// It takes the other seats. In a game for one, it gives hints.
    agent: Option<AgentSpec>,
    budget: Budget,
    delay: Duration,
    record: Option<&'a Path>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let level = options.level.load(registry)?.for_seed(options.seed)?;
    let (is_alone, is_drawn) = (
        level.players() == 1,
        level.playthrough(options.seed).sprites()?.is_some(),
    );
    if is_alone && options.second {
        bail!(bad_usage(
            "--second is for a game for several players: this one has one"
        ));
    }
    let agent = match options.agent.as_deref() {
        Some(name) if name.eq_ignore_ascii_case(HUMAN) => None,
        Some(_) if is_alone && !is_drawn => {
            ignore(
                "agent",
                "the game has one player, and only grid games have hints",
            );
            None
        }
        None if is_alone && !is_drawn => None,
        name => {
            Some(registry.find_agent(name.unwrap_or(if is_drawn { "general" } else { "mcts" }))?)
        }
    };
    agent.iter().try_for_each(|agent| level.check(agent))?;
    for (flag, is_given) in [
        ("budget", options.budget.is_some()),
        ("second", options.second),
    ] {
        if is_given && (is_alone || agent.is_none()) {
            ignore(flag, "no agent plays against you");
        }
    }
    if let Some(path) = &options.record {
        recording::prepare(path, &level, options.seed)?;
    }
    let setup = Setup {
        level,
        seed: options.seed,
        seat: (options.second && agent.is_some()).into(),
        agent,
        budget: options.budget.unwrap_or_default(),
        delay: Duration::from_millis(options.delay),
        record: options.record.as_deref(),
    };
    if is_drawn {
        grid::play(&setup)
    } else {
        lines::play(&setup)
    }
}
