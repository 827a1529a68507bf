//! What an agent sees of a grid game, as in GVGAI: positions, type numbers and categories, but
//! no names and no rules.

mod view;

use std::fmt;
use std::str::FromStr;

pub use view::GridView;

/// A way along the grid. `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in `x` and `y` of one step.
    #[inline]
    pub fn delta(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

/// One of GVGAI's actions. It prints as `UP`, and parses with or without `ACTION_`, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The up key.
    Up,
    /// The down key.
    Down,
    /// The left key.
    Left,
    /// The right key.
    Right,
    /// The key that shoots or uses.
    Use,
    /// No key.
    Nil,
}

impl Action {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Use,
        Self::Nil,
    ];

    /// The direction of an arrow key.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }

    fn name(self) -> &'static str {
        ["UP", "DOWN", "LEFT", "RIGHT", "USE", "NIL"][self as usize]
    }
}

impl From<Direction> for Action {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Action {
    type Err = ParseActionError;

    fn from_str(word: &str) -> Result<Self, ParseActionError> {
        let word = word.to_ascii_uppercase();
        let name = word.strip_prefix("ACTION_").unwrap_or(&word);
        Self::ALL
            .into_iter()
            .find(|action| action.name() == name)
            .ok_or(ParseActionError)
    }
}

/// The word is not an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the actions are UP, DOWN, LEFT, RIGHT, USE and NIL")]
#[non_exhaustive]
pub struct ParseActionError;

/// A square, counted from the top left. It may lie off the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The steps to `other`, if nothing is in the way.
    #[inline]
    pub fn distance_to(self, other: Self) -> u32 {
        self.x
            .abs_diff(other.x)
            .saturating_add(self.y.abs_diff(other.y))
    }

    /// The neighbour in `direction`.
    #[inline]
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        Self {
            x: self.x.wrapping_add(dx),
            y: self.y.wrapping_add(dy),
        }
    }
}

/// GVGAI's rough sorting of objects. It does not say what an object does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// A player's figure.
    Avatar,
    /// Something to collect.
    Resource,
    /// A door or portal.
    Portal,
    /// A figure that the game moves.
    Npc,
    /// Declared as standing still.
    Immovable,
    /// Made by the avatar.
    FromAvatar,
    /// Anything else.
    Movable,
}

/// A visible thing other than the avatar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// The cell that holds its top left corner.
    pub cell: Cell,
    /// Its type number.
    pub kind: u16,
    /// Its category.
    pub category: Category,
    /// The pixels from that cell's top left corner to its own: to the right, and down.
    pub offset: (u16, u16),
}

impl Object {
    /// An object of type number `kind`.
    #[inline]
    pub fn new(cell: Cell, kind: u16, category: Category) -> Self {
        Self {
            cell,
            kind,
            category,
            offset: (0, 0),
        }
    }
}

/// The player's figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Avatar {
    /// The cell that holds its top left corner.
    pub cell: Cell,
    /// Its type number.
    pub kind: u16,
    /// Where it looks, if anywhere.
    pub facing: Option<Direction>,
    /// Whether it is part of the way from one cell to the next.
    pub between_cells: bool,
    /// The pixels from its cell's top left corner to its own: to the right, and down.
    pub offset: (u16, u16),
}

impl Avatar {
    /// An avatar that stands squarely on `cell` and looks nowhere.
    #[inline]
    pub fn new(cell: Cell, kind: u16) -> Self {
        Self {
            cell,
            kind,
            facing: None,
            between_cells: false,
            offset: (0, 0),
        }
    }
}

/// A meeting of the avatar, or of something that it shot, with another object, to which some rule
/// applied. A tick has at most one for each pair of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The type number of the avatar or the shot.
    pub own: u16,
    /// The type number of what it met.
    pub other: u16,
    /// Whether it was a shot.
    pub by_shot: bool,
    /// Where the rule left the avatar or the shot.
    pub cell: Cell,
}

impl Event {
    /// An event of these parts.
    #[inline]
    pub fn new(own: u16, other: u16, by_shot: bool, cell: Cell) -> Self {
        Self {
            own,
            other,
            by_shot,
            cell,
        }
    }
}

/// A view that is cheap enough to take after every step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glance {
    /// The avatar, while it lives.
    pub avatar: Option<Avatar>,
    /// A hash of the type and position of every visible object but the avatar.
    pub layout: u64,
    /// The avatar's health points: 0 if it is dead or the game has none.
    pub health: i32,
    /// The sum of all the resources that the avatar holds.
    pub resources: i32,
}
