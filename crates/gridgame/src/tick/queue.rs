//! Which bodies may be the first sprite of which interaction, in the order in which they run.

use crate::compile::Pairing;
use crate::sprite::BodyId;

/// A list of entries starts with room for this many.
const ROOM: usize = 16;

/// From the highest bit: rank of the body's type in the rule, serial number, body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueEntry(u64);

impl QueueEntry {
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
pub struct CollisionQueue {
    /// For each pending interaction, its entries in any order.
    entries: Vec<Vec<QueueEntry>>,
    /// A bit for each later interaction that has entries.
    pending: [u64; 16],
    /// A bit for each word of `pending` that is not zero.
    pending_words: u16,
    /// The interaction before this one is running, and those before that are over.
    next_interaction: usize,
    /// The entries of the running interaction, in order.
    running: Vec<QueueEntry>,
    /// How many of those the running effect has had.
    served: usize,
}

impl CollisionQueue {
    #[inline]
    pub fn reset(&mut self, interactions: usize) {
        while self.next_interaction().is_some() {}
        self.next_interaction = 0;
        if self.entries.len() < interactions {
            self.running.reserve(ROOM);
            self.entries
                .resize_with(interactions, || Vec::with_capacity(ROOM));
        }
    }

    /// Gives `body` an entry as the first sprite of `pairing`, unless that interaction is over.
    #[inline(always)]
    pub fn enqueue(&mut self, pairing: Pairing, serial: u32, body: BodyId) {
        let (number, entry) = (
            usize::from(pairing.interaction),
            QueueEntry::new(pairing.first_rank, serial, body),
        );
        if number < self.next_interaction {
            if number + 1 == self.next_interaction {
                self.enqueue_in_running(entry);
            }
            return;
        }
        let (entries, word, bit) = (
            &mut self.entries[number],
            number / 64 % 16,
            1 << (number % 64),
        );
        if self.pending[word] & bit == 0 {
            entries.clear();
        } else if entries.len() == entries.capacity() {
            make_room(entries);
        }
        entries.push(entry);
        self.pending[word] |= bit;
        self.pending_words |= 1 << word;
    }

    #[inline(never)]
    fn enqueue_in_running(&mut self, entry: QueueEntry) {
        let entries = &mut self.running;
        if let Err(place) = entries.binary_search(&entry) {
            self.served += usize::from(place < self.served);
            entries.insert(place, entry);
        }
    }

    /// Goes on to the next interaction that has any entry.
    #[inline(always)]
    pub fn next_interaction(&mut self) -> Option<usize> {
        let word = self.pending_words.trailing_zeros() as usize;
        let bits = self.pending.get_mut(word)?;
        let number = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.pending_words &= !(u16::from(*bits == 0) << word);
        self.next_interaction = number + 1;
        std::mem::swap(&mut self.running, &mut self.entries[number]);
        put_in_order(&mut self.running);
        Some(number)
    }

    /// Starts the running interaction's entries again, for another effect.
    #[inline]
    pub fn rewind(&mut self) {
        self.served = 0;
    }

    #[inline]
    pub fn next_entry(&mut self) -> Option<QueueEntry> {
        let entry = *self.running.get(self.served)?;
        self.served += 1;
        Some(entry)
    }
}

#[inline]
pub fn put_in_order(entries: &mut Vec<QueueEntry>) {
    if entries.len() > 1 {
        entries.sort_unstable();
        entries.dedup();
    }
}

/// In a heap of sprites, most entries are queued many times.
#[cold]
fn make_room(entries: &mut Vec<QueueEntry>) {
    put_in_order(entries);
    entries.reserve(entries.len());
}
