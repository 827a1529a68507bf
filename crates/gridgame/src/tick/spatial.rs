//! Finds the bodies near a place, 64 at a time.
//!
//! Each column, row and type has a bit for each body, so that those near a place are the `and` of
//! a few words. Far-off columns, rows and types share a word, and a body that moves keeps its old
//! bits, so the caller checks what is found.

use crate::compile::{Footprint, TypeFilter, filter_of};
use crate::sprite::BodyId;
use crate::vgdl::KindId;

const FOLD: usize = 32;
const ROWS: usize = 128;
const BODIES_IN_A_GROUP: usize = u64::BITS as usize;

#[derive(Clone)]
struct Group {
    filter: TypeFilter,
    columns: [u64; FOLD],
    rows: [u64; FOLD],
    kinds: [u64; FOLD],
}

const EMPTY: Group = Group {
    filter: 0,
    columns: [0; FOLD],
    rows: [0; FOLD],
    kinds: [0; FOLD],
};

pub struct SpatialIndex {
    groups: Vec<Group>,
    /// The types in any group.
    filter: TypeFilter,
    /// For each row, a bit for each later group with a body there, so that a search of a large
    /// level skips most groups. Every 64th shares a bit.
    groups_in_row: [u64; ROWS],
}

impl SpatialIndex {
    pub fn new() -> Self {
        Self {
            groups: vec![EMPTY],
            groups_in_row: [0; ROWS],
            filter: 0,
        }
    }

    #[inline]
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.filter) != 0 {
            if self.groups.len() > 1 {
                self.groups.truncate(1);
                self.groups_in_row = [0; ROWS];
            }
            self.groups[0] = EMPTY;
        }
    }

    #[inline(always)]
    pub fn add(&mut self, body: BodyId, kind: KindId, Footprint { first, last }: Footprint) {
        let (number, bit) = (body / BODIES_IN_A_GROUP, 1 << (body % BODIES_IN_A_GROUP));
        if number > 0 {
            if number >= self.groups.len() {
                self.grow_to(number);
            }
            self.groups_in_row[first.y as usize % ROWS] |= 1 << (number % 64);
            self.groups_in_row[last.y as usize % ROWS] |= 1 << (number % 64);
        }
        let group = &mut self.groups[number];
        self.filter |= filter_of(kind);
        group.filter |= filter_of(kind);
        group.kinds[usize::from(kind) % FOLD] |= bit;
        group.columns[fold(first.x)] |= bit;
        group.columns[fold(last.x)] |= bit;
        group.rows[fold(first.y)] |= bit;
        group.rows[fold(last.y)] |= bit;
    }

    /// [`add`](Self::add) for a body of any size.
    pub fn add_box(&mut self, body: BodyId, kind: KindId, area: Footprint) {
        self.add(body, kind, area);
        let (group, bit) = (
            &mut self.groups[body / BODIES_IN_A_GROUP],
            1 << (body % BODIES_IN_A_GROUP),
        );
        (area.first.x + 1..area.last.x).for_each(|x| group.columns[fold(x)] |= bit);
        for y in area.first.y + 1..area.last.y {
            group.rows[fold(y)] |= bit;
            if body >= BODIES_IN_A_GROUP {
                self.groups_in_row[y as usize % ROWS] |= 1 << (body / BODIES_IN_A_GROUP % 64);
            }
        }
    }

    #[cold]
    fn grow_to(&mut self, last_group: usize) {
        self.groups.resize(last_group + 1, EMPTY);
    }

    /// The next group, from number `from`, with bodies that may be of `kinds` and cover part of
    /// `area`. Only a `BOX` is wider or taller than two cells.
    #[inline(always)]
    pub fn search<const BOX: bool>(
        &self,
        from: usize,
        kinds: TypeFilter,
        area: Footprint,
    ) -> Option<Found> {
        if self.filter & kinds == 0 {
            return None;
        }
        let Footprint { first, last } = area;
        let in_row = |row: i32| self.groups_in_row[row as usize % ROWS];
        let in_rows = || {
            1 | match BOX {
                true => (first.y..last.y + 1).fold(0, |all, row| all | in_row(row)),
                false => in_row(first.y) | in_row(last.y),
            }
        };
        let mut next = from;
        while let Some(group) = self.groups.get(next) {
            let number = next;
            next += 1;
            if next < self.groups.len() {
                next += in_rows().rotate_right(next as u32).trailing_zeros() as usize;
            }
            let mut wanted = group.filter & kinds;
            if wanted == 0 {
                continue;
            }
            let within = |lines: &[u64; FOLD], first: i32, last: i32| match BOX {
                true => (first..last + 1).fold(0, |all, line| all | lines[fold(line)]),
                false => lines[fold(first)] | lines[fold(last)],
            };
            let near =
                within(&group.columns, first.x, last.x) & within(&group.rows, first.y, last.y);
            let mut bodies = 0;
            while near != 0 && wanted != 0 {
                bodies |= near & group.kinds[wanted.trailing_zeros() as usize % FOLD];
                wanted &= wanted - 1;
            }
            if bodies != 0 {
                return Some(Found {
                    group: number,
                    next,
                    bodies,
                });
            }
        }
        None
    }
}

/// Some bodies of one group.
pub struct Found {
    group: usize,
    /// Where the search goes on.
    pub next: usize,
    bodies: u64,
}

impl Iterator for Found {
    type Item = BodyId;

    #[inline]
    fn next(&mut self) -> Option<BodyId> {
        let place = (self.bodies != 0).then(|| self.bodies.trailing_zeros() as usize)?;
        self.bodies &= self.bodies - 1;
        Some(self.group * BODIES_IN_A_GROUP + place)
    }
}

#[inline]
fn fold(coordinate: i32) -> usize {
    coordinate as usize % FOLD
}
