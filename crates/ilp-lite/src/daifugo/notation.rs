//! How people write cards and moves.

use std::fmt;
use std::str::FromStr;

use search_core::input::{fold_width, quoted};

use super::cards::{Card, Hand, JOKER, Move, Play, RANKS, Suit};

// Spellings are in lower case and katakana, as `folded` leaves them.
const SUITS: [&[&str]; 4] = [
    &["s", "spade", "spades", "♠", "♤", "スペード", "スペ"],
    &["h", "heart", "hearts", "♥", "♡", "❤", "ハート"],
    &[
        "d",
        "diamond",
        "diamonds",
        "♦",
        "♢",
        "◆",
        "◇",
        "ダイヤ",
        "ダイア",
    ],
    &["c", "club", "clubs", "♣", "♧", "クラブ", "クローバー"],
];
const OTHER_RANKS: [(&str, &[&str]); 5] = [
    ("10", &["t"]),
    ("J", &["11", "jack", "ジャック"]),
    ("Q", &["12", "queen", "クイーン"]),
    ("K", &["13", "king", "キング"]),
    ("A", &["1", "ace", "エース"]),
];
const JOKERS: [&str; 6] = ["joker", "jo", "jk", "jkr", "🃏", "ジョーカー"];
const PASSES: [&str; 3] = ["pass", "p", "パス"];

/// `text` in lower case, with katakana for hiragana.
pub(super) fn folded(text: &str) -> String {
    let katakana = |character| match character {
        'ぁ'..='ゖ' => char::from_u32(u32::from(character) + 0x60).unwrap_or(character),
        _ => character.to_ascii_lowercase(),
    };
    text.chars().map(katakana).collect()
}

impl Suit {
    /// Reads a letter, a symbol or a name, in any case.
    pub(super) fn read(text: &str) -> Option<Self> {
        Self::spelled(&folded(text))
    }

    fn spelled(text: &str) -> Option<Self> {
        let is_it = |&suit: &Self| SUITS[suit as usize].contains(&text);
        Self::ALL.into_iter().find(is_it)
    }
}

impl Card {
    /// Reads a joker, or a suit and a rank in either order.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = folded(text);
        if JOKERS.contains(&&text[..]) {
            return Some(Self::JOKER);
        }
        let card = |suit, rank| Some(Self::new(Suit::spelled(suit)?, read_rank(rank)?));
        text.char_indices().take(20).find_map(|(middle, _)| {
            let (first, second) = text.split_at(middle);
            // As in スペードの9, "the spades' 9".
            card(first, second.trim_start_matches('ノ')).or_else(|| card(second, first))
        })
    }
}

pub(super) fn read_rank(text: &str) -> Option<usize> {
    let mut others = OTHER_RANKS.into_iter();
    let other = others.find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
    let text = other.map_or(text, |(rank, _)| rank);
    RANKS
        .iter()
        .position(|rank| rank.eq_ignore_ascii_case(text))
}

/// Why a text is no [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// This names no card.
    #[error("there is no card {}: a card is a suit (S, H, D or C) and a rank (1 to 13, J, Q, K or A), or Joker", quoted(.0))]
    NoSuchCard(String),
    /// This card is written twice.
    #[error("{0} is played twice")]
    Repeated(Card),
    /// These cards are played together, but differ in rank and are not in a sequence.
    #[error(
        "{0} and {1} are played together, which needs the same rank, or a sequence of three or more in one suit"
    )]
    MixedRanks(Card, Card),
    /// A trick has more jokers than a pack.
    #[error("a third joker is played, and a pack has two at most")]
    TooManyJokers,
}

impl Hand {
    /// Adds `play` to the cards of a trick.
    pub(super) fn add(&mut self, play: Play) -> Result<(), ParseMoveError> {
        match self.clash(play.into()) {
            Some(Card::JOKER) => return Err(ParseMoveError::TooManyJokers),
            Some(card) => return Err(ParseMoveError::Repeated(card)),
            None => *self = self.with(play.into()),
        }
        Ok(())
    }
}

impl Play {
    pub(super) fn of(
        cards: impl IntoIterator<Item = Result<Card, ParseMoveError>>,
    ) -> Result<Self, ParseMoveError> {
        let mut hand = Hand::default();
        for card in cards {
            hand.add(card?.into())?;
        }
        let (jokers, suited) = (
            hand.jokers(),
            hand.cards().filter(|&card| card != Card::JOKER),
        );
        let Some(weakest) = suited.clone().next() else {
            return match jokers {
                0 => Err(ParseMoveError::NoSuchCard(String::new())),
                _ => Ok(Self::new(JOKER, (1 << jokers) - 1)),
            };
        };
        let strength = weakest.strength();
        let stronger = suited.clone().filter(|card| card.strength() > strength);
        let above = stronger
            .clone()
            .map(|card| 1 << (card.strength() - strength - 1));
        let play = Self::new(strength, hand.suits_at(strength))
            .with_above(above.fold(0, |above, card| above | card))
            .with_wild(jokers);
        let is_one_suit = suited.clone().all(|card| card.suit() == weakest.suit());
        match stronger.last() {
            Some(card) if !(is_one_suit && play.is_well_formed()) => {
                Err(ParseMoveError::MixedRanks(weakest, card))
            }
            _ => Ok(play),
        }
    }
}

/// `text` without what a Japanese keyboard or an emoji picker adds.
pub(super) fn plain(text: &str) -> String {
    let narrow = |character| match character {
        '、' | '。' | '・' | '→' => Some(','),
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' | '\x1a' => None,
        _ => Some(character),
    };
    fold_width(text).chars().filter_map(narrow).collect()
}

impl FromStr for Card {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(plain(text).trim()).ok_or_else(|| ParseMoveError::NoSuchCard(text.trim().into()))
    }
}

impl FromStr for Play {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::of(plain(text).split('+').map(str::parse))
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if PASSES.contains(&&folded(plain(text).trim())[..]) {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Play)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match RANKS.get(self.strength()) {
            Some(rank) => write!(f, "{}{rank}", self.suit().letter()),
            None => f.write_str("Joker"),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Hand::from(*self).to_string().replace(' ', "+"))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.cards().map(|card| card.to_string())).join(" "))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("pass"),
            Self::Play(play) => play.fmt(f),
        }
    }
}

macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Card, Play, Hand, Move);
