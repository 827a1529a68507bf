//! The flags that choose a game, a level and the agents, for every command that takes them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use gridgame::GridGame;
use search_core::{Budget, Player};

use crate::games::daifugo::{self, TrueRules};
use crate::registry::Registry;
use crate::terminal::output::{self, bad_usage};
use crate::{AgentSpec, Level, Played};

pub const GAME_HELP: &str =
    "A VGDL file, a Sokoban collection, or a game's name from `gameplan list`";

/// What picks a level, once `--game` has named the game.
#[derive(clap::Args)]
pub struct LevelFlags {
    /// A level's number, or a VGDL level's file. Level N of GAME.txt is GAME_lvlN.txt [default: the first]
    #[arg(long, requires = "game")]
    level: Option<PathBuf>,
    /// For daifugo: the true rules, as I, II, III or a rules file, with any house rules: I+eight-cut [default: I]
    #[arg(long, requires = "game", help_heading = "Daifugo")]
    rules: Option<TrueRules>,
    /// For daifugo: pairs, triples and fours may be played together
    #[arg(long, requires = "game", help_heading = "Daifugo")]
    groups: bool,
    /// For daifugo: how many play [default: 2]
    #[arg(long, requires = "game", help_heading = "Daifugo", value_name = "N", value_parser = daifugo::players())]
    players: Option<u8>,
}

impl LevelFlags {
    /// Prints the warnings of the files, and one for each flag that the game ignores.
    pub fn load(&self, registry: &Registry, game: &Path) -> Result<Level> {
        let is_daifugo = registry
            .find_game(game)
            .is_some_and(|(it, _)| it.name == daifugo::NAME);
        let mut name = game.as_os_str().to_owned();
        for (flag, value) in [
            ("rules", self.rules.as_ref().map(ToString::to_string)),
            ("groups", self.groups.then(|| "true".into())),
            ("players", self.players.map(|it| it.to_string())),
        ] {
            match value {
                Some(value) if is_daifugo => name.push(format!(":{flag}={value}")),
                Some(_) => ignore(flag, "it is for daifugo"),
                None => {}
            }
        }
        let game = registry.open(&name)?;
        game.warnings().iter().for_each(output::warn);
        if self.level.is_some() && !game.has_levels() {
            ignore("level", &format!("{} has no levels", game.name()));
        }
        let level = game.level_named(self.level.as_deref().filter(|_| game.has_levels()))?;
        level.warnings().iter().for_each(output::warn);
        Ok(level)
    }
}

#[derive(clap::Args)]
pub struct LevelChoice {
    #[arg(long, help = GAME_HELP)]
    game: PathBuf,
    #[command(flatten)]
    flags: LevelFlags,
}

impl LevelChoice {
    pub fn load(&self, registry: &Registry) -> Result<Level> {
        self.flags.load(registry, &self.game)
    }
}

/// For a `command` that takes VGDL games alone.
pub fn vgdl_game(level: &Level, command: &str) -> Result<Arc<GridGame>> {
    let refusal = || {
        bad_usage(&format!(
            "`{command}` is for VGDL games, and this is {}",
            level.kind()
        ))
    };
    Ok(level.downcast().ok_or_else(refusal)?)
}

/// Who else plays, where `--agent` sits, and what each may spend.
#[derive(clap::Args)]
pub struct SeatFlags {
    /// In a game for several players, who takes the other seats [default: random]
    #[arg(long, value_name = "AGENT", requires = "agent")]
    opponent: Option<String>,
    /// In a game for several players, the seat of --agent, counted from 0. The result is that seat's [default: 0]
    #[arg(long, value_name = "N", requires = "agent")]
    seat: Option<Player>,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first tick gets 25 times that
    #[arg(long, default_value = "steps", requires = "agent")]
    pub budget: Budget,
}

impl SeatFlags {
    /// An agent for each seat, and the seat of `agent`.
    pub fn seating(
        &self,
        registry: &Registry,
        level: &Level,
        agent: &AgentSpec,
    ) -> Result<(Vec<AgentSpec>, Player)> {
        let opponent = registry.find_agent(self.opponent.as_deref().unwrap_or("random"))?;
        let mut seat = self.seat.unwrap_or(0);
        if level.players() == 1 {
            for (flag, is_given) in [("opponent", self.opponent.is_some()), ("seat", seat > 0)] {
                if is_given {
                    ignore(flag, "the game has one player");
                }
            }
            seat = 0;
        }
        check_seat(level, seat)?;
        let agents = level.seating(agent, &opponent, seat);
        agents.iter().try_for_each(|agent| level.check(agent))?;
        Ok((agents.into_iter().cloned().collect(), seat))
    }
}

pub fn check_seat(level: &Level, seat: Player) -> Result<()> {
    if seat >= level.players() {
        bail!(bad_usage(&format!(
            "there is no seat {seat}: the seats are 0 to {}",
            level.players() - 1
        )));
    }
    Ok(())
}

pub fn ignore(flag: &str, reason: &str) {
    output::warn(format_args!("--{flag} is ignored: {reason}"));
}

/// What a user should know of an episode besides its result.
pub fn warnings_of(played: &Played, agents: &[&AgentSpec]) -> Vec<String> {
    let of_agents = played.seats.iter().zip(agents).filter_map(|(seat, agent)| {
        let name = agent.name();
        match &seat.panic {
            Some(message) => Some(format!("the agent {name} panicked, and so lost: {message}")),
            None => Some(format!("{name}: {}", seat.warning.as_ref()?)),
        }
    });
    of_agents.chain(played.remark.clone()).collect()
}

/// Takes any text, and offers the agents' names to `--help` and to a shell's completion.
#[derive(Clone)]
pub struct AgentNames(Vec<PossibleValue>);

impl AgentNames {
    pub fn of(registry: &Registry) -> Self {
        Self(
            registry
                .agents
                .iter()
                .map(|it| PossibleValue::new(it.name.clone()).help(it.summary.clone()))
                .collect(),
        )
    }
}

impl TypedValueParser for AgentNames {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}
