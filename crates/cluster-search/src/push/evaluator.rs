//! Proves a position lost, or bounds the pushes that it still needs.

use search_core::store::ShardedMap;

use super::board::{AVATAR_REGION, Board, Cell, Motion, Position, hash};
use super::box_paths::BoxPaths;
use super::corrals::Corrals;
use super::distances::Distances;
use super::matching::Matching;
use super::parts::{Parts, PushPart};

/// Past this, the distances for new sets of frozen boxes are no longer worked out.
const MAX_BYTES_OF_TABLES: usize = 100_000_000;
/// Nor are they if one table would take a large part of a tick.
const MAX_BYTES_A_TABLE: usize = 100_000;

/// Judges the positions of one search: towards the goals by pushes, or towards the start by pulls.
pub(super) struct Evaluator {
    pub motion: Motion,
    pub parts: Parts,
    pub targets: Vec<Cell>,
    /// The first is for the empty board, and the others for sets of frozen boxes.
    tables: Vec<Distances>,
    table_numbers: ShardedMap<u64, usize>,
    /// The table of the last position.
    table: usize,
    frozen: Vec<Cell>,
    matching: Matching,
    corrals: Corrals,
    paths: BoxPaths,
}

impl Evaluator {
    pub fn new(board: &mut Board, motion: Motion, targets: &[Cell], parts: Parts) -> Self {
        let mut paths = BoxPaths::default();
        Self {
            motion,
            parts,
            targets: targets.to_vec(),
            tables: vec![Distances::new(board, &mut paths, motion, targets, &[])],
            table_numbers: ShardedMap::new(),
            table: 0,
            frozen: Vec::new(),
            matching: Matching::default(),
            corrals: Corrals::default(),
            paths,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tables.len() * self.tables[0].bytes() + self.corrals.bytes()
    }

    /// The fewest pushes that `position` needs, or `None` if it is lost. Corrals are tried only
    /// beside the box that has `moved`.
    pub fn lower_bound(
        &mut self,
        board: &mut Board,
        position: &Position,
        moved: Cell,
    ) -> Option<u32> {
        self.find_frozen(board, position);
        if !self.frozen.iter().all(|it| self.targets.contains(it)) {
            return None;
        }
        self.table = self.table_for_frozen(board);
        let distances = &self.tables[self.table];
        let pushes = if self.parts.has(PushPart::Matching) {
            self.matching.solve(board, distances, &position.boxes)?
        } else {
            self.matching.sum_of_nearest(distances, &position.boxes)?
        };
        let known = (&self.tables[0], &self.targets[..]);
        let is_dead = self.motion == Motion::Push
            && self.parts.has(PushPart::Corrals)
            && self.corrals.is_dead_end(board, known, position, moved);
        (!is_dead).then_some(pushes)
    }

    /// Whether a box of the last position could reach any target from `cell`.
    #[inline]
    pub fn is_live(&self, cell: Cell) -> bool {
        self.distances().is_live(cell)
    }

    /// The distances for the last position.
    #[inline]
    pub fn distances(&self) -> &Distances {
        &self.tables[self.table]
    }

    /// [`Matching::potential`] for the last position.
    #[inline]
    pub fn potential(&self, cell: Cell) -> i32 {
        self.matching.potential(self.distances(), cell)
    }

    /// Takes away each box that the avatar can move, until the rest can never move at all.
    fn find_frozen(&mut self, board: &mut Board, position: &Position) {
        board.enter(position);
        self.frozen.clone_from(&position.boxes);
        loop {
            let before = self.frozen.len();
            self.frozen.retain(|&cell| {
                let can_move = (0..4).any(|side| {
                    board.mark(board.step(cell, side)) == AVATAR_REGION
                        && (board.destination(self.motion, cell, side))
                            .is_some_and(|to| self.tables[0].is_live(to))
                });
                if can_move {
                    board.flood(cell, AVATAR_REGION);
                }
                !can_move
            });
            if self.frozen.len() == before {
                return;
            }
        }
    }

    fn table_for_frozen(&mut self, board: &mut Board) -> usize {
        let key = hash(&self.frozen, 0);
        if self.frozen.is_empty() || self.tables[0].bytes() > MAX_BYTES_A_TABLE {
            return 0;
        } else if let Some(&number) = self.table_numbers.get(&key) {
            return number;
        } else if self.tables.len() * self.tables[0].bytes() > MAX_BYTES_OF_TABLES {
            return 0;
        }
        self.table_numbers.insert(key, self.tables.len());
        let table = Distances::new(
            board,
            &mut self.paths,
            self.motion,
            &self.targets,
            &self.frozen,
        );
        self.tables.push(table);
        self.tables.len() - 1
    }
}
