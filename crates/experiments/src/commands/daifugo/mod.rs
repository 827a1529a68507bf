//! `gameplan daifugo`.

mod learn;
mod moves;
mod play;
mod record;
mod simulate;

use anyhow::Result;

use crate::papers::daifugo_table;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Type the moves of a game as it is played; each is saved at once
    #[command(after_help = "Example: gameplan daifugo record tonight.log")]
    Record(record::Options),
    /// Print a log of simulated games
    #[command(
        after_help = "Example: gameplan daifugo simulate --rules I+eight-cut+suit-lock --games 40 > games.log"
    )]
    Simulate(simulate::Options),
    /// Learn the rules from a log
    #[command(after_help = "Example: gameplan daifugo learn games.log --out rules.pl")]
    Learn(learn::Options),
    /// List the cards that some rules allow after each play of a log
    #[command(after_help = "Example: gameplan daifugo moves rules.pl games.log --json")]
    Moves(moves::Options),
    /// Play against the computer, which knows only the given rules
    #[command(after_help = "Example: gameplan daifugo play rules.pl --seed 7")]
    Play(play::Options),
    /// Print the paper's rules and its Table 2, with ours beside them
    #[command(after_help = "Example: gameplan daifugo table --runs 5")]
    Table(daifugo_table::Options),
}

pub fn execute(command: &Command) -> Result<()> {
    match command {
        Command::Record(options) => record::execute(options),
        Command::Simulate(options) => simulate::execute(options),
        Command::Learn(options) => learn::execute(options),
        Command::Moves(options) => moves::execute(options),
        Command::Play(options) => play::execute(options),
        Command::Table(options) => daifugo_table::execute(options),
    }
}
