//! Cards, and the sets of them that are held or played together.

use search_core::store::ones;

/// Weakest first.
pub(super) const RANKS: [&str; 13] = [
    "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2",
];

/// The strength of a joker. A set of jokers is kept as if they were cards of this rank.
pub(super) const JOKER: usize = RANKS.len();
pub(super) const MOST_JOKERS: usize = 2;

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

/// One of the 52 cards, or a joker. They order by strength, then by suit, and print as `S3`, `H10`
/// or `Joker`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// A joker. A pack may have two, and they are alike.
    pub const JOKER: Self = Self(52);

    /// The 52 cards, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..52).map(Self)
    }

    pub(super) fn new(suit: Suit, strength: usize) -> Self {
        Self(4 * strength as u8 + suit as u8)
    }

    /// Its suit. A [joker](Self::JOKER) has none, and gives spades.
    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 % 4)]
    }

    /// From 0 for a 3, through J, Q, K and A, to 12 for a 2. A joker has 13.
    pub fn strength(self) -> usize {
        usize::from(self.0 / 4)
    }
}

/// Cards played together: a set of one rank, or a sequence of three or more in one suit. Jokers may
/// stand for some. It prints as `S3`, `S3+H3` or `S3+S4+Joker`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Play {
    strength: u8,
    /// A bit for each suit.
    suits: u8,
    /// In a sequence, bit `n` is for the card `n + 1` ranks above the weakest.
    above: u16,
    /// The jokers that stand for other cards. A play without any is called natural.
    wild: u8,
}

impl Play {
    /// Every set of one to four cards of one rank, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..13).flat_map(|strength| (1..16).map(move |suits| Self::new(strength, suits)))
    }

    pub(super) const fn new(strength: usize, suits: usize) -> Self {
        Self {
            strength: strength as u8,
            suits: suits as u8,
            above: 0,
            wild: 0,
        }
    }

    /// `length` cards of one suit, from `weakest` up.
    pub(super) fn sequence(weakest: Card, length: usize) -> Self {
        Self::from(weakest).with_above((1 << (length - 1)) - 1)
    }

    pub(super) fn with_above(self, above: u16) -> Self {
        Self { above, ..self }
    }

    pub(super) fn with_wild(self, jokers: usize) -> Self {
        let wild = jokers as u8;
        Self { wild, ..self }
    }

    pub(super) fn suits(self) -> usize {
        self.suits.into()
    }

    /// The [strength](Card::strength) of its weakest card.
    pub fn strength(self) -> usize {
        self.strength.into()
    }

    /// Its cards.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        Hand::from(self).cards()
    }

    /// How many cards it has.
    pub fn count(self) -> usize {
        (u32::from(self.suits) << 16 | u32::from(self.above)).count_ones() as usize
            + usize::from(self.wild)
    }

    /// Its card, if it has only one.
    pub fn single(self) -> Option<Card> {
        self.cards().next().filter(|_| self.count() == 1)
    }

    /// Whether its cards are of one suit and of consecutive ranks.
    pub fn is_sequence(self) -> bool {
        self.above != 0
    }

    /// Whether it is nothing but jokers.
    pub(super) fn is_joker(self) -> bool {
        self.strength() == JOKER
    }

    pub(super) fn is_natural(self) -> bool {
        self.wild == 0
    }

    /// Whether its jokers can stand for cards that make it a set or a sequence.
    pub(super) fn is_well_formed(self) -> bool {
        let span = 17 - self.above.leading_zeros() as usize;
        !self.is_sequence() || (span.max(3)..=RANKS.len()).contains(&self.count())
    }

    /// A bit for each set of suits that it may stand for.
    #[inline]
    pub(super) fn suit_sets(self) -> u16 {
        if self.is_natural() || self.is_sequence() {
            return 1 << self.suits;
        }
        let fits = |suits: &u8| {
            suits & self.suits == self.suits && suits.count_ones() as usize == self.count().min(4)
        };
        (1..16).filter(fits).map(|suits| 1 << suits).sum()
    }

    /// The first natural play that it may stand for. A spare joker lengthens a sequence upwards
    /// if it can.
    #[inline]
    pub(super) fn natural(self) -> Self {
        if self.is_natural() {
            self
        } else if self.is_sequence() {
            let weakest = self.strength().min(RANKS.len() - self.count());
            Self::new(weakest, self.suits()).with_above((1 << (self.count() - 1)) - 1)
        } else {
            Self::new(self.strength(), self.suit_sets().trailing_zeros() as usize)
        }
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

/// A set of cards, with up to two jokers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

/// The bits above these count the jokers: one for the first, and another for the second.
const SUITED: u64 = (1 << 52) - 1;

impl Hand {
    pub(super) fn pack(jokers: usize) -> Self {
        Self::of(SUITED, jokers)
    }

    fn of(cards: u64, jokers: usize) -> Self {
        Self(cards & SUITED | ((1 << jokers.min(MOST_JOKERS)) - 1) << 52)
    }

    /// Its cards, weakest first.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        ones(self.0).map(|card| Card(card as u8).min(Card::JOKER))
    }

    /// How many cards it has.
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has all cards of `play`.
    pub fn holds(self, play: Play) -> bool {
        Self::from(play).0 & !self.0 == 0
    }

    pub(super) fn jokers(self) -> usize {
        (self.0 >> 52).div_ceil(2) as usize
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self::of(self.0 | other.0, self.jokers() + other.jokers())
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self::of(
            self.0 & !other.0,
            self.jokers().saturating_sub(other.jokers()),
        )
    }

    /// A card of `other` that one pack cannot supply as well as these.
    pub(super) fn clash(self, other: Self) -> Option<Card> {
        let repeated = Self(self.0 & other.0 & SUITED).cards().next();
        repeated.or((self.jokers() + other.jokers() > MOST_JOKERS).then_some(Card::JOKER))
    }

    /// A bit for each suit that it has at `strength`.
    pub(super) fn suits_at(self, strength: usize) -> usize {
        (self.0 >> (4 * strength) & 15) as usize
    }
}

impl From<Play> for Hand {
    fn from(play: Play) -> Self {
        let weakest = u64::from(play.suits) << (4 * play.strength);
        let cards = ones(play.above).fold(weakest, |cards, step| cards | weakest << (4 * step + 4));
        Self(cards | ((1 << play.wild) - 1) << 52)
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let add = |hand: u64, card: Card| hand | 1 << card.0 | (hand & 1 << card.0 & !SUITED) << 1;
        Self(cards.into_iter().fold(0, add))
    }
}

/// Whether one pack can put `play` on `top`.
pub(super) fn can_meet(top: Play, play: Play) -> bool {
    Hand::from(top).clash(play.into()).is_none()
}

/// What a player does in a turn. It reads and prints as `pass`, `S3` or `S3+H3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// Plays nothing.
    Pass,
    /// Plays these cards.
    Play(Play),
}
