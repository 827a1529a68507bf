//! `gameplan duel`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use search_core::{Budget, Ending, Player, Status};
use serde::Serialize;

use super::choice::{LevelChoice, warnings_of};
use crate::Played;
use crate::registry::Registry;
use crate::terminal::output::{self, bad_usage};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// Two agents, each as NAME or NAME:key=value. The second takes all other seats
    #[arg(long, value_name = "A,B", value_delimiter = ',', num_args = 1.., required = true)]
    agents: Vec<String>,
    /// How many games are played
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The allowance a move: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first move gets 25 times that
    #[arg(long, default_value = "steps")]
    budget: Budget,
    /// The seed of the first game. The others count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// How the first agent fared. A foul is a loss too.
#[derive(Default, Serialize)]
struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    fouls: u32,
}

impl Tally {
    fn add(&mut self, played: &Played, seat: Player) {
        let status = played.seats[seat].status;
        // In a VGDL game both players can win, or both lose.
        let is_shared = played.seats.iter().all(|it| it.status == status);
        match status {
            Status::Won if !is_shared => self.wins += 1,
            Status::Lost if !is_shared => self.losses += 1,
            _ => self.draws += 1,
        }
        self.fouls += u32::from(played.ending == Ending::Foul(seat));
    }
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let [first, second] = &options.agents[..] else {
        bail!(bad_usage("--agents takes two names, such as mcts,random"));
    };
    let agents = [registry.find_agent(first)?, registry.find_agent(second)?];
    let level = options.level.load(registry)?;
    if level.players() == 1 {
        bail!(bad_usage(
            "a duel needs a game for several players. For this one, use `compare`"
        ));
    }
    let (mut tally, mut warnings) = (Tally::default(), BTreeMap::<String, u32>::new());
    let progress = output::progress_bar(options.games.into(), "games")?;
    for number in progress.wrap_iter(0..options.games) {
        let seat = number as usize % level.players();
        let seated = level.seating(&agents[0], &agents[1], seat);
        let played = level.play(
            &seated,
            options.seed.wrapping_add(number.into()),
            options.budget,
        )?;
        tally.add(&played, seat);
        for warning in warnings_of(&played, &seated) {
            *warnings.entry(warning).or_default() += 1;
        }
    }
    progress.finish_and_clear();
    for (warning, games) in warnings {
        output::warn(format_args!("in {games} game(s), {warning}"));
    }
    if options.json {
        return output::print_json(&tally);
    }
    let Tally {
        wins,
        draws,
        losses,
        fouls,
    } = tally;
    output::print(&format!(
        "{first} against {second}: {wins} wins, {draws} draws, {losses} losses, {fouls} fouls\n"
    ))
}
