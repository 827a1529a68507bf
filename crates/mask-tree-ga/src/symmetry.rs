//! A board's rotations and mirrors, and a position seen under all of them at once.

use std::sync::OnceLock;

use wide::i32x8;

use search_core::store::ones;

use crate::Board;

const CELLS: usize = Board::MAX_TREE_CELLS;

/// A set of symmetries: bit `s` stands for number `s` in the order of [`Symmetries::new`].
pub(crate) type SymmetrySet = u8;

/// The stones of the player to move in the low half, and the opponent's in the high half.
pub(crate) type Stones = u32;

pub(crate) fn stones(own: u64, other: u64) -> Stones {
    own as u32 | (other as u32) << CELLS
}

/// The cells that hold a stone of either player.
#[inline]
pub(crate) fn cells_of(stones: Stones) -> u16 {
    (stones | stones >> CELLS) as u16
}

/// A position as a mask sees it, with a lane of [`Stones`] for each symmetry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View(pub i32x8);

impl View {
    #[inline]
    pub fn under(&self, turn: usize) -> Stones {
        self.0.as_array_ref()[turn % 8] as Stones
    }
}

#[derive(Debug)]
pub(crate) struct Symmetries {
    /// All 8 for a square, and otherwise the 4 that keep rows as rows.
    pub all: SymmetrySet,
    /// The board cell on which a mask's cell lies, under each symmetry.
    lies_on: [[u8; CELLS]; 8],
    /// The view of each single bit of [`Stones`].
    lone_stones: [i32x8; 2 * CELLS],
}

impl Symmetries {
    /// The tables for a board that is [`Board::for_trees`].
    #[inline]
    pub fn of(board: Board) -> &'static Self {
        static BY_SHAPE: [OnceLock<Box<Symmetries>>; CELLS * CELLS] =
            [const { OnceLock::new() }; CELLS * CELLS];
        let (rows, columns) = (board.rows(), board.columns());
        BY_SHAPE[(rows - 1) * CELLS + columns - 1].get_or_init(|| Self::new(rows, columns).into())
    }

    fn new(rows: usize, columns: usize) -> Self {
        let mut symmetries = Self {
            all: if rows == columns { 0xff } else { 0b11_0101 },
            lies_on: [[0; CELLS]; 8],
            lone_stones: Default::default(),
        };
        let mut lanes = [[0; 8]; 2 * CELLS];
        for cell in 0..rows * columns {
            let (row, column) = (cell / columns, cell % columns);
            let (flipped_row, flipped_column) = (rows - 1 - row, columns - 1 - column);
            // Stored trees depend on this order.
            let images = [
                (row, column),
                (column, flipped_row),
                (flipped_row, flipped_column),
                (flipped_column, row),
                (row, flipped_column),
                (flipped_row, column),
                (column, row),
                (flipped_column, flipped_row),
            ];
            for turn in ones(symmetries.all) {
                let image = images[turn].0 * columns + images[turn].1;
                symmetries.lies_on[turn][cell] = image as u8;
                lanes[image][turn] = 1 << cell;
                lanes[image + CELLS][turn] = 1 << (cell + CELLS);
            }
        }
        symmetries.lone_stones = lanes.map(i32x8::new);
        symmetries
    }

    /// The board cell that a mask's `cell` lies on.
    #[inline]
    pub fn on_board(&self, turn: usize, cell: usize) -> u8 {
        self.lies_on[turn % 8][cell % CELLS]
    }

    #[inline]
    pub fn view(&self, stones: Stones) -> View {
        ones(stones).fold(View::default(), |view, bit| self.with_stone(view, bit))
    }

    /// `view` with one more bit of [`Stones`] set.
    #[inline]
    pub fn with_stone(&self, view: View, bit: usize) -> View {
        View(view.0 | self.lone_stones[bit % (2 * CELLS)])
    }

    /// The same stones for all positions that are images of each other.
    pub fn canonical(&self, view: &View) -> Stones {
        let images = ones(self.all).map(|turn| view.under(turn));
        images.fold(Stones::MAX, Stones::min)
    }

    /// How many different positions the symmetries make of this one.
    pub fn images(&self, view: &View) -> u8 {
        let unmoved = ones(self.all).filter(|&turn| view.under(turn) == view.under(0));
        (self.all.count_ones() / unmoved.count() as u32) as u8
    }

    /// Whether no symmetry moves `cell`.
    pub fn is_centre(&self, cell: u8) -> bool {
        ones(self.all).all(|turn| self.on_board(turn, cell.into()) == cell)
    }
}
