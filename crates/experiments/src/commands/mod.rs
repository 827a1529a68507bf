//! The command line.

mod check;
mod daifugo;
mod duel;
pub mod evolution;
mod fetch;
mod learn;
mod list;
mod play;
mod replay;
mod run;
mod sokoban;
mod speed;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use gridgame::GridGame;
use search_core::Agent;

use crate::agents::builtin;
use crate::agents::roster::Roster;
use crate::papers::ablation;
use crate::runs;
use crate::terminal::output;

/// Plays games, compares agents, learns rules and evolves strategies.
///
/// Exit status: 0 when done (a lost game is a result), 1 for bad input, 2 for bad usage.
#[derive(Parser)]
#[command(name = "gameplan", version)]
#[command(after_help = "Example: gameplan play --game dungeon --level 2")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the thesis's experiment and write its tables, figures and report
    #[command(after_help = "Example: gameplan thesis --quick --gvgai gvgai")]
    Thesis(runs::Options),
    /// Get GVGAI's games with git, and print their licence
    #[command(after_help = "Example: gameplan fetch --into gvgai")]
    Fetch(fetch::Options),
    /// Join the shards of an experiment into the report that one run would have made
    #[command(after_help = "Example: gameplan merge shard-0 shard-1 --out results")]
    Merge(runs::merge::Options),
    /// Measure what each part of cluster-best is worth
    #[command(after_help = "Example: gameplan ablation --gvgai gvgai")]
    Ablation(ablation::Options),
    /// Play one episode
    #[command(after_help = "Example: gameplan run --game dungeon --level 2 --agent cluster")]
    Run(run::Options),
    /// Play a grid game in the terminal, or tic-tac-toe against an agent
    #[command(
        after_help = "Example: gameplan play --game dungeon --level 2 --record moves.txt\n\
        Example: gameplan play --game tictactoe --agent tree:optimal.tree"
    )]
    Play(play::Options),
    /// Show a recording in the terminal, or draw it as a GIF
    #[command(after_help = "Example: gameplan replay moves.txt --gif moves.gif")]
    Replay(replay::Options),
    /// Report the errors and likely mistakes in a game and its levels, without playing
    #[command(after_help = "Example: gameplan check maze.txt maze_lvl0.txt")]
    Check(check::Options),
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
    /// Learn a Prolog program from examples
    #[command(after_help = "Example: gameplan learn fixtures/ilp/last --seconds 5")]
    Learn(learn::Options),
    /// Learn the card game Daifugo from played moves, and play it
    #[command(subcommand, after_help = "Example: gameplan daifugo table")]
    Daifugo(daifugo::Command),
    #[command(flatten)]
    Evolution(evolution::Command),
    /// Show the agents and the built-in games
    #[command(after_help = "Example: gameplan list --json")]
    List(list::Options),
    /// Print a script that lets a shell complete commands, flags and agents
    #[command(
        after_help = "Example: gameplan completions bash > ~/.local/share/bash-completion/completions/gameplan"
    )]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// The `gameplan` command, with the agents that it knows. The [crate's example](crate) adds one.
pub struct Gameplan {
    roster: Roster,
}

impl Gameplan {
    /// The command with its built-in agents.
    pub fn new() -> Self {
        Self {
            roster: builtin::built_in(),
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
        let line = std::iter::once("gameplan".into()).chain(arguments.into_iter().map(Into::into));
        Cli::from_arg_matches(&self.grammar().try_get_matches_from(line)?)
    }

    /// The command line, with this roster's agents.
    fn grammar(&self) -> clap::Command {
        let entries = self.roster.entries().iter();
        let names = PossibleValuesParser::new(
            entries.map(|it| PossibleValue::new(it.name).help(it.summary)),
        );
        let know_agents = |command: clap::Command, flag| {
            command.mut_arg(flag, |flag| {
                flag.value_parser(names.clone()).ignore_case(true)
            })
        };
        Cli::command().mut_subcommands(|command| match command.get_name() {
            "thesis" => know_agents(command, "agents"),
            "run" => know_agents(command, "agent"),
            _ => command,
        })
    }

    fn execute(&self, command: Command) -> Result<()> {
        match command {
            Command::Thesis(options) => runs::execute(&options, &self.roster),
            Command::Merge(options) => runs::merge::execute(&options),
            Command::Ablation(options) => ablation::execute(&options),
            Command::Run(options) => run::execute(&options, &self.roster),
            Command::Play(options) => play::execute(&options, &self.roster),
            Command::Replay(options) => replay::execute(&options),
            Command::Check(options) => check::execute(&options),
            Command::Fetch(options) => fetch::execute(&options),
            Command::Trace(options) => trace::execute(&options),
            Command::Speed(options) => speed::execute(&options),
            Command::Sokoban(options) => sokoban::execute(&options),
            Command::Duel(options) => duel::execute(&options),
            Command::Learn(options) => learn::execute(&options),
            Command::Daifugo(command) => daifugo::execute(&command),
            Command::Evolution(command) => evolution::execute(&command),
            Command::List(options) => list::execute(&options, &self.roster),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.grammar(), "gameplan", &mut script);
                output::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

impl Default for Gameplan {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_of_every_command_has_an_example_that_parses() {
        let gameplan = Gameplan::new();
        let mut commands = vec![gameplan.grammar()];
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            let help = command.get_after_help().expect(name).to_string();
            for line in help.lines() {
                let example = line.strip_prefix("Example: gameplan ").expect(name);
                let words = example.split(' ').take_while(|&word| word != ">");
                assert!(
                    line.contains(name) && gameplan.parse(words).is_ok(),
                    "{line}"
                );
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
