//! A game as a user registers it.

use std::fmt::Display;
use std::sync::Arc;

use cluster_search::SeenAsGrid;
use mcts::Watchable;
use search_core::{AsPuzzle, Player};

use super::kind::{Encoding, Kind, Playable};
use super::{Family, Level, LoadedGame, NamedGame, Origin};
use crate::agents::{AgentEntry, Capability, builtin};

/// A game for [`Gameplan::game`](crate::Gameplan::game). Every command then takes its name, and
/// the built-in agents that need only [`Game`](search_core::Game) play it.
///
/// ```
/// use experiments::{GameEntry, Gameplan};
/// use mask_tree_ga::MnkGame;
///
/// let gomoku = GameEntry::new("gomoku", "Five in a row", MnkGame::new("8,8,5".parse()?))
///     .perfect_information()
///     .action_names(|cell| cell.to_string())
///     .show(|_, position, _seat| position.to_string());
/// let line = "duel --game gomoku --agents mcts,random --games 2 --budget steps=100";
/// Gameplan::new().game(gomoku).try_run(line.split(' '))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct GameEntry<G: Playable> {
    summary: String,
    revision: String,
    levels: Vec<Arc<G>>,
    has_levels: bool,
    agents: Vec<AgentEntry>,
    pub(super) kind: Kind<G>,
}

impl<G: Playable> GameEntry<G> {
    /// A game without levels. The `name` takes only `a` to `z`, digits, `-` and `_`.
    pub fn new(name: &str, summary: impl Into<String>, game: G) -> Self {
        Self {
            has_levels: false,
            ..Self::with_levels(name, summary, [game])
        }
    }

    /// A game whose `levels` count from 0.
    pub fn with_levels(
        name: &str,
        summary: impl Into<String>,
        levels: impl IntoIterator<Item = G>,
    ) -> Self {
        Self {
            summary: summary.into(),
            revision: String::new(),
            levels: levels.into_iter().map(Arc::new).collect(),
            has_levels: true,
            agents: Vec::new(),
            kind: Kind::new(name, &[]),
        }
    }

    /// Names this version of the rules and levels. Change it with them, so that an experiment does
    /// not reuse the runs of another.
    pub fn revision(mut self, revision: impl Display) -> Self {
        self.revision = revision.to_string();
        self
    }

    /// Promises that it has no chance and hides nothing, so that `mcts` proves wins and losses.
    pub fn perfect_information(mut self) -> Self {
        self.kind
            .offer
            .capabilities
            .push(Capability::PerfectInformation);
        self
    }

    /// Lets the planners play it: `bfs`, `ucs` and `asimov`.
    pub fn puzzle(mut self) -> Self
    where
        G: AsPuzzle<Puzzle: 'static>,
    {
        if self.levels.iter().all(|level| level.players() == 1) {
            self.kind.offer.capabilities.push(Capability::Puzzle);
        }
        self.agents.extend(builtin::for_puzzles::<G>());
        self
    }

    /// Lets every agent for grid games play it, the planners included.
    pub fn grid(mut self) -> Self
    where
        G: AsPuzzle<Puzzle: SeenAsGrid + 'static> + Watchable,
    {
        self.kind.offer.capabilities.push(Capability::Grid);
        self.agents.extend(builtin::for_grids::<G>());
        self.puzzle()
    }

    /// Stops an episode after this many ticks. The default is a million.
    pub fn max_ticks(mut self, ticks: u64) -> Self {
        self.kind.max_ticks = Some(ticks);
        self
    }

    /// Names the actions, as people type them and results list them. The default is their `Debug` form.
    pub fn action_names(mut self, name: fn(G::Action) -> String) -> Self {
        self.kind.action_name = name;
        self
    }

    /// Draws a state in text, as a seat may see it, for `play` and `replay`.
    pub fn show(mut self, show: fn(&G, &G::State, Player) -> String) -> Self {
        self.kind.show = Some(show);
        self
    }

    /// Numbers the `actions` for an [`AnyPlaythrough`](super::AnyPlaythrough), and lets it observe.
    /// `features` appends what a seat sees, as an array of `shape`.
    pub fn encoding(
        mut self,
        actions: impl IntoIterator<Item = G::Action>,
        shape: &[usize],
        features: fn(&G, &G::State, Player, &mut Vec<f32>),
    ) -> Self {
        let (actions, shape) = (Vec::from_iter(actions), shape.to_vec());
        let encode = move |_: &G| Encoding {
            actions: actions.clone(),
            shape: shape.clone(),
            features,
        };
        self.kind.encoding = Some(Arc::new(encode));
        self
    }

    pub(crate) fn into_family(self) -> Family {
        let Self {
            summary,
            revision,
            levels,
            has_levels,
            mut agents,
            kind,
        } = self;
        let (offer, kind) = (kind.offer.clone(), Arc::new(kind));
        agents.extend(builtin::for_any_game::<G>(&offer.capabilities));
        let (name, count) = (offer.kind.clone(), levels.len());
        let mut game = LoadedGame::new(name.clone(), 0..count, move |number| {
            let name = &kind.offer.kind;
            let origin = Origin::Named {
                game: name.clone(),
                level: has_levels.then_some(number),
            };
            let identity = [name, &revision, &*number.to_string()];
            Ok(Level::new(
                levels[number].clone(),
                kind.clone(),
                origin,
                &identity,
            ))
        });
        game.has_levels = has_levels;
        Family {
            offers: vec![offer],
            agents,
            games: vec![NamedGame {
                kind: name.clone(),
                name,
                summary,
                levels: if has_levels { count } else { 0 },
                settings: Vec::new(),
                yields_to_file: false,
                open: Box::new(move |_| Ok(game.clone())),
            }],
        }
    }
}
