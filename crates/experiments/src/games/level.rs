//! A level of any game, ready to play.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use search_core::input::{Source, Warning};
use search_core::{Budget, Player};

use super::Notation;
use super::episode::{self, Played};
use super::kind::{Kind, Playable};
use super::playthrough::AnyPlaythrough;
use super::seat::Match;
use crate::Error;
use crate::agents::{AgentSpec, Offer};

/// What a level was made from. [`Gameplan::reopen`](crate::Gameplan::reopen) makes it again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A VGDL game.
    Vgdl {
        /// The game's file.
        rules: Source,
        /// The level's file.
        level: Source,
    },
    /// A VGDL game space, with some of its parameters set.
    GameSpace {
        /// The game's file.
        rules: Source,
        /// The level's file.
        level: Source,
        /// As `SPEED=2:LIVES=3`.
        parameters: String,
    },
    /// A level of a Sokoban collection.
    Sokoban {
        /// Its board alone, under the collection's name.
        board: Source,
        /// Its number in the collection.
        number: usize,
    },
    /// A registered game.
    Named {
        /// A value of `--game`.
        game: String,
        /// The level's number, if the game has levels.
        level: Option<usize>,
    },
}

/// A [`Notation`] without its type.
trait Erased: Any + Send + Sync {
    fn offer(&self) -> &Offer;
    fn check(&self, agent: &AgentSpec) -> Result<(), Error>;
    fn players(&self) -> usize;
    fn instructions(&self, seat: Player) -> String;
    fn play(&self, setup: &Match<'_>) -> Result<Played, Error>;
    fn playthrough(&self, seed: u64) -> AnyPlaythrough;
}

impl<G: Playable> Erased for Notation<G> {
    fn offer(&self) -> &Offer {
        &self.kind.offer
    }

    fn check(&self, agent: &AgentSpec) -> Result<(), Error> {
        agent.check(self.offer(), &*self.game)
    }

    fn players(&self) -> usize {
        self.game.players()
    }

    fn instructions(&self, seat: Player) -> String {
        (self.kind.instructions)(seat)
    }

    fn play(&self, setup: &Match<'_>) -> Result<Played, Error> {
        episode::play(self, setup)
    }

    fn playthrough(&self, seed: u64) -> AnyPlaythrough {
        AnyPlaythrough::new(self, seed)
    }
}

type Pick = dyn Fn(u64) -> Result<Level, Error> + Send + Sync;

/// A level of any registered game, on which agents play by name. A clone shares the game.
///
/// ```
/// use experiments::search_core::Budget;
///
/// let gameplan = experiments::Gameplan::new();
/// let level = gameplan.open("connect4")?.level(0)?;
/// let (mcts, random) = (gameplan.find_agent("mcts:c=1")?, gameplan.find_agent("random")?);
/// let played = level.play(&[&random, &mcts], 7, Budget::default())?;
/// assert!(played.report(1).won);
/// # Ok::<(), experiments::Error>(())
/// ```
#[derive(Clone)]
pub struct Level {
    erased: Arc<dyn Erased>,
    origin: Arc<Origin>,
    fingerprint: u32,
    pub(super) warnings: Vec<Warning>,
    /// In a game space, gives the game that a seed picks.
    pub(super) pick: Option<Arc<Pick>>,
}

impl Level {
    /// `identity` is all the text that decides how the level plays.
    pub(super) fn new<G: Playable>(
        game: Arc<G>,
        kind: Arc<Kind<G>>,
        origin: Origin,
        identity: &[&str],
    ) -> Self {
        Self {
            erased: Arc::new(Notation::new(game, kind)),
            origin: Arc::new(origin),
            fingerprint: crc32fast::hash(identity.join("\0").as_bytes()),
            warnings: Vec::new(),
            pick: None,
        }
    }

    /// Its kind of game, as `list` names it: such as `vgdl`, `sokoban` or `connect4`.
    pub fn kind(&self) -> &str {
        &self.erased.offer().kind
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.erased.players()
    }

    /// A checksum of its rules and its layout. For a game of your own, it is of the game's name and
    /// revision and the level's number.
    pub fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// Whether it is a game space, in which [`Level::for_seed`] picks the parameters.
    pub fn is_game_space(&self) -> bool {
        self.pick.is_some()
    }

    /// Likely mistakes in the level's file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The game, if its type is `G`.
    pub fn downcast<G: Playable>(&self) -> Option<Arc<G>> {
        Some(self.notation::<G>()?.game.clone())
    }

    /// Checks that `agent` can play it.
    ///
    /// # Errors
    /// It cannot. The message names what the game lacks.
    pub fn check(&self, agent: &AgentSpec) -> Result<(), Error> {
        self.erased.check(agent)
    }

    /// An agent for each seat: `agent` in `seat`, and `opponent` in all others.
    pub fn seating<'a>(
        &self,
        agent: &'a AgentSpec,
        opponent: &'a AgentSpec,
        seat: Player,
    ) -> Vec<&'a AgentSpec> {
        let seats = 0..self.players();
        seats
            .map(|it| if it == seat { agent } else { opponent })
            .collect()
    }

    /// Plays one episode, with a new agent in each seat. An agent that panics resigns.
    ///
    /// # Errors
    /// There is not one agent for each player, one of them cannot play this game, or the episode
    /// was [stopped](crate::Gameplan::stop_when).
    pub fn play(&self, agents: &[&AgentSpec], seed: u64, budget: Budget) -> Result<Played, Error> {
        self.play_match(&Match::between(agents, seed, budget))
    }

    /// The level as an episode with `seed` plays it. Only a VGDL game space differs from seed to
    /// seed, in the parameters that are not set. It is loaded with those of seed 0.
    ///
    /// # Errors
    /// The level cannot be played with the parameters that `seed` picks.
    pub fn for_seed(&self, seed: u64) -> Result<Self, Error> {
        self.pick
            .as_ref()
            .map_or_else(|| Ok(self.clone()), |pick| pick(seed))
    }

    /// A game in progress, at its start, for a caller that chooses the actions. `seed` is for the
    /// dice: [`for_seed`](Self::for_seed) picks the parameters of a game space.
    pub fn playthrough(&self, seed: u64) -> AnyPlaythrough {
        self.erased.playthrough(seed)
    }

    pub(crate) fn notation<G: Playable>(&self) -> Option<&Notation<G>> {
        (&*self.erased as &dyn Any).downcast_ref()
    }

    pub(crate) fn play_match(&self, setup: &Match<'_>) -> Result<Played, Error> {
        self.for_seed(setup.seed)?.erased.play(setup)
    }

    pub(crate) fn instructions(&self, seat: Player) -> String {
        self.erased.instructions(seat)
    }

    /// What it was made from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// A Sokoban level, under the number that it had in its collection.
    pub(crate) fn numbered(mut self, new: usize) -> Self {
        if let Origin::Sokoban { number, .. } = Arc::make_mut(&mut self.origin) {
            *number = new;
        }
        self
    }

    /// A short name for people.
    pub(crate) fn title(&self) -> String {
        match self.origin() {
            Origin::Vgdl { level, .. } | Origin::GameSpace { level, .. } => stem(level.name()),
            Origin::Sokoban { board, number } => format!("{} {number}", stem(board.name())),
            Origin::Named { game, level: None } => game.clone(),
            Origin::Named {
                game,
                level: Some(number),
            } => format!("{game} {number}"),
        }
    }

    /// The files that it was read from.
    pub(crate) fn files(&self) -> Vec<&Path> {
        let sources = match self.origin() {
            Origin::Vgdl { rules, level } | Origin::GameSpace { rules, level, .. } => {
                vec![rules, level]
            }
            Origin::Sokoban { board, .. } => vec![board],
            Origin::Named { .. } => Vec::new(),
        };
        let paths = sources.into_iter().map(|source| Path::new(source.name()));
        paths.filter(|path| path.exists()).collect()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(&self.title()).finish()
    }
}

pub(super) fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref()
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
