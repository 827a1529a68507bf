//! All that changes in play, laid out to be copied quickly.

mod globals;
mod observe;
mod overlap;
mod regions;
mod timers;

use search_core::Status;

pub use globals::Globals;
pub use overlap::MovableIndex;
pub use timers::{MAX_RUNNING_TIMERS, RunningTimer};

use crate::compile::{Immobile, TypeInfo};
use crate::sprite::{Collision, Packed};
use crate::vgdl::KindId;

/// The most contacts, effects and searched sprites in one tick.
pub const MAX_WORK: i64 = 500_000;
const WORK_MESSAGE: &str = "the game was stopped and counts as lost: one tick passed the limit of 500,000 contacts and effects, as happens when sprites multiply in a heap";

/// A moment of a [`GridGame`](crate::GridGame).
///
/// It holds only what the rules can change: a bit for each sprite that can vanish, a word for
/// each that can move, and a few more for each with clocks, health or resources. Copy it with
/// [`clone_from`](Clone::clone_from), which allocates only if the source has grown.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) head: Head,
    /// Divided as [`Layout`](crate::compile::Layout) says.
    pub(crate) words: Vec<u64>,
}

/// How a game stands for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Playing,
    Won,
    Lost,
    /// A tick passed [`MAX_WORK`].
    Stopped,
}

impl Standing {
    #[inline]
    pub fn status(self) -> Status {
        match self {
            Self::Playing => Status::Playing,
            Self::Won => Status::Won,
            Self::Lost | Self::Stopped => Status::Lost,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// Player 0's, as are the score and the standing.
    pub avatar: Packed,
    /// The sum of the outward hashes of the visible immobile sprites and movable sprites.
    pub layout_hash: u64,
    /// The sum of the full hashes of all immobile sprites and movable sprites.
    pub full_hash: u64,
    pub score: i32,
    pub ticks_played: u16,
    /// Before this tick nothing acts, touches or falls due, unless the avatar's move brings it
    /// about. Zero if something does so now.
    pub fast_until: u16,
    pub movable: u16,
    pub running_timers: u16,
    pub collisions: u8,
    /// The last tick's last collision was with this type, where the avatar is now. It takes no word.
    pub bumped: Option<KindId>,
    pub standing: Standing,
}

impl State {
    /// The score. With two players it is player 0's: [`Game::score`](search_core::Game::score)
    /// gives either.
    #[inline]
    pub fn score(&self) -> i32 {
        self.head.score
    }

    /// Whether the game goes on, or how it ended for player 0.
    #[inline]
    pub fn status(&self) -> Status {
        self.head.standing.status()
    }

    /// If the game was stopped because a tick passed the limit on work: a message that says so.
    pub fn limit_met(&self) -> Option<&'static str> {
        (self.head.standing == Standing::Stopped).then_some(WORK_MESSAGE)
    }

    /// The number of ticks played. Each takes an action of every player.
    #[inline]
    pub fn ticks_played(&self) -> u32 {
        self.head.ticks_played.into()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.words.capacity() * size_of::<u64>()
    }

    #[inline]
    pub(crate) fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set_bit(&mut self, index: usize, is_set: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_set) << (index % 64);
    }

    /// How many of the bits below `end` are set.
    pub(crate) fn count_bits(&self, end: usize) -> usize {
        let whole: u32 = self.words[..end / 64]
            .iter()
            .map(|word| word.count_ones())
            .sum();
        let part = self.words[end / 64] & ((1 << (end % 64)) - 1);
        (whole + part.count_ones()) as usize
    }

    #[inline]
    pub(crate) fn has(&self, immobile: &Immobile) -> bool {
        immobile.life_bit.is_none_or(|bit| self.bit(bit as usize))
    }

    /// Those of the last tick, in order.
    pub(crate) fn collisions(&self) -> impl Iterator<Item = Collision> {
        let avatar = self.head.avatar;
        let bump = self.head.bumped.map(|other| Collision {
            own: avatar.kind(),
            other,
            by_shot: false,
            at: avatar.point(),
        });
        let words = self.words[self.first_collision()..].iter();
        words.map(|&word| Collision::unpack(word)).chain(bump)
    }

    #[inline]
    pub(crate) fn first_collision(&self) -> usize {
        self.words.len() - usize::from(self.head.collisions)
    }
}

impl Head {
    #[inline]
    pub fn add_to_hashes(&mut self, sprite: Packed, info: &TypeInfo) {
        self.layout_hash = self.layout_hash.wrapping_add(info.layout_hash(sprite, 0));
        self.full_hash = self.full_hash.wrapping_add(sprite.full_hash());
    }

    #[inline]
    pub fn remove_from_hashes(&mut self, sprite: Packed, info: &TypeInfo) {
        self.layout_hash = self.layout_hash.wrapping_sub(info.layout_hash(sprite, 0));
        self.full_hash = self.full_hash.wrapping_sub(sprite.full_hash());
    }
}

// A copy keeps its original's spare room, so that no step of a puzzle has to allocate.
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
