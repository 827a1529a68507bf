//! What a state holds besides its sprites, in games that need more than its head.

use search_core::Player;
use search_core::grid::Action;

use super::{Standing, State};
use crate::JavaRandom;
use crate::compile::{Layout, World};

const STANDINGS: [Standing; 4] = [
    Standing::Playing,
    Standing::Won,
    Standing::Lost,
    Standing::Stopped,
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Globals {
    /// Player 1's.
    pub score: i32,
    pub standing: Standing,
    /// What player 0 has chosen for the coming tick.
    pub pending: Option<Action>,
    /// The avatars are of one type, and player 0's is the older.
    pub first_is_older: bool,
    /// A `StopCounter` keeps the other counters from ending the game.
    pub is_held: bool,
    /// The dice that stand for Java's `Math.random()`. A real game gets them in its first tick.
    pub second_dice: Option<JavaRandom>,
    /// An agent must not foresee those, so its states roll the game's dice in their place.
    pub is_resampled: bool,
    /// With two players: how often a sprite was killed that was dead already. GVGAI takes each
    /// off its count of sprites, so that as many more fit under the limit.
    pub repeated_kills: u16,
}

impl Globals {
    /// With this many, a state is as large as that of an oversized level.
    pub const MAX_REPEATED_KILLS: u16 = 9_999;
    /// The second word has the dice plus one in these bits, and the repeated kills above them.
    const DICE_BITS: u32 = 49;
    /// The bits of the first word that hold the score.
    pub(super) const SCORE_BITS: u64 = u32::MAX as u64;

    #[inline]
    fn read(first: u64, second: u64) -> Self {
        let [_, _, _, _, standing, pending, flags, _] = first.to_le_bytes();
        Self {
            score: first as i32,
            standing: STANDINGS[usize::from(standing) % STANDINGS.len()],
            pending: Action::ALL.into_iter().find(|&it| it as u8 + 1 == pending),
            first_is_older: flags & 1 != 0,
            is_held: flags & 2 != 0,
            is_resampled: flags & 4 != 0,
            second_dice: (second & ((1 << Self::DICE_BITS) - 1))
                .checked_sub(1)
                .map(JavaRandom::from_bits),
            repeated_kills: (second >> Self::DICE_BITS) as u16,
        }
    }

    #[inline]
    fn words(&self) -> [u64; 2] {
        let pending = self.pending.map_or(0, |action| action as u64 + 1);
        let flags = u64::from(self.first_is_older)
            | u64::from(self.is_held) << 1
            | u64::from(self.is_resampled) << 2;
        [
            u64::from(self.score as u32)
                | (self.standing as u64) << 32
                | pending << 40
                | flags << 48,
            self.second_dice.as_ref().map_or(0, |dice| dice.bits() + 1)
                | u64::from(self.repeated_kills) << Self::DICE_BITS,
        ]
    }
}

impl World {
    #[inline]
    pub fn standing(&self, state: &State, player: Player) -> Standing {
        if player == 0 || self.players == 1 {
            state.head.standing
        } else {
            self.layout.globals(state).standing
        }
    }

    #[inline]
    pub fn score(&self, state: &State, player: Player) -> i32 {
        if player == 0 || self.players == 1 {
            state.head.score
        } else {
            self.layout.globals(state).score
        }
    }

    /// Hides from `viewer` the other player's pending action, and perhaps how the second dice will
    /// fall.
    #[inline]
    pub fn resample(
        &self,
        state: &mut State,
        viewer: Player,
        hides_dice: bool,
        dice: &mut JavaRandom,
    ) {
        if self.layout.first_global.is_none() {
            return;
        }
        let actions = self.actions(state, 0);
        self.layout.change_globals(state, |globals| {
            if hides_dice && self.has_second_dice {
                (globals.second_dice, globals.is_resampled) = (None, true);
            }
            if let Some(pending) = globals.pending.as_mut().filter(|_| viewer > 0) {
                *pending = *actions
                    .get(dice.next_below(actions.len() + 1))
                    .unwrap_or(&Action::Nil);
            }
        });
    }
}

impl Layout {
    /// In a game without globals they are the defaults.
    #[inline]
    pub fn globals(&self, state: &State) -> Globals {
        let read = |at: usize| Globals::read(state.words[at], state.words[at + 1]);
        self.first_global.map_or_else(Globals::default, read)
    }

    /// Does nothing in a game without globals.
    #[inline]
    pub fn change_globals(&self, state: &mut State, change: impl FnOnce(&mut Globals)) {
        if let Some(at) = self.first_global {
            let mut globals = self.globals(state);
            change(&mut globals);
            state.words[at..at + 2].copy_from_slice(&globals.words());
        }
    }

    pub fn counters<'s>(&self, state: &'s State) -> impl Iterator<Item = i32> + Clone + use<'s> {
        let words = &state.words[self.first_counter..self.first_movable];
        words.iter().map(|&word| word as i32)
    }

    /// Adds an amount to each counter. The first also goes to those past the end of `amounts`.
    #[inline]
    pub fn add_to_counters(&self, state: &mut State, amounts: &[i32], times: i32) {
        let Some(first) = amounts.first() else {
            return;
        };
        let counters = &mut state.words[self.first_counter..self.first_movable];
        for (number, word) in counters.iter_mut().enumerate() {
            let amount = amounts.get(number).unwrap_or(first) * times;
            *word = ((*word as i32).saturating_add(amount) as u32).into();
        }
    }
}
