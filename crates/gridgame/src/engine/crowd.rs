//! Finds the bodies near a place.
//!
//! Each slot of the grid's torus lists the bodies whose top left corner is in it, and has a sieve
//! of the types that cover it. A body that moves is added again, and nothing is ever removed, so
//! the caller checks what is found.

use super::body::{BodyId, NOBODY};
use super::geometry::{Footprint, Grid};
use super::traits::{Sieve, sieve_of};
use super::workspace::ROOM;
use crate::vgdl::KindId;

#[derive(Clone, Copy)]
struct Slot {
    kinds: Sieve,
    newest: u32,
}

const EMPTY: Slot = Slot {
    kinds: 0,
    newest: NOBODY,
};

struct Entry {
    slots: [u32; 4],
    body: u32,
    older: u32,
}

pub(super) struct Crowd {
    slots: Vec<Slot>,
    entries: Vec<Entry>,
    /// The types in any slot.
    kinds: Sieve,
}

impl Crowd {
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            entries: Vec::with_capacity(ROOM),
            kinds: 0,
        }
    }

    #[inline]
    pub fn reset(&mut self, grid: &Grid) {
        for entry in &self.entries {
            for slot in entry.slots {
                self.slots[slot as usize] = EMPTY;
            }
        }
        self.entries.clear();
        self.kinds = 0;
        if self.slots.len() < grid.slots() {
            self.slots.resize(grid.slots(), EMPTY);
        }
    }

    #[inline]
    pub fn add(&mut self, body: BodyId, kind: KindId, slots: [u32; 4]) {
        self.kinds |= sieve_of(kind);
        for slot in slots {
            self.slots[slot as usize].kinds |= sieve_of(kind);
        }
        let newest = &mut self.slots[slots[0] as usize].newest;
        self.entries.push(Entry {
            slots,
            body: body as u32,
            older: std::mem::replace(newest, self.entries.len() as u32),
        });
    }

    /// Whether one of `kinds` may cover one of `slots`.
    #[inline]
    pub fn may_hold(&self, kinds: Sieve, slots: [u32; 4]) -> bool {
        let held = |all, slot: u32| all | self.slots[slot as usize].kinds;
        self.kinds & kinds != 0 && slots.into_iter().fold(0, held) & kinds != 0
    }

    /// Visits every body that may overlap `footprint`, perhaps more than once.
    #[inline]
    pub fn for_each_near(&self, grid: &Grid, footprint: Footprint, mut visit: impl FnMut(BodyId)) {
        for y in footprint.first.y - 1..footprint.last.y + 1 {
            for x in footprint.first.x - 1..footprint.last.x + 1 {
                let mut next = self.slots[grid.slot(x, y) as usize].newest;
                while let Some(entry) = self.entries.get(next as usize) {
                    visit(entry.body as BodyId);
                    next = entry.older;
                }
            }
        }
    }
}
