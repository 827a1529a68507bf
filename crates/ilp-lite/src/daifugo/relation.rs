//! Sets of plays, and relations between a play and the one before it, as tables of bits.

use std::ops::{BitAnd, BitOr};
use std::sync::Arc;

use search_core::store::ones;

use super::cards::{Card, Hand, JOKER, Play, RANKS};

const SHORTEST_SEQUENCE: usize = 3;
/// The rows for one form of play: one for a lead, and one for each strength and set of suits.
const ROWS: usize = 16 * (JOKER + 1);

/// For each set of suits, a bit for each of its subsets that is not empty.
const SUBSETS: [u16; 16] = {
    let (mut subsets, mut pair) = ([0; 16], 0);
    while pair < 256 {
        let (whole, part) = (pair / 16, pair % 16);
        subsets[whole] |= ((part != 0 && part & !whole == 0) as u16) << part;
        pair += 1;
    }
    subsets
};

/// For each number of suits, a bit for each set of that many.
const OF_SIZE: [u16; 5] = {
    let (mut sets, mut suits) = ([0; 5], 1_u16);
    while suits < 16 {
        sets[suits.count_ones() as usize] |= 1 << suits;
        suits += 1;
    }
    sets
};

/// 0 for a set, and from 1 up for a sequence by its length. Only plays of one form can meet.
#[inline]
pub fn form(play: Play) -> usize {
    match play.is_sequence() {
        true => play.count() + 1 - SHORTEST_SEQUENCE,
        false => 0,
    }
}

/// The natural plays of each form.
pub fn every_play() -> Vec<Vec<Play>> {
    (0..=RANKS.len() + 1 - SHORTEST_SEQUENCE)
        .map(natural_plays)
        .collect()
}

/// A bit for each set of suits that `hand` has at `strength`. The second joker is never alone.
#[inline]
fn sets_held(hand: Hand, strength: usize) -> u16 {
    SUBSETS[hand.suits_at(strength)] & !(u16::from(strength == JOKER) << 2)
}

fn natural_plays(form: usize) -> Vec<Play> {
    if form == 0 {
        let jokers = [1, 3].map(|suits| Play::new(JOKER, suits));
        return Play::all().chain(jokers).collect();
    }
    let length = form + SHORTEST_SEQUENCE - 1;
    let weakest = Card::all().filter(|card| card.strength() + length <= RANKS.len());
    weakest.map(|card| Play::sequence(card, length)).collect()
}

/// A set of natural plays of one form: for each strength, a bit for each set of suits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Row([u64; 4]);

impl Row {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// The sets with a bit in `sizes` for their number of cards.
    pub fn of_sizes(sizes: u8) -> Self {
        let sets = ones(sizes).fold(0, |sets, size| sets | OF_SIZE[size]);
        Self([u64::from(sets) * 0x0001_0001_0001_0001; 4])
    }

    /// The plays with the form and the size of `play`.
    pub fn like(play: Play) -> Self {
        Self::of_sizes(1 << play.natural().suits().count_ones())
    }

    /// The plays like `play` that `hand` holds.
    pub fn held_like(play: Play, hand: Hand) -> Self {
        if play.is_sequence() {
            let plays = natural_plays(form(play)).into_iter();
            return plays.filter(|&play| hand.holds(play)).collect();
        }
        let mut row = Self::NONE;
        for strength in 0..=JOKER {
            row.add(strength, sets_held(hand, strength));
        }
        row & Self::like(play)
    }

    /// The plays that are weaker than `strength`.
    pub fn below(strength: usize) -> Self {
        Self(std::array::from_fn(|word| {
            let bits = (16 * strength).saturating_sub(64 * word) as u32;
            !u64::MAX.checked_shl(bits).unwrap_or(0)
        }))
    }

    #[inline]
    pub fn at(&self, strength: usize) -> u16 {
        (self.0[strength / 4] >> (strength % 4 * 16)) as u16
    }

    pub fn add(&mut self, strength: usize, suit_sets: u16) {
        self.0[strength / 4] |= u64::from(suit_sets) << (strength % 4 * 16);
    }

    /// Whether it has a play that `play` may stand for.
    #[inline]
    pub fn contains(&self, play: Play) -> bool {
        self.at(play.natural().strength()) & play.suit_sets() != 0
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its plays that `hand` holds, weakest first, if they are sets.
    #[inline]
    pub fn sets_in(self, hand: Hand) -> impl Iterator<Item = Play> {
        (0..JOKER + 1).flat_map(move |strength| {
            let sets = self.at(strength) & sets_held(hand, strength);
            ones(sets).map(move |suits| Play::new(strength, suits))
        })
    }
}

impl FromIterator<Play> for Row {
    fn from_iter<I: IntoIterator<Item = Play>>(plays: I) -> Self {
        let mut row = Self::NONE;
        for play in plays {
            row.add(play.strength(), 1 << play.suits());
        }
        row
    }
}

impl BitAnd for Row {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Row {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// For each natural play, and for a lead, a set of plays. Clones share their table.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Relation(Arc<[Row]>);

impl Relation {
    /// Relates anything to those of `plays` that have a property.
    pub fn of_property(plays: &[Vec<Play>], holds: impl Fn(Play) -> bool) -> Self {
        let rows = |plays: &Vec<Play>| {
            let (row, mut rows) = (
                plays.iter().copied().filter(|&play| holds(play)).collect(),
                [Row::NONE; ROWS],
            );
            rows[0] = row;
            plays
                .iter()
                .for_each(|top| rows[16 * top.strength() + top.suits()] = row);
            rows
        };
        Self(Vec::from_iter(plays.iter().map(rows)).as_flattened().into())
    }

    /// `plays` are those of each form. `holds` gets the play before, or `None` at a lead, and then
    /// the play.
    pub fn among(plays: &[Vec<Play>], mut holds: impl FnMut(Option<Play>, Play) -> bool) -> Self {
        let mut rows = vec![Row::NONE; ROWS * plays.len()];
        for (rows, plays) in rows.chunks_mut(ROWS).zip(plays) {
            for top in [None].into_iter().chain(plays.iter().copied().map(Some)) {
                let place = top.map_or(0, |top| 16 * top.strength() + top.suits());
                let related = plays.iter().copied().filter(|&play| holds(top, play));
                rows[place] = related.collect();
            }
        }
        Self(rows.into())
    }

    fn row(&self, form: usize, place: usize) -> Row {
        self.0.get(ROWS * form + place).copied().unwrap_or_default()
    }

    /// The plays that are related to something that `top` may stand for.
    #[inline]
    pub fn on(&self, top: Play) -> Row {
        let (form, first) = (form(top), 16 * top.natural().strength());
        ones(top.suit_sets()).fold(Row::NONE, |row, suits| row | self.row(form, first + suits))
    }

    pub fn holds(&self, top: Option<Play>, play: Play) -> bool {
        match top {
            Some(top) if form(top) == form(play) => self.on(top).contains(play),
            _ => self.row(form(play), 0).contains(play),
        }
    }
}
