//! The agents that the command line knows by name, and one guarded episode of any of them.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, ensure};
use gridgame::GridGame;
use search_core::grid::Action;
use search_core::{Agent, Budget, Decision, Episode, Player, Record, Sim};

type AnyAgent = Box<dyn Agent<GridGame>>;

pub struct Entry {
    pub name: &'static str,
    pub summary: &'static str,
    make: Box<dyn Fn() -> AnyAgent + Send + Sync>,
}

#[derive(Default)]
pub struct Roster(Vec<Entry>);

impl Roster {
    pub fn add<A: Agent<GridGame> + 'static>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) {
        self.0.push(Entry {
            name,
            summary,
            make: Box::new(move || Box::new(make())),
        });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn find(&self, name: &str) -> Result<&Entry> {
        let entry = self.0.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        entry.with_context(|| format!("there is no agent `{name}`: see `gameplan list`"))
    }

    pub fn check(&self) -> Result<()> {
        for (index, Entry { name, .. }) in self.0.iter().enumerate() {
            check_name(name)?;
            let is_new = self.0[..index].iter().all(|earlier| earlier.name != *name);
            ensure!(is_new, "there are two agents named `{name}`");
        }
        Ok(())
    }
}

/// An agent's name becomes part of file names, and is written into every format as it is.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_plain),
        "{name:?} cannot name an agent: use a to z and digits, with - or _ after the first"
    );
    Ok(())
}

impl Entry {
    /// A new agent.
    pub fn guarded(&self) -> Guarded {
        Guarded(catch_unwind(AssertUnwindSafe(&self.make)).map_err(message_of))
    }

    /// Plays one episode with a new agent, which is given nothing but the game's traits. One that
    /// panics resigns, and the panic's message comes with the record.
    pub fn play(
        &self,
        game: &GridGame,
        budget: Budget,
        seed: u64,
    ) -> Result<(Record<GridGame>, Option<String>)> {
        let mut agent = self.guarded();
        let episode = Episode::new(game).budget(budget).seed(seed);
        let record = episode.play(&mut agent)?;
        Ok((record, agent.0.err()))
    }
}

/// An agent, or the message that it panicked with.
pub struct Guarded(Result<AnyAgent, String>);

impl Guarded {
    pub fn panic(&self) -> Option<&str> {
        self.0.as_ref().err().map(String::as_str)
    }

    fn call<T>(&mut self, method: impl FnOnce(&mut AnyAgent) -> T) -> Option<T> {
        let agent = self.0.as_mut().ok()?;
        let answer = catch_unwind(AssertUnwindSafe(|| method(agent)));
        answer.map_err(|panic| self.0 = Err(message_of(panic))).ok()
    }
}

impl Agent<GridGame> for Guarded {
    fn act(&mut self, state: &gridgame::State, sim: &mut Sim<'_, GridGame>) -> Decision<Action> {
        self.call(|agent| agent.act(state, sim))
            .unwrap_or(Decision::Resign)
    }

    fn watch(&mut self, player: Player, action: Action) {
        self.call(|agent| agent.watch(player, action));
    }
}

pub fn message_of(panic: Box<dyn Any + Send>) -> String {
    let literal = panic.downcast_ref::<&str>().copied();
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    literal.or(formatted).unwrap_or("no message").into()
}
