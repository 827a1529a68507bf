//! Keeps an agent's panic from ending the program.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use search_core::{Agent, Decision, Explanation, Game, Player, Sim};

use super::{AgentSpec, AnyAgent};
use crate::Error;

/// An agent, or the message that it panicked with. After a panic it resigns.
pub struct Guarded<G: Game>(Result<Box<dyn AnyAgent<G>>, String>);

impl<G: Game + 'static> Guarded<G> {
    pub fn new(build: impl FnOnce() -> Result<Box<dyn AnyAgent<G>>, Error>) -> Result<Self, Error> {
        Ok(Self(match catch_unwind(AssertUnwindSafe(build)) {
            Ok(built) => Ok(built?),
            Err(panic) => Err(panic_message(panic)),
        }))
    }

    pub fn panic(&self) -> Option<&str> {
        self.0.as_ref().err().map(String::as_str)
    }

    pub fn explanation(&mut self) -> Explanation<G::Action> {
        self.call(|agent| agent.explain()).unwrap_or_default()
    }

    pub fn graph(&mut self, spec: &AgentSpec, title: &str) -> Option<String> {
        self.call(|agent| spec.graph(&*agent, title))?
    }

    fn call<T>(&mut self, method: impl FnOnce(&mut dyn AnyAgent<G>) -> T) -> Option<T> {
        let agent = self.0.as_mut().ok()?;
        let answer = catch_unwind(AssertUnwindSafe(|| method(agent.as_mut())));
        answer
            .map_err(|panic| self.0 = Err(panic_message(panic)))
            .ok()
    }
}

impl<G: Game + 'static> Agent<G> for Guarded<G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.call(|agent| agent.act(state, sim))
            .unwrap_or(Decision::Resign)
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        self.call(|agent| agent.watch(player, action));
    }
}

pub fn panic_message(panic: Box<dyn Any + Send>) -> String {
    let literal = panic.downcast_ref::<&str>().copied();
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    literal.or(formatted).unwrap_or("no message").into()
}
