//! Reads the regions of a state's words, and hashes them.

use search_core::store::split_mix;

use super::{Globals, RunningTimer, State};
use crate::compile::{Layout, World};
use crate::sprite::Packed;
use crate::vgdl::KindId;

impl Layout {
    #[inline]
    pub fn movable_words<'s>(&self, state: &'s State) -> &'s [u64] {
        &state.words[self.first_movable..self.first_running_timer(state)]
    }

    #[inline]
    pub fn movable<'s>(&self, state: &'s State) -> impl Iterator<Item = Packed> + use<'s> {
        self.movable_words(state).iter().map(|&word| Packed(word))
    }

    #[inline]
    pub fn first_running_timer(&self, state: &State) -> usize {
        self.first_movable + usize::from(state.head.movable)
    }

    #[inline]
    pub fn running_timers<'s>(
        &self,
        state: &'s State,
    ) -> impl Iterator<Item = RunningTimer> + use<'s> {
        let words = &state.words[self.first_running_timer(state)..];
        let words = &words[..state.head.running_timers.into()];
        words.iter().map(|&word| RunningTimer::unpack(word))
    }

    #[inline]
    pub fn records<'s>(&self, state: &'s State) -> &'s [u64] {
        let first = self.first_running_timer(state) + usize::from(state.head.running_timers);
        &state.words[first..state.first_collision()]
    }
}

impl World {
    /// Each active sprite but player 0's avatar, with the rest of its record. Player 1's is first.
    #[inline]
    pub fn actives<'s>(&self, state: &'s State) -> impl Iterator<Item = (Packed, &'s [u64])> {
        let words_after = |sprite: Packed| self.info(sprite.kind()).shape.words_after(sprite);
        let mut words = self.layout.records(state);
        if !words.is_empty() {
            words = &words[words_after(state.head.avatar)..];
        }
        std::iter::from_fn(move || {
            let sprite = Packed(*words.split_off_first()?);
            Some((sprite, words.split_off(..words_after(sprite))?))
        })
    }

    /// The immobile and movable sprites of `family`. States keep no counts: few ticks change one.
    #[inline]
    pub fn count_asleep(&self, state: &State, family: KindId) -> u32 {
        let family = &self.families[family];
        let life_bits = family.removable.iter().zip(&state.words);
        let removable: u32 = life_bits
            .map(|(mask, word)| (mask & word).count_ones())
            .sum();
        let is_member =
            |sprite: Packed| u32::from(family.ranks[usize::from(sprite.kind())].is_some());
        let movable = match family.has_movable {
            true => self.layout.movable(state).map(is_member).sum(),
            false => 0,
        };
        family.fixed + removable + movable
    }

    /// A hash of all that bears on the future of `state`. The score is in it only if it decides
    /// who wins.
    #[inline]
    pub fn key(&self, state: &State) -> u64 {
        let head = &state.head;
        let tick = u64::from(head.ticks_played);
        let mut rest = (tick * u64::from(self.reads_tick)) << 2 | head.standing as u64;
        if let Some(first) = self.layout.first_global {
            rest = self.hash_globals(state, first, rest);
        }
        for running in self.layout.running_timers(state) {
            let ticks_left = u64::from(running.due).wrapping_sub(tick);
            rest = split_mix(rest ^ u64::from(running.timer) << 16) ^ ticks_left << 32;
        }
        for &word in self.layout.records(state) {
            rest = split_mix(!rest) ^ word;
        }
        head.full_hash
            .wrapping_add(split_mix(head.avatar.full_hash() ^ rest))
    }

    #[inline(never)]
    fn hash_globals(&self, state: &State, first: usize, hash: u64) -> u64 {
        let scores = match self.terminations.reads_score {
            true => [state.words[first], state.head.score as u64],
            false => [state.words[first] & !Globals::SCORE_BITS, 0],
        };
        let others = &state.words[first + 1..self.layout.first_movable];
        scores
            .iter()
            .chain(others)
            .fold(hash, |hash, word| split_mix(!hash) ^ word)
    }
}
