//! An agent as the registry holds it.

use std::any::{Any, TypeId, type_name};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use ilp_lite::daifugo::Daifugo;
use mask_tree_ga::MnkGame;
use mcts::ConnectFour;
use search_core::{Agent, Game};

use super::settings::{Setting, Settings, Shared};
use super::{Capability, Offer};
use crate::Error;

type ReadFile = dyn Fn(&Path) -> Result<Shared, Error> + Send + Sync;
type CheckGame = dyn Fn(&Settings, &dyn Any) -> Result<(), Error> + Send + Sync;
type DrawGraph = dyn Fn(&dyn Any, &str) -> Option<String> + Send + Sync;
pub(super) type Make<G> = Box<dyn Fn(&Settings) -> Box<dyn AnyAgent<G>> + Send + Sync>;

/// An agent whose own type can be had back.
pub trait AnyAgent<G: Game>: Agent<G> + Any {}

impl<G: Game, A: Agent<G> + Any> AnyAgent<G> for A {}

/// An agent for every built-in type of game. Any `impl<G: Game> Agent<G>` is one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an agent for every built-in game",
    note = "write `impl<G: Game> Agent<G> for {Self}`, or name each game with `AgentEntry::plays`"
)]
pub trait PlaysAnyGame:
    Agent<GridGame> + Agent<Sokoban> + Agent<ConnectFour> + Agent<MnkGame> + Agent<Daifugo>
{
}

impl<A> PlaysAnyGame for A where
    A: Agent<GridGame> + Agent<Sokoban> + Agent<ConnectFour> + Agent<MnkGame> + Agent<Daifugo>
{
}

/// How to make the agent for one type of game.
#[derive(Clone)]
struct Maker {
    game_type: TypeId,
    type_name: &'static str,
    /// A [`Make`] for that type.
    make: Shared,
}

/// An agent for [`Gameplan::register`](crate::Gameplan::register): its name, its settings, and how
/// to make it for each type of game.
///
/// ```
/// use experiments::gridgame::GridGame;
/// use experiments::{AgentEntry, Gameplan};
/// use mcts::Mcts;
///
/// let shallow = AgentEntry::new("shallow", "MCTS with short playouts")
///     .setting_in("depth", 3, 1..=20, "Actions in a playout")
///     .plays::<GridGame, _>(|settings| Mcts::open_loop().max_depth(settings.get("depth")));
/// let gameplan = Gameplan::new().register(shallow);
/// assert_eq!(gameplan.find_agent("Shallow:depth=05")?.name(), "shallow:depth=5");
/// # Ok::<(), experiments::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct AgentEntry {
    pub(crate) name: String,
    pub(crate) summary: String,
    pub(crate) revision: String,
    pub(crate) settings: Vec<Setting>,
    pub(crate) read_file: Option<Arc<ReadFile>>,
    pub(crate) is_builtin: bool,
    needs: &'static [Capability],
    makers: Vec<Maker>,
    pub(super) checks: Vec<Arc<CheckGame>>,
    /// One for each type of agent that it makes.
    pub(super) graphs: Vec<Arc<DrawGraph>>,
}

impl AgentEntry {
    /// An agent that plays no game yet. `list` shows the `summary`.
    ///
    /// The `name` takes only `a` to `z`, digits, `-` and `_`. Any other name, or one that is taken,
    /// is reported when a command runs or an agent is looked up.
    pub fn new(name: impl Into<String>, summary: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            revision: String::new(),
            settings: Vec::new(),
            read_file: None,
            is_builtin: false,
            needs: &[],
            makers: Vec::new(),
            checks: Vec::new(),
            graphs: Vec::new(),
        }
    }

    /// Declares a setting, given as `NAME:key=value`. It takes any value of the default's type.
    pub fn setting<T: FromStr<Err: Display> + Display>(
        mut self,
        key: &str,
        default: T,
        help: &str,
    ) -> Self {
        self.settings.push(Setting::new(key, &default, help));
        self
    }

    /// Declares a setting that takes the numbers in `range`.
    pub fn setting_in<T>(
        mut self,
        key: &str,
        default: T,
        range: RangeInclusive<T>,
        help: &str,
    ) -> Self
    where
        T: FromStr + Display + PartialOrd + Send + Sync + 'static,
    {
        self.settings
            .push(Setting::within(key, &default, range, help));
        self
    }

    /// Names this version of the agent. An experiment does not reuse the runs of another revision.
    pub fn revision(mut self, revision: impl Display) -> Self {
        self.revision = revision.to_string();
        self
    }

    /// Lets it play games of the type `G`. `make` is called once for each episode.
    pub fn plays<G: Game + 'static, A: Agent<G> + 'static>(
        mut self,
        make: impl Fn(&Settings) -> A + Send + Sync + 'static,
    ) -> Self {
        let make: Make<G> = Box::new(move |settings| Box::new(make(settings)));
        self.makers.retain(|it| it.game_type != TypeId::of::<G>());
        self.makers.push(Maker {
            game_type: TypeId::of::<G>(),
            type_name: type_name::<G>(),
            make: Arc::new(make),
        });
        self
    }

    /// Lets it play every built-in type of game. Add a type of your own with [`plays`](Self::plays).
    pub fn plays_any_game<A: PlaysAnyGame + 'static>(
        self,
        make: impl Fn(&Settings) -> A + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        let shared = || {
            let make = Arc::clone(&make);
            move |settings: &Settings| make(settings)
        };
        self.plays::<GridGame, _>(shared())
            .plays::<Sokoban, _>(shared())
            .plays::<ConnectFour, _>(shared())
            .plays::<MnkGame, _>(shared())
            .plays::<Daifugo, _>(shared())
    }

    /// Makes it an agent that is named `NAME:FILE`. [`Settings::file`] gives what `read` returns.
    pub(crate) fn file<T: Send + Sync + 'static>(
        mut self,
        read: impl Fn(&Path) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        self.read_file = Some(Arc::new(move |path| Ok(Arc::new(read(path)?))));
        self
    }

    /// Lets it refuse a level of the type `G`, before any episode.
    pub fn checks_level<G: 'static>(
        mut self,
        check: impl Fn(&Settings, &G) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let check = move |settings: &Settings, game: &dyn Any| {
            game.downcast_ref()
                .map_or(Ok(()), |game| check(settings, game))
        };
        self.checks.push(Arc::new(check));
        self
    }

    /// As [`plays`](Self::plays), and `run --dot` can save the agent's search once its episode is
    /// over. `to_dot` is given a title, and returns a graph in Graphviz's DOT language.
    pub fn plays_with_graph<G: Game + 'static, A: Agent<G> + 'static>(
        mut self,
        make: impl Fn(&Settings) -> A + Send + Sync + 'static,
        to_dot: impl Fn(&A, &str) -> String + Send + Sync + 'static,
    ) -> Self {
        self.graphs.push(Arc::new(move |agent, title| {
            Some(to_dot(agent.downcast_ref()?, title))
        }));
        self.plays(make)
    }

    pub(crate) fn needs(mut self, capabilities: &'static [Capability]) -> Self {
        self.needs = capabilities;
        self
    }

    /// Takes on the types of game that `other`, an entry of the same agent, plays besides.
    pub(crate) fn extend(&mut self, other: Self) {
        self.checks.extend(other.checks);
        self.graphs.extend(other.graphs);
        for maker in other.makers {
            if self.makers.iter().all(|it| it.game_type != maker.game_type) {
                self.makers.push(maker);
            }
        }
    }

    pub(super) fn maker<G: Game + 'static>(&self) -> Option<&Make<G>> {
        self.makers.iter().find_map(|it| it.make.downcast_ref())
    }

    /// Why it cannot play a kind of game, if it cannot.
    pub(crate) fn obstacle(&self, offer: &Offer) -> Option<String> {
        let missing = self
            .needs
            .iter()
            .filter(|it| !offer.capabilities.contains(it));
        let missing = Vec::from_iter(missing.map(|it| it.description()));
        if !missing.is_empty() {
            return Some(format!("it needs {}", missing.join(" and ")));
        }
        let has_maker = self.makers.iter().any(|it| it.game_type == offer.game_type);
        (!has_maker).then(|| self.types_played())
    }

    pub(super) fn types_played(&self) -> String {
        let short = |maker: &Maker| {
            let path = maker.type_name.split('<').next().unwrap_or_default();
            format!("`{}`", path.rsplit("::").next().unwrap_or(path))
        };
        let types = Vec::from_iter(self.makers.iter().map(short)).join(" or ");
        match (types.is_empty(), self.is_builtin) {
            (true, _) => "its entry names no game: call `AgentEntry::plays`".into(),
            (_, true) => format!("it needs a game of the type {types}"),
            (_, false) => {
                format!("it needs a game of the type {types} (`AgentEntry::plays` adds one)")
            }
        }
    }
}

/// A name must not look like a path, a list or a setting. `what` is the thing that it names.
pub fn check_name(name: &str, what: &str) -> Result<(), Error> {
    let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(Error::Other(format!(
        "{name:?} cannot name {what}: use a to z and digits, with - or _ after the first"
    )))
}
