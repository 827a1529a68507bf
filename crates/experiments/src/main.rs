//! The `gameplan` command.

mod agents;
mod evolution;
mod learning;
mod list;
mod loading;
mod output;
mod run;
mod speed;
mod thesis;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays grid games written in VGDL, and regenerates the tables of Hecker's thesis on Cluster Search.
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
    /// Run the thesis's experiment and write its tables
    #[command(after_help = "Example: gameplan thesis --agents cluster --quick --gvgai GVGAI")]
    Thesis(thesis::Options),
    /// Play one episode
    #[command(after_help = "Example: gameplan run --game dungeon --level 2 --agent cluster")]
    Run(run::Options),
    /// Play an actions file and print what changes in each tick
    #[command(after_help = "Example: gameplan trace --game dungeon --level 2 --actions moves.txt")]
    Trace(trace::Options),
    /// Measure the forward model under random play
    #[command(after_help = "Example: gameplan speed --game quarry --level 4")]
    Speed(speed::Options),
    #[command(flatten)]
    Learning(learning::Command),
    #[command(flatten)]
    Evolution(evolution::Command),
    /// Show the agents and the built-in games
    List(list::Options),
}

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Thesis(options) => thesis::execute(&options),
        Command::Run(options) => run::execute(&options),
        Command::Trace(options) => trace::execute(&options),
        Command::Speed(options) => speed::execute(&options),
        Command::Learning(command) => learning::execute(&command),
        Command::Evolution(command) => evolution::execute(&command),
        Command::List(options) => list::execute(&options),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
