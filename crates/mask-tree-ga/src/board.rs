//! The shape of an m,n,k game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A board of `m` rows and `n` columns, on which `k` in a row win. It is written `m,n,k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    rows: u8,
    columns: u8,
    run: u8,
}

/// Why a board was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is not three numbers.
    #[error("write a board as rows,columns,stones in a row, such as 3,3,3")]
    Syntax,
    /// It has more cells than this limit.
    #[error("the board has more than the limit of {0} cells")]
    TooLarge(usize),
    /// No winning line fits on it.
    #[error("a board needs a row and a column, and k must be from 1 to its longer side")]
    NoLine,
    /// A tree was given to the judge of another board, or set against a tree for another board.
    #[error("the tree is for the board {found}, not {expected}")]
    #[non_exhaustive]
    Mismatch {
        /// The board in use.
        expected: Board,
        /// The tree's board.
        found: Board,
    },
}

impl Board {
    /// Three in a row on three by three.
    pub const TIC_TAC_TOE: Self = Self {
        rows: 3,
        columns: 3,
        run: 3,
    };
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 64;
    /// The most cells that the board of a [`Tree`](crate::Tree) may have.
    pub const MAX_TREE_CELLS: usize = 16;

    /// A board on which `run` stones in a row win.
    ///
    /// # Errors
    /// It has more than [`MAX_CELLS`](Self::MAX_CELLS) cells, or no winning line fits on it.
    pub fn new(rows: usize, columns: usize, run: usize) -> Result<Self, BoardError> {
        if rows.saturating_mul(columns) > Self::MAX_CELLS {
            return Err(BoardError::TooLarge(Self::MAX_CELLS));
        }
        if rows.min(columns).min(run) == 0 || run > rows.max(columns) {
            return Err(BoardError::NoLine);
        }
        Ok(Self {
            rows: rows as u8,
            columns: columns as u8,
            run: run as u8,
        })
    }

    /// The number of rows, `m`.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns, `n`.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The stones in a row that win, `k`.
    pub fn run(self) -> usize {
        self.run.into()
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    /// The cell with this number, if the board has it. Cells count from 1, by rows.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.cells())
            .contains(&number)
            .then(|| Cell(number as u8 - 1))
    }

    /// The same board, if trees can be written for it.
    ///
    /// # Errors
    /// It has more than [`MAX_TREE_CELLS`](Self::MAX_TREE_CELLS) cells.
    pub fn for_trees(self) -> Result<Self, BoardError> {
        if self.cells() > Self::MAX_TREE_CELLS {
            return Err(BoardError::TooLarge(Self::MAX_TREE_CELLS));
        }
        Ok(self)
    }

    pub(crate) fn expect(self, found: Self) -> Result<(), BoardError> {
        let expected = self;
        (expected == found)
            .then_some(())
            .ok_or(BoardError::Mismatch { expected, found })
    }

    /// A bit for each cell.
    #[inline]
    pub(crate) fn all_cells(self) -> u64 {
        u64::MAX >> (64 - self.cells())
    }

    /// The cells of each winning line.
    pub(crate) fn lines(self) -> Vec<u64> {
        let [rows, columns, run] = [self.rows, self.columns, self.run].map(i32::from);
        let line = |first: i32, (down, right): (i32, i32)| {
            (0..run).try_fold(0, |line, step| {
                let row = first / columns + step * down;
                let column = first % columns + step * right;
                (row < rows && (0..columns).contains(&column))
                    .then(|| line | 1 << (row * columns + column))
            })
        };
        (0..rows * columns)
            .flat_map(|first| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(first, way)))
            .flatten()
            .collect()
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::TIC_TAC_TOE
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let numbers = text.splitn(4, [',', 'x', 'X', '×']);
        let numbers: Vec<_> = numbers.map(|number| number.trim().parse()).collect();
        match numbers[..] {
            [Ok(rows), Ok(columns), Ok(run)] => Self::new(rows, columns, run),
            _ => Err(BoardError::Syntax),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.rows, self.columns, self.run)
    }
}

impl TryFrom<String> for Board {
    type Error = BoardError;

    fn try_from(text: String) -> Result<Self, BoardError> {
        text.parse()
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

/// A cell, and the move that puts a stone on it. [`Board::cell`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// Its number: from 1, by rows.
    pub fn number(self) -> usize {
        usize::from(self.0) + 1
    }

    #[inline]
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
