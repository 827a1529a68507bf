//! What an evaluator is asked, and what it answers.

use search_core::{Game, OutOfBudget, Player, Sim, Status};

use crate::{RandomRollout, Rollout};

/// A rollout that is still not over is valued as a draw.
const LONGEST_ROLLOUT: usize = 1_000;

pub(super) type MoveKey<G> = fn(&<G as Game>::State, <G as Game>::Action) -> u16;

/// A new state, in which the game goes on, for a [`BatchEvaluator`] to judge.
pub struct Leaf<G: Game> {
    pub(super) state: G::State,
    pub(super) actions: Vec<G::Action>,
    pub(super) priors: Vec<f32>,
    pub(super) values: Vec<f32>,
    /// The moves of its rollout, if the search keeps AMAF statistics.
    pub(super) moves: Vec<(Player, u16)>,
    pub(super) move_key: Option<MoveKey<G>>,
    rollout: (G::State, Vec<G::Action>),
}

impl<G: Game> Leaf<G> {
    pub(super) fn new(state: &G::State, move_key: Option<MoveKey<G>>) -> Self {
        Self {
            state: state.clone(),
            actions: Vec::new(),
            priors: Vec::new(),
            values: Vec::new(),
            moves: Vec::new(),
            move_key,
            rollout: (state.clone(), Vec::new()),
        }
    }

    pub(super) fn reset(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        self.state.clone_from(state);
        sim.actions(state, &mut self.actions);
        self.priors.clear();
        self.priors.resize(self.actions.len(), 1.0);
        self.values.clear();
        self.values.resize(sim.players(), 0.5);
        self.moves.clear();
    }

    /// The state.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Its legal actions.
    pub fn actions(&self) -> &[G::Action] {
        &self.actions
    }

    /// Gives each action a weight. The search divides them by their sum. NaN and negative weights
    /// count as 0, and if all are 0, or none is set, the priors are equal.
    pub fn set_priors(&mut self, mut weight: impl FnMut(&G::State, G::Action) -> f32) {
        for (prior, &action) in self.priors.iter_mut().zip(&self.actions) {
            *prior = weight(&self.state, action);
        }
    }

    /// Says what the state is worth to each player, from 0 for a loss to 1 for a win. A value is
    /// kept within those, and NaN counts as 0. If none is set, it is 0.5.
    pub fn set_values(&mut self, mut value: impl FnMut(Player) -> f32) {
        for (player, slot) in self.values.iter_mut().enumerate() {
            *slot = value(player);
        }
    }

    /// Plays to the end of the game, and takes the result for the values. After 1,000 actions, or
    /// where `rollout` stops, the result is a draw.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    pub fn roll_out(
        &mut self,
        sim: &mut Sim<'_, G>,
        rollout: &mut impl Rollout<G>,
    ) -> Result<(), OutOfBudget> {
        let (state, actions) = &mut self.rollout;
        state.clone_from(&self.state);
        self.moves.clear();
        for _ in 0..LONGEST_ROLLOUT {
            if sim.status(state, 0).is_over() {
                break;
            }
            sim.actions(state, actions);
            let Some(action) = rollout.choose(sim, state, actions) else {
                break;
            };
            if let Some(key) = self.move_key {
                self.moves.push((sim.turn(state), key(state, action)));
            }
            sim.apply(state, action)?;
        }
        for (player, value) in self.values.iter_mut().enumerate() {
            *value = value_of(sim.status(state, player));
        }
        Ok(())
    }
}

pub(super) fn value_of(status: Status) -> f32 {
    match status {
        Status::Won => 1.0,
        Status::Lost => 0.0,
        Status::Drawn | Status::Playing => 0.5,
    }
}

/// Gives priors and values for many states in one call, as a neural network wants. A closure with
/// the arguments of [`evaluate`](Self::evaluate) is one.
pub trait BatchEvaluator<G: Game> {
    /// Judges each of the `leaves`. There is at least one.
    ///
    /// # Errors
    /// The tick's allowance is spent. The search then drops the whole batch.
    fn evaluate(&mut self, sim: &mut Sim<'_, G>, leaves: &mut [Leaf<G>])
    -> Result<(), OutOfBudget>;
}

impl<G: Game, F> BatchEvaluator<G> for F
where
    F: FnMut(&mut Sim<'_, G>, &mut [Leaf<G>]) -> Result<(), OutOfBudget>,
{
    fn evaluate(
        &mut self,
        sim: &mut Sim<'_, G>,
        leaves: &mut [Leaf<G>],
    ) -> Result<(), OutOfBudget> {
        self(sim, leaves)
    }
}

/// Equal priors, and the result of one rollout.
impl<G: Game> BatchEvaluator<G> for RandomRollout {
    fn evaluate(
        &mut self,
        sim: &mut Sim<'_, G>,
        leaves: &mut [Leaf<G>],
    ) -> Result<(), OutOfBudget> {
        leaves
            .iter_mut()
            .try_for_each(|leaf| leaf.roll_out(sim, self))
    }
}
