//! The commands that learn rules.

mod extract;
mod learn;
mod play;
mod record;
pub mod setup;
mod simulate;
mod table;
mod terminal;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn a Prolog program from examples
    #[command(after_help = "Example: gameplan learn fixtures/ilp/last --seconds 5")]
    Learn(learn::Options),
    /// Learn the card game Daifugo from played moves, and play it
    #[command(subcommand, after_help = "Example: gameplan daifugo table")]
    Daifugo(Daifugo),
}

#[derive(clap::Subcommand)]
pub enum Daifugo {
    /// Type the moves of a game as it is played; each is saved at once
    #[command(after_help = "Example: gameplan daifugo record tonight.log")]
    Record(record::Options),
    /// Print a log of simulated games
    #[command(after_help = "Example: gameplan daifugo simulate --rules III --games 3 > games.log")]
    Simulate(simulate::Options),
    /// Learn the rules from a log
    #[command(after_help = "Example: gameplan daifugo learn games.log --out rules.pl")]
    Learn(extract::Options),
    /// Play against the computer, which knows only the given rules
    #[command(after_help = "Example: gameplan daifugo play rules.pl --seed 7")]
    Play(play::Options),
    /// Print the paper's rules and its Table 2, with ours beside them
    #[command(after_help = "Example: gameplan daifugo table --runs 5")]
    Table(table::Options),
}

pub fn execute(command: &Command) -> Result<()> {
    match command {
        Command::Learn(options) => learn::execute(options),
        Command::Daifugo(Daifugo::Record(options)) => record::execute(options),
        Command::Daifugo(Daifugo::Simulate(options)) => simulate::execute(options),
        Command::Daifugo(Daifugo::Learn(options)) => extract::execute(options),
        Command::Daifugo(Daifugo::Play(options)) => play::execute(options),
        Command::Daifugo(Daifugo::Table(options)) => table::execute(options),
    }
}
