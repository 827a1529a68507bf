//! Builds a state from a list of its sprites, and takes one apart again.

use search_core::Status;

use super::packed::Flag;
use super::state::Head;
use super::tick::Tick;
use super::{Packed, Point, State, Storage, World};
use crate::level::Level;

/// GVGAI stops updating a killed avatar, so it keeps these from its last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corpse {
    pub last: Point,
    pub is_spent: bool,
}

impl Corpse {
    /// A word that is never zero.
    pub(super) fn pack(self) -> u64 {
        Packed::new(1, self.last, None).with_fresh(!self.is_spent).0
    }

    #[inline]
    pub(super) fn unpack(word: u64) -> Option<Self> {
        (word != 0).then(|| Self {
            last: Packed(word).point(),
            is_spent: !Packed(word).is_fresh(),
        })
    }
}

/// A state, whatever its layout.
pub(crate) struct Contents {
    pub avatar: Packed,
    pub corpse: Option<Corpse>,
    /// The anchored sprites in reading order, and the mobile ones oldest first.
    pub sprites: Vec<Packed>,
    pub score: i32,
    pub ticks_played: u16,
    pub status: Status,
}

impl World {
    pub(super) fn opening_state(&self, level: &Level<'_>) -> State {
        let create = |&(kind, cell)| self.traits(kind).create(kind, self.grid.corner_of(cell));
        self.assemble(&Contents {
            avatar: create(&level.avatar),
            corpse: None,
            sprites: level
                .sprites
                .iter()
                .map(create)
                .filter(|sprite| self.storage(sprite.kind()) != Storage::Fixed)
                .collect(),
            score: 0,
            ticks_played: 0,
            status: Status::Playing,
        })
    }

    /// Leaves out a fixed or anchored sprite that the level does not have.
    pub fn assemble(&self, contents: &Contents) -> State {
        let head = Head {
            avatar: contents.avatar,
            corpse: contents.corpse.map_or(0, Corpse::pack),
            layout_hash: 0,
            full_hash: 0,
            score: contents.score,
            ticks_played: contents.ticks_played,
            status: contents.status,
            is_calm: false,
        };
        let mut state = State {
            head,
            words: Vec::with_capacity(self.layout.capacity),
        };
        state.words.resize(self.layout.first_mobile_word, 0);
        for &sprite in &contents.sprites {
            match self.storage(sprite.kind()) {
                Storage::Mobile => self.append_mobile(&mut state, sprite.with(Flag::AWAKE, true)),
                Storage::Anchored | Storage::Fixed => self.revive_prop(&mut state, sprite),
            }
        }
        for prop in &self.scenery.props {
            if state.has(prop) {
                state
                    .head
                    .add_to_hashes(prop.sprite, self.traits(prop.sprite.kind()));
            }
        }

        // A tick in which nothing happens finds out what may sleep.
        let mut tick = Tick::new(self, &mut state);
        tick.unpack_the_awake();
        tick.find_all_contacts();
        tick.commit();
        drop(tick);
        let ends_next_tick = self
            .referee
            .met_by_count(&self.census, &self.layout, &state)
            .is_some();
        state.head.is_calm &= !ends_next_tick && !contents.status.is_over();
        state
    }

    pub fn take_apart(&self, state: &State) -> Contents {
        Contents {
            avatar: state.head.avatar,
            corpse: Corpse::unpack(state.head.corpse),
            sprites: self
                .objects(state)
                .filter(|sprite| self.storage(sprite.kind()) != Storage::Fixed)
                .collect(),
            score: state.head.score,
            ticks_played: state.head.ticks_played,
            status: state.head.status,
        }
    }

    fn revive_prop(&self, state: &mut State, sprite: Packed) {
        let Some(cell) = self.grid.index_of(self.grid.cell_of(sprite.point())) else {
            return;
        };
        let stack = &self.scenery.props[self.scenery.in_cell(cell)];
        // Of twins in one cell, effects always take the older first.
        let missing = stack
            .iter()
            .rfind(|prop| prop.sprite == sprite && !state.has(prop));
        if let Some(bit) = missing.and_then(|prop| prop.life_bit) {
            state.set_bit(bit as usize, true);
            self.occupy(state, sprite.point());
        }
    }

    #[inline]
    pub(super) fn append_mobile(&self, state: &mut State, sprite: Packed) {
        state.words.push(sprite.0);
        state.head.add_to_hashes(sprite, self.traits(sprite.kind()));
        self.occupy(state, sprite.point());
    }

    #[inline]
    pub(super) fn occupy(&self, state: &mut State, point: Point) {
        if let Some(cell) = self.grid.whole_cell_index(point) {
            state.set_bit(self.layout.cell_bit(cell), true);
        }
    }
}
