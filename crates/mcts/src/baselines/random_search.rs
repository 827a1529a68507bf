use search_core::{Agent, Decision, Explanation, Game, RandomAgent, Sim};

use super::line::{Line, random_genes};

/// Tries random sequences of actions, and plays the first action of the best.
pub struct RandomSearch<G: Game> {
    length: usize,
    tried: u64,
    best_line: Vec<G::Action>,
}

impl<G: Game> Default for RandomSearch<G> {
    fn default() -> Self {
        Self {
            length: 10,
            tried: 0,
            best_line: Vec::new(),
        }
    }
}

impl<G: Game> RandomSearch<G> {
    /// Sets the actions in a sequence, 1 at least. The default is 10.
    #[must_use]
    pub fn length(mut self, actions: usize) -> Self {
        self.length = actions.max(1);
        self
    }
}

impl<G: Game> Agent<G> for RandomSearch<G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let mut line = Line::new(state, sim);
        if line.legal.is_empty() {
            return Decision::Resign;
        }
        let mut best_value = f64::NEG_INFINITY;
        self.tried = 0;
        self.best_line.clear();
        while let Ok(value) = line.evaluate(&random_genes(self.length, sim.rng()), sim) {
            self.tried += 1;
            if value > best_value {
                best_value = value;
                self.best_line.clone_from(&line.played);
            }
        }
        match self.best_line.first() {
            Some(&action) => Decision::Play(action),
            None => RandomAgent.act(state, sim),
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = Explanation::default();
        explanation.mode = Some("random search");
        explanation.nodes = Some(self.tried);
        explanation.depth = Some(self.best_line.len() as u32);
        explanation.best_line.clone_from(&self.best_line);
        explanation
    }
}
