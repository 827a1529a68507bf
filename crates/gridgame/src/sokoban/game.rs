//! Sokoban as a forward model.
//!
//! It does not go through VGDL, whose games are lost after 2,000 ticks: a real level can need more
//! moves, and a search that ran into that limit could not call it unsolvable.

use search_core::grid::{
    Action, Avatar, Category, Cell, Direction, Event, Glance, GridView, Object,
};
use search_core::rand::{Rng, SeedableRng};
use search_core::store::BitSet;
use search_core::{AsPuzzle, Dice, Game, Observe, Player, Puzzle, Status};

use super::level::Level;

const WALL: u16 = 0;
const GOAL: u16 = 1;
const PLAYER: u16 = 2;
const LOOSE_BOX: u16 = 3;
const PLACED_BOX: u16 = 4;
/// What a [`BitSet`] holds without the heap.
const INLINE_BYTES: usize = 32;

/// One level. Its score is the number of boxes on goals, and it has no time limit.
///
/// The [module's example](super) solves one. A [`Position`] belongs to the level that it came
/// from. Using it with another is a logic error, and may panic.
#[derive(Clone, Debug)]
pub struct Sokoban {
    /// By rows, with a frame of walls added.
    squares: Vec<Square>,
    width: usize,
    /// The walls and the goals.
    fixed_objects: GridView,
    boxes: u32,
    start: Position,
}

#[derive(Clone, Copy, Debug)]
struct Square {
    cell: Cell,
    is_wall: bool,
    is_goal: bool,
    box_hash: u64,
    player_hash: u64,
}

/// Where the player and the boxes are.
#[derive(Debug, PartialEq, Eq)]
pub struct Position {
    boxes: BitSet,
    layout: u64,
    player: u32,
    placed: u32,
}

impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            boxes: self.boxes.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        // The derived `clone_from` of a `BitSet` would allocate.
        if self.boxes.words().len() == source.boxes.words().len() {
            self.boxes.words_mut().copy_from_slice(source.boxes.words());
        } else {
            self.boxes = source.boxes.clone();
        }
        (self.layout, self.player, self.placed) = (source.layout, source.player, source.placed);
    }
}

impl Position {
    #[inline]
    fn has_box(&self, square: usize) -> bool {
        self.boxes.contains(square)
    }

    #[inline]
    fn add_box(&mut self, index: usize, square: &Square) {
        self.boxes.insert(index);
        self.layout ^= square.box_hash;
        self.placed += u32::from(square.is_goal);
    }

    #[inline]
    fn remove_box(&mut self, index: usize, square: &Square) {
        self.boxes.remove(index);
        self.layout ^= square.box_hash;
        self.placed -= u32::from(square.is_goal);
    }
}

impl Sokoban {
    /// The puzzle of `level`.
    pub fn new(level: &Level) -> Self {
        let rows: Vec<_> = level.board().lines().map(str::as_bytes).collect();
        let (columns, mut dice) = (
            rows.iter().map(|row| row.len()).max().unwrap_or(0),
            Dice::seed_from_u64(0),
        );
        let (width, height) = (columns + 2, rows.len() + 2);
        let mut game = Self {
            squares: Vec::new(),
            width,
            fixed_objects: GridView::default(),
            boxes: 0,
            start: Position {
                boxes: BitSet::none(width * height),
                layout: 0,
                player: 0,
                placed: 0,
            },
        };
        game.fixed_objects.reset(columns as u16, rows.len() as u16);
        for index in 0..width * height {
            let cell = Cell {
                x: (index % width) as i32 - 1,
                y: (index / width) as i32 - 1,
            };
            let row = rows
                .get(cell.y as usize)
                .filter(|_| (cell.x as usize) < columns);
            let character = row.map_or(b'#', |row| {
                row.get(cell.x as usize).copied().unwrap_or(b' ')
            });
            let square = Square {
                cell,
                is_wall: character == b'#',
                is_goal: b".*+".contains(&character),
                box_hash: dice.next_u64(),
                player_hash: dice.next_u64(),
            };
            if square.is_wall || square.is_goal {
                let kind = if square.is_wall { WALL } else { GOAL };
                game.fixed_objects
                    .add(Object::new(cell, kind, Category::Immovable));
            }
            if b"$*".contains(&character) {
                game.start.add_box(index, &square);
                game.boxes += 1;
            } else if b"@+".contains(&character) {
                game.start.player = index as u32;
            }
            game.squares.push(square);
        }
        game
    }

    /// The opening position.
    pub fn start_state(&self) -> &Position {
        &self.start
    }

    /// The `plan` from the opening position as `lurd` for walks and `LURD` for pushes. Actions
    /// that do nothing are left out.
    pub fn lurd(&self, plan: &[Action]) -> String {
        let mut position = self.start.clone();
        let letters = plan.iter().filter_map(|action| {
            let (direction, before) = (action.direction()?, (position.player, position.layout));
            self.step(&mut position, direction);
            let letters = if position.layout == before.1 {
                b"udlr"
            } else {
                b"UDLR"
            };
            (position.player != before.0).then_some(char::from(letters[direction as usize]))
        });
        letters.collect()
    }

    #[inline]
    fn step(&self, position: &mut Position, direction: Direction) {
        let (dx, dy) = direction.delta();
        let offset = dy as isize * self.width as isize + dx as isize;
        let next = (position.player as usize).wrapping_add_signed(offset);
        if position.has_box(next) {
            let beyond = next.wrapping_add_signed(offset);
            if self.squares[beyond].is_wall || position.has_box(beyond) {
                return;
            }
            position.remove_box(next, &self.squares[next]);
            position.add_box(beyond, &self.squares[beyond]);
        } else if self.squares[next].is_wall {
            return;
        }
        position.player = next as u32;
    }

    #[inline]
    fn avatar(&self, position: &Position) -> Option<Avatar> {
        Some(Avatar::new(
            self.squares[position.player as usize].cell,
            PLAYER,
        ))
    }
}

impl Game for Sokoban {
    type State = Position;
    type Action = Action;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> Position {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, _: &Position, out: &mut Vec<Action>) {
        out.extend(Direction::ALL.map(Action::from));
    }

    #[inline]
    fn apply(&self, position: &mut Position, action: Action, _: &mut Dice) {
        if let Some(direction) = action.direction() {
            self.step(position, direction);
        }
    }

    #[inline]
    fn status(&self, position: &Position, _: Player) -> Status {
        if position.placed == self.boxes {
            Status::Won
        } else {
            Status::Playing
        }
    }

    #[inline]
    fn score(&self, position: &Position, _: Player) -> f64 {
        position.placed.into()
    }

    fn resample(&self, _: &mut Position, _: Player, _: &mut Dice) {}

    /// The four directions, and `NIL`, which does nothing.
    fn allows(&self, _: &Position, action: Action) -> bool {
        action != Action::Use
    }

    fn state_bytes(&self, position: &Position) -> usize {
        let words = size_of_val(position.boxes.words());
        size_of::<Position>() + if words > INLINE_BYTES { words } else { 0 }
    }
}

impl Puzzle for Sokoban {
    type Key = u64;

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.layout ^ self.squares[position.player as usize].player_hash
    }
}

impl AsPuzzle for Sokoban {
    type Puzzle = Self;

    fn as_puzzle(&self) -> &Self {
        self
    }
}

/// There are none: a position does not remember the move that led to it.
impl Observe<Vec<Event>> for Sokoban {
    fn observe(&self, _: &Position, events: &mut Vec<Event>) {
        events.clear();
    }
}

impl Observe<Glance> for Sokoban {
    #[inline]
    fn observe(&self, position: &Position, glance: &mut Glance) {
        (glance.avatar, glance.layout) = (self.avatar(position), position.layout);
    }
}

impl Observe<GridView> for Sokoban {
    fn observe(&self, position: &Position, view: &mut GridView) {
        view.reset(self.fixed_objects.width(), self.fixed_objects.height());
        (view.avatar, view.kinds, view.cell_size) = (self.avatar(position), PLACED_BOX + 1, 1);
        self.fixed_objects
            .objects()
            .iter()
            .for_each(|&object| view.add(object));
        for square in position.boxes.iter().map(|index| &self.squares[index]) {
            let kind = if square.is_goal {
                PLACED_BOX
            } else {
                LOOSE_BOX
            };
            view.add(Object::new(square.cell, kind, Category::Movable));
        }
    }
}
