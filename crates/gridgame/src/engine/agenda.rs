//! Which bodies may be the first sprite of which interaction, in the order in which they run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::body::BodyId;
use super::pairs::Pairing;
use super::workspace::ROOM;

/// From the highest bit: interaction, rank of the body's type in the rule, serial number, body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u64);

impl Turn {
    #[inline]
    pub fn new(interaction: u16, rank: u8, serial: u32, body: BodyId) -> Self {
        let order = u64::from(interaction) << 28 | u64::from(rank) << 20 | u64::from(serial);
        Self(order << 20 | body as u64)
    }

    #[inline]
    fn interaction(self) -> u16 {
        (self.0 >> 48) as u16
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

pub(super) struct Agenda {
    later: BinaryHeap<Reverse<Turn>>,
    /// The turns of the interaction that is running, in order.
    running: Vec<Turn>,
    /// How many of those the running effect has had.
    served: usize,
    /// Those before this interaction are running or over.
    next_interaction: u16,
    /// A bit for each body and interaction that has a turn.
    booked: Vec<u64>,
    words_for_a_body: usize,
}

impl Agenda {
    pub fn new() -> Self {
        Self {
            later: BinaryHeap::with_capacity(ROOM),
            running: Vec::with_capacity(ROOM),
            served: 0,
            next_interaction: 0,
            booked: Vec::with_capacity(ROOM),
            words_for_a_body: 0,
        }
    }

    #[inline]
    pub fn reset(&mut self, interactions: usize) {
        self.close();
        while let Some(Reverse(turn)) = self.later.pop() {
            let word = self.word_of(turn);
            self.booked[word] = 0;
        }
        self.next_interaction = 0;
        self.words_for_a_body = interactions.div_ceil(64);
    }

    /// Gives `body` a turn as the first sprite of `pairing`, unless that interaction is over.
    #[inline]
    pub fn book(&mut self, pairing: Pairing, serial: u32, body: BodyId) {
        if pairing.interaction + 1 < self.next_interaction {
            return;
        }
        let turn = Turn::new(pairing.interaction, pairing.first_rank, serial, body);
        let (word, bit) = (self.word_of(turn), 1 << (pairing.interaction % 64));
        if word >= self.booked.len() {
            self.booked.resize(word + 1, 0);
        }
        if self.booked[word] & bit != 0 {
            return;
        }
        self.booked[word] |= bit;
        if pairing.interaction >= self.next_interaction {
            self.later.push(Reverse(turn));
        } else {
            let place = self.running.partition_point(|&earlier| earlier < turn);
            self.served += usize::from(place < self.served);
            self.running.insert(place, turn);
        }
    }

    /// Goes on to the next interaction that has any turn.
    #[inline]
    pub fn next_interaction(&mut self) -> Option<usize> {
        self.close();
        let Reverse(first) = self.later.pop()?;
        self.running.push(first);
        while let Some(&Reverse(turn)) = self.later.peek()
            && turn.interaction() == first.interaction()
        {
            self.running.push(turn);
            self.later.pop();
        }
        self.next_interaction = first.interaction() + 1;
        Some(first.interaction().into())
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

    #[inline]
    fn close(&mut self) {
        while let Some(turn) = self.running.pop() {
            let word = self.word_of(turn);
            self.booked[word] &= !(1 << (turn.interaction() % 64));
        }
    }

    #[inline]
    fn word_of(&self, turn: Turn) -> usize {
        turn.body() * self.words_for_a_body + usize::from(turn.interaction() / 64)
    }
}
