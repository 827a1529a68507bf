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

use super::choice::LevelChoice;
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
    let game = options.level.load_vgdl(registry, "speed")?;
    let actions = random_moves(&game, options.seed);
    // Boxed, so that going on with the copy is a swap of pointers and not a second copy.
    let mut spare = Box::new(game.start_state().clone());
    let report = Report {
        steps_per_second: best_rate(&game, &actions, options.seed, |_| {}),
        copy_steps_per_second: best_rate(&game, &actions, options.seed, |state| {
            spare.clone_from(state);
            std::mem::swap(state, black_box(&mut spare));
        }),
        state_bytes: game.state_bytes(game.start_state()),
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

/// Leaves out `NIL`, which costs almost nothing.
fn random_moves(game: &GridGame, seed: u64) -> Vec<Action> {
    let mut moves = Vec::new();
    game.actions(game.start_state(), &mut moves);
    moves.retain(|&action| action != Action::Nil);
    let mut dice = Dice::seed_from_u64(seed);
    (0..ACTIONS_A_BATCH)
        .map(|_| moves.choose(&mut dice).copied().unwrap_or(Action::Nil))
        .collect()
}

/// Steps a CPU second, in the best of a few rounds. Restarts are timed too.
fn best_rate(
    game: &GridGame,
    actions: &[Action],
    seed: u64,
    mut before_step: impl FnMut(&mut Box<State>),
) -> u64 {
    let mut dice = JavaRandom::seed_from_u64(seed);
    let mut state = Box::new(game.start_state().clone());
    let mut chunks = actions.chunks(ACTIONS_BETWEEN_CLOCK_READS).cycle();
    let mut best = 0;
    for _ in 0..ROUNDS {
        let (began, mut steps, mut elapsed) = (thread_cpu_time(), 0, Duration::ZERO);
        while elapsed < ROUND {
            for &action in chunks.next().unwrap_or_default() {
                before_step(&mut state);
                game.apply(&mut state, action, &mut dice);
                if state.status().is_over() || state.ticks_played() >= TICKS_BEFORE_RESTART {
                    black_box(&mut *state).clone_from(game.start_state());
                }
            }
            steps += ACTIONS_BETWEEN_CLOCK_READS;
            elapsed = thread_cpu_time() - began;
        }
        best = best.max((steps as f64 / elapsed.as_secs_f64()) as u64);
    }
    best
}
