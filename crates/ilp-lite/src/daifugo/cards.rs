//! Cards, and the sets of them that are held or played together.

use crate::bits::ones;

/// Weakest first.
pub(super) const RANKS: [&str; 13] = [
    "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2",
];

/// A suit, which the paper calls a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Suit {
    /// ♠, written `S`.
    Spade,
    /// ♥, written `H`.
    Heart,
    /// ♦, written `D`.
    Diamond,
    /// ♣, written `C`.
    Club,
}

impl Suit {
    pub(super) const ALL: [Self; 4] = [Self::Spade, Self::Heart, Self::Diamond, Self::Club];

    /// Whether it is hearts or diamonds.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Heart | Self::Diamond)
    }

    pub(super) fn name(self) -> &'static str {
        ["spade", "heart", "diamond", "club"][self as usize]
    }

    pub(super) fn letter(self) -> char {
        ['S', 'H', 'D', 'C'][self as usize]
    }
}

/// One of the 52 cards. They order by strength, then by suit, and print as `S3` or `H10`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The whole pack, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..52).map(Self)
    }

    pub(super) fn new(suit: Suit, strength: usize) -> Self {
        Self(4 * strength as u8 + suit as u8)
    }

    /// Its suit.
    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 % 4)]
    }

    /// From 0 for a 3, through J, Q, K and A, to 12 for a 2.
    pub fn strength(self) -> usize {
        usize::from(self.0 / 4)
    }
}

/// One to four cards of one rank, played together. It prints as `S3` or `S3+H3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Play {
    strength: u8,
    /// A bit for each suit.
    suits: u8,
}

impl Play {
    /// Every play, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..13).flat_map(|strength| (1..16).map(move |suits| Self::new(strength, suits)))
    }

    pub(super) fn new(strength: usize, suits: usize) -> Self {
        Self {
            strength: strength as u8,
            suits: suits as u8,
        }
    }

    /// Its place in [`all`](Self::all).
    pub(super) fn index(self) -> usize {
        15 * self.strength() + self.suits() - 1
    }

    pub(super) fn suits(self) -> usize {
        self.suits.into()
    }

    /// The [strength](Card::strength) of its cards.
    pub fn strength(self) -> usize {
        self.strength.into()
    }

    /// Its cards.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        Hand::from(self).cards()
    }

    /// How many cards it has.
    pub fn count(self) -> usize {
        self.suits.count_ones() as usize
    }

    /// Its card, if it has only one.
    pub fn single(self) -> Option<Card> {
        self.cards().next().filter(|_| self.count() == 1)
    }

    pub(super) fn reds(self) -> usize {
        self.cards().filter(|card| card.suit().is_red()).count()
    }
}

impl From<Card> for Play {
    fn from(card: Card) -> Self {
        Self::new(card.strength(), 1 << card.suit() as usize)
    }
}

/// A set of cards.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(pub(super) u64);

impl Hand {
    /// Its cards, weakest first.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        ones(self.0).map(|card| Card(card as u8))
    }

    /// How many cards it has.
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has all cards of `play`.
    pub fn holds(self, play: Play) -> bool {
        Self::from(play).0 & !self.0 == 0
    }

    /// A bit for each suit that it has at `strength`.
    pub(super) fn suits_at(self, strength: usize) -> usize {
        (self.0 >> (4 * strength) & 15) as usize
    }
}

impl From<Play> for Hand {
    fn from(play: Play) -> Self {
        Self(u64::from(play.suits) << (4 * play.strength))
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |hand, card| hand | 1 << card.0))
    }
}

/// What a player does in a turn. It reads and prints as `pass`, `S3` or `S3+H3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// Plays nothing.
    Pass,
    /// Plays these cards.
    Play(Play),
}
