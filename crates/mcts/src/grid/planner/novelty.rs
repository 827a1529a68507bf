//! Count-based novelty: how often a tree has shown each fact.

use search_core::grid::{Category, Glance, GridView};

use crate::grid::transition::hash_of;

/// Facts are counted by hash. A collision only makes one seem less novel.
const SLOTS: usize = 1 << 16;

pub(super) struct Novelty {
    /// The number of the tree that last counted here, and its count.
    slots: Vec<(u16, u16)>,
    tree: u16,
}

impl Default for Novelty {
    fn default() -> Self {
        Self {
            slots: vec![(0, 0); SLOTS],
            tree: 0,
        }
    }
}

impl Novelty {
    pub fn clear(&mut self) {
        self.tree = self.tree.wrapping_add(1);
    }

    /// Counts a fact, and returns its count before.
    fn count(&mut self, hash: u64) -> u32 {
        let (tree, count) = &mut self.slots[hash as usize % SLOTS];
        let before = if *tree == self.tree { *count } else { 0 };
        (*tree, *count) = (self.tree, before.saturating_add(1));
        before.into()
    }

    /// The fact is that the avatar is in its cell, with its gains.
    pub fn of_avatar(&mut self, glance: &Glance, progress: f32) -> u32 {
        let place = glance.avatar.map(|it| (it.cell, it.kind));
        self.count(hash_of((place, glance.resources, (progress * 2.0) as i32)))
    }

    /// The facts are that a type is in a cell. Returns the count of the rarest.
    pub fn of_objects(&mut self, view: &GridView) -> u32 {
        let objects = view.objects().iter();
        let steady = objects.filter(|it| !matches!(it.category, Category::Npc | Category::Avatar));
        let counts = steady.map(|it| self.count(hash_of((it.kind, it.cell))));
        counts.min().unwrap_or(u32::MAX)
    }
}
