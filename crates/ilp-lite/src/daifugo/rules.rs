//! What may be played on what, as a table.

use std::fmt;
use std::sync::Arc;

use super::cards::{Card, Hand, Play};
use crate::bits::ones;

/// The paper's three ways to play. In each, a play has to be stronger than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// I: that is all.
    Stronger,
    /// II: it also has the same suits.
    SameSuit,
    /// III: it also has the same colours.
    SameColour,
}

impl Variant {
    fn allows(self, top: Play, play: Play) -> bool {
        play.strength() > top.strength()
            && play.count() == top.count()
            && match self {
                Self::Stronger => true,
                Self::SameSuit => play.suits() == top.suits(),
                Self::SameColour => play.reds() == top.reds(),
            }
    }
}

/// For one strength, a bit for each set of suits.
type SuitSets = u16;

const SINGLES: SuitSets = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;

/// For each set of suits, its subsets that are not empty.
const SUBSETS: [SuitSets; 16] = {
    let (mut subsets, mut pair) = ([0; 16], 0);
    while pair < 256 {
        let (whole, part) = (pair / 16, pair % 16);
        subsets[whole] |= ((part != 0 && part & !whole == 0) as SuitSets) << part;
        pair += 1;
    }
    subsets
};

/// Which plays may follow which. Any card may be led, and where cards may be played together, so
/// may any pair, triple or four. Clones share their table.
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    /// By the top play, then by strength.
    table: Arc<[[SuitSets; 13]]>,
    has_groups: bool,
}

impl Rules {
    /// A variant with single cards only, as in the paper.
    pub fn of(variant: Variant) -> Self {
        Self::for_singles(|top, card| variant.allows(top.into(), card.into()))
    }

    /// A variant with pairs, triples and fours too. A play has as many cards as the last.
    pub fn with_groups(variant: Variant) -> Self {
        Self::for_groups(|top, play| variant.allows(top, play))
    }

    /// Single cards only. `allows` gets the top card, then the one to play.
    pub fn for_singles(mut allows: impl FnMut(Card, Card) -> bool) -> Self {
        let allows = |top: Play, play: Play| {
            top.single()
                .zip(play.single())
                .is_some_and(|(top, card)| allows(top, card))
        };
        Self {
            has_groups: false,
            ..Self::for_groups(allows)
        }
    }

    /// Cards may be played together. `allows` gets the top play, then the next.
    pub fn for_groups(mut allows: impl FnMut(Play, Play) -> bool) -> Self {
        let row = |top| {
            let mut row = [0; 13];
            for play in Play::all().filter(|&play| can_meet(top, play) && allows(top, play)) {
                row[play.strength()] |= 1 << play.suits();
            }
            row
        };
        Self {
            table: Play::all().map(row).collect(),
            has_groups: true,
        }
    }

    /// Whether cards may be played together.
    pub fn has_groups(&self) -> bool {
        self.has_groups
    }

    /// Whether `play` may follow `top`, or be led if there is none.
    pub fn allows(&self, top: Option<Play>, play: Play) -> bool {
        self.suit_sets(top, play.strength()) >> play.suits() & 1 == 1
    }

    /// The plays in `hand` that it [allows](Self::allows), weakest first.
    pub fn plays(&self, top: Option<Play>, hand: Hand) -> impl Iterator<Item = Play> + '_ {
        (0..13).flat_map(move |strength| {
            let sets = self.suit_sets(top, strength) & SUBSETS[hand.suits_at(strength)];
            ones(sets).map(move |suits| Play::new(strength, suits))
        })
    }

    /// Each top card with each other card that may follow it.
    pub fn legal_singles(&self) -> impl Iterator<Item = (Card, Card)> + '_ {
        let pairs = Card::all().flat_map(|top| Card::all().map(move |card| (top, card)));
        pairs.filter(|&(top, card)| self.allows(Some(top.into()), card.into()))
    }

    #[inline]
    fn suit_sets(&self, top: Option<Play>, strength: usize) -> SuitSets {
        match top {
            Some(top) => self.table[top.index()][strength],
            None if self.has_groups => SUBSETS[15],
            None => SINGLES,
        }
    }
}

/// Whether one pack can put `play` on `top`.
pub(super) fn can_meet(top: Play, play: Play) -> bool {
    Hand::from(top).0 & Hand::from(play).0 == 0
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("legal_singles", &self.legal_singles().count())
            .field("has_groups", &self.has_groups)
            .finish()
    }
}
