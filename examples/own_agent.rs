//! Your own agent in the comparison. This program is `gameplan`, with one agent more:
//!
//! ```sh
//! cargo run --release --example own_agent -- thesis --quick --agents greedy,cluster
//! ```

use std::process::ExitCode;

use experiments::{AgentEntry, Gameplan};
use search_core::rand::seq::SliceRandom;
use search_core::{Agent, Decision, Game, Sim, Status};

/// Looks one step ahead, in any game.
struct Greedy;

impl<G: Game> Agent<G> for Greedy {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let (me, mut actions) = (sim.turn(state), Vec::new());
        sim.actions(state, &mut actions);
        actions.shuffle(sim.rng());
        let outcomes = actions.into_iter().filter_map(|action| {
            let mut next = state.clone();
            sim.apply(&mut next, action).ok()?;
            let survives = sim.status(&next, me) != Status::Lost;
            survives.then(|| (sim.score(&next, me), action))
        });
        let best = outcomes.max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(Decision::Think, |(_, action)| Decision::Play(action))
    }
}

fn main() -> ExitCode {
    let greedy =
        AgentEntry::new("greedy", "The best score one step ahead").plays_any_game(|_| Greedy);
    let gameplan = Gameplan::new().register(greedy);
    if std::env::args_os().len() > 1 {
        return gameplan.main();
    }
    gameplan.run("run --game dungeon --level 0 --agent greedy".split(' '))
}
