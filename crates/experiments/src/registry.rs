//! The one table of games and agents, behind every command.

use std::path::Path;

use search_core::input::{quoted, suggestion};

use crate::Error;
use crate::agents::{AgentEntry, AgentSpec, Offer, Settings, StopCheck, builtin, check_name};
use crate::games::{self, Family, Level, LoadedGame, NamedGame, Origin};
use crate::terminal::output;

/// The thesis's report relies on what these names mean. Any other built-in agent gives way to a
/// user's agent of its name.
const RESERVED_AGENTS: [&str; 13] = [
    "cluster",
    "cluster-best",
    "cluster-fifo",
    "yolobot",
    "asimov",
    "clmcts",
    "mcts",
    "general",
    "bfs",
    "ucs",
    "astar",
    "iw",
    "random",
];

#[derive(Default)]
pub struct Registry {
    pub agents: Vec<AgentEntry>,
    /// One for each kind of game.
    pub offers: Vec<Offer>,
    pub games: Vec<NamedGame>,
    pub stop: Option<StopCheck>,
}

impl Registry {
    pub fn built_in() -> Self {
        let mut registry = Self::default();
        games::built_in()
            .into_iter()
            .for_each(|it| registry.add_family(it));
        builtin::for_one_game()
            .into_iter()
            .for_each(|it| registry.add_builtin_agent(it));
        registry
    }

    pub fn add_family(&mut self, family: Family) {
        self.offers.extend(family.offers);
        self.games.extend(family.games);
        family
            .agents
            .into_iter()
            .for_each(|it| self.add_builtin_agent(it));
    }

    pub fn add_agent(&mut self, entry: AgentEntry) {
        if !RESERVED_AGENTS.contains(&&*entry.name) {
            self.agents
                .retain(|it| !it.is_builtin || it.name != entry.name);
        }
        self.agents.push(entry);
    }

    fn add_builtin_agent(&mut self, mut entry: AgentEntry) {
        entry.is_builtin = true;
        match self.agents.iter_mut().find(|it| it.name == entry.name) {
            Some(known) if known.is_builtin => known.extend(entry),
            Some(_) => {}
            None => self.agents.push(entry),
        }
    }

    /// Registering cannot fail, so that it can be chained. Its mistakes are found here.
    pub fn check(&self) -> Result<(), Error> {
        check_names(self.agents.iter().map(|it| &*it.name), "an agent", "agents")?;
        check_names(self.games.iter().map(|it| &*it.name), "a game", "games")?;
        check_names(
            self.offers.iter().map(|it| &*it.kind),
            "a game",
            "kinds of game",
        )?;
        self.agents.iter().try_for_each(|agent| {
            let settings = format!("settings of `{}`", agent.name);
            check_names(
                agent.settings.iter().map(|it| &*it.name),
                "a setting",
                &settings,
            )
        })
    }

    pub fn should_stop(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    /// Takes `NAME`, `NAME:key=value:...` or `NAME:FILE`.
    pub fn find_agent(&self, text: &str) -> Result<AgentSpec, Error> {
        let (name, rest) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let Some(entry) = self
            .agents
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
        else {
            let names = Vec::from_iter(self.agents.iter().map(|it| &*it.name));
            return Err(Error::Usage(format!(
                "there is no agent {}{}. The agents are {}",
                quoted(name),
                suggestion(name, names.iter().copied()),
                names.join(", ")
            )));
        };
        let mut spec = AgentSpec::new(entry, rest)?;
        spec.stop.clone_from(&self.stop);
        Ok(spec)
    }

    /// Takes a value of `--game`.
    pub fn open(&self, game: impl AsRef<Path>) -> Result<LoadedGame, Error> {
        let path = game.as_ref();
        match self.find_game(path) {
            Some((game, rest)) => (game.open)(&Settings::parse(&game.name, &game.settings, rest)?),
            None if path.exists() => games::open_file(path),
            None => path
                .to_str()
                .and_then(games::open_game_space)
                .unwrap_or_else(|| Err(self.unknown_game(path))),
        }
    }

    pub fn reopen(&self, origin: &Origin) -> Result<Level, Error> {
        match origin {
            Origin::Vgdl { rules, level } => Level::from_vgdl(rules, level),
            Origin::GameSpace {
                rules,
                level,
                parameters,
            } => Level::from_game_space(rules, level, parameters),
            Origin::Sokoban { board, number } => {
                Ok(LoadedGame::from_sokoban(board)?.level(1)?.numbered(*number))
            }
            Origin::Named { game, level } => self.open(game)?.level(level.unwrap_or(0)),
        }
    }

    /// A game, or each game of a folder. Their warnings are printed.
    pub fn open_all(&self, games: impl AsRef<Path>) -> Result<Vec<LoadedGame>, Error> {
        let path = games.as_ref();
        let games = if path.is_dir() && self.find_game(path).is_none() {
            games::games_in(path, output::warn)?
        } else {
            vec![self.open(path)?]
        };
        games
            .iter()
            .flat_map(LoadedGame::warnings)
            .for_each(output::warn);
        match games.iter().find(|it| it.level_numbers().is_empty()) {
            Some(game) => Err(Error::Other(format!(
                "{}: there is no {}_lvlN.txt beside it",
                game.argument(),
                game.name()
            ))),
            None => Ok(games),
        }
    }

    /// The game that `path` names, unless it means a file, and the text of its settings.
    pub fn find_game<'a>(&self, path: &'a Path) -> Option<(&NamedGame, &'a str)> {
        let text = path.to_str()?;
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let game = self
            .games
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))?;
        (!(game.yields_to_file && path.is_file())).then_some((game, rest))
    }

    pub fn unknown_game(&self, path: &Path) -> Error {
        let names = self.games.iter().map(|it| &*it.name);
        Error::Other(format!(
            "{}: no such file, and no built-in game of that name in `gameplan list`{}",
            path.display(),
            suggestion(&path.to_string_lossy(), names)
        ))
    }

    /// The kinds of game that an agent plays.
    pub fn kinds_played_by(&self, agent: &AgentEntry) -> Vec<&str> {
        let offers = self.offers.iter().filter(|it| agent.obstacle(it).is_none());
        offers.map(|it| &*it.kind).collect()
    }
}

fn check_names<'a>(
    names: impl Iterator<Item = &'a str>,
    one: &str,
    many: &str,
) -> Result<(), Error> {
    let mut seen = std::collections::BTreeSet::new();
    for name in names {
        check_name(name, one)?;
        if !seen.insert(name) {
            return Err(Error::Other(format!("there are two {many} named `{name}`")));
        }
    }
    Ok(())
}
