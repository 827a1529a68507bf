//! Hints from an agent.

use gridgame::{GridGame, JavaRandom, State};
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::{Agent, AsPuzzle, Budget, Decision, Game, Puzzle, Simulator, Status};

use crate::agents::roster::{Entry, Guarded};

const STEPS_A_TICK: u64 = 10_000;
/// How long an agent may think about one request, in a world that waits for it.
const MOST_TICKS_OF_THOUGHT: usize = 250;

pub struct Adviser<'a> {
    game: &'a GridGame,
    entry: &'a Entry,
    seed: u64,
    current: Option<Consultation<'a>>,
}

/// One agent serves for as long as its hints are taken. New ones could lead back and forth.
struct Consultation<'a> {
    agent: Guarded,
    simulator: Simulator<'a, GridGame>,
    /// The game as the agent knows it, in which its thinking has taken ticks.
    state: State,
    /// The person's moves, if every hint is taken.
    followed: Vec<Action>,
}

impl<'a> Adviser<'a> {
    pub fn new(game: &'a GridGame, entry: &'a Entry, seed: u64) -> Self {
        Self {
            game,
            entry,
            seed,
            current: None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.entry.name
    }

    /// The move to make in `state`, which `played` has led to, or else why there is none.
    pub fn hint(&mut self, state: &State, played: &[Action]) -> Result<Action, String> {
        let ongoing = self.current.take().filter(|it| it.followed == played);
        let mut consultation = ongoing.unwrap_or_else(|| Consultation {
            agent: self.entry.guarded(),
            simulator: Simulator::new(self.game, Budget::steps(STEPS_A_TICK), self.seed),
            state: state.clone(),
            followed: played.into(),
        });
        if !is_same(self.game, &consultation.state, state) {
            consultation.state.clone_from(state);
        }
        let hint = match (consultation.decide(self.game), consultation.agent.panic()) {
            (Decision::Play(action), _) => {
                consultation.followed.push(action);
                Ok(action)
            }
            (Decision::Think, _) => Err(format!("{} needs more time. Press h again.", self.name())),
            (_, Some(message)) => return Err(format!("{} panicked: {message}", self.name())),
            _ => {
                return Err(format!(
                    "{} finds no way to win from here. Try u to undo.",
                    self.name()
                ));
            }
        };
        self.current = Some(consultation);
        hint
    }
}

impl Consultation<'_> {
    fn decide(&mut self, game: &GridGame) -> Decision<Action> {
        // Not the real dice, which a hint must not foresee.
        let mut dice = JavaRandom::seed_from_u64(u64::MAX);
        for _ in 0..MOST_TICKS_OF_THOUGHT {
            let action = match self.agent.act(&self.state, &mut self.simulator.next_tick()) {
                Decision::Play(action) => action,
                Decision::Think => Action::Nil,
                _ => return Decision::Resign,
            };
            let before = self.state.clone();
            game.apply(&mut self.state, action, &mut dice);
            self.agent.watch(0, action);
            if action == Action::Nil && self.state.status() == Status::Lost {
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
fn is_same(game: &GridGame, one: &State, other: &State) -> bool {
    let puzzle = game.as_puzzle();
    puzzle.key(one) == puzzle.key(other) && one.status() == other.status()
}
