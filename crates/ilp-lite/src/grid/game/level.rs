//! Where a level's objects are kept. Those that never change are in the game, and the others are
//! bit boards in the state.

use search_core::Status;
use search_core::store::{ones, split_mix};

use crate::grid::frame::{Amounts, Frame, Grid, Sprite, Type, Types, types_in};
use crate::grid::observe::Tracker;

/// A position of a [`ModelGame`](super::ModelGame). Using it with another game is a logic error,
/// and may panic.
#[derive(Debug, PartialEq, Eq)]
pub struct ModelState {
    /// For each 64 cells, a word for each type that can change.
    pub(super) boards: Vec<u64>,
    pub(super) sliders: Vec<Sprite>,
    pub(in crate::grid) held: Amounts,
    pub(in crate::grid) head: Head,
}

/// The part of a state that is copied as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub avatar: Option<Sprite>,
    pub present: Types,
    /// The types that the avatar met in the last tick.
    pub met: Types,
    /// A hash of all objects.
    pub layout: u64,
    /// A hash of the number of objects of each type.
    pub counts: u64,
    pub score: i32,
    pub status: Status,
    pub ticks_left: Option<u32>,
}

impl Clone for ModelState {
    fn clone(&self) -> Self {
        Self {
            boards: self.boards.clone(),
            sliders: self.sliders.clone(),
            held: self.held.clone(),
            head: self.head,
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.boards.clone_from(&source.boards);
        self.sliders.clone_from(&source.sliders);
        self.held.copy_from(&source.held);
        self.head = source.head;
    }
}

#[inline]
fn object_hash(cell: u32, kind: Type) -> u64 {
    split_mix((u64::from(cell) + 1) << 8 | u64::from(kind))
}

#[derive(Clone, Debug)]
pub struct Level {
    pub grid: Grid,
    /// The types in each cell that never change.
    pub fixed: Vec<Types>,
    /// The types that have a bit board, in order.
    pub changing: Vec<Type>,
    /// By type, its place among those.
    slots: [Option<u8>; 64],
}

impl Level {
    /// The level in `frame`, without the `ignored` types, and its state.
    pub fn new(
        frame: &Frame,
        tracker: &Tracker,
        changing: Types,
        ignored: Types,
    ) -> (Self, ModelState) {
        let mut level = Self {
            grid: frame.grid,
            fixed: frame
                .cells
                .iter()
                .map(|it| it & !(changing | ignored))
                .collect(),
            changing: types_in(changing & !ignored).collect(),
            slots: [None; 64],
        };
        for (&kind, slot) in level.changing.iter().zip(0..) {
            level.slots[usize::from(kind)] = Some(slot);
        }
        let mut state = ModelState {
            boards: vec![0; frame.cells.len().div_ceil(64) * level.changing.len()],
            sliders: tracker.sliders.clone(),
            held: frame.readout.held.clone(),
            head: Head {
                avatar: tracker.avatar(frame),
                present: frame.present() & !ignored,
                met: 0,
                layout: 0,
                counts: 0,
                score: frame.readout.score,
                status: frame.readout.status,
                ticks_left: frame.readout.ticks_left,
            },
        };
        for (types, cell) in frame.cells.iter().zip(0..) {
            types_in(types & changing).for_each(|kind| level.add(&mut state, cell, kind));
            for kind in types_in(level.fixed[cell as usize]) {
                state.head.layout ^= object_hash(cell, kind);
            }
        }
        (level, state)
    }

    #[inline]
    pub fn content(&self, state: &ModelState, cell: u32) -> Types {
        let words = &state.boards[cell as usize / 64 * self.changing.len()..];
        let bits = self.changing.iter().zip(words);
        bits.fold(self.fixed[cell as usize], |all, (kind, word)| {
            all | (word >> (cell % 64) & 1) << kind
        })
    }

    /// Does nothing for a type that cannot change, or that is there already.
    #[inline]
    pub fn add(&self, state: &mut ModelState, cell: u32, kind: Type) {
        if self.flip_if(state, cell, kind, 0) {
            state.head.present |= 1 << kind;
            state.head.counts = state
                .head
                .counts
                .wrapping_add(split_mix(u64::from(kind) + 1));
        }
    }

    #[inline]
    pub fn remove(&self, state: &mut ModelState, cell: u32, kind: Type) {
        if self.flip_if(state, cell, kind, 1) {
            let is_gone = self.board(state, kind).all(|word| word == 0);
            state.head.present &= !(u64::from(is_gone) << kind);
            state.head.counts = state
                .head
                .counts
                .wrapping_sub(split_mix(u64::from(kind) + 1));
        }
    }

    #[inline]
    fn flip_if(&self, state: &mut ModelState, cell: u32, kind: Type, old: u64) -> bool {
        let Some(slot) = self.slots[usize::from(kind)] else {
            return false;
        };
        let word = &mut state.boards[cell as usize / 64 * self.changing.len() + usize::from(slot)];
        let flips = *word >> (cell % 64) & 1 == old;
        if flips {
            *word ^= 1 << (cell % 64);
            state.head.layout ^= object_hash(cell, kind);
        }
        flips
    }

    /// Empty for a type that cannot change.
    #[inline]
    fn board<'a>(&self, state: &'a ModelState, kind: Type) -> impl Iterator<Item = u64> + use<'a> {
        let first = self.slots[usize::from(kind)].map_or(usize::MAX, usize::from);
        let words = state.boards.get(first..).unwrap_or_default();
        words.iter().step_by(self.changing.len().max(1)).copied()
    }

    /// The cells that hold `kind`, in reading order.
    pub fn cells_of(&self, state: &ModelState, kind: Type) -> impl Iterator<Item = u32> {
        let words = self.board(state, kind).zip(0..);
        let changing =
            words.flat_map(|(word, index)| ones(word).map(move |bit| index * 64 + bit as u32));
        let fixed = if self.slots[usize::from(kind)].is_none() {
            &self.fixed[..]
        } else {
            &[]
        };
        let fixed = fixed
            .iter()
            .zip(0..)
            .filter(move |it| it.0 >> kind & 1 == 1);
        changing.chain(fixed.map(|it| it.1))
    }

    pub fn count(&self, state: &ModelState, kind: Type) -> i32 {
        match self.slots[usize::from(kind)] {
            Some(_) => self.board(state, kind).map(u64::count_ones).sum::<u32>() as i32,
            None => self.cells_of(state, kind).count() as i32,
        }
    }
}
