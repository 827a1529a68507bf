//! A level of a VGDL game, as `search-core`'s traits see it.

use std::sync::OnceLock;

use search_core::grid::{Action, Event, Glance, GridView};
use search_core::rand::SeedableRng;
use search_core::{AsPuzzle, Game, Observe, Player, Puzzle, Status};

use crate::compile::World;
use crate::draw::Appearance;
use crate::tick::Engine;
use crate::vgdl::Level;
use crate::{Error, JavaRandom, Rules, Source, State, Warning};

/// One level of a VGDL game, ready to play. The [crate's example](crate) makes one.
///
/// With two players, a tick is two [simultaneous](Game::is_simultaneous) turns: [`Game::apply`]
/// notes player 0's action, and plays the tick when it is given player 1's.
///
/// A [`State`] belongs to the game that it came from. Using it with another is a logic error,
/// and may panic.
#[derive(Debug)]
pub struct GridGame {
    puzzle: GridPuzzle,
    warnings: Vec<Warning>,
    appearances: Vec<Appearance>,
    /// Names the level in a snapshot. Most games never save one, so it is worked out when needed.
    pub(crate) checksum: OnceLock<u32>,
}

/// A [`GridGame`] whose dice fall the same way at every step, from [`AsPuzzle::as_puzzle`].
///
/// That makes a game of chance repeatable, but unlike the real one. Its key is a 64-bit hash. A
/// collision can hide a state from a search, so replay any plan that was joined together at equal keys.
/// A game for two is no puzzle: a search would choose the actions of both, and play for player 0.
#[derive(Debug)]
pub struct GridPuzzle {
    engine: Engine,
    start: State,
}

/// A sprite with its type's name, for traces and drawing. Agents are never given these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// The name of its most specific type.
    pub name: &'a str,
    /// Its left edge, in pixels.
    pub x: i64,
    /// Its top edge, in pixels.
    pub y: i64,
}

impl GridGame {
    /// Compiles `rules` for one `level`.
    ///
    /// # Errors
    /// The level is malformed, too large, lacks an avatar, or is won before any move.
    pub fn new(rules: &Rules, level: &Source) -> Result<Self, Error> {
        let level = Level::read(level, &rules.description)?;
        let (engine, start) = Engine::new(&rules.description, rules.logic.clone(), &level)?;
        Ok(Self {
            puzzle: GridPuzzle { engine, start },
            warnings: level.warnings,
            appearances: Appearance::for_all(&rules.description.kinds),
            checksum: OnceLock::new(),
        })
    }

    /// Likely mistakes in the level that do not stop it from being played.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The opening state, which does not depend on the dice.
    pub fn start_state(&self) -> &State {
        &self.puzzle.start
    }

    /// The pixels along the side of a cell.
    pub fn block_size(&self) -> u32 {
        self.world().grid.block as u32
    }

    /// Every live sprite of `state`, hidden ones included.
    pub fn sprites<'a>(&'a self, state: &State) -> impl Iterator<Item = Sprite<'a>> {
        let world = self.world();
        world.sprites(state).map(|sprite| {
            let point = sprite.point();
            Sprite {
                name: &world.names[usize::from(sprite.kind())],
                x: point.x.into(),
                y: point.y.into(),
            }
        })
    }

    /// The names of the sprite types, in the order of the numbers by which agents know them.
    pub fn type_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.world().names.iter().map(String::as_str)
    }

    /// The name and amount of each resource that the live avatar holds, for traces and drawing.
    pub fn resources<'a>(&'a self, state: &State) -> impl Iterator<Item = (&'a str, i32)> {
        self.resources_of(state, 0)
    }

    /// The [resources](Self::resources) of a `player` of the game.
    pub fn resources_of<'a>(
        &'a self,
        state: &State,
        player: Player,
    ) -> impl Iterator<Item = (&'a str, i32)> {
        let (world, (_, holdings)) = (self.world(), self.world().belongings(state, player));
        holdings.map(|(kind, amount)| (&*world.names[usize::from(kind)], amount))
    }

    /// The live avatar's health points. In a game without health they are 0.
    pub fn health(&self, state: &State) -> i32 {
        self.health_of(state, 0)
    }

    /// The [health](Self::health) of a `player` of the game.
    pub fn health_of(&self, state: &State, player: Player) -> i32 {
        self.world().belongings(state, player).0
    }

    /// The actions of a `player` of the game, whoever is to move, without `NIL`.
    pub fn actions_of(&self, state: &State, player: Player) -> &'static [Action] {
        self.world().actions(state, player)
    }

    /// The value of each of the game's counters (`no_counters`).
    pub fn counters(&self, state: &State) -> impl Iterator<Item = i32> {
        self.world().layout.counters(state)
    }

    pub(crate) fn appearances(&self) -> &[Appearance] {
        &self.appearances
    }

    pub(crate) fn world(&self) -> &World {
        &self.puzzle.engine.world
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.puzzle.engine
    }
}

/// The two types differ only in the dice that a step rolls. `$field` leads to the [`GridPuzzle`].
macro_rules! impl_game {
    ($game:ident $(.$field:ident)?, |$given:pat_param| $dice:expr, hides_dice: $hides_dice:literal) => {
        impl Game for $game {
            type State = State;
            type Action = Action;
            type Dice = JavaRandom;

            #[inline]
            fn players(&self) -> usize {
                self$(.$field)?.engine.world.players
            }

            #[inline]
            fn turn(&self, state: &State) -> Player {
                self$(.$field)?.engine.world.turn(state)
            }

            fn start(&self, _: &mut JavaRandom) -> State {
                self$(.$field)?.start.clone()
            }

            #[inline]
            fn actions(&self, state: &State, out: &mut Vec<Action>) {
                let world = &self$(.$field)?.engine.world;
                out.extend(world.actions(state, world.turn(state)).iter().copied());
                out.push(Action::Nil);
            }

            #[inline]
            fn apply(&self, state: &mut State, action: Action, $given: &mut JavaRandom) {
                self$(.$field)?.engine.step(state, action, $dice);
            }

            #[inline]
            fn status(&self, state: &State, player: Player) -> Status {
                self$(.$field)?.engine.world.standing(state, player).status()
            }

            #[inline]
            fn score(&self, state: &State, player: Player) -> f64 {
                self$(.$field)?.engine.world.score(state, player).into()
            }

            /// Redraws the other player's pending action. As in GVGAI, a hidden sprite is left out
            /// of the view, not the model.
            #[inline]
            fn resample(&self, state: &mut State, viewer: Player, dice: &mut JavaRandom) {
                self$(.$field)?.engine.world.resample(state, viewer, $hides_dice, dice);
            }

            /// Any action: one that the avatar does not have is `NIL`.
            fn allows(&self, _: &State, _: Action) -> bool {
                true
            }

            fn idle(&self, _: &State) -> Option<Action> {
                Some(Action::Nil)
            }

            fn ticks_left(&self, state: &State) -> Option<u32> {
                let world = &self$(.$field)?.engine.world;
                let ticks = world.terminations.ticks_left(state.ticks_played());
                Some((ticks * world.players as u32).saturating_sub(world.turn(state) as u32))
            }

            fn state_bytes(&self, state: &State) -> usize {
                state.bytes()
            }

            #[inline]
            fn is_simultaneous(&self, _: &State) -> bool {
                self.players() > 1
            }

            #[inline]
            fn pending_actions(&self, state: &State) -> usize {
                self.turn(state)
            }

            #[inline]
            fn retract_pending(&self, state: &mut State) {
                self$(.$field)?.engine.world.layout.change_globals(state, |it| it.pending = None);
            }
        }

        impl Observe<Glance> for $game {
            #[inline]
            fn observe(&self, state: &State, glance: &mut Glance) {
                self$(.$field)?.engine.world.glance(state, 0, glance);
            }

            #[inline]
            fn observe_as(&self, state: &State, viewer: Player, glance: &mut Glance) {
                self$(.$field)?.engine.world.glance(state, viewer, glance);
            }
        }

        /// The events of the last tick.
        impl Observe<Vec<Event>> for $game {
            fn observe(&self, state: &State, events: &mut Vec<Event>) {
                self$(.$field)?.engine.world.events(state, events);
            }
        }

        impl Observe<GridView> for $game {
            fn observe(&self, state: &State, view: &mut GridView) {
                self$(.$field)?.engine.world.view(state, 0, view);
            }

            fn observe_as(&self, state: &State, viewer: Player, view: &mut GridView) {
                self$(.$field)?.engine.world.view(state, viewer, view);
            }
        }
    };
}

impl_game!(GridGame.puzzle, |dice| dice, hides_dice: true);
impl_game!(GridPuzzle, |_| &mut JavaRandom::seed_from_u64(0), hides_dice: false);

impl AsPuzzle for GridGame {
    type Puzzle = GridPuzzle;

    fn as_puzzle(&self) -> &GridPuzzle {
        &self.puzzle
    }
}

impl Puzzle for GridPuzzle {
    type Key = u64;

    #[inline]
    fn key(&self, state: &State) -> u64 {
        self.engine.world.key(state)
    }
}
