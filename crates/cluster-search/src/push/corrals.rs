//! Dead ends that are proven on a few boxes alone.
//!
//! A corral is a region that boxes close off from the avatar. With all other boxes gone, a small
//! search tries to open it. If even then it stays closed, and cannot be filled, the level is lost.

use search_core::store::ShardedMap;
use smallvec::SmallVec;

use super::board::{AVATAR_REGION, BLOCKED, Board, Cell, FREE, Motion, Position, hash};
use super::distances::Distances;

/// The size of the small search. Past it, the corral is taken to open.
const MAX_BOXES: usize = 8;
const MAX_POSITIONS: usize = 60;

type Boxes = SmallVec<[Cell; MAX_BOXES]>;

/// What a cell is while a corral is tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Outside,
    Inside,
    Fence,
}

#[derive(Default)]
pub(super) struct Corrals {
    /// By the boxes, the corral and the avatar's region: whether it is a dead end.
    verdicts: ShardedMap<u64, bool>,
    zones: Vec<Zone>,
    cells: Vec<Cell>,
    open: Vec<(Boxes, Cell)>,
    seen: Vec<u64>,
}

impl Corrals {
    pub fn bytes(&self) -> usize {
        self.verdicts.bytes()
    }

    /// Whether a corral beside the box on `moved` proves `position` lost.
    pub fn is_dead_end(
        &mut self,
        board: &mut Board,
        (distances, goals): (&Distances, &[Cell]),
        position: &Position,
        moved: Cell,
    ) -> bool {
        board.enter(position);
        let mut fences = SmallVec::<[(Cell, Boxes); 4]>::new();
        let around = board.next[usize::from(moved)];
        for seed in around {
            if board.mark(seed) == FREE {
                let lowest = board.flood(seed, AVATAR_REGION + 1);
                fences.push((lowest, self.fence(board)));
            }
        }
        fences.into_iter().any(|(seed, boxes)| {
            board.place(&boxes);
            let avatar = board.flood(position.avatar, AVATAR_REGION);
            let key = hash(&boxes, avatar) ^ hash(&[], seed).rotate_left(1);
            if board.mark(seed) != FREE {
                return false;
            }
            self.verdicts.get(&key).copied().unwrap_or_else(|| {
                let is_dead = self.stays_closed(board, (distances, goals), (boxes, avatar), seed);
                self.verdicts.insert(key, is_dead);
                is_dead
            })
        })
    }

    /// The boxes nearest to the last flood, by way of other boxes and corrals.
    fn fence(&mut self, board: &Board) -> Boxes {
        self.zones.clear();
        self.zones.resize(board.len(), Zone::Outside);
        self.zones[0] = Zone::Fence;
        self.cells.clear();
        self.cells.extend(board.flooded());
        for &cell in &self.cells {
            self.zones[usize::from(cell)] = Zone::Inside;
        }
        let (mut boxes, mut index) = (Boxes::new(), 0);
        while let Some(&cell) = self.cells.get(index) {
            index += 1;
            for next in board.next[usize::from(cell)] {
                let zone = &mut self.zones[usize::from(next)];
                if *zone == Zone::Outside && board.mark(next) != AVATAR_REGION {
                    *zone = Zone::Inside;
                    self.cells.push(next);
                    boxes.extend((board.mark(next) == BLOCKED).then_some(next));
                    if boxes.len() == MAX_BOXES {
                        return boxes;
                    }
                }
            }
        }
        boxes
    }

    /// A box that is pushed out to where the avatar began is taken away, which only makes it easier.
    fn stays_closed(
        &mut self,
        board: &mut Board,
        (distances, goals): (&Distances, &[Cell]),
        start: (Boxes, Cell),
        seed: Cell,
    ) -> bool {
        board.flood(seed, AVATAR_REGION + 1);
        self.cells.clear();
        self.cells.extend(board.flooded());
        self.zones.clear();
        self.zones
            .extend(board.marks.iter().map(|&mark| match mark {
                AVATAR_REGION => Zone::Outside,
                mark if mark == AVATAR_REGION + 1 => Zone::Inside,
                _ => Zone::Fence,
            }));
        let zone = |cell: Cell| self.zones[usize::from(cell)];
        self.seen.clear();
        self.open.clear();
        self.open.push(start);
        while let Some((boxes, avatar)) = self.open.pop() {
            board.place(&boxes);
            let key = hash(&boxes, board.flood(avatar, AVATAR_REGION));
            if self.seen.contains(&key) {
                continue;
            }
            self.seen.push(key);
            let is_open = self.cells.iter().any(|&it| board.mark(it) == AVATAR_REGION);
            let is_filled = boxes.iter().all(|it| goals.contains(it))
                && (goals.iter()).all(|it| zone(*it) != Zone::Inside || boxes.contains(it));
            if is_open || is_filled || self.seen.len() > MAX_POSITIONS {
                return false;
            }
            let siblings = self.open.len();
            for (index, &cell) in boxes.iter().enumerate() {
                for side in 0..4 {
                    if board.mark(board.step(cell, side)) == AVATAR_REGION
                        && let Some(to) = board.destination(Motion::Push, cell, side)
                        && distances.is_live(to)
                    {
                        let mut after = boxes.clone();
                        after[index] = to;
                        if zone(to) == Zone::Outside {
                            after.swap_remove(index);
                        }
                        self.open.push((after, cell));
                    }
                }
            }
            self.open[siblings..].sort_by_key(|(boxes, _)| usize::MAX - boxes.len());
        }
        true
    }
}
