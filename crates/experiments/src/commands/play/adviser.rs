//! Hints from an agent.

use std::sync::Arc;

use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Agent, AsPuzzle, Budget, Decision, Puzzle, SimState, Status};

use crate::agents::Guarded;
use crate::games::Timeline;
use crate::{AgentSpec, Level, Notation, Playable};

const STEPS_A_TICK: u64 = 10_000;
/// How long an agent may think about one request, in a world that waits for it.
const MOST_TICKS_OF_THOUGHT: usize = 250;

pub trait Adviser {
    /// The move to make now, or else why there is none.
    fn hint(&mut self, timeline: &Timeline) -> Result<Action, String>;
}

/// `None` for a game without hints.
pub fn for_level(level: &Level, agent: &AgentSpec, seed: u64) -> Option<Box<dyn Adviser>> {
    fn typed<G: Playable<Action = Action> + AsPuzzle>(
        level: &Level,
        agent: &AgentSpec,
        seed: u64,
    ) -> Option<Box<dyn Adviser>> {
        Some(Box::new(Hints::<G> {
            game: level.downcast()?,
            notation: level.notation()?.clone(),
            spec: agent.clone(),
            seed,
            current: None,
        }))
    }
    let adviser =
        typed::<GridGame>(level, agent, seed).or_else(|| typed::<Sokoban>(level, agent, seed));
    adviser.filter(|_| level.players() == 1)
}

struct Hints<G: Playable> {
    game: Arc<G>,
    notation: Notation<G>,
    spec: AgentSpec,
    seed: u64,
    current: Option<Consultation<G>>,
}

/// One agent serves for as long as its hints are taken. New ones could lead back and forth.
struct Consultation<G: Playable> {
    agent: Guarded<G>,
    sim: SimState<G>,
    /// The game as the agent knows it, in which its thinking has taken ticks.
    state: G::State,
    /// The person's moves, if every hint is taken.
    followed: Vec<String>,
}

impl<G: Playable<Action = Action> + AsPuzzle> Adviser for Hints<G> {
    fn hint(&mut self, timeline: &Timeline) -> Result<Action, String> {
        let state = timeline
            .now()
            .downcast::<G>()
            .ok_or("This game has no hints.")?
            .state();
        let (name, played, budget) = (
            self.spec.name(),
            timeline.past().concat(),
            Budget::steps(STEPS_A_TICK),
        );
        let mut consultation = match self.current.take().filter(|it| it.followed == played) {
            Some(ongoing) => ongoing,
            None => Consultation {
                agent: self
                    .notation
                    .agent(&self.spec, budget)
                    .map_err(|cause| cause.to_string())?,
                sim: SimState::new(budget, self.seed, 0),
                state: state.clone(),
                followed: played,
            },
        };
        if !is_same(&*self.game, &consultation.state, state) {
            consultation.state.clone_from(state);
        }
        let hint = match (consultation.decide(&self.game), consultation.agent.panic()) {
            (Decision::Play(action), _) => {
                consultation.followed.push(action.to_string());
                Ok(action)
            }
            (Decision::Think, _) => Err(format!("{name} needs more time. Press h again.")),
            (_, Some(message)) => return Err(format!("{name} panicked: {message}")),
            _ => {
                return Err(format!(
                    "{name} finds no way to win from here. Try u to undo."
                ));
            }
        };
        self.current = Some(consultation);
        hint
    }
}

impl<G: Playable<Action = Action> + AsPuzzle> Consultation<G> {
    fn decide(&mut self, game: &G) -> Decision<Action> {
        // Not the real dice, which a hint must not foresee.
        let mut dice = G::Dice::seed_from_u64(u64::MAX);
        for _ in 0..MOST_TICKS_OF_THOUGHT {
            let action = match self.agent.act(&self.state, &mut self.sim.next_tick(game)) {
                Decision::Play(action) => Some(action),
                Decision::Think => game.idle(&self.state),
                _ => return Decision::Resign,
            };
            let Some(action) = action else { continue };
            let before = self.state.clone();
            game.apply(&mut self.state, action, &mut dice);
            self.agent.watch(0, action);
            if action == Action::Nil && game.status(&self.state, 0) == Status::Lost {
                return Decision::Resign;
            }
            if action != Action::Nil || !is_same(game, &before, &self.state) {
                return Decision::Play(action);
            }
        }
        Decision::Think
    }
}

/// Whether two states differ in no more than their tick.
fn is_same<G: AsPuzzle>(game: &G, one: &G::State, other: &G::State) -> bool {
    let puzzle = game.as_puzzle();
    puzzle.key(one) == puzzle.key(other) && game.status(one, 0) == game.status(other, 0)
}
