//! All that changes in play, laid out to be copied quickly.

use search_core::Status;

use super::geometry::Grid;
use super::needs::Needs;
use super::packed::{Meeting, scramble};
use super::scenery::{Prop, Scenery};
use super::timers::Alarm;
use super::traits::Traits;
use super::{MAX_SPRITES, Packed, Storage};
use crate::Error;
use crate::level::Level;
use crate::vgdl::KindId;

/// A moment of a [`GridGame`](crate::GridGame).
///
/// It holds only what the rules can change: a bit for each sprite that can vanish, a word for
/// each that can move, and a few more for each with clocks, health or resources. Copy it with
/// [`clone_from`](Clone::clone_from), which allocates only if the source has grown.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(super) head: Head,
    /// Divided as [`Layout`] says.
    pub(super) words: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub avatar: Packed,
    /// The sum of the outward hashes of the visible props and loose sprites.
    pub layout_hash: u64,
    /// The sum of the full hashes of all props and loose sprites.
    pub full_hash: u64,
    pub score: i32,
    pub ticks_played: u16,
    /// Before this tick nothing acts, touches or falls due, unless the avatar's move brings it
    /// about. Zero if something does so now.
    pub calm_until: u16,
    pub loose: u16,
    pub alarms: u16,
    pub meetings: u8,
    /// The last tick's last meeting was with this type, where the avatar is now. It takes no word.
    pub bumped: Option<KindId>,
    pub status: Status,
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
    pub(super) fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn set_bit(&mut self, index: usize, is_set: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_set) << (index % 64);
    }

    /// How many of the bits below `end` are set.
    pub(super) fn count_bits(&self, end: usize) -> usize {
        let whole: u32 = self.words[..end / 64]
            .iter()
            .map(|word| word.count_ones())
            .sum();
        let part = self.words[end / 64] & ((1 << (end % 64)) - 1);
        (whole + part.count_ones()) as usize
    }

    #[inline]
    pub(super) fn has(&self, prop: &Prop) -> bool {
        prop.life_bit.is_none_or(|bit| self.bit(bit as usize))
    }

    /// Those of the last tick, in order.
    pub(super) fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let avatar = self.head.avatar;
        let bump = self.head.bumped.map(|other| Meeting {
            own: avatar.kind(),
            other,
            by_shot: false,
            at: avatar.point(),
        });
        let words = self.words[self.first_meeting()..].iter();
        words.map(|&word| Meeting::unpack(word)).chain(bump)
    }

    #[inline]
    pub(super) fn first_meeting(&self) -> usize {
        self.words.len() - usize::from(self.head.meetings)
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

/// How a state's words are divided:
///
/// 1. a life bit for each anchored prop;
/// 2. a bit for each cell that an anchored prop or a loose sprite covers;
/// 3. from the next whole word, the loose sprites, oldest first;
/// 4. the alarms, the next due last;
/// 5. the rest of the avatar's record, then the other actors' records, by type and age;
/// 6. the meetings of the last tick.
#[derive(Debug)]
pub(super) struct Layout {
    first_cell_bit: usize,
    pub first_loose: usize,
    /// Enough words for a state in which nothing has been spawned.
    pub capacity: usize,
}

impl Layout {
    pub fn new(
        level: &Level<'_>,
        grid: &Grid,
        traits: &[Traits],
        needs: &Needs,
        scenery: &Scenery,
    ) -> Result<Self, Error> {
        let (mut mobiles, mut words) = (0, traits[usize::from(level.avatar.0)].shape.words());
        for &(kind, _) in &level.sprites {
            let traits = &traits[usize::from(kind)];
            if traits.storage >= Storage::Loose || needs.transformed.contains(kind) {
                mobiles += 1;
                words += 1 + traits.shape.words();
            }
        }
        let what = "sprites that can move or transform";
        level.first_row.check_limit(mobiles, MAX_SPRITES, what)?;
        // As many as a puzzle's tick has, besides the one in the head.
        let meetings = if needs.avatar_transforms { 3 } else { 1 };
        let first_loose = (scenery.anchored_count + grid.cells()).div_ceil(64);
        Ok(Self {
            first_cell_bit: scenery.anchored_count,
            first_loose,
            capacity: first_loose + words + meetings,
        })
    }

    /// The bit that says whether cell number `cell` is occupied.
    #[inline]
    pub fn cell_bit(&self, cell: usize) -> usize {
        self.first_cell_bit + cell
    }

    #[inline]
    pub fn loose_words<'s>(&self, state: &'s State) -> &'s [u64] {
        &state.words[self.first_loose..self.first_alarm(state)]
    }

    #[inline]
    pub fn loose<'s>(&self, state: &'s State) -> impl Iterator<Item = Packed> + use<'s> {
        self.loose_words(state).iter().map(|&word| Packed(word))
    }

    #[inline]
    pub fn first_alarm(&self, state: &State) -> usize {
        self.first_loose + usize::from(state.head.loose)
    }

    #[inline]
    pub fn alarms<'s>(&self, state: &'s State) -> impl Iterator<Item = Alarm> + use<'s> {
        let words = &state.words[self.first_alarm(state)..][..state.head.alarms.into()];
        words.iter().map(|&word| Alarm::unpack(word))
    }

    #[inline]
    pub fn records<'s>(&self, state: &'s State) -> &'s [u64] {
        let first = self.first_alarm(state) + usize::from(state.head.alarms);
        &state.words[first..state.first_meeting()]
    }

    /// A hash of all that bears on the future of `state`, the score aside.
    #[inline]
    pub fn key(&self, state: &State, with_tick: bool) -> u64 {
        let head = &state.head;
        let tick = u64::from(head.ticks_played);
        let mut rest = (tick * u64::from(with_tick)) << 2 | head.status as u64;
        for alarm in self.alarms(state) {
            let ticks_left = u64::from(alarm.due).wrapping_sub(tick);
            rest = scramble(rest ^ u64::from(alarm.timer) << 16) ^ ticks_left << 32;
        }
        for &word in self.records(state) {
            rest = scramble(!rest) ^ word;
        }
        head.full_hash
            .wrapping_add(scramble(head.avatar.full_hash() ^ rest))
    }
}
