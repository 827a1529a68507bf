//! A model and a level, compiled into a game.

mod level;
mod program;
mod tick;

use std::sync::Arc;

use search_core::grid::{Action, Avatar, Category, Cell, Event, Glance, GridView, Object};
use search_core::{AsPuzzle, Dice, Game, Observe, Player, Puzzle, Status};

use super::frame::{Frame, HEALTH, Sprite, types_in};
use super::observe::{Tick, Tracker};
use crate::hash::{Set, mix};
use level::Level;
pub use level::ModelState;
pub use program::Program;
pub use tick::Steps;

/// A level that is played by the rules of a [`Model`](super::Model), from
/// [`Model::game`](super::Model::game). Its key is a 64-bit hash.
#[derive(Clone, Debug)]
pub struct ModelGame {
    pub(super) program: Arc<Program>,
    pub(super) level: Level,
    pub(super) start: ModelState,
    categories: Vec<Category>,
    /// Actions that do nothing in one position, since what they really do is not understood.
    pub(super) avoided: Set<(u64, Action)>,
}

/// How a prediction compares with what happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Wrong,
    RightButForScore,
    RightButForIgnoredTypes,
    Right,
}

impl Verdict {
    pub fn is_surprise(self) -> bool {
        self < Self::RightButForIgnoredTypes
    }
}

impl ModelGame {
    /// The game that starts in `frame`, which has the program's number of types.
    pub(super) fn new(program: &Arc<Program>, frame: &Frame, tracker: &Tracker) -> Self {
        let (level, start) = Level::new(frame, tracker, program.changing, program.info.ignored);
        Self {
            program: Arc::clone(program),
            level,
            start,
            categories: frame.categories.clone(),
            avoided: Set::default(),
        }
    }

    /// Compares `tick`, which begins where this game does, with its prediction.
    pub(super) fn judge(
        &self,
        Tick {
            before,
            action,
            after,
        }: Tick<'_>,
    ) -> Verdict {
        let mut state = self.start.clone();
        self.tick(&mut state, action);
        let (seen, ignored) = (&after.readout, self.program.info.ignored);
        let essence = |avatar: Option<Sprite>| {
            avatar.map(|it| {
                (
                    it.cell,
                    it.kind,
                    it.heading.filter(|_| self.program.info.slides(it.kind)),
                )
            })
        };
        let mut cells = after.cells.iter().zip(0..);
        if !seen.is_exact
            || essence(seen.avatar) != essence(state.head.avatar)
            || (seen.status, &seen.held) != (state.head.status, &state.held)
            || cells.any(|(types, cell)| types & !ignored != self.level.content(&state, cell))
        {
            Verdict::Wrong
        } else if seen.score != state.head.score {
            Verdict::RightButForScore
        } else if before
            .cells
            .iter()
            .zip(&after.cells)
            .any(|(old, new)| (old ^ new) & ignored != 0)
        {
            Verdict::RightButForIgnoredTypes
        } else {
            Verdict::Right
        }
    }

    /// The key, without the tick. It leaves out what no rule can see.
    #[inline]
    pub(super) fn position_key(&self, state: &ModelState) -> u64 {
        let Program {
            info,
            is_facing_read,
            is_new_read,
            ..
        } = &*self.program;
        let packed = |it: &Sprite| {
            let is_heading_read = *is_facing_read || info.slides(it.kind);
            let heading = it
                .heading
                .filter(|_| is_heading_read)
                .map_or(0, |it| it as u64 + 1);
            let past = if *is_new_read || info.slides(it.kind) {
                it.past as u64
            } else {
                0
            };
            u64::from(it.cell) << 16 | u64::from(it.kind) << 8 | heading << 2 | past
        };
        let avatar = state.head.avatar.as_ref().map_or(u64::MAX >> 2, packed);
        let held = state
            .held
            .iter()
            .map(|(resource, amount)| u64::from(resource) << 32 | u64::from(amount as u32));
        let rest = state.sliders.iter().map(packed).chain(held);
        rest.fold(
            mix(state.head.layout, avatar << 2 | state.head.status as u64),
            mix,
        )
    }

    fn cell_at(&self, cell: u32) -> Cell {
        let width = self.level.grid.width;
        Cell {
            x: (cell % width) as i32,
            y: (cell / width) as i32,
        }
    }

    #[inline]
    fn avatar_of(&self, state: &ModelState) -> Option<Avatar> {
        let sprite = state.head.avatar?;
        let mut avatar = Avatar::new(self.cell_at(sprite.cell), sprite.kind.into());
        avatar.facing = sprite.heading;
        Some(avatar)
    }
}

fn resources_of(state: &ModelState) -> impl Iterator<Item = (u16, i32)> + '_ {
    let held = state.held.iter().filter(|it| it.0 != HEALTH);
    held.map(|(kind, amount)| (kind.into(), amount))
}

impl Game for ModelGame {
    type State = ModelState;
    type Action = Action;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> ModelState {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &ModelState, out: &mut Vec<Action>) {
        if let Some(avatar) = state.head.avatar {
            out.extend(self.program.info.keys_of(avatar.kind).iter());
        }
        out.push(Action::Nil);
    }

    #[inline]
    fn apply(&self, state: &mut ModelState, action: Action, _: &mut Dice) {
        self.tick(state, action);
    }

    #[inline]
    fn status(&self, state: &ModelState, _: Player) -> Status {
        state.head.status
    }

    #[inline]
    fn score(&self, state: &ModelState, _: Player) -> f64 {
        state.head.score.into()
    }

    fn resample(&self, _: &mut ModelState, _: Player, _: &mut Dice) {}

    /// Any action: one that the avatar does not have is `NIL`.
    fn allows(&self, _: &ModelState, _: Action) -> bool {
        true
    }

    fn idle(&self, _: &ModelState) -> Option<Action> {
        Some(Action::Nil)
    }

    fn ticks_left(&self, state: &ModelState) -> Option<u32> {
        state.head.ticks_left
    }

    fn state_bytes(&self, state: &ModelState) -> usize {
        size_of::<ModelState>() + size_of_val(&state.boards[..]) + size_of_val(&state.sliders[..])
    }
}

impl Puzzle for ModelGame {
    type Key = u64;

    #[inline]
    fn key(&self, state: &ModelState) -> u64 {
        let ticks = state
            .head
            .ticks_left
            .filter(|_| self.program.is_won_on_time);
        ticks
            .map(u64::from)
            .into_iter()
            .fold(self.position_key(state), mix)
    }
}

impl AsPuzzle for ModelGame {
    type Puzzle = Self;

    fn as_puzzle(&self) -> &Self {
        self
    }
}

impl Observe<Glance> for ModelGame {
    #[inline]
    fn observe(&self, state: &ModelState, glance: &mut Glance) {
        glance.avatar = self.avatar_of(state);
        glance.layout = state.head.layout;
        glance.health = state.held.get(HEALTH);
        glance.resources = resources_of(state).fold(0, |sum, it| sum.saturating_add(it.1));
    }
}

/// What the avatar stepped into or against in the last tick.
impl Observe<Vec<Event>> for ModelGame {
    fn observe(&self, state: &ModelState, events: &mut Vec<Event>) {
        events.clear();
        if let Some(Avatar { kind, cell, .. }) = self.avatar_of(state) {
            events.extend(
                types_in(state.head.met).map(|it| Event::new(kind, it.into(), false, cell)),
            );
        }
    }
}

impl Observe<GridView> for ModelGame {
    fn observe(&self, state: &ModelState, view: &mut GridView) {
        let grid = self.level.grid;
        view.reset(grid.width as u16, grid.height as u16);
        (view.kinds, view.cell_size) = (self.categories.len() as u16, 1);
        (view.avatar, view.health) = (self.avatar_of(state), state.held.get(HEALTH));
        view.resources.extend(resources_of(state));
        self.observe(state, &mut view.events);
        let mut add = |cell, kind: u8| {
            view.add(Object::new(
                cell,
                kind.into(),
                self.categories[usize::from(kind)],
            ));
        };
        for (row, y) in self.level.fixed.chunks(grid.width as usize).zip(0..) {
            for (&types, x) in row.iter().zip(0..) {
                types_in(types).for_each(|kind| add(Cell { x, y }, kind));
            }
        }
        for &kind in &self.level.changing {
            self.level
                .cells_of(state, kind)
                .for_each(|cell| add(self.cell_at(cell), kind));
        }
    }
}
