//! m,n,k games on bit boards.

use std::fmt;

use search_core::{Dice, Game, Player, Status};

use crate::{Board, Cell};

/// Up to this many cells, a table says which sets of stones hold a line.
const MAX_TABLED_CELLS: usize = 16;

/// Two players take turns to put a stone on an empty cell, and the first with `k` in a row wins.
///
/// ```
/// use mask_tree_ga::MnkGame;
/// use search_core::{Episode, RandomAgent};
///
/// let game = MnkGame::new("5,5,4".parse()?);
/// let record = Episode::new(&game).play_all(&mut [&mut RandomAgent, &mut RandomAgent])?;
/// assert!(record.actions.len() >= 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MnkGame {
    board: Board,
    lines_through: Vec<Vec<u64>>,
    /// Indexed by a set of stones. It is empty for a large board.
    holds_line: Vec<bool>,
}

/// The stones on a board. It prints as a grid: `X` moves first, and an empty cell shows its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones of the player to move.
    pub(crate) own: u64,
    pub(crate) other: u64,
    pub(crate) board: Board,
    played: u8,
    /// How the game stands for the player to move.
    pub(crate) status: Status,
}

impl MnkGame {
    /// The game on `board`.
    pub fn new(board: Board) -> Self {
        let lines = board.lines();
        let through = |cell| {
            lines
                .iter()
                .copied()
                .filter(move |line| line >> cell & 1 != 0)
        };
        let holds_line = |stones: u64| lines.iter().any(|line| line & !stones == 0);
        Self {
            board,
            lines_through: (0..board.cells())
                .map(|cell| through(cell).collect())
                .collect(),
            holds_line: match board.cells() {
                ..=MAX_TABLED_CELLS => (0..=board.all_cells()).map(holds_line).collect(),
                _ => Vec::new(),
            },
        }
    }

    /// The 3,3,3 game.
    pub fn tic_tac_toe() -> Self {
        Self::new(Board::TIC_TAC_TOE)
    }

    /// Its board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The empty board.
    #[inline]
    pub fn opening(&self) -> Position {
        Position {
            own: 0,
            other: 0,
            board: self.board,
            played: 0,
            status: Status::Playing,
        }
    }

    /// The position after a move, or `None` for a foul or a game that is over.
    #[inline]
    pub fn after(&self, position: &Position, cell: Cell) -> Option<Position> {
        self.allows(position, cell)
            .then(|| self.place(position, cell))
    }

    #[inline]
    pub(crate) fn place(&self, position: &Position, cell: Cell) -> Position {
        let stones = position.own | cell.bit();
        let played = position.played.wrapping_add(1);
        let status = if self.completes_line(stones, cell.0.into()) {
            Status::Lost
        } else if usize::from(played) == self.board.cells() {
            Status::Drawn
        } else {
            Status::Playing
        };
        Position {
            own: position.other,
            other: stones,
            board: position.board,
            played,
            status,
        }
    }

    /// Whether `stones` hold a line, given that they held none before the stone on `cell`.
    #[inline]
    pub(crate) fn completes_line(&self, stones: u64, cell: usize) -> bool {
        match self.holds_line.get(stones as usize) {
            Some(&holds) => holds,
            None => self
                .lines_through(cell)
                .iter()
                .any(|line| line & !stones == 0),
        }
    }

    #[inline]
    pub(crate) fn lines_through(&self, cell: usize) -> &[u64] {
        self.lines_through.get(cell).map_or(&[], Vec::as_slice)
    }
}

impl Game for MnkGame {
    type State = Position;
    type Action = Cell;
    type Dice = Dice;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self, _: &mut Dice) -> Position {
        self.opening()
    }

    #[inline]
    fn turn(&self, position: &Position) -> Player {
        position.turn()
    }

    #[inline]
    fn actions(&self, position: &Position, out: &mut Vec<Cell>) {
        if position.status.is_over() {
            return;
        }
        // A range of known length lets `extend` check the capacity once.
        let mut empty = !(position.own | position.other);
        let turns_left = usize::from(position.played)..self.board.cells();
        out.extend(turns_left.map(|_| {
            let cell = Cell(empty.trailing_zeros() as u8);
            empty &= empty.wrapping_sub(1);
            cell
        }));
    }

    #[inline]
    fn apply(&self, position: &mut Position, cell: Cell, _: &mut Dice) {
        *position = self.place(position, cell);
    }

    #[inline]
    fn status(&self, position: &Position, player: Player) -> Status {
        match position.status {
            Status::Lost if player != position.turn() => Status::Won,
            status => status,
        }
    }

    #[inline]
    fn resample(&self, _: &mut Position, _: Player, _: &mut Dice) {}

    #[inline]
    fn allows(&self, position: &Position, cell: Cell) -> bool {
        !position.status.is_over() && position.empty() & cell.bit() != 0
    }
}

impl Position {
    /// Whose stone is on `cell`.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        let stones = [(self.own, self.turn()), (self.other, 1 - self.turn())];
        let mut owners = stones.into_iter();
        owners.find_map(|(stones, player)| (stones & cell.bit() != 0).then_some(player))
    }

    #[inline]
    pub(crate) fn turn(&self) -> Player {
        usize::from(self.played & 1)
    }

    #[inline]
    pub(crate) fn empty(&self) -> u64 {
        self.board.all_cells() & !(self.own | self.other)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.board.cells().to_string().len();
        for cell in (0..self.board.cells() as u8).map(Cell) {
            match self.owner(cell) {
                Some(player) => write!(f, "{:>width$}", ["X", "O"][player])?,
                None => write!(f, "{cell:>width$}")?,
            }
            let ends_row = cell.number().is_multiple_of(self.board.columns());
            f.write_str(if ends_row { "\n" } else { " " })?;
        }
        Ok(())
    }
}
