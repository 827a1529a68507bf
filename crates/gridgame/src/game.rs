//! A level of a VGDL game, as `search-core`'s traits see it.

use std::sync::OnceLock;

use search_core::grid::{Action, Event, Glance, GridView};
use search_core::rand::SeedableRng;
use search_core::{AsPuzzle, Game, Observe, Player, Puzzle, Status};

use crate::draw::Costume;
use crate::engine::World;
use crate::level::Level;
use crate::{Error, JavaRandom, Rules, Source, State, Warning};

/// One level of a VGDL game, ready to play. The [crate's example](crate) makes one.
///
/// A [`State`] belongs to the game that it came from. Using it with another is a logic error,
/// and may panic.
#[derive(Debug)]
pub struct GridGame {
    puzzle: GridPuzzle,
    warnings: Vec<Warning>,
    costumes: Vec<Costume>,
    /// Names the level in a snapshot. Most games never save one, so it is worked out when needed.
    pub(crate) checksum: OnceLock<u32>,
}

/// A [`GridGame`] whose dice fall the same way at every step, from [`AsPuzzle::as_puzzle`].
///
/// That makes a game of chance repeatable, but unlike the real one. Its key is a 64-bit hash. A
/// collision can hide a state from a search, so replay any plan that was joined together at equal keys.
#[derive(Debug)]
pub struct GridPuzzle {
    world: World,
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
    /// The level is malformed, too large, has no avatar, or is won before any move.
    pub fn new(rules: &Rules, level: &Source) -> Result<Self, Error> {
        let level = Level::read(level, rules)?;
        let (world, start) = World::compile(rules, &level)?;
        Ok(Self {
            puzzle: GridPuzzle { world, start },
            warnings: level.warnings,
            costumes: Costume::for_all(&rules.kinds),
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

    /// The name and amount of each resource that the live avatar holds, for traces and drawing.
    pub fn resources<'a>(&'a self, state: &State) -> impl Iterator<Item = (&'a str, i32)> {
        let (world, (_, holdings)) = (self.world(), self.world().belongings(state));
        holdings.map(|(kind, amount)| (&*world.names[usize::from(kind)], amount))
    }

    /// The live avatar's health points. In a game without health they are 0.
    pub fn health(&self, state: &State) -> i32 {
        self.world().belongings(state).0
    }

    pub(crate) fn costumes(&self) -> &[Costume] {
        &self.costumes
    }

    pub(crate) fn world(&self) -> &World {
        &self.puzzle.world
    }
}

/// The two types differ only in the dice that a step rolls. `$field` leads to the [`GridPuzzle`].
macro_rules! impl_game {
    ($game:ident $(.$field:ident)?, |$given:pat_param| $dice:expr) => {
        impl Game for $game {
            type State = State;
            type Action = Action;
            type Dice = JavaRandom;

            fn start(&self, _: &mut JavaRandom) -> State {
                self$(.$field)?.start.clone()
            }

            #[inline]
            fn actions(&self, state: &State, out: &mut Vec<Action>) {
                out.extend(self$(.$field)?.world.actions(state).iter().copied());
                out.push(Action::Nil);
            }

            #[inline]
            fn apply(&self, state: &mut State, action: Action, $given: &mut JavaRandom) {
                self$(.$field)?.world.step(state, action, $dice);
            }

            #[inline]
            fn status(&self, state: &State, _: Player) -> Status {
                state.status()
            }

            #[inline]
            fn score(&self, state: &State, _: Player) -> f64 {
                state.score().into()
            }

            /// Does nothing: as in GVGAI, a hidden sprite is left out of the view, not the model.
            fn resample(&self, _: &mut State, _: Player, _: &mut JavaRandom) {}

            /// Any action: one that the avatar does not have is `NIL`.
            fn allows(&self, _: &State, _: Action) -> bool {
                true
            }

            fn idle(&self, _: &State) -> Option<Action> {
                Some(Action::Nil)
            }

            fn ticks_left(&self, state: &State) -> Option<u32> {
                Some(self$(.$field)?.world.referee.ticks_left(state))
            }

            fn state_bytes(&self, state: &State) -> usize {
                state.bytes()
            }
        }

        impl Observe<Glance> for $game {
            #[inline]
            fn observe(&self, state: &State, glance: &mut Glance) {
                self$(.$field)?.world.glance(state, glance);
            }
        }

        /// The events of the last tick.
        impl Observe<Vec<Event>> for $game {
            fn observe(&self, state: &State, events: &mut Vec<Event>) {
                self$(.$field)?.world.events(state, events);
            }
        }

        impl Observe<GridView> for $game {
            fn observe(&self, state: &State, view: &mut GridView) {
                self$(.$field)?.world.view(state, view);
            }
        }
    };
}

impl_game!(GridGame.puzzle, |dice| dice);
impl_game!(GridPuzzle, |_| &mut JavaRandom::seed_from_u64(0));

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
        self.world.key(state)
    }
}
