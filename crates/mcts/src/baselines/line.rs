//! A simulated line of play, in which the other players act at random.

use search_core::rand::Rng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Dice, Game, OutOfBudget, Player, Sim, Status};

use crate::playout::finite_reward;
use crate::{Evaluator, Score};

/// What each action until a win costs, and until a loss pays. It is small, so it only breaks ties.
const DELAY: f64 = 1e-3;

/// Stands for an action by its place among those that are legal when it is due, so that every
/// sequence of genes can be played.
pub(super) type Gene = u32;

pub(super) fn random_genes(length: usize, dice: &mut Dice) -> Vec<Gene> {
    (0..length).map(|_| dice.next_u32()).collect()
}

pub(super) struct Line<'r, G: Game> {
    root: &'r G::State,
    seat: Player,
    state: G::State,
    /// The agent's actions in `state`: none once the game is over.
    pub legal: Vec<G::Action>,
    /// The agent's actions since the root.
    pub played: Vec<G::Action>,
}

impl<'r, G: Game> Line<'r, G> {
    pub fn new(root: &'r G::State, sim: &mut Sim<'_, G>) -> Self {
        let mut line = Self {
            root,
            seat: sim.turn(root),
            state: root.clone(),
            legal: Vec::new(),
            played: Vec::new(),
        };
        line.restart(sim);
        line
    }

    /// Goes back to the root, with a new draw of all that the agent cannot see.
    pub fn restart(&mut self, sim: &mut Sim<'_, G>) {
        self.state.clone_from(self.root);
        sim.resample(&mut self.state, self.seat);
        self.played.clear();
        self.list_actions(sim);
    }

    fn list_actions(&mut self, sim: &Sim<'_, G>) {
        self.legal.clear();
        if !sim.status(&self.state, 0).is_over() {
            sim.actions(&self.state, &mut self.legal);
        }
    }

    /// Plays `action`, and then the others' turns up to the agent's next.
    pub fn step(&mut self, action: G::Action, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        self.played.push(action);
        let mut next = Some(action);
        while let Some(action) = next {
            sim.apply(&mut self.state, action)?;
            self.list_actions(sim);
            next = match sim.turn(&self.state) == self.seat {
                true => None,
                false => self.legal.choose(sim.rng()).copied(),
            };
        }
        Ok(())
    }

    /// The action that `gene` stands for now.
    pub fn action_of(&self, gene: Gene) -> Option<G::Action> {
        let place = (gene as usize).checked_rem(self.legal.len())?;
        Some(self.legal[place])
    }

    /// The value of playing `genes` from the root.
    pub fn evaluate(&mut self, genes: &[Gene], sim: &mut Sim<'_, G>) -> Result<f64, OutOfBudget> {
        self.restart(sim);
        for &gene in genes {
            let Some(action) = self.action_of(gene) else {
                break;
            };
            self.step(action, sim)?;
        }
        Ok(self.value(sim))
    }

    pub fn value(&self, sim: &Sim<'_, G>) -> f64 {
        let reward = finite_reward(Score::default().reward(sim, &self.state, self.seat));
        let delay = DELAY * self.played.len() as f64;
        match sim.status(&self.state, self.seat) {
            Status::Won => reward - delay,
            Status::Lost => reward + delay,
            Status::Playing | Status::Drawn => reward,
        }
    }
}
