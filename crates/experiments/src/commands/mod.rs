//! The command line.

mod check;
mod choice;
mod compare;
mod daifugo;
mod duel;
mod evolution;
mod experiment;
mod fetch;
mod learn;
mod learn_game;
mod level_range;
mod list;
mod merge;
mod play;
mod replay;
mod run;
mod sokoban;
mod speed;
mod thesis;
mod trace;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::papers::ablation;
use crate::registry::Registry;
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
    /// Compare agents on any games, and write statistics, tables, figures and a report
    #[command(
        after_help = "Example: gameplan compare --games dungeon springs --agents general mcts random\n\
        Example: gameplan compare --games levels --levels 0-2 --agents mcts:depth=5 mcts:depth=20 --budget steps=100 steps=1000"
    )]
    Compare(compare::Options),
    /// Run the thesis's experiment and write its tables, figures and report
    #[command(after_help = "Example: gameplan thesis --quick --gvgai gvgai")]
    Thesis(thesis::Options),
    /// Get GVGAI's games with git, and print their licence
    #[command(after_help = "Example: gameplan fetch --into gvgai")]
    Fetch(fetch::Options),
    /// Join shards, or experiments of different agents, into the report that one run would have made
    #[command(after_help = "Example: gameplan merge shard-0 shard-1 --out results")]
    Merge(merge::Options),
    /// Measure what each part of cluster-best is worth
    #[command(after_help = "Example: gameplan ablation --gvgai gvgai")]
    Ablation(ablation::Options),
    /// Play one episode
    #[command(after_help = "Example: gameplan run --game dungeon --level 2 --agent cluster")]
    Run(run::Options),
    /// Play any game yourself: alone, against an agent, or against a second person
    #[command(
        after_help = "Example: gameplan play --game dungeon --level 2 --record moves.txt\n\
        Example: gameplan play --game tictactoe --agent tree:optimal.tree"
    )]
    Play(play::Options),
    /// Show a recording or an agent's game in the terminal, or draw it as a GIF or a PNG
    #[command(after_help = "Example: gameplan replay moves.txt --gif moves.gif\n\
        Example: gameplan replay --game dungeon --level 2 --agent general --tick 20 --png still.png")]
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
    /// Learn a grid game's rules by watching and playing it, for the agent model:MODEL
    #[command(
        after_help = "Example: gameplan learn-game --game dungeon --levels 0-2 --out dungeon.pl"
    )]
    LearnGame(learn_game::Options),
    /// Learn the card game Daifugo from played moves, and play it
    #[command(subcommand, after_help = "Example: gameplan daifugo table")]
    Daifugo(daifugo::Command),
    #[command(flatten)]
    Evolution(evolution::Command),
    /// Show the agents, their settings, the built-in games, and who plays what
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

/// Runs a command line, given without the program's name.
pub fn execute(registry: &Registry, arguments: Vec<OsString>) -> Result<()> {
    registry.check()?;
    let command = match parse(registry, arguments) {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => {
            let _nowhere_left_to_report = help.print();
            return Ok(());
        }
        Err(usage) => return Err(usage.into()),
    };
    match command {
        Command::Compare(options) => compare::execute(&options, registry),
        Command::Thesis(options) => thesis::execute(&options, registry),
        Command::Merge(options) => merge::execute(&options),
        Command::Ablation(options) => ablation::execute(&options, registry),
        Command::Run(options) => run::execute(&options, registry),
        Command::Play(options) => play::execute(&options, registry),
        Command::Replay(options) => replay::execute(&options, registry),
        Command::Check(options) => check::execute(&options, registry),
        Command::Fetch(options) => fetch::execute(&options),
        Command::Trace(options) => trace::execute(&options, registry),
        Command::Speed(options) => speed::execute(&options, registry),
        Command::Sokoban(options) => sokoban::execute(&options, registry),
        Command::Duel(options) => duel::execute(&options, registry),
        Command::Learn(options) => learn::execute(&options),
        Command::LearnGame(options) => learn_game::execute(&options, registry),
        Command::Daifugo(command) => daifugo::execute(&command),
        Command::Evolution(command) => evolution::execute(&command),
        Command::List(options) => list::execute(&options, registry),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(registry), "gameplan", &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
    }
}

fn parse(registry: &Registry, arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let line = std::iter::once("gameplan".into()).chain(arguments);
    Cli::from_arg_matches(&grammar(registry).try_get_matches_from(line)?)
}

/// The command line, in which each flag that takes an agent offers the registry's.
fn grammar(registry: &Registry) -> clap::Command {
    let names = choice::AgentNames::of(registry);
    Cli::command().mut_subcommands(|command| {
        command.mut_args(|flag| match flag.get_id().as_str() {
            "agent" | "agents" | "opponent" => {
                flag.value_parser(names.clone()).hide_possible_values(true)
            }
            _ => flag,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_of_every_command_has_an_example_that_parses() {
        let registry = Registry::built_in();
        let mut commands = vec![grammar(&registry)];
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            let help = command.get_after_help().expect(name).to_string();
            for line in help.lines() {
                let example = line.strip_prefix("Example: gameplan ").expect(name);
                let words = example.split(' ').take_while(|&word| word != ">");
                assert!(
                    line.contains(name)
                        && parse(&registry, words.map(Into::into).collect()).is_ok(),
                    "{line}"
                );
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
