//! Finds the bodies near a place, 64 at a time.
//!
//! Each column, row and type has a bit for each body, so that those near a place are the `and` of
//! a few words. Far-off columns, rows and types share a word, and a body that moves keeps its old
//! bits, so the caller checks what is found.

use super::body::BodyId;
use super::geometry::Footprint;
use super::traits::{Sieve, sieve_of};
use crate::vgdl::KindId;

const FOLD: usize = 32;
const BODIES_IN_A_GROUP: usize = u64::BITS as usize;

#[derive(Clone)]
struct Group {
    sieve: Sieve,
    columns: [u64; FOLD],
    rows: [u64; FOLD],
    kinds: [u64; FOLD],
}

const EMPTY: Group = Group {
    sieve: 0,
    columns: [0; FOLD],
    rows: [0; FOLD],
    kinds: [0; FOLD],
};

pub(super) struct Crowd {
    groups: Vec<Group>,
    /// The types in any group.
    sieve: Sieve,
}

impl Crowd {
    pub fn new() -> Self {
        Self {
            groups: vec![EMPTY],
            sieve: 0,
        }
    }

    #[inline]
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.sieve) != 0 {
            self.groups.truncate(1);
            self.groups[0] = EMPTY;
        }
    }

    #[inline(always)]
    pub fn add(&mut self, body: BodyId, kind: KindId, Footprint { first, last }: Footprint) {
        let (number, bit) = (body / BODIES_IN_A_GROUP, 1 << (body % BODIES_IN_A_GROUP));
        if number >= self.groups.len() {
            self.grow_to(number);
        }
        let group = &mut self.groups[number];
        self.sieve |= sieve_of(kind);
        group.sieve |= sieve_of(kind);
        group.kinds[usize::from(kind) % FOLD] |= bit;
        group.columns[fold(first.x)] |= bit;
        group.columns[fold(last.x)] |= bit;
        group.rows[fold(first.y)] |= bit;
        group.rows[fold(last.y)] |= bit;
    }

    #[cold]
    fn grow_to(&mut self, last_group: usize) {
        self.groups.resize(last_group + 1, EMPTY);
    }

    /// The next group, from number `from`, with bodies that may be of `kinds` and cover part of
    /// `area`.
    #[inline(always)]
    pub fn search(&self, from: usize, kinds: Sieve, area: Footprint) -> Option<Found> {
        if self.sieve & kinds == 0 {
            return None;
        }
        let Footprint { first, last } = area;
        for (number, group) in self.groups.iter().enumerate().skip(from) {
            let mut wanted = group.sieve & kinds;
            if wanted == 0 {
                continue;
            }
            let near = (group.columns[fold(first.x)] | group.columns[fold(last.x)])
                & (group.rows[fold(first.y)] | group.rows[fold(last.y)]);
            let mut bodies = 0;
            while near != 0 && wanted != 0 {
                bodies |= near & group.kinds[wanted.trailing_zeros() as usize % FOLD];
                wanted &= wanted - 1;
            }
            if bodies != 0 {
                return Some(Found {
                    group: number,
                    bodies,
                });
            }
        }
        None
    }
}

/// Some bodies of one group.
pub(super) struct Found {
    pub group: usize,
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
