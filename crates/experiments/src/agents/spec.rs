//! An agent with its settings chosen.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use search_core::input::quoted;
use search_core::{Agent, Budget, Game};

use super::settings::Shared;
use super::{AgentEntry, AnyAgent, Offer, Settings};
use crate::Error;

/// Says whether the work in hand should stop.
pub type StopCheck = Arc<dyn Fn() -> bool + Send + Sync>;

/// An agent with its settings chosen, from [`Gameplan::find_agent`](crate::Gameplan::find_agent).
/// It makes a new agent for each episode.
#[derive(Clone)]
pub struct AgentSpec {
    entry: AgentEntry,
    name: String,
    revision: String,
    settings: Settings,
    pub(crate) stop: Option<StopCheck>,
}

impl AgentSpec {
    /// `rest` is what follows the name and its colon.
    pub(crate) fn new(entry: &AgentEntry, rest: &str) -> Result<Self, Error> {
        let (mut name, mut revision) = (entry.name.clone(), entry.revision.clone());
        let settings = match &entry.read_file {
            None => Settings::parse(&name, &entry.settings, rest)?,
            Some(read) => {
                let (file, rest) = split_file(entry, rest);
                if file.is_empty() {
                    let message = format!("a {name} agent needs its file, as in {name}:FILE");
                    return Err(Error::Usage(message));
                }
                let mut settings = Settings::parse(&name, &entry.settings, rest)?;
                settings.file = Some(read(Path::new(file))?);
                name += &format!(":{file}");
                revision += &checksum(Path::new(file))?;
                settings
            }
        };
        Ok(Self {
            entry: entry.clone(),
            name: name + &settings.suffix(),
            revision,
            settings,
            stop: None,
        })
    }

    /// Its name in one spelling: in lower case, with the given settings in their declared order.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each setting and its value, defaults included.
    pub fn settings(&self) -> Vec<(String, String)> {
        let all = self.settings.all();
        all.map(|(key, value)| (key.into(), value.into())).collect()
    }

    /// Its entry's revision, followed by a checksum of its file if it has one.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// Whether it comes with gameplan.
    pub fn is_builtin(&self) -> bool {
        self.entry.is_builtin
    }

    /// A new agent for one episode of a game of the type `G`, to be played under `budget`.
    ///
    /// # Errors
    /// It does not play that type of game.
    pub fn build<G: Game + 'static>(&self, budget: Budget) -> Result<Box<dyn Agent<G>>, Error> {
        Ok(self.build_with(budget, None)?)
    }

    pub(crate) fn build_with<G: Game + 'static>(
        &self,
        budget: Budget,
        notation: Option<Shared>,
    ) -> Result<Box<dyn AnyAgent<G>>, Error> {
        let Some(make) = self.entry.maker::<G>() else {
            return Err(self.refusal(std::any::type_name::<G>(), &self.entry.types_played()));
        };
        let mut settings = self.settings.clone();
        (settings.budget, settings.notation) = (budget, notation);
        Ok(make(&settings))
    }

    pub(crate) fn check(&self, offer: &Offer, game: &dyn Any) -> Result<(), Error> {
        if let Some(cause) = self.entry.obstacle(offer) {
            return Err(self.refusal(&offer.kind, &cause));
        }
        self.entry
            .checks
            .iter()
            .try_for_each(|check| check(&self.settings, game))
    }

    pub(crate) fn has_graph(&self) -> bool {
        !self.entry.graphs.is_empty()
    }

    /// The search of an `agent` that this has built, in DOT.
    pub(crate) fn graph(&self, agent: &dyn Any, title: &str) -> Option<String> {
        self.entry
            .graphs
            .iter()
            .find_map(|to_dot| to_dot(agent, title))
    }

    fn refusal(&self, game: &str, cause: &str) -> Error {
        let name = quoted(&self.name);
        Error::Usage(format!(
            "{name} does not play {game}: {cause}. `gameplan list` shows who plays what"
        ))
    }
}

impl fmt::Debug for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AgentSpec").field(&self.name).finish()
    }
}

/// A path may hold colons, so it reaches up to the first declared setting.
fn split_file<'a>(entry: &AgentEntry, text: &'a str) -> (&'a str, &'a str) {
    let starts = entry
        .settings
        .iter()
        .filter_map(|it| text.find(&format!(":{}=", it.name)));
    text.split_at(starts.min().unwrap_or(text.len()))
}

/// A pipe can be read only once, and has none.
fn checksum(file: &Path) -> Result<String, Error> {
    if !file.is_file() {
        return Ok(String::new());
    }
    let bytes = std::fs::read(file).map_err(|cause| {
        Error::Other(format!("{}: cannot read the file: {cause}", file.display()))
    })?;
    Ok(format!("#{:08x}", crc32fast::hash(&bytes)))
}
