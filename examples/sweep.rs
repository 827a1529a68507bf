//! A sweep over a setting of your own agent, against a baseline and at two budgets. The report
//! goes to `results/sweep`. This program is also `gameplan`, with one agent more:
//!
//! ```sh
//! cargo run --release --example sweep
//! cargo run --release --example sweep -- compare --games dungeon --agents flat:depth={2,8,32} mcts
//! ```
//!
//! Add a depth and run it again, and only that depth is new. Edit the agent, and its old runs are
//! set aside.

use std::process::ExitCode;

use experiments::{AgentEntry, Gameplan};
use search_core::rand::seq::{IndexedRandom, SliceRandom};
use search_core::{Agent, Decision, Game, OutOfBudget, Sim, Status};

const WIN: f64 = 1000.0;

/// Flat Monte Carlo: the first action whose random playouts ended best on average.
struct Flat {
    depth: u32,
}

impl Flat {
    fn playout<G: Game>(
        &self,
        start: &G::State,
        first: G::Action,
        sim: &mut Sim<'_, G>,
    ) -> Result<f64, OutOfBudget> {
        let (me, mut state, mut actions) = (sim.turn(start), start.clone(), Vec::new());
        sim.resample(&mut state, me);
        sim.apply(&mut state, first)?;
        for _ in 1..self.depth {
            if sim.status(&state, me).is_over() {
                break;
            }
            sim.actions(&state, &mut actions);
            let Some(&action) = actions.choose(sim.rng()) else {
                break;
            };
            sim.apply(&mut state, action)?;
        }
        Ok(match sim.status(&state, me) {
            Status::Won => WIN,
            Status::Lost => -WIN,
            _ => sim.score(&state, me),
        })
    }
}

impl<G: Game> Agent<G> for Flat {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let mut actions = Vec::new();
        sim.actions(state, &mut actions);
        actions.shuffle(sim.rng());
        let mut totals = vec![0.0; actions.len()];
        // Only whole rounds count, so that each action has as many playouts as the others.
        while let Ok(round) =
            Result::<Vec<_>, _>::from_iter(actions.iter().map(|&it| self.playout(state, it, sim)))
        {
            totals
                .iter_mut()
                .zip(round)
                .for_each(|(total, value)| *total += value);
        }
        let best = actions
            .into_iter()
            .zip(totals)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(Decision::Think, |(action, _)| Decision::Play(action))
    }
}

fn main() -> ExitCode {
    let flat = AgentEntry::new("flat", "Flat Monte Carlo")
        .setting_in("depth", 8, 1..=1000, "Actions in a playout")
        .plays_any_game(|settings| Flat {
            depth: settings.get("depth"),
        });
    let gameplan = Gameplan::new().register(flat);
    if std::env::args_os().len() > 1 {
        return gameplan.main();
    }
    let sweep = "compare --games springs --agents flat:depth=1 flat:depth=4 flat:depth=16 random \
        --budget steps=100 steps=300 --runs 2 --out results/sweep";
    gameplan.run(sweep.split_whitespace())
}
