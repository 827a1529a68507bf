//! All that changes in play, laid out to be copied quickly.

use search_core::Status;

use super::geometry::Grid;
use super::packed::scramble;
use super::scenery::{Prop, Scenery};
use super::traits::Traits;
use super::{MAX_MOBILE_SPRITES, Packed, Storage};
use crate::level::Level;
use crate::vgdl::Change;
use crate::{Error, Rules};

/// A moment of a [`GridGame`](crate::GridGame).
///
/// It holds only what the rules can change: a word for each sprite that can move, and a bit for
/// each that can vanish. Copy it with [`clone_from`](Clone::clone_from), which does not allocate.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(super) head: Head,
    /// Divided as [`Layout`] says.
    pub(super) words: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub avatar: Packed,
    /// Zero while the avatar lives. See [`Corpse`](super::Corpse).
    pub corpse: u64,
    /// The sum of the outward hashes of the visible sprites, the avatar aside.
    pub layout_hash: u64,
    /// The sum of the full hashes of all sprites, the avatar aside.
    pub full_hash: u64,
    pub score: i32,
    pub ticks_played: u16,
    pub status: Status,
    /// Nothing glides, nothing touches, and only the avatar's next move can end that.
    pub is_calm: bool,
}

impl State {
    /// The score.
    #[inline]
    pub fn score(&self) -> i32 {
        self.head.score
    }

    /// Whether the game goes on, or how it ended.
    #[inline]
    pub fn status(&self) -> Status {
        self.head.status
    }

    /// The number of actions played.
    #[inline]
    pub fn ticks_played(&self) -> u32 {
        self.head.ticks_played.into()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.words.capacity() * size_of::<u64>()
    }

    #[inline]
    pub(crate) fn key(&self, with_tick: bool) -> u64 {
        let head = &self.head;
        let tick = if with_tick {
            u64::from(head.ticks_played)
        } else {
            0
        };
        let rest = scramble(head.corpse).wrapping_add(tick << 2 | head.status as u64);
        head.full_hash
            .wrapping_add(scramble(head.avatar.full_hash() ^ rest))
    }

    #[inline]
    pub(super) fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn set_bit(&mut self, index: usize, is_set: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_set) << (index % 64);
    }

    #[inline]
    pub(super) fn has(&self, prop: &Prop) -> bool {
        prop.life_bit.is_none_or(|bit| self.bit(bit as usize))
    }
}

impl Head {
    #[inline]
    pub fn add_to_hashes(&mut self, sprite: Packed, traits: &Traits) {
        self.layout_hash = self.layout_hash.wrapping_add(traits.layout_hash(sprite));
        self.full_hash = self.full_hash.wrapping_add(sprite.full_hash());
    }

    #[inline]
    pub fn remove_from_hashes(&mut self, sprite: Packed, traits: &Traits) {
        self.layout_hash = self.layout_hash.wrapping_sub(traits.layout_hash(sprite));
        self.full_hash = self.full_hash.wrapping_sub(sprite.full_hash());
    }
}

// A copy keeps its original's spare room, so that no step has to allocate.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut words = Vec::with_capacity(self.words.capacity());
        words.extend_from_slice(&self.words);
        Self {
            head: self.head,
            words,
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.head = source.head;
        self.words.clear();
        self.words.reserve_exact(source.words.capacity());
        self.words.extend_from_slice(&source.words);
    }
}

/// How a state's words are divided:
///
/// 1. a life bit for each anchored sprite;
/// 2. in a game of whole cells, a bit for each cell that holds an anchored or mobile sprite;
/// 3. from the next whole word, the mobile sprites but the avatar, oldest first.
#[derive(Debug)]
pub(super) struct Layout {
    first_cell_bit: usize,
    pub first_mobile_word: usize,
    /// The most words that a state can come to need.
    pub capacity: usize,
}

impl Layout {
    pub fn new(
        rules: &Rules,
        level: &Level<'_>,
        grid: &Grid,
        traits: &[Traits],
        scenery: &Scenery,
    ) -> Result<Self, Error> {
        // A transformation replaces one sprite, so only these types can add a mobile one.
        let mut can_add = vec![false; traits.len()];
        for interaction in &rules.interactions {
            for effect in &interaction.effects {
                if let Change::TransformTo { kind, .. } = effect.change {
                    for &source in &rules.kinds[interaction.first].family {
                        can_add[usize::from(source)] |= !rules.kinds[kind].is_avatar();
                    }
                }
            }
        }
        let takes_a_word = |&&(kind, _): &&(u8, _)| {
            traits[usize::from(kind)].storage == Storage::Mobile || can_add[usize::from(kind)]
        };
        let from_avatar = traits
            .iter()
            .zip(&can_add)
            .any(|(traits, &adds)| adds && traits.is_avatar());
        let mobiles = level.sprites.iter().filter(takes_a_word).count() + usize::from(from_avatar);
        level.first_row.check_limit(
            mobiles,
            MAX_MOBILE_SPRITES,
            "sprites that can move or transform",
        )?;

        let cell_bits = if grid.is_whole_cells() {
            grid.cells()
        } else {
            0
        };
        let first_mobile_word = (scenery.anchored_count + cell_bits).div_ceil(64);
        Ok(Self {
            first_cell_bit: scenery.anchored_count,
            first_mobile_word,
            capacity: first_mobile_word + mobiles,
        })
    }

    /// The bit that says whether cell number `cell` is occupied.
    #[inline]
    pub fn cell_bit(&self, cell: usize) -> usize {
        self.first_cell_bit + cell
    }

    #[inline]
    pub fn mobiles<'s>(&self, state: &'s State) -> impl Iterator<Item = Packed> + use<'s> {
        state.words[self.first_mobile_word..]
            .iter()
            .map(|&word| Packed(word))
    }
}
