//! A state as a bit board for each type, and the flood fill on those.

use search_core::Sim;
use search_core::grid::{Avatar, Category, Cell, Direction, GridView};
use search_core::store::ones;

use crate::SeenAsGrid;

/// A bit for each type in a cell. Types 63 apart share one, which costs only precision.
pub(super) type Content = u64;
/// The content of the frame around the grid.
pub(super) const OUTSIDE: Content = 1 << 63;

/// A cell's number, by rows, in the grid with its frame. One column is the frame of both sides.
pub(super) type Square = usize;

#[derive(Clone, Debug, Default)]
pub(super) struct BitBoards {
    view: GridView,
    stride: usize,
    rows: usize,
    /// The squares inside the frame.
    inside: Vec<u64>,
    /// One board after another, by type.
    boards: Vec<u64>,
    /// The types that are not declared as standing still.
    pub movable: Content,
    free: Vec<u64>,
    /// The squares that the last flood reached.
    pub reached: Vec<u64>,
    front: Vec<u64>,
    next_front: Vec<u64>,
}

impl BitBoards {
    pub fn read<G: SeenAsGrid>(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        sim.observe(state, &mut self.view);
        let (stride, rows) = (
            usize::from(self.view.width()) + 1,
            usize::from(self.view.height()) + 2,
        );
        let words = (stride * rows).div_ceil(64);
        if (self.stride, self.rows) != (stride, rows) {
            (self.stride, self.rows, self.inside, self.boards) =
                (stride, rows, vec![0; words], Vec::new());
            for square in (stride..stride * (rows - 1)).filter(|square| (square + 1) % stride != 0)
            {
                self.inside[square / 64] |= 1 << (square % 64);
            }
        }
        self.boards.fill(0);
        for object in self.view.objects() {
            let (square, kind) = (
                (object.cell.y as usize + 1) * stride + object.cell.x as usize,
                bit_of(object.kind),
            );
            if self.boards.len() <= kind * words {
                self.boards.resize((kind + 1) * words, 0);
            }
            self.boards[kind * words + square / 64] |= 1 << (square % 64);
            self.movable |= u64::from(object.category != Category::Immovable) << kind;
        }
    }

    pub fn squares(&self) -> usize {
        self.stride * self.rows
    }

    /// Whether the last flood reached `square`.
    #[inline]
    pub fn is_reached(&self, square: Square) -> bool {
        (self.reached.get(square / 64)).is_some_and(|word| word >> (square % 64) & 1 == 1)
    }

    /// The number of squares that the last flood reached.
    pub fn reached_count(&self) -> usize {
        self.reached
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// The board of each type, by its bit in a [`Content`].
    #[inline]
    pub fn by_type(&self) -> impl Iterator<Item = &[u64]> {
        self.boards.chunks_exact(self.inside.len().max(1))
    }

    #[inline]
    pub fn content(&self, square: Square) -> Content {
        let (word, bit) = (square / 64, square % 64);
        if self
            .inside
            .get(word)
            .is_none_or(|inside| inside >> bit & 1 == 0)
        {
            return OUTSIDE;
        }
        self.by_type().zip(0..).fold(0, |content, (board, kind)| {
            content | (board[word] >> bit & 1) << kind
        })
    }

    /// The square of an avatar that stands squarely on the grid.
    #[inline]
    pub fn square_of(&self, avatar: Avatar) -> Option<Square> {
        let index = self
            .view
            .index_of(avatar.cell)
            .filter(|_| !avatar.between_cells)?;
        Some(index + avatar.cell.y as usize + self.stride)
    }

    /// The avatar and its square.
    pub fn avatar(&self) -> Option<(Avatar, Square)> {
        let avatar = self.view.avatar?;
        Some((avatar, self.square_of(avatar)?))
    }

    pub fn square_at(&self, cell: Cell) -> Square {
        (cell.y as usize + 1) * self.stride + cell.x as usize
    }

    pub fn cell_of(&self, square: Square) -> Cell {
        Cell {
            x: (square % self.stride) as i32,
            y: (square / self.stride) as i32 - 1,
        }
    }

    /// The neighbour of a square that is not in the frame.
    #[inline]
    pub fn step(&self, square: Square, direction: Direction) -> Square {
        let (dx, dy) = direction.delta();
        square.wrapping_add_signed(dy as isize * self.stride as isize + dx as isize)
    }

    /// Floods from `start` over the squares that are empty or whose content is among the `floors`.
    /// `layer` sees the squares at each distance from 1 on.
    pub fn flood(&mut self, start: Square, floors: &[Content], mut layer: impl FnMut(&[u64])) {
        self.free.clear();
        for (word, &inside) in self.inside.iter().enumerate() {
            let holding = |content: &Content| {
                let kinds = self
                    .boards
                    .iter()
                    .skip(word)
                    .step_by(self.inside.len())
                    .zip(0..);
                kinds.fold(inside, |squares, (&board, kind)| {
                    squares
                        & if content >> kind & 1 == 1 {
                            board
                        } else {
                            !board
                        }
                })
            };
            self.free.push(
                floors
                    .iter()
                    .map(holding)
                    .fold(holding(&0), |free, squares| free | squares),
            );
        }
        let (words, rows_apart, shift) = (self.free.len(), self.stride / 64, self.stride % 64);
        // Words of nothing at both ends spare the loop its edge cases.
        let margin = rows_apart + 1;
        for (board, len) in [
            (&mut self.reached, words),
            (&mut self.front, words + 2 * margin),
            (&mut self.next_front, words + 2 * margin),
        ] {
            board.clear();
            board.resize(len, 0);
        }
        self.reached[start / 64] = 1 << (start % 64);
        self.front[margin + start / 64] = 1 << (start % 64);
        loop {
            let mut any = 0;
            for word in 0..words {
                let around = &self.front[word..=word + 2 * margin];
                let pair = |low: usize| u128::from(around[low + 1]) << 64 | u128::from(around[low]);
                let sideways = pair(margin - 1) >> 63 | pair(margin) >> 1;
                let lengthways = pair(0) >> (64 - shift) | pair(margin + rows_apart) >> shift;
                let new = (sideways | lengthways) as u64 & self.free[word] & !self.reached[word];
                self.reached[word] |= new;
                self.next_front[margin + word] = new;
                any |= new;
            }
            if any == 0 {
                return;
            }
            std::mem::swap(&mut self.front, &mut self.next_front);
            layer(&self.front[margin..margin + words]);
        }
    }
}

#[inline]
fn bit_of(kind: u16) -> usize {
    usize::from(if kind < 63 { kind } else { kind % 63 })
}

/// The numbers of the set bits of a bit board.
#[inline]
pub(super) fn bits_of(board: &[u64]) -> impl Iterator<Item = usize> {
    let words = board.iter().enumerate();
    words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}

/// For each type of avatar, the contents that it has been seen standing in.
#[derive(Clone, Debug, Default)]
pub(super) struct Floors(Vec<(u16, Vec<Content>)>);

impl Floors {
    pub fn of(&mut self, avatar: u16) -> &mut Vec<Content> {
        let known = self.0.iter().position(|(kind, _)| *kind == avatar);
        let index = known.unwrap_or_else(|| {
            self.0.push((avatar, Vec::new()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Learns from where the avatar stands, and floods `boards` from there. Returns false if it
    /// stands nowhere.
    pub fn flood(&mut self, boards: &mut BitBoards) -> bool {
        let Some((avatar, square)) = boards.avatar() else {
            return false;
        };
        let (floors, content) = (self.of(avatar.kind), boards.content(square));
        if content != 0 && !floors.contains(&content) {
            floors.push(content);
        }
        boards.flood(square, floors, |_| {});
        true
    }
}
