//! `gameplan duel`.

mod daifugo;
mod tictactoe;

use anyhow::{Result, bail};
use mcts::{ConnectFour, Mcts};
use search_core::input::quoted;
use search_core::{Agent, Budget, Ending, Episode, Game, RandomAgent, Status};
use serde::Serialize;

use crate::agents::builtin;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// The game
    #[arg(long, ignore_case = true)]
    game: GameName,
    /// Two of mcts, clmcts and random, or tree:FILE for tictactoe, or rules:FILE or scan:FILE for daifugo. The second takes all other seats
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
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
    #[command(flatten)]
    daifugo: daifugo::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameName {
    Connect4,
    Tictactoe,
    Daifugo,
}

/// Makes a new agent for each game.
type Maker<G> = Box<dyn Fn() -> Box<dyn Agent<G>>>;

/// How the first agent fared. A foul is a loss too.
#[derive(Default, Serialize)]
struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    fouls: u32,
}

pub fn execute(options: &Options) -> Result<()> {
    let [first, second] = &options.agents[..] else {
        bail!(output::bad_usage(
            "--agents takes two names, such as mcts,random"
        ));
    };
    let tally = match options.game {
        GameName::Connect4 => meet(&ConnectFour::default(), options, |name| {
            general_agent(name, Mcts::closed_loop)
        }),
        GameName::Tictactoe => tictactoe::duel(options),
        GameName::Daifugo => daifugo::duel(options),
    }?;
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

/// An agent that plays any game. `mcts` makes the kind of search that suits this one.
fn general_agent<G: Game + 'static>(name: &str, mcts: fn() -> Mcts<G>) -> Result<Maker<G>> {
    Ok(match name.trim().to_ascii_lowercase().as_str() {
        "mcts" => Box::new(move || Box::new(mcts())),
        "clmcts" => Box::new(|| Box::new(builtin::clmcts())),
        "random" => Box::new(|| Box::new(RandomAgent)),
        _ => {
            let message = format!(
                "{} does not play this game: use mcts, clmcts or random, \
                 tree:FILE for tictactoe, or rules:FILE or scan:FILE for daifugo",
                quoted(name)
            );
            bail!(output::bad_usage(&message))
        }
    })
}

/// Plays all the games. The first agent moves one seat on after each.
fn meet<G: Game>(
    game: &G,
    options: &Options,
    agent_named: impl Fn(&str) -> Result<Maker<G>>,
) -> Result<Tally> {
    let first = agent_named(&options.agents[0])?;
    let second = agent_named(&options.agents[1])?;
    let mut tally = Tally::default();
    let progress = output::progress_bar(options.games.into(), "games")?;
    for number in progress.wrap_iter(0..options.games) {
        let seat = number as usize % game.players();
        let mut agents: Vec<_> = (0..game.players())
            .map(|player| if player == seat { first() } else { second() })
            .collect();
        let mut seated: Vec<&mut dyn Agent<G>> = agents.iter_mut().map(|it| it as _).collect();
        let record = Episode::new(game)
            .budget(options.budget)
            .seed(options.seed.wrapping_add(number.into()))
            .play_all(&mut seated)?;
        match record.seats[seat].status {
            Status::Won => tally.wins += 1,
            Status::Lost => tally.losses += 1,
            Status::Drawn | Status::Playing => tally.draws += 1,
        }
        tally.fouls += u32::from(record.ending == Ending::Foul(seat));
    }
    progress.finish_and_clear();
    Ok(tally)
}
