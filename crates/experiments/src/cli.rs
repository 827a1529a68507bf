//! The command line.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gridgame::GridGame;
use search_core::Agent;

use crate::roster::Roster;
use crate::{
    ablation, agents, duel, evolution, learning, list, output, run, sokoban, speed, thesis, trace,
};

/// Plays games, compares agents, learns rules and evolves strategies.
///
/// Exit status: 0 when done (a lost game is a result), 1 for bad input, 2 for bad usage.
#[derive(Parser)]
#[command(name = "gameplan", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the thesis's experiment and write its tables, figures and report
    #[command(after_help = "Example: gameplan thesis --quick --gvgai GVGAI")]
    Thesis(thesis::Options),
    /// Join the shards of an experiment into the report that one run would have made
    #[command(after_help = "Example: gameplan merge shard-0 shard-1 --out results")]
    Merge(thesis::merge::Options),
    /// Measure what each part of cluster-best is worth
    #[command(after_help = "Example: gameplan ablation --gvgai GVGAI")]
    Ablation(ablation::Options),
    /// Play one episode
    #[command(after_help = "Example: gameplan run --game dungeon --level 2 --agent cluster")]
    Run(run::Options),
    /// Play an actions file and print what changes in each tick
    #[command(after_help = "Example: gameplan trace --game dungeon --level 2 --actions moves.txt")]
    Trace(trace::Options),
    /// Measure the forward model under random play
    #[command(after_help = "Example: gameplan speed --game quarry --level 4")]
    Speed(speed::Options),
    /// Solve the levels of a Sokoban collection, and print each solution as LURD
    #[command(after_help = "Example: gameplan sokoban microban.sok --levels 1-10")]
    Sokoban(sokoban::Options),
    /// Let two agents meet in a game for several players, changing seats
    #[command(after_help = "Example: gameplan duel --game connect4 --agents mcts,clmcts")]
    Duel(duel::Options),
    #[command(flatten)]
    Learning(learning::Command),
    #[command(flatten)]
    Evolution(evolution::Command),
    /// Show the agents and the built-in games
    List(list::Options),
}

/// The `gameplan` command, with the agents that it knows. The [crate's example](crate) adds one.
pub struct Gameplan {
    roster: Roster,
}

impl Gameplan {
    /// The command with its built-in agents.
    pub fn new() -> Self {
        Self {
            roster: agents::built_in(),
        }
    }

    /// Adds an agent for grid games. `make` is called once for each episode.
    ///
    /// The `name` goes into file names, so it takes only `a` to `z`, digits, `-` and `_`. Any other
    /// name, or one that is taken, is reported when the command runs.
    #[must_use]
    pub fn agent<A: Agent<GridGame> + 'static>(
        mut self,
        name: &'static str,
        summary: &'static str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.roster.add(name, summary, make);
        self
    }

    /// Runs the program's own command line, and gives its exit status.
    pub fn main(&self) -> ExitCode {
        self.run(std::env::args_os().skip(1))
    }

    /// Runs a command line, given without the program's name, and gives its exit status.
    pub fn run(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        let done = self
            .roster
            .check()
            .and_then(|()| match self.parse(arguments) {
                Ok(cli) => self.execute(cli.command).map(|()| ExitCode::SUCCESS),
                Err(usage) => Err(usage.into()),
            });
        done.unwrap_or_else(|error| match error.downcast_ref::<clap::Error>() {
            Some(usage) => {
                let _nowhere_left_to_report = usage.print();
                ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
            }
            None => {
                output::tell(format_args!("error: {error:#}"));
                ExitCode::FAILURE
            }
        })
    }

    fn parse(
        &self,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<Cli, clap::Error> {
        let entries = self.roster.entries().iter();
        let names = PossibleValuesParser::new(
            entries.map(|it| PossibleValue::new(it.name).help(it.summary)),
        );
        let know_agents = |command: clap::Command, flag| {
            command.mut_arg(flag, |flag| {
                flag.value_parser(names.clone()).ignore_case(true)
            })
        };
        let line = arguments.into_iter().map(Into::into);
        let matches = Cli::command()
            .mut_subcommands(|command| match command.get_name() {
                "thesis" => know_agents(command, "agents"),
                "run" => know_agents(command, "agent"),
                _ => command,
            })
            .try_get_matches_from(std::iter::once("gameplan".into()).chain(line))?;
        Cli::from_arg_matches(&matches)
    }

    fn execute(&self, command: Command) -> Result<()> {
        match command {
            Command::Thesis(options) => thesis::execute(&options, &self.roster),
            Command::Merge(options) => thesis::merge::execute(&options),
            Command::Ablation(options) => ablation::execute(&options),
            Command::Run(options) => run::execute(&options, &self.roster),
            Command::Trace(options) => trace::execute(&options),
            Command::Speed(options) => speed::execute(&options),
            Command::Sokoban(options) => sokoban::execute(&options),
            Command::Duel(options) => duel::execute(&options),
            Command::Learning(command) => learning::execute(&command),
            Command::Evolution(command) => evolution::execute(&command),
            Command::List(options) => list::execute(&options, &self.roster),
        }
    }
}

impl Default for Gameplan {
    fn default() -> Self {
        Self::new()
    }
}
