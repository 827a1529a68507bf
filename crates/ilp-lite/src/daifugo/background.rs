//! The background knowledge: the paper's Table 1, and the like for cards played together.

use std::fmt::{self, Write};
use std::str::FromStr;

use search_core::input::Source;

use super::cards::{Card, Play, RANKS, Suit};
use crate::prolog::{Dialect, Engine, Term, Terms};

pub const TABLE_ONE: [&str; 4] = ["color_is", "strong_than", "mark_is", "number_is"];

/// A group is a list of cards of one number.
pub const GROUPS: &str = "\
several([_,_|_]).
count_is(Group,Count) :- length(Group,Count).
rank_is([Card|_],Number) :- number_is(Card,Number).
marks_are(Group,Marks) :- findall(M, (member(C,Group), mark_is(C,M)), All), msort(All,Marks).
colors_are(Group,Colors) :- findall(K, (member(C,Group), mark_is(C,M), color_is(M,K)), All), msort(All,Colors).
";

/// The tests that house rules are made of, and how they bear on the rule.
pub const HOUSE: &str = include_str!("house.pl");

/// The order in which the background knowledge lists the suits. Progol's output depends on it.
///
/// It reads and prints as four letters. The default is `SHDC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitOrder([Suit; 4]);

impl SuitOrder {
    /// `None` unless `suits` are the four suits.
    pub fn new(suits: &[Suit]) -> Option<Self> {
        suits
            .try_into()
            .ok()
            .filter(|_| Suit::ALL.iter().all(|suit| suits.contains(suit)))
            .map(Self)
    }
}

impl Default for SuitOrder {
    fn default() -> Self {
        Self(Suit::ALL)
    }
}

/// A text that is no [`SuitOrder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the letters S, H, D and C, each once")]
#[non_exhaustive]
pub struct ParseSuitOrderError;

impl FromStr for SuitOrder {
    type Err = ParseSuitOrderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let suits: Option<Vec<_>> = text
            .chars()
            .map(|letter| Suit::read(&letter.to_string()))
            .collect();
        suits
            .and_then(|suits| Self::new(&suits))
            .ok_or(ParseSuitOrderError)
    }
}

impl fmt::Display for SuitOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|suit| f.write_char(suit.letter()))
    }
}

pub fn atom(card: Card) -> String {
    card.to_string().to_lowercase()
}

pub fn card_term(terms: &mut Terms, card: Card) -> Term {
    terms.atom(&atom(card))
}

pub fn group_term(terms: &mut Terms, play: Play) -> Term {
    let cards = Vec::from_iter(play.cards().map(|card| card_term(terms, card)));
    terms.list(&cards, Term::NIL)
}

/// The facts of Table 1, a few to a line.
pub fn table_one(SuitOrder(suits): SuitOrder) -> String {
    let number = |strength: usize| RANKS[strength].to_lowercase();
    let colour = |suit: Suit| if suit.is_red() { "red" } else { "black" };
    let mut lines =
        vec![Vec::from(suits.map(|suit| {
            format!("color_is({},{}).", suit.name(), colour(suit))
        }))];
    for strong in 1..RANKS.len() {
        lines.push(
            (0..strong)
                .map(|weak| format!("strong_than({},{}).", number(strong), number(weak)))
                .collect(),
        );
    }
    let rows = || (0..RANKS.len()).map(|strength| suits.map(|suit| Card::new(suit, strength)));
    lines.extend(rows().map(|row| {
        row.map(|card| format!("mark_is({},{}).", atom(card), card.suit().name()))
            .into()
    }));
    lines.extend(rows().map(|row| {
        row.map(|card| format!("number_is({},{}).", atom(card), number(card.strength())))
            .into()
    }));
    lines
        .iter()
        .flat_map(|facts| facts.chunks(4))
        .map(|facts| facts.join(" ") + "\n")
        .collect()
}

/// `just_above(N1,N2)`: `N1` is the next rank above `N2`.
pub fn rank_steps() -> String {
    let facts = RANKS
        .windows(2)
        .map(|pair| format!("just_above({},{}).", pair[1], pair[0]).to_lowercase());
    Vec::from_iter(facts)
        .chunks(4)
        .map(|facts| facts.join(" ") + "\n")
        .collect()
}

/// An engine that knows `text`, which is ours and so well formed.
pub fn engine_with(text: &str) -> Engine {
    let mut engine = Engine::new();
    engine
        .consult(&Source::new("background", text), Dialect::Prolog)
        .expect("the background is well formed");
    engine
}
