//! `gameplan daifugo simulate`.

use anyhow::Result;
use ilp_lite::daifugo::{Daifugo, Habit};

use crate::games::daifugo::{self as setup, TrueRules};
use crate::terminal::output;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Policy {
    /// Any legal play
    Random,
    /// The weakest legal play
    Weakest,
}

#[derive(clap::Args)]
pub struct Options {
    /// I: stronger. II: and the same suit. III: and the same colour. Or a rules file. Add house
    /// rules with +: joker, sequences, revolution, eight-cut, suit-lock, eleven-back
    #[arg(long, default_value = "I", value_parser = TrueRules::parse)]
    rules: TrueRules,
    /// How many games are played
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: u32,
    /// How many play
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = setup::players())]
    players: u8,
    /// How the players choose. They pass only when they must
    #[arg(long, value_enum, default_value_t = Policy::Random)]
    policy: Policy,
    /// Pairs, triples and fours may be played together
    #[arg(long)]
    groups: bool,
    /// The seed of the deals and the choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn execute(options: &Options) -> Result<()> {
    let Options { players, seed, .. } = *options;
    let (habit, manner) = match options.policy {
        Policy::Random => (Habit::Random, "choose at random"),
        Policy::Weakest => (Habit::Weakest, "play their weakest"),
    };
    let game = Daifugo::new(options.rules.load(options.groups)?, players.into())?;
    let mut text = format!(
        "# Simulated games under rules {}: {players} players who {manner}, seed {seed}.\n",
        options.rules.name()
    );
    for (log, number) in game
        .simulate(habit, options.games as usize, seed)
        .iter()
        .zip(1..)
    {
        text += &format!("# Game {number}\n{log}");
    }
    output::print(&text)
}
