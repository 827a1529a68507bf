//! `gameplan speed`.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use gridgame::{GridGame, JavaRandom, State};
use search_core::clock::thread_cpu_time;
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Dice, Game};
use serde::Serialize;

use super::choice::{LevelChoice, vgdl_game};
use crate::registry::Registry;
use crate::terminal::output;

const TICKS_BEFORE_RESTART: u32 = 100;
/// Drawn beforehand, so that the dice are not timed. There are too many for a CPU to memorise.
const ACTIONS_A_BATCH: usize = 1 << 18;
const ACTIONS_BETWEEN_CLOCK_READS: usize = 1 << 12;
const ROUNDS: usize = 3;
const ROUND: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    level: LevelChoice,
    /// The seed of the random actions and the game's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    steps_per_second: u64,
    copy_steps_per_second: u64,
    state_bytes: usize,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let game = vgdl_game(
        &options.level.load(registry)?.for_seed(options.seed)?,
        "speed",
    )?;
    let report = match game.players() {
        1 => measure::<1>(&game, options.seed),
        _ => measure::<2>(&game, options.seed),
    };
    if options.json {
        return output::print_json(&report);
    }
    let Report {
        steps_per_second,
        copy_steps_per_second,
        state_bytes,
    } = report;
    output::print(&format!(
        "{steps_per_second} steps a CPU second\n{copy_steps_per_second} copy-and-steps a CPU second\n{state_bytes} bytes a state\n"
    ))
}

/// A step is a whole tick, with an action of each of the `PLAYERS`.
fn measure<const PLAYERS: usize>(game: &GridGame, seed: u64) -> Report {
    let ticks = random_moves::<PLAYERS>(game, seed);
    // Boxed, so that going on with the copy is a swap of pointers and not a second copy.
    let mut spare = Box::new(game.start_state().clone());
    Report {
        steps_per_second: best_rate(game, &ticks, seed, |_| {}),
        copy_steps_per_second: best_rate(game, &ticks, seed, |state| {
            spare.clone_from(state);
            std::mem::swap(state, black_box(&mut spare));
        }),
        state_bytes: game.state_bytes(game.start_state()),
    }
}

/// Leaves out `NIL`, which costs almost nothing.
fn random_moves<const PLAYERS: usize>(game: &GridGame, seed: u64) -> Vec<[Action; PLAYERS]> {
    let mut dice = Dice::seed_from_u64(seed);
    let mut pick = |player| {
        game.actions_of(game.start_state(), player)
            .choose(&mut dice)
            .copied()
            .unwrap_or(Action::Nil)
    };
    (0..ACTIONS_A_BATCH)
        .map(|_| std::array::from_fn(&mut pick))
        .collect()
}

/// Steps a CPU second, in the best of a few rounds. Restarts are timed too.
fn best_rate<const PLAYERS: usize>(
    game: &GridGame,
    ticks: &[[Action; PLAYERS]],
    seed: u64,
    mut before_step: impl FnMut(&mut Box<State>),
) -> u64 {
    let mut dice = JavaRandom::seed_from_u64(seed);
    let mut state = Box::new(game.start_state().clone());
    let (mut first, mut count) = (0, 1);
    let mut best = 0;
    for _ in 0..ROUNDS {
        let (began, mut steps, mut elapsed) = (thread_cpu_time(), 0, Duration::ZERO);
        while elapsed < ROUND {
            for actions in &ticks[first..first + count] {
                before_step(&mut state);
                for &action in actions {
                    game.apply(&mut state, action, &mut dice);
                }
                if state.status().is_over() || state.ticks_played() >= TICKS_BEFORE_RESTART {
                    black_box(&mut *state).clone_from(game.start_state());
                }
            }
            steps += count;
            // The first batches are small, for a game whose steps take long.
            (first, count) = (first + count, ACTIONS_BETWEEN_CLOCK_READS.min(2 * count));
            first = if first + count > ticks.len() {
                0
            } else {
                first
            };
            elapsed = thread_cpu_time() - began;
        }
        best = best.max((steps as f64 / elapsed.as_secs_f64()) as u64);
    }
    best
}
