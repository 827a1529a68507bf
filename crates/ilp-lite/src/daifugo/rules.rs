//! What may be played on what, as tables.

use std::fmt;
use std::sync::Arc;

use super::cards::{Card, Hand, JOKER, Play, can_meet};
use super::exceptions::{Effects, Exception, Situation};
use super::log::{Entry, Log};
use super::relation::{Relation, Row, form};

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

/// Which cards there are, and how they may be played together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Combinations {
    /// Bit `n` is for sets of `n` cards.
    pub sizes: u8,
    pub has_sequences: bool,
    pub jokers: usize,
}

impl Combinations {
    pub const SINGLES: Self = Self {
        sizes: 0b10,
        has_sequences: false,
        jokers: 0,
    };
    pub const SETS: Self = Self {
        sizes: 0b11110,
        ..Self::SINGLES
    };

    pub fn has_groups(self) -> bool {
        self.sizes != Self::SINGLES.sizes
    }

    fn may_lead(self, play: Play) -> bool {
        match play.is_sequence() {
            true => self.has_sequences,
            false => self.sizes >> play.count() & 1 == 1,
        }
    }
}

/// Which plays may follow which. Any card may be led, and where cards may be played together, so
/// may any pair, triple or four. [House rules](Self::with) make it depend on the game so far.
/// Clones share their tables.
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    /// The rule for sets without jokers, and the same read with its two plays swapped.
    tables: [Relation; 2],
    pub(super) combinations: Combinations,
    leads: Row,
    exceptions: Arc<[Exception]>,
}

/// A play in a log, with what some rules allow after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sequel {
    /// The line of its trick.
    pub line: usize,
    /// The play.
    pub play: Play,
    /// The single cards that the rules allow on it, weakest first, even those that are gone.
    pub may_follow: Vec<Card>,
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
        Self::tabulate(Combinations::SINGLES, |top, play| {
            let cards = top.single().zip(play.single());
            cards.is_some_and(|(top, card)| allows(top, card))
        })
    }

    /// Cards may be played together. `allows` gets the top play, then the next.
    pub fn for_groups(allows: impl FnMut(Play, Play) -> bool) -> Self {
        Self::tabulate(Combinations::SETS, allows)
    }

    /// `allows` is asked about sets without jokers.
    pub(super) fn tabulate(
        combinations: Combinations,
        mut allows: impl FnMut(Play, Play) -> bool,
    ) -> Self {
        let sets = Play::all().filter(|&play| combinations.may_lead(play));
        let sets = [Vec::from_iter(sets)];
        let forwards = Relation::among(&sets, |top, play| {
            top.is_some_and(|top| can_meet(top, play) && allows(top, play))
        });
        let backwards = Relation::among(&sets, |top, play| {
            top.is_some_and(|top| forwards.on(play).contains(top))
        });
        Self {
            tables: [forwards, backwards],
            combinations,
            leads: Row::of_sizes(combinations.sizes),
            exceptions: Arc::default(),
        }
    }

    pub(super) fn exceptions(&self) -> &[Exception] {
        &self.exceptions
    }

    pub(super) fn with_exceptions(self, exceptions: Vec<Exception>) -> Self {
        let exceptions = exceptions.into();
        Self { exceptions, ..self }
    }

    /// Whether cards of one rank may be played together.
    pub fn has_groups(&self) -> bool {
        self.combinations.has_groups()
    }

    /// Whether sequences may be played.
    pub fn has_sequences(&self) -> bool {
        self.combinations.has_sequences
    }

    /// How many jokers the pack has.
    pub fn jokers(&self) -> usize {
        self.combinations.jokers
    }

    /// Whether `play` may follow `top`, or be led if there is none. To house rules, `top` is the
    /// first play of the game; [`Table::plays`](super::Table::plays) knows the game so far.
    pub fn allows(&self, top: Option<Play>, play: Play) -> bool {
        self.allows_in(&self.opening(top), play)
    }

    /// The plays in `hand` that it [allows](Self::allows), weakest first. Sequences, and plays in
    /// which a joker stands for another card, come last.
    pub fn plays(&self, top: Option<Play>, hand: Hand) -> impl Iterator<Item = Play> + '_ {
        self.plays_in(&self.opening(top), hand)
    }

    /// Each top card with each other card that it [allows](Self::allows).
    pub fn legal_singles(&self) -> impl Iterator<Item = (Card, Card)> + '_ {
        let pairs = self
            .cards()
            .flat_map(|top| self.cards().map(move |card| (top, card)));
        pairs.filter(|&(top, card)| self.allows(Some(top.into()), card.into()))
    }

    /// Each play of `log`, with the cards that may follow it at that point of its game.
    pub fn sequels(&self, log: &Log) -> impl Iterator<Item = Sequel> + use<'_> {
        let mut situation = Situation::on(None);
        log.entries().into_iter().map(move |entry| {
            self.follow(&mut situation, &entry);
            let allowed = |&card: &Card| self.allows_in(&situation, card.into());
            Sequel {
                line: entry.line,
                play: entry.play,
                may_follow: self.cards().filter(allowed).collect(),
            }
        })
    }

    /// Brings `situation` up to the play of `entry`.
    pub(super) fn follow(&self, situation: &mut Situation, entry: &Entry) {
        if entry.starts_game {
            *situation = Situation::on(None);
        }
        situation.note(&self.exceptions, entry.play, entry.top.is_none());
    }

    fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        Hand::pack(self.jokers().min(1)).cards()
    }

    fn opening(&self, top: Option<Play>) -> Situation {
        let mut situation = Situation::on(None);
        if let Some(top) = top {
            situation.note(&self.exceptions, top, true);
        }
        situation
    }

    /// What the rule allows on `top`, without its exceptions. Sequences go by their weakest cards.
    #[inline]
    pub(super) fn ruled(&self, top: Play, is_reversed: bool) -> Row {
        let table = &self.tables[usize::from(is_reversed)];
        match top.is_sequence() {
            true => table.on(top.natural().with_above(0)) & Row::like(top),
            false => table.on(top),
        }
    }

    /// The plays with the form of the top play that may follow it, or the sets that may be led.
    #[inline]
    pub(super) fn allowed(&self, situation: &Situation) -> Row {
        let Some(top) = situation.top else {
            return self.leads;
        };
        if self.exceptions.is_empty() {
            return self.ruled(top, false);
        }
        let in_force = situation.in_force(&self.exceptions);
        let effects = in_force.fold(Effects::NONE, |effects, effect| {
            effects.with(effect.map(|test| test.on(top)))
        });
        effects.allowed(self.ruled(top, effects.is_reversed), Row::like(top))
    }

    pub(super) fn allows_in(&self, situation: &Situation, play: Play) -> bool {
        self.combinations.may_lead(play)
            && situation.top.is_none_or(|top| {
                form(top) == form(play)
                    && can_meet(top, play)
                    && self.allowed(situation).contains(play)
            })
    }

    #[inline]
    pub(super) fn plays_in(
        &self,
        situation: &Situation,
        hand: Hand,
    ) -> impl Iterator<Item = Play> + use<> {
        let is_on_sequence = situation.top.is_some_and(Play::is_sequence);
        let mut others = Vec::new();
        if hand.jokers() > 0 && self.has_groups() && !is_on_sequence {
            others.extend(sets_with_jokers(hand));
        }
        if self.has_sequences() && (situation.top.is_none() || is_on_sequence) {
            for card in hand.cards().filter(|card| card.strength() < JOKER) {
                add_sequences(hand, card, 0, 0, &mut others);
            }
        }
        others.retain(|&play| self.allows_in(situation, play));
        let sets = match is_on_sequence {
            true => Row::NONE,
            false => self.allowed(situation),
        };
        sets.sets_in(hand).chain(others)
    }
}

fn sets_with_jokers(hand: Hand) -> impl Iterator<Item = Play> {
    let suited = Row::below(JOKER).sets_in(hand);
    suited.flat_map(move |set| (1..=hand.jokers()).map(move |jokers| set.with_wild(jokers)))
}

/// Adds the sequences in `hand` that start with `weakest` and the cards `above` it, in which jokers
/// fill `gaps`.
fn add_sequences(hand: Hand, weakest: Card, above: u16, gaps: usize, plays: &mut Vec<Play>) {
    let wild =
        (gaps..=hand.jokers()).map(|wild| Play::from(weakest).with_above(above).with_wild(wild));
    plays.extend(wild.filter(|play| play.is_sequence() && play.is_well_formed()));
    let next = 16 - above.leading_zeros() as usize;
    for gap in 0..=hand.jokers() - gaps {
        let strength = weakest.strength() + 1 + next + gap;
        if strength < JOKER && hand.holds(Card::new(weakest.suit(), strength).into()) {
            add_sequences(hand, weakest, above | 1 << (next + gap), gaps + gap, plays);
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("legal_singles", &self.legal_singles().count())
            .field("combinations", &self.combinations)
            .field("exceptions", &self.exceptions.len())
            .finish()
    }
}
