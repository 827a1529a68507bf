//! Plans while a game behaves as a puzzle, and hands over to another agent when it does not.

use rand::seq::IndexedRandom;

use crate::{Agent, AsPuzzle, Decision, Explanation, OutOfBudget, Player, Puzzle, Sim, Status};

/// A world may take this many ticks to come to rest. It must then stay so for as many.
const TICKS_TO_SETTLE: usize = 40;
const TWIN_STEPS: usize = 100;

type Key<G> = <<G as AsPuzzle>::Puzzle as Puzzle>::Key;

/// Plays as a planner for puzzles, until the game turns out to be none. From then on it plays as
/// a second agent, which should be one that decides tick by tick.
pub struct Fallback<G: AsPuzzle, P, F> {
    planner: P,
    fallback: F,
    minds_chance: bool,
    has_fallen_back: bool,
    /// The share of the time limit that is kept for the second agent, and then the ticks.
    reserved_share: f64,
    reserved_ticks: u32,
    /// The state of the last tick, and what was played in it.
    last: Option<(G::State, Option<G::Action>)>,
    /// For how many ticks in a row the world has moved while the planner thought.
    restless_ticks: usize,
    was_thinking: bool,
}

impl<G: AsPuzzle, P: Agent<G::Puzzle>, F: Agent<G>> Fallback<G, P, F> {
    /// Falls back if the idle action keeps changing the state, which leaves no time to plan.
    pub fn if_restless(planner: P, fallback: F) -> Self {
        Self {
            planner,
            fallback,
            minds_chance: false,
            has_fallen_back: false,
            reserved_share: 0.0,
            reserved_ticks: 0,
            last: None,
            restless_ticks: 0,
            was_thinking: false,
        }
    }

    /// Falls back then too, and also on meeting chance: in some trial steps at the start, or when
    /// a real tick ends otherwise than its simulation.
    pub fn if_restless_or_random(planner: P, fallback: F) -> Self {
        Self {
            minds_chance: true,
            ..Self::if_restless(planner, fallback)
        }
    }

    /// Falls back also when only this `share` of the time limit is left, unless the planner's
    /// [best line](Explanation::best_line) wins by then. The default is 0.
    #[must_use]
    pub fn reserve(mut self, share: f64) -> Self {
        self.reserved_share = share;
        self
    }

    /// Whether the second agent has taken over.
    pub fn has_fallen_back(&self) -> bool {
        self.has_fallen_back
    }

    /// Asks once, when the reserved ticks begin.
    fn has_failed(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
        let Some(ticks_left) = sim.ticks_left(state) else {
            return Ok(false);
        };
        let share = std::mem::take(&mut self.reserved_share);
        self.reserved_ticks = (self.reserved_ticks).max((share * f64::from(ticks_left)) as u32);
        if !(1..=self.reserved_ticks).contains(&ticks_left) {
            return Ok(false);
        }
        self.reserved_ticks = 0;
        let mut end = state.clone();
        for action in self.planner.explain().best_line {
            if !sim.status(&end, 0).is_over() {
                sim.as_puzzle().apply(&mut end, action)?;
            }
        }
        Ok(sim.status(&end, 0) != Status::Won)
    }

    fn is_no_puzzle(
        &mut self,
        state: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Result<bool, OutOfBudget> {
        if sim.players() > 1 {
            return Ok(true);
        }
        let Some((mut last, played)) = self.last.replace((state.clone(), None)) else {
            return Ok(is_restless(state, sim)? || (self.minds_chance && has_chance(state, sim)?));
        };
        let has_moved = self.was_thinking && key(sim, &last) != key(sim, state);
        self.restless_ticks = if has_moved {
            self.restless_ticks + 1
        } else {
            0
        };
        if let Some(action) =
            played.filter(|_| self.minds_chance && (has_moved || !self.was_thinking))
        {
            sim.as_puzzle().apply(&mut last, action)?;
            if key(sim, &last) != key(sim, state) {
                return Ok(true);
            }
        }
        Ok(self.restless_ticks > TICKS_TO_SETTLE)
    }
}

fn key<G: AsPuzzle>(sim: &mut Sim<'_, G>, state: &G::State) -> Key<G> {
    sim.as_puzzle().key(state)
}

fn is_restless<G: AsPuzzle>(root: &G::State, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
    let mut state = root.clone();
    for tick in 0..2 * TICKS_TO_SETTLE {
        let Some(idle) = sim
            .idle(&state)
            .filter(|_| sim.ticks_left(&state) != Some(1))
        else {
            break;
        };
        let before = key(sim, &state);
        sim.apply(&mut state, idle)?;
        let has_moved = tick >= TICKS_TO_SETTLE && key(sim, &state) != before;
        if has_moved || sim.status(&state, 0).is_over() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Takes a random walk twice over, with different dice.
fn has_chance<G: AsPuzzle>(root: &G::State, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
    let (mut state, mut twin, mut actions) = (root.clone(), root.clone(), Vec::new());
    for _ in 0..TWIN_STEPS {
        if sim.status(&state, 0).is_over() {
            state.clone_from(root);
        }
        sim.actions(&state, &mut actions);
        let Some(&action) = actions.choose(sim.rng()) else {
            break;
        };
        twin.clone_from(&state);
        sim.apply(&mut state, action)?;
        sim.apply(&mut twin, action)?;
        if key(sim, &state) != key(sim, &twin) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl<G: AsPuzzle, P: Agent<G::Puzzle>, F: Agent<G>> Agent<G> for Fallback<G, P, F> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        // A trial that the budget cuts short has shown nothing.
        self.has_fallen_back = self.has_fallen_back
            || self.is_no_puzzle(state, sim) == Ok(true)
            || self.has_failed(state, sim) == Ok(true);
        if self.has_fallen_back {
            return self.fallback.act(state, sim);
        }
        let decision = self.planner.act(state, &mut sim.as_puzzle());
        self.was_thinking = decision == Decision::Think;
        decision
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        if self.has_fallen_back {
            return self.fallback.watch(player, action);
        }
        if let Some((_, played)) = &mut self.last {
            *played = Some(action);
        }
        self.planner.watch(player, action);
    }

    /// That of the agent in charge.
    fn explain(&self) -> Explanation<G::Action> {
        let (mut explanation, mode) = match self.has_fallen_back {
            true => (self.fallback.explain(), "tick by tick"),
            false => (self.planner.explain(), "puzzle"),
        };
        explanation.mode.get_or_insert(mode);
        explanation
    }
}
