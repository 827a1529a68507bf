//! The command, and the registry behind it, as a library.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use gridgame::{GridGame, Source};
use search_core::Agent;

use crate::games::{self, vgdl::Files};
use crate::registry::Registry;
use crate::terminal::output;
use crate::{
    AgentEntry, AgentSpec, Error, GameEntry, Level, LoadedGame, Origin, Playable, commands,
};

/// The `gameplan` command, with the games and agents that it knows. The [crate's example](crate)
/// adds an agent.
pub struct Gameplan {
    registry: Registry,
}

impl Gameplan {
    /// The command with its built-in games and agents.
    pub fn new() -> Self {
        Self {
            registry: Registry::built_in(),
        }
    }

    /// Adds an agent for VGDL games. `make` is called once for each episode.
    ///
    /// It is short for [`register`](Self::register), which also takes settings and other games. The
    /// `name` takes only `a` to `z`, digits, `-` and `_`. Any other name, or one that is taken, is
    /// reported when the command runs.
    #[must_use]
    pub fn agent<A: Agent<GridGame> + 'static>(
        self,
        name: &'static str,
        summary: &'static str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.register(AgentEntry::new(name, summary).plays::<GridGame, _>(move |_| make()))
    }

    /// Adds an agent. It takes the place of a built-in agent of the same name, so that a program
    /// still works when a later release adds one. The 13 names of the first release stay taken.
    #[must_use]
    pub fn register(mut self, agent: AgentEntry) -> Self {
        self.registry.add_agent(agent);
        self
    }

    /// Adds a game.
    #[must_use]
    pub fn game<G: Playable>(mut self, game: GameEntry<G>) -> Self {
        self.registry.add_family(game.into_family());
        self
    }

    /// Asks `stop` before each decision of an agent, on the thread that plays the episode. Once it
    /// says yes, the episode and its command end with [`Error::Stopped`].
    #[must_use]
    pub fn stop_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.registry.stop = Some(Arc::new(stop));
        self
    }

    /// The agent that `--agent` means by `name`, such as `general` or `mcts:depth=10`.
    ///
    /// ```
    /// use experiments::gridgame::{GridGame, builtin};
    /// use experiments::search_core::{Budget, Episode, Status};
    ///
    /// let spec = experiments::Gameplan::new().find_agent("yolobot")?;
    /// let mut agent = spec.build::<GridGame>(Budget::default())?;
    /// let game = builtin::find("depot").ok_or("it is built in")?.load(0)?;
    /// assert_eq!(Episode::new(&game).play(&mut agent)?.seats[0].status, Status::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// There is no such agent or setting, a value is wrong, or the agent's file is refused.
    pub fn find_agent(&self, name: &str) -> Result<AgentSpec, Error> {
        self.registry.check()?;
        self.registry.find_agent(name)
    }

    /// The game that `--game` means by `name`: a VGDL file, a Sokoban collection or a registered game.
    ///
    /// # Errors
    /// There is no such game, or its file is refused.
    pub fn open(&self, name: impl AsRef<Path>) -> Result<LoadedGame, Error> {
        self.registry.check()?;
        self.registry.open(name)
    }

    /// As [`open`](Self::open), for the text of a VGDL game or a Sokoban collection. A VGDL game
    /// then takes its levels by [`LoadedGame::level_from`].
    ///
    /// # Errors
    /// The text is refused.
    pub fn open_text(&self, text: &Source) -> Result<LoadedGame, Error> {
        games::open_text(text, Files::without_levels(text.name()))
    }

    /// Makes a level again from its [`Level::origin`].
    ///
    /// # Errors
    /// Its game is not registered, or its texts are refused.
    pub fn reopen(&self, origin: &Origin) -> Result<Level, Error> {
        self.registry.check()?;
        self.registry.reopen(origin)
    }

    /// Runs the program's own command line, and gives its exit status.
    pub fn main(&self) -> ExitCode {
        self.run(std::env::args_os().skip(1))
    }

    /// Runs a command line, given without the program's name, and gives its exit status.
    pub fn run(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        let Err(error) = commands::execute(
            &self.registry,
            arguments.into_iter().map(Into::into).collect(),
        ) else {
            return ExitCode::SUCCESS;
        };
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            let _nowhere_left_to_report = usage.print();
            return ExitCode::from(2);
        }
        let error = Error::of(error);
        output::tell(format_args!("error: {error}"));
        ExitCode::from(if matches!(error, Error::Usage(_)) {
            2
        } else {
            1
        })
    }

    /// As [`run`](Self::run), but an error is returned and not printed.
    ///
    /// # Errors
    /// The command would exit with a status other than 0.
    pub fn try_run(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<(), Error> {
        commands::execute(
            &self.registry,
            arguments.into_iter().map(Into::into).collect(),
        )
        .map_err(Error::of)
    }
}

impl Default for Gameplan {
    fn default() -> Self {
        Self::new()
    }
}
