//! Every live position of a game, up to symmetry, solved.
//!
//! A tree's moves under all the symmetries left turn with the board, so one position can stand
//! for its images.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use search_core::Status;
use search_core::store::ones;

use crate::symmetry::{Stones, Symmetries, View, cells_of};
use crate::{Board, MnkGame};

/// The empty board's place in the solved game.
pub(crate) const OPENING: usize = 0;

/// The result under best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Loss => Status::Lost,
            Self::Draw => Status::Drawn,
            Self::Win => Status::Won,
        }
    }
}

/// A live position. Its sets of cells are as the first symmetry of `view` has them.
#[derive(Debug)]
pub(crate) struct SolvedPosition {
    pub view: View,
    pub empty: u16,
    /// The moves that complete a line.
    pub wins: u16,
    /// The cells on which the opponent would complete a line.
    pub threats: u16,
    /// The moves that keep the position's value.
    pub best: u16,
    /// The moves after which the game is sure to be lost.
    pub losing: u16,
    pub value: Value,
    /// How many positions it stands for.
    pub images: u8,
    /// The moves after which the game goes on, and where they start in `SolvedGame::successors`.
    continuing: u16,
    first_successor: u32,
}

impl SolvedPosition {
    /// The move that fills the board and completes no line, if there is one.
    pub fn draws(&self) -> u16 {
        self.empty & !self.wins & !self.continuing
    }
}

#[derive(Debug)]
pub(crate) struct SolvedGame {
    pub game: MnkGame,
    pub symmetries: &'static Symmetries,
    /// Positions with fewer stones come first.
    pub positions: Vec<SolvedPosition>,
    successors: Vec<u32>,
}

impl SolvedGame {
    /// `board` must be [`Board::for_trees`].
    pub fn new(board: Board) -> Self {
        let mut solved = Self {
            game: MnkGame::new(board),
            symmetries: Symmetries::of(board),
            positions: Vec::new(),
            successors: Vec::new(),
        };
        solved.explore();
        solved.solve();
        solved
    }

    fn explore(&mut self) {
        let mut queue: Vec<Stones> = vec![0];
        let mut places = HashMap::with_hasher(FixedState::default());
        while let Some(&stones) = queue.get(self.positions.len()) {
            let position = self.unsolved(stones);
            let swapped = self.symmetries.view(stones.rotate_left(16));
            for cell in ones(position.continuing) {
                let next = (self.symmetries).with_stone(swapped, cell + Board::MAX_TREE_CELLS);
                let next = self.symmetries.canonical(&next);
                self.successors.push(*places.entry(next).or_insert_with(|| {
                    queue.push(next);
                    queue.len() as u32 - 1
                }));
            }
            self.positions.push(position);
        }
    }

    fn unsolved(&self, stones: Stones) -> SolvedPosition {
        let view = self.symmetries.view(stones);
        let empty = self.game.board().all_cells() as u16 & !cells_of(stones);
        let completions = |held: u16| {
            ones(empty)
                .filter(|&cell| self.game.completes_line(u64::from(held) | 1 << cell, cell))
                .fold(0, |cells, cell| cells | 1 << cell)
        };
        let wins = completions(stones as u16);
        SolvedPosition {
            view,
            empty,
            wins,
            threats: completions((stones >> Board::MAX_TREE_CELLS) as u16),
            best: 0,
            losing: 0,
            value: Value::Draw,
            images: self.symmetries.images(&view),
            continuing: if empty.is_power_of_two() {
                0
            } else {
                empty & !wins
            },
            first_successor: self.successors.len() as u32,
        }
    }

    fn solve(&mut self) {
        for place in (0..self.positions.len()).rev() {
            let position = &self.positions[place];
            let mut moves = [0, position.draws(), position.wins];
            for (cell, &next) in ones(position.continuing).zip(self.successors(position)) {
                moves[self.positions[next as usize].value.for_opponent() as usize] |= 1 << cell;
            }
            let value = match moves {
                [_, 0, 0] => Value::Loss,
                [_, _, 0] => Value::Draw,
                _ => Value::Win,
            };
            let position = &mut self.positions[place];
            (position.value, position.best, position.losing) =
                (value, moves[value as usize], moves[0]);
        }
    }

    /// The live positions that one move leads to. Two moves may lead to the same.
    #[inline]
    pub fn successors(&self, position: &SolvedPosition) -> &[u32] {
        &self.successors[position.first_successor as usize..]
            [..position.continuing.count_ones() as usize]
    }

    /// The live positions that `moves` lead to.
    #[inline]
    pub fn after(&self, position: &SolvedPosition, moves: u16) -> impl Iterator<Item = usize> {
        let (continuing, first) = (position.continuing, position.first_successor);
        ones(moves & continuing).map(move |cell| {
            let earlier = continuing & ((1 << cell) - 1);
            self.successors[(first + earlier.count_ones()) as usize] as usize
        })
    }
}
