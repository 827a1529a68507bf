//! What an agent sees of a grid game, as in GVGAI: positions, type numbers and categories, but
//! no names and no rules.

use std::fmt;
use std::str::FromStr;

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
}

impl Object {
    /// An object of type number `kind`.
    #[inline]
    pub fn new(cell: Cell, kind: u16, category: Category) -> Self {
        Self {
            cell,
            kind,
            category,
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
}

/// The whole visible grid. Keep one and let [`Observe`](crate::Observe) refill it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GridView {
    /// The avatar, while it lives.
    pub avatar: Option<Avatar>,
    width: u16,
    height: u16,
    objects: Vec<Object>,
    /// For each cell, the last object added to it.
    top: Vec<u32>,
    /// For each object, the one added to its cell before it.
    below: Vec<u32>,
}

const NO_OBJECT: u32 = u32::MAX;

impl GridView {
    /// Empties the view and gives it a size.
    pub fn reset(&mut self, width: u16, height: u16) {
        (self.avatar, self.width, self.height) = (None, width, height);
        self.objects.clear();
        self.below.clear();
        self.top.clear();
        self.top
            .resize(usize::from(width) * usize::from(height), NO_OBJECT);
    }

    /// Adds an object. One that is off the grid cannot be seen, and is left out.
    #[inline]
    pub fn add(&mut self, object: Object) {
        if let Some(index) = self.index_of(object.cell) {
            self.below.push(std::mem::replace(
                &mut self.top[index],
                self.objects.len() as u32,
            ));
            self.objects.push(object);
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The number of `cell` in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let (width, height) = (u32::from(self.width), u32::from(self.height));
        (x < width && y < height).then(|| (y * width + x) as usize)
    }

    /// Every object.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects in `cell`.
    #[inline]
    pub fn objects_at(&self, cell: Cell) -> impl Iterator<Item = &Object> {
        let mut next = self
            .index_of(cell)
            .map_or(NO_OBJECT, |index| self.top[index]) as usize;
        std::iter::from_fn(move || {
            let object = self.objects.get(next)?;
            next = self.below[next] as usize;
            Some(object)
        })
    }
}
