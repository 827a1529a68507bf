//! The agent that a person plays against in a VGDL game for two.

use anyhow::{Context, Result, bail};
use gridgame::GridGame;
use search_core::grid::Action;
use search_core::{Agent, Decision, SimState};

use super::Setup;
use crate::AgentSpec;
use crate::agents::Guarded;
use crate::games::AnyPlaythrough;

pub struct Opponent {
    agent: Guarded<GridGame>,
    sim: SimState<GridGame>,
}

impl Opponent {
    pub fn new(agent: &AgentSpec, setup: &Setup<'_>) -> Result<Self> {
        Ok(Self {
            agent: setup
                .level
                .notation()
                .context("this is not a VGDL game")?
                .agent(agent, setup.budget)?,
            sim: SimState::new(setup.budget, setup.seed, 1 - setup.seat),
        })
    }

    /// An agent that thinks on, or gives up, stands still.
    pub fn choose(&mut self, now: &AnyPlaythrough) -> Result<Action> {
        let mut play = now
            .downcast::<GridGame>()
            .context("this is not a VGDL game")?
            .clone();
        match (play.ask(&mut self.agent, &mut self.sim), self.agent.panic()) {
            (_, Some(message)) => bail!("the agent panicked: {message}"),
            (Decision::Play(action), _) => Ok(action),
            _ => Ok(Action::Nil),
        }
    }

    /// Sees each seat's action, once the tick is complete.
    pub fn watch(&mut self, actions: &[Action]) {
        for (seat, &action) in actions.iter().enumerate() {
            self.agent.watch(seat, action);
        }
    }
}
