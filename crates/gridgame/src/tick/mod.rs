//! One tick: unpack the sprites that act, let them act, run timers and effects, test the
//! terminations, and pack all again. Sprites that nothing touches stay packed, and cost nothing.

mod assemble;
mod classes;
mod collisions;
mod contacts;
mod effects;
mod inventory;
mod logic;
mod pack;
mod physics;
mod population;
mod push;
mod queue;
mod spatial;
mod terminations;
mod timers;
mod unpack;
mod walk;
mod workspace;

use search_core::grid::Action;
use search_core::rand::SeedableRng;

pub use assemble::{Contents, SpriteData};
pub use logic::Logic;

use crate::compile::{TypeInfo, World};
use crate::sprite::{Body, BodyId};
use crate::state::{MAX_WORK, Standing, State};
use crate::vgdl::{Description, KindId, KindSet, Level, MAX_PLAYERS};
use crate::{Error, JavaRandom};
use workspace::Workspace;

/// Looking at this many sprites is as much work as one contact or effect.
const LOOKS_IN_A_UNIT: usize = 16;
const FIRST_TICKS_TRIED: usize = 4;
/// In place of player 1's avatar in a game for one.
const NO_AVATAR: BodyId = BodyId::MAX;

/// A level's tables, and the logic of the classes and effects that they name.
#[derive(Debug)]
pub struct Engine {
    pub world: World,
    logic: Logic,
}

impl Engine {
    /// The engine and its opening state.
    pub fn new(
        rules: &Description,
        logic: Logic,
        level: &Level<'_>,
    ) -> Result<(Self, State), Error> {
        let engine = Self {
            world: World::new(rules, level)?,
            logic,
        };
        let (start, ending) = engine.assemble(&engine.world.opening_contents(level));
        if let Some(line) = ending.filter(|_| engine.is_won_at_once(&start)) {
            let cause = format!("the level is won before any move, by {}:{line}", rules.file);
            return Err(level.unplayable(&cause));
        }
        Ok((engine, start))
    }

    /// A spawner may supply in the first tick what the level lacks.
    fn is_won_at_once(&self, start: &State) -> bool {
        let mut dice = JavaRandom::seed_from_u64(0);
        (0..FIRST_TICKS_TRIED).all(|_| {
            let mut state = start.clone();
            (0..self.world.players).for_each(|_| self.step(&mut state, Action::Nil, &mut dice));
            [
                state.head.standing,
                self.world.layout.globals(&state).standing,
            ]
            .contains(&Standing::Won)
        })
    }

    /// Takes one player's action, and plays the tick once each has chosen. A game that is over
    /// stays as it is.
    #[inline]
    pub fn step(&self, state: &mut State, action: Action, dice: &mut JavaRandom) {
        if !self.world.try_walk(state, action) {
            self.step_in_full(state, action, dice);
        }
    }

    #[inline(never)]
    fn step_in_full(&self, state: &mut State, action: Action, dice: &mut JavaRandom) {
        if state.status().is_over() {
            return;
        }
        let mut first_action = Some(action);
        if self.world.layout.first_global.is_some() {
            first_action = self.note_action(state, action, dice);
        }
        let Some(first_action) = first_action else {
            return;
        };
        Workspace::with(&self.world, |space| {
            let mut tick = Tick::new(self, state, space, dice);
            tick.unpack();
            tick.steer(0, first_action);
            if self.world.players > 1 {
                tick.steer(1, action);
            }
            tick.let_others_act();
            tick.find_all_contacts();
            tick.run_timers();
            tick.run_interactions();
            tick.test_terminations();
            tick.state.head.ticks_played += 1;
            tick.pack();
        });
    }

    /// Gives player 0's action, unless the tick must wait for player 1's.
    #[inline(never)]
    fn note_action(&self, state: &mut State, action: Action, dice: &JavaRandom) -> Option<Action> {
        let (world, mut first_action) = (&self.world, Some(action));
        world.layout.change_globals(state, |globals| {
            if world.players > 1 {
                first_action = globals.pending.take();
                globals.pending = first_action.is_none().then_some(action);
            }
            if world.has_second_dice && !globals.is_resampled && first_action.is_some() {
                globals.second_dice.get_or_insert_with(|| dice.clone());
            }
        });
        first_action
    }
}

pub struct Tick<'a> {
    world: &'a World,
    logic: &'a Logic,
    /// Until the tick is packed, its sprites are as the tick found them.
    state: &'a mut State,
    space: &'a mut Workspace,
    dice: &'a mut JavaRandom,
    /// The body that each player steers now.
    avatars: [BodyId; MAX_PLAYERS],
    /// Immobile sprites and then movable sprites have the serial numbers below this one.
    sleepers: u32,
    /// How many bodies are on a list.
    listed: usize,
    /// How often the movable sprites have been searched.
    searches: u32,
    /// What is left of [`MAX_WORK`].
    work_left: i64,
    /// Every sprite of a type outside this set is where the tick found it.
    undone_but: Option<KindSet>,
    /// The type that was last killed off whole, how many bodies there were then, and how many it had.
    killed_off: Option<(KindId, usize, u32)>,
    /// How often this tick has killed a sprite that it had killed already.
    repeated_kills: u32,
}

impl<'a> Tick<'a> {
    #[inline(always)]
    fn new(
        engine: &'a Engine,
        state: &'a mut State,
        space: &'a mut Workspace,
        dice: &'a mut JavaRandom,
    ) -> Self {
        let world = &engine.world;
        Self {
            world,
            logic: &engine.logic,
            sleepers: world.immobiles.all.len() as u32 + u32::from(state.head.movable),
            state,
            space,
            dice,
            avatars: [0, if world.players > 1 { 1 } else { NO_AVATAR }],
            listed: 0,
            searches: 0,
            work_left: MAX_WORK,
            undone_but: None,
            killed_off: None,
            repeated_kills: 0,
        }
    }

    /// The number of this tick, from 0.
    #[inline]
    fn number(&self) -> u16 {
        self.state.head.ticks_played
    }

    #[inline(always)]
    fn body(&self, id: BodyId) -> &Body {
        &self.space.bodies[id]
    }

    #[inline(always)]
    fn body_mut(&mut self, id: BodyId) -> &mut Body {
        &mut self.space.bodies[id]
    }

    #[inline(always)]
    fn info_of(&self, id: BodyId) -> &'a TypeInfo {
        self.world.info(self.body(id).kind)
    }

    #[inline(always)]
    fn spend(&mut self, work: usize) {
        self.work_left -= work as i64;
    }

    /// Whether the tick has passed the limit on work. It then does no more, and ends the game.
    #[inline(always)]
    fn is_over_limit(&self) -> bool {
        self.work_left < 0
    }

    /// Rolls the dice that stand for those of GVGAI that no seed fixes.
    fn roll_second_dice<T>(&mut self, roll: impl Fn(&mut JavaRandom) -> T) -> T {
        let mut rolled = None;
        self.world
            .layout
            .change_globals(self.state, |it| rolled = it.second_dice.as_mut().map(&roll));
        rolled.unwrap_or_else(|| roll(self.dice))
    }
}
