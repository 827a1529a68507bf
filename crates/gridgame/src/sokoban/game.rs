//! Sokoban as a forward model.
//!
//! It does not go through VGDL, whose games are lost after 2,000 ticks: a real level can need more
//! moves, and a search that ran into that limit could not call it unsolvable.

use search_core::grid::{
    Action, Avatar, Category, Cell, Direction, Event, Glance, GridView, Object,
};
use search_core::rand::{Rng, SeedableRng};
use search_core::{AsPuzzle, Dice, Game, Observe, Player, Puzzle, Status};
use smallvec::{SmallVec, smallvec};

use super::level::Level;

const WALL: u16 = 0;
const GOAL: u16 = 1;
const PLAYER: u16 = 2;
const LOOSE_BOX: u16 = 3;
const PLACED_BOX: u16 = 4;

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
    scenery: GridView,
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
    /// A bit for each square.
    boxes: SmallVec<[u64; 4]>,
    layout: u64,
    player: u32,
    placed: u32,
}

impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            boxes: SmallVec::from_slice(&self.boxes),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.boxes.resize(source.boxes.len(), 0);
        self.boxes.copy_from_slice(&source.boxes);
        (self.layout, self.player, self.placed) = (source.layout, source.player, source.placed);
    }
}

impl Position {
    #[inline]
    fn has_box(&self, square: usize) -> bool {
        self.boxes[square / 64] >> (square % 64) & 1 == 1
    }

    #[inline]
    fn toggle_box(&mut self, index: usize, square: &Square) {
        self.boxes[index / 64] ^= 1 << (index % 64);
        self.layout ^= square.box_hash;
        if square.is_goal {
            self.placed = if self.has_box(index) {
                self.placed + 1
            } else {
                self.placed - 1
            };
        }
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
            scenery: GridView::default(),
            boxes: 0,
            start: Position {
                boxes: smallvec![0; (width * height).div_ceil(64)],
                layout: 0,
                player: 0,
                placed: 0,
            },
        };
        game.scenery.reset(columns as u16, rows.len() as u16);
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
                game.scenery
                    .add(Object::new(cell, kind, Category::Immovable));
            }
            if b"$*".contains(&character) {
                game.start.toggle_box(index, &square);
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
            position.toggle_box(next, &self.squares[next]);
            position.toggle_box(beyond, &self.squares[beyond]);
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
        let spilled = usize::from(position.boxes.spilled());
        size_of::<Position>() + spilled * size_of_val(&position.boxes[..])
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
        view.reset(self.scenery.width(), self.scenery.height());
        (view.avatar, view.kinds, view.cell_size) = (self.avatar(position), PLACED_BOX + 1, 1);
        self.scenery
            .objects()
            .iter()
            .for_each(|&object| view.add(object));
        for (word, mut bits) in position.boxes.iter().copied().enumerate() {
            while bits != 0 {
                let square = &self.squares[64 * word + bits.trailing_zeros() as usize];
                let kind = if square.is_goal {
                    PLACED_BOX
                } else {
                    LOOSE_BOX
                };
                view.add(Object::new(square.cell, kind, Category::Movable));
                bits &= bits - 1;
            }
        }
    }
}
