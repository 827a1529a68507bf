//! Which bodies may be the first sprite of which interaction, in the order in which they run.

use super::body::BodyId;
use super::pairs::Pairing;
/// A list of turns starts with room for this many.
const ROOM: usize = 16;

/// From the highest bit: rank of the body's type in the rule, serial number, body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u64);

impl Turn {
    #[inline]
    pub fn new(rank: u8, serial: u32, body: BodyId) -> Self {
        Self(u64::from(rank) << 40 | u64::from(serial) << 20 | body as u64)
    }

    #[inline]
    pub fn rank(self) -> u8 {
        (self.0 >> 40) as u8
    }

    #[inline]
    pub fn body(self) -> BodyId {
        (self.0 & ((1 << 20) - 1)) as BodyId
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    /// For each pending interaction, its turns in any order.
    turns: Vec<Vec<Turn>>,
    /// A bit for each later interaction that has turns.
    pending: [u64; 16],
    /// A bit for each word of `pending` that is not zero.
    pending_words: u16,
    /// The interaction before this one is running, and those before that are over.
    next_interaction: usize,
    /// The turns of the running interaction, in order.
    running: Vec<Turn>,
    /// How many of those the running effect has had.
    served: usize,
}

impl Agenda {
    #[inline]
    pub fn reset(&mut self, interactions: usize) {
        while self.next_interaction().is_some() {}
        self.next_interaction = 0;
        if self.turns.len() < interactions {
            self.running.reserve(ROOM);
            self.turns
                .resize_with(interactions, || Vec::with_capacity(ROOM));
        }
    }

    /// Gives `body` a turn as the first sprite of `pairing`, unless that interaction is over.
    #[inline(always)]
    pub fn book(&mut self, pairing: Pairing, serial: u32, body: BodyId) {
        let (number, turn) = (
            usize::from(pairing.interaction),
            Turn::new(pairing.first_rank, serial, body),
        );
        if number < self.next_interaction {
            if number + 1 == self.next_interaction {
                self.book_in_running(turn);
            }
            return;
        }
        let (turns, word, bit) = (
            &mut self.turns[number],
            number / 64 % 16,
            1 << (number % 64),
        );
        if self.pending[word] & bit == 0 {
            turns.clear();
        } else if turns.len() == turns.capacity() {
            make_room(turns);
        }
        turns.push(turn);
        self.pending[word] |= bit;
        self.pending_words |= 1 << word;
    }

    #[inline(never)]
    fn book_in_running(&mut self, turn: Turn) {
        let turns = &mut self.running;
        if let Err(place) = turns.binary_search(&turn) {
            self.served += usize::from(place < self.served);
            turns.insert(place, turn);
        }
    }

    /// Goes on to the next interaction that has any turn.
    #[inline(always)]
    pub fn next_interaction(&mut self) -> Option<usize> {
        let word = self.pending_words.trailing_zeros() as usize;
        let bits = self.pending.get_mut(word)?;
        let number = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.pending_words &= !(u16::from(*bits == 0) << word);
        self.next_interaction = number + 1;
        std::mem::swap(&mut self.running, &mut self.turns[number]);
        put_in_order(&mut self.running);
        Some(number)
    }

    /// Starts the running interaction's turns again, for another effect.
    #[inline]
    pub fn rewind(&mut self) {
        self.served = 0;
    }

    #[inline]
    pub fn next_turn(&mut self) -> Option<Turn> {
        let turn = *self.running.get(self.served)?;
        self.served += 1;
        Some(turn)
    }
}

#[inline]
pub(super) fn put_in_order(turns: &mut Vec<Turn>) {
    if turns.len() > 1 {
        turns.sort_unstable();
        turns.dedup();
    }
}

/// In a heap of sprites, most turns are booked many times.
#[cold]
fn make_room(turns: &mut Vec<Turn>) {
    put_in_order(turns);
    turns.reserve(turns.len());
}
