//! How people write cards and moves.

use std::fmt;
use std::str::FromStr;

use search_core::input::quoted;

use super::cards::{Card, Hand, Move, Play, RANKS, Suit};

impl Suit {
    /// Reads a letter, a symbol or a name, in any case.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        Self::ALL.into_iter().find(|&suit| {
            let symbols = [["♠", "♤"], ["♥", "♡"], ["♦", "♢"], ["♣", "♧"]][suit as usize];
            [&suit.name()[..1], suit.name(), &format!("{}s", suit.name())].contains(&&text[..])
                || symbols.contains(&&text[..])
        })
    }
}

impl Card {
    /// Reads a suit and a rank in either order. `rank` reads the rank.
    pub(super) fn read(text: &str, rank: impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let mut halves = text
            .char_indices()
            .take(20)
            .map(|(middle, _)| text.split_at(middle));
        halves.find_map(|(first, second)| {
            let card = |suit, number| Some(Self::new(Suit::read(suit)?, rank(number)?));
            card(first, second).or_else(|| card(second, first))
        })
    }
}

pub(super) fn read_rank(text: &str) -> Option<usize> {
    let text = if text.eq_ignore_ascii_case("t") {
        "10"
    } else {
        text
    };
    RANKS
        .iter()
        .position(|rank| rank.eq_ignore_ascii_case(text))
}

/// Why a text is no [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// This names no card.
    #[error("there is no card {}: a card is a suit (S, H, D or C) and a rank (2 to 10, J, Q, K or A)", quoted(.0))]
    NoSuchCard(String),
    /// This card is written twice.
    #[error("{0} is played twice")]
    Repeated(Card),
    /// These cards are played together, but differ in rank.
    #[error("{0} and {1} are played together, which needs the same rank")]
    MixedRanks(Card, Card),
}

impl Play {
    pub(super) fn of(
        cards: impl IntoIterator<Item = Result<Card, ParseMoveError>>,
    ) -> Result<Self, ParseMoveError> {
        let mut cards = cards.into_iter();
        let first = cards
            .next()
            .unwrap_or(Err(ParseMoveError::NoSuchCard(String::new())))?;
        cards.try_fold(Self::from(first), |play, card| match card? {
            card if card.strength() != first.strength() => {
                Err(ParseMoveError::MixedRanks(first, card))
            }
            card if Hand::from(play).holds(card.into()) => Err(ParseMoveError::Repeated(card)),
            card => Ok(Self::new(
                play.strength(),
                play.suits() | Self::from(card).suits(),
            )),
        })
    }
}

/// `text` without what a Japanese keyboard or an emoji picker adds.
pub(super) fn plain(text: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0),
        '、' => Some(','),
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' | '\x1a' => None,
        _ => Some(character),
    };
    text.chars().filter_map(narrow).collect()
}

impl FromStr for Card {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(plain(text).trim(), read_rank)
            .ok_or_else(|| ParseMoveError::NoSuchCard(text.trim().into()))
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
        match &plain(text).trim().to_lowercase()[..] {
            "pass" | "p" | "パス" => Ok(Self::Pass),
            _ => text.parse().map(Self::Play),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.suit().letter(), RANKS[self.strength()])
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
