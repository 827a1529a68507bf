use search_core::rand::seq::SliceRandom;
use search_core::{Agent, Decision, Explanation, Game, Sim};

use super::line::Line;

/// Tries each action once, and plays the one with the best result. Chance breaks ties.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneStepLookAhead {
    tried: u64,
}

impl<G: Game> Agent<G> for OneStepLookAhead {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let mut line = Line::new(state, sim);
        let mut actions = line.legal.clone();
        actions.shuffle(sim.rng());
        let mut best = (f64::NEG_INFINITY, actions.first().copied());
        self.tried = 0;
        for action in actions {
            line.restart(sim);
            if line.step(action, sim).is_err() {
                break;
            }
            self.tried += 1;
            if line.value(sim) > best.0 {
                best = (line.value(sim), Some(action));
            }
        }
        best.1.map_or(Decision::Resign, Decision::Play)
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.mode = Some("one-step look-ahead");
        (explanation.nodes, explanation.depth) = (Some(self.tried), Some(1));
        explanation
    }
}
