//! The floor of a pushing puzzle as a graph, and the regions that boxes cut it into.

use search_core::store::split_mix;

/// The number of a floor cell.
pub(crate) type Cell = u16;
/// Stands for every cell that is no floor.
pub(crate) const WALL: Cell = 0;

/// A [`Direction`](search_core::grid::Direction) as a number. `side ^ 1` is the opposite one.
pub(crate) type Side = usize;

/// The number of a region of free cells, from 1.
pub(super) type Region = u16;
pub(super) const FREE: Region = 0;
pub(super) const BLOCKED: Region = Region::MAX;
/// The region that is flooded first.
pub(super) const AVATAR_REGION: Region = 1;

/// How boxes move: pushed from the start, or pulled back from the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Push,
    Pull,
}

impl Motion {
    pub fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }
}

/// Where the boxes and the avatar are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub boxes: Vec<Cell>,
    pub avatar: Cell,
}

/// A hash of a set of `boxes`, in any order, and of one more `cell`.
pub(super) fn hash(boxes: &[Cell], cell: Cell) -> u64 {
    let of_cell = split_mix((u64::from(cell) + 1) << 32);
    (boxes.iter()).fold(of_cell, |hash, &it| hash ^ split_mix(it.into()))
}

/// The floor, with a scratch mark on each cell.
pub(super) struct Board {
    /// By cell and side.
    pub next: Vec<[Cell; 4]>,
    pub marks: Vec<Region>,
    queue: Vec<Cell>,
    flooded: usize,
    /// About how many cells have been visited. It stands in for time, so that results repeat.
    pub work: u64,
}

impl Board {
    /// A board whose cells have the neighbours `next`. The first is [`WALL`].
    pub fn new(next: Vec<[Cell; 4]>) -> Self {
        Self {
            marks: vec![FREE; next.len()],
            queue: vec![WALL; next.len() + 1],
            next,
            flooded: 0,
            work: 0,
        }
    }

    /// The number of cells, [`WALL`] included.
    pub fn len(&self) -> usize {
        self.next.len()
    }

    #[inline]
    pub fn step(&self, cell: Cell, side: Side) -> Cell {
        self.next[usize::from(cell)][side]
    }

    #[inline]
    pub fn mark(&self, cell: Cell) -> Region {
        self.marks[usize::from(cell)]
    }

    #[inline]
    pub fn set_mark(&mut self, cell: Cell, mark: Region) {
        self.marks[usize::from(cell)] = mark;
    }

    /// Clears the marks, and blocks the cells of `boxes`.
    pub fn place(&mut self, boxes: &[Cell]) {
        self.marks.fill(FREE);
        self.set_mark(WALL, BLOCKED);
        boxes.iter().for_each(|&cell| self.set_mark(cell, BLOCKED));
        self.work += boxes.len() as u64 + 8;
    }

    /// Marks the unmarked cells that `start` leads to as `region`. Returns the lowest of them.
    pub fn flood(&mut self, start: Cell, region: Region) -> Cell {
        let (marks, queue) = (&mut self.marks[..], &mut self.queue[..]);
        (marks[usize::from(start)], queue[0]) = (region, start);
        let (mut done, mut len, mut lowest) = (0, 1, start);
        while done < len {
            let cell = queue[done];
            (done, lowest) = (done + 1, lowest.min(cell));
            // Without branches, which would be mispredicted half the time.
            for next in self.next[usize::from(cell)] {
                let mark = &mut marks[usize::from(next)];
                let is_new = *mark == FREE;
                *mark |= region * Region::from(is_new);
                queue[len] = next;
                len += usize::from(is_new);
            }
        }
        self.flooded = len;
        self.work += len as u64;
        lowest
    }

    /// The cells of the last flood, nearest first.
    pub fn flooded(&self) -> &[Cell] {
        &self.queue[..self.flooded]
    }

    /// Places `position` and floods the avatar's region. Returns a hash of the boxes and that region.
    pub fn enter(&mut self, position: &Position) -> u64 {
        self.place(&position.boxes);
        hash(&position.boxes, self.flood(position.avatar, AVATAR_REGION))
    }

    /// After [`enter`](Self::enter), marks the other regions. Returns the number of all.
    pub fn mark_regions(&mut self, boxes: &[Cell]) -> Region {
        let mut regions = AVATAR_REGION;
        for &cell in boxes {
            for next in self.next[usize::from(cell)] {
                if self.mark(next) == FREE {
                    regions += 1;
                    self.flood(next, regions);
                }
            }
        }
        regions
    }

    /// After [`enter`](Self::enter), a bit for each side of `cell` that the avatar can walk to.
    #[inline]
    pub fn avatar_sides(&self, cell: Cell) -> u8 {
        let is_reached = |side| self.mark(self.step(cell, side)) == AVATAR_REGION;
        (0..4).fold(0, |sides, side| sides | u8::from(is_reached(side)) << side)
    }

    /// Where the box on `cell` goes if the avatar moves it from its `side`, unless that is blocked.
    /// The avatar ends on the same side of it.
    #[inline]
    pub fn destination(&self, motion: Motion, cell: Cell, side: Side) -> Option<Cell> {
        let (to, entered) = match motion {
            Motion::Push => (self.step(cell, side ^ 1), self.step(cell, side ^ 1)),
            Motion::Pull => (
                self.step(cell, side),
                self.step(self.step(cell, side), side),
            ),
        };
        (self.mark(entered) != BLOCKED).then_some(to)
    }

    /// Overwrites `distances` with the steps from `start` to each cell, or `u16::MAX`.
    pub fn walk_distances(&mut self, boxes: &[Cell], start: Cell, distances: &mut Vec<u16>) {
        self.place(boxes);
        self.flood(start, AVATAR_REGION);
        distances.clear();
        distances.resize(self.len(), u16::MAX);
        distances[usize::from(start)] = 0;
        for &cell in &self.flooded()[1..] {
            let around = self.next[usize::from(cell)].map(|it| distances[usize::from(it)]);
            distances[usize::from(cell)] = around.into_iter().fold(u16::MAX, u16::min) + 1;
        }
    }
}
