//! One observation of a grid game, as the learner keeps it.

use search_core::Status;
use search_core::grid::{Action, Category, Direction, GridView};
use search_core::store::ones;
use smallvec::SmallVec;

/// A type number.
pub type Type = u8;
/// A set of types, with a bit for each.
pub type Types = u64;

/// Type numbers are below this.
pub const MAX_TYPES: usize = 63;
/// Health is kept as a resource with this number.
pub const HEALTH: Type = MAX_TYPES as Type;

pub fn types_in(types: Types) -> impl Iterator<Item = Type> {
    ones(types).map(|bit| bit as Type)
}

/// Numbers by key, in the order of the keys. Zeros are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amounts(SmallVec<[(u8, i32); 4]>);

impl Amounts {
    #[inline]
    pub fn get(&self, key: u8) -> i32 {
        self.iter().find(|it| it.0 == key).map_or(0, |it| it.1)
    }

    pub fn set(&mut self, key: u8, amount: i32) {
        self.0.retain(|it| it.0 != key);
        if amount != 0 {
            let place = self.0.partition_point(|it| it.0 < key);
            self.0.insert(place, (key, amount));
        }
    }

    /// As `clone_from`, without its cost for each item.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.0.clear();
        self.0.extend_from_slice(&other.0);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u8, i32)> + '_ {
        self.0.iter().copied()
    }
}

/// The avatar, or an object that slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// In reading order.
    pub cell: u32,
    pub kind: Type,
    pub heading: Option<Direction>,
    pub past: Past,
}

/// What happened to a sprite in the last tick. Sliding often pauses after either event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Past {
    #[default]
    Old,
    /// It got its type, or was set going.
    New,
    /// It is a sliding avatar, and removed something.
    Took,
}

/// The size of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
}

impl Grid {
    /// The next cell, on the far side if the step crosses the edge, and whether it does.
    #[inline]
    pub fn next(self, cell: u32, direction: Direction) -> (u32, bool) {
        let (width, last_row) = (self.width, self.width * (self.height - 1));
        match direction {
            Direction::Up if cell < width => (cell + last_row, true),
            Direction::Up => (cell - width, false),
            Direction::Down if cell >= last_row => (cell - last_row, true),
            Direction::Down => (cell + width, false),
            Direction::Left if cell.is_multiple_of(width) => (cell + width - 1, true),
            Direction::Left => (cell - 1, false),
            Direction::Right if (cell + 1).is_multiple_of(width) => (cell + 1 - width, true),
            Direction::Right => (cell + 1, false),
        }
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys(u8);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const ARROWS: Self = Self(0b1111);

    pub fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        let pressed = actions.into_iter().filter(|&it| it != Action::Nil);
        Self(pressed.fold(0, |keys, action| keys | 1 << action as u8))
    }

    /// What `action` amounts to: any other key is `NIL`.
    #[inline]
    pub fn filter(self, action: Action) -> Action {
        if self.0 >> action as u8 & 1 == 1 {
            action
        } else {
            Action::Nil
        }
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Action> {
        ones(self.0).map(|bit| Action::ALL[bit])
    }
}

/// All of an observation but its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Readout {
    pub avatar: Option<Sprite>,
    pub held: Amounts,
    pub keys: Keys,
    pub score: i32,
    pub status: Status,
    pub ticks_left: Option<u32>,
    /// Whether a model can express it: all stands squarely on a cell, and the score is whole.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub grid: Grid,
    /// The types in each cell, without the avatar.
    pub cells: Vec<Types>,
    /// One for each type of the game.
    pub categories: Vec<Category>,
    pub readout: Readout,
}

/// Why a game cannot be learned, or played by a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The game has more types than a model can hold.
    #[error("the game has {0} types, and a model holds at most {MAX_TYPES}")]
    TooManyTypes(usize),
    /// The game has this many players.
    #[error("the game has {0} players, and a model is of a game for one")]
    Players(usize),
    /// The level is not of the game that the model, or the first level, is of.
    #[error("it has {found} types where {expected} were expected, so it is of another game")]
    OtherGame {
        /// The types of the model.
        expected: usize,
        /// The types of the level.
        found: usize,
    },
    /// A view shows a type number that is not below its [`kinds`](GridView::kinds).
    #[error("the view shows type {0}, which is not below its number of types")]
    UndeclaredType(u16),
    /// The grid changed its size during play.
    #[error("the grid changed its size during play")]
    Resized,
    /// The game does not allow the action with this number, counted from 1.
    #[error("the game does not allow action {0}")]
    Foul(usize),
    /// The grid has no cells.
    #[error("the grid has no cells")]
    NoCells,
    /// There is neither a level nor a recording.
    #[error("there is no level to learn from")]
    NoLevels,
}

impl Frame {
    pub fn new(
        view: &GridView,
        actions: &[Action],
        (score, status): (f64, Status),
        ticks_left: Option<u32>,
    ) -> Result<Self, GameError> {
        let kind_of = |kind: u16| {
            let known = (kind < view.kinds).then_some(kind as Type);
            known.ok_or(GameError::UndeclaredType(kind))
        };
        let (width, height) = (u32::from(view.width()), u32::from(view.height()));
        if usize::from(view.kinds) > MAX_TYPES {
            return Err(GameError::TooManyTypes(view.kinds.into()));
        } else if width * height == 0 {
            return Err(GameError::NoCells);
        }
        let mut cells = vec![0; (width * height) as usize];
        let mut categories = vec![Category::Movable; view.kinds.into()];
        let mut is_exact = f64::from(score as i32) == score;
        for object in view.objects() {
            if let Some(cell) = view.index_of(object.cell) {
                cells[cell] |= 1 << kind_of(object.kind)?;
                categories[usize::from(object.kind)] = object.category;
                is_exact &= object.offset == (0, 0);
            }
        }
        let (mut avatar, mut held) = (None, Amounts::default());
        if let Some(seen) = view.avatar
            && let Some(cell) = view.index_of(seen.cell)
        {
            is_exact &= !seen.between_cells;
            avatar = Some(Sprite {
                cell: cell as u32,
                kind: kind_of(seen.kind)?,
                heading: seen.facing,
                past: Past::Old,
            });
            held.set(HEALTH, view.health);
            for &(kind, amount) in &view.resources {
                held.set(kind_of(kind)?, amount);
            }
        }
        Ok(Self {
            grid: Grid { width, height },
            cells,
            categories,
            readout: Readout {
                avatar,
                held,
                keys: Keys::of(actions.iter().copied()),
                score: score as i32,
                status,
                ticks_left,
                is_exact,
            },
        })
    }

    pub fn check_types(&self, expected: usize) -> Result<(), GameError> {
        match self.categories.len() {
            found if found == expected => Ok(()),
            found => Err(GameError::OtherGame { expected, found }),
        }
    }

    /// The types that are anywhere on the grid.
    pub fn present(&self) -> Types {
        self.cells.iter().fold(0, |all, types| all | types)
    }

    /// The cells that differ in `other`, with what they hold there.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, Types)> + 'a {
        let pairs = self.cells.iter().zip(&other.cells).zip(0..);
        pairs.filter_map(|((old, &new), cell)| (*old != new).then_some((cell, new)))
    }
}
