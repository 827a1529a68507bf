//! Exceptions to the rule, each in force under a condition on the game so far. House rules are made
//! of these, whether they are built in, learned or written by hand.

use super::cards::Play;
use super::relation::{Relation, Row};

/// A rules file may have this many, and built-in house rules add up to five.
pub const MOST_EXCEPTIONS: usize = 16;

/// Where a condition looks for its event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// In each of this many last plays of the trick. With none, it always holds.
    Last(u8),
    Lead,
    InTrick,
    OddInTrick,
    InGame,
    OddInGame,
}

impl Scope {
    /// Those but [`Self::Last`], with their names in a rules file.
    pub const NAMED: [(&str, Self); 5] = [
        ("lead", Self::Lead),
        ("in_trick", Self::InTrick),
        ("odd_in_trick", Self::OddInTrick),
        ("in_game", Self::InGame),
        ("odd_in_game", Self::OddInGame),
    ];

    pub fn outlasts_trick(self) -> bool {
        matches!(self, Self::InGame | Self::OddInGame)
    }

    /// All that it needs to know of the past is one count. This is the count after a play.
    #[inline]
    pub fn count(self, before: u8, is_lead: bool, is_event: bool) -> u8 {
        let before = if is_lead && !self.outlasts_trick() {
            0
        } else {
            before
        };
        match self {
            Self::Last(_) => u8::from(is_event) * before.saturating_add(1),
            Self::Lead => before | u8::from(is_event && is_lead),
            Self::InTrick | Self::InGame => before | u8::from(is_event),
            Self::OddInTrick | Self::OddInGame => before ^ u8::from(is_event),
        }
    }

    #[inline]
    pub fn is_met(self, count: u8) -> bool {
        match self {
            Self::Last(plays) => count >= plays,
            _ => count > 0,
        }
    }
}

/// `Test` is a test of a play and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect<Test> {
    /// The rule is read with its two plays swapped. Two reversals cancel.
    Reverse,
    /// Nothing may follow, and the same player leads.
    EndTrick,
    /// A play must pass the test too.
    Require(Test),
    /// A play of the same size that passes the test is allowed, whatever else is required.
    Permit(Test),
}

impl<Test> Effect<Test> {
    pub fn map<Other>(&self, change: impl FnOnce(&Test) -> Other) -> Effect<Other> {
        match self {
            Self::Reverse => Effect::Reverse,
            Self::EndTrick => Effect::EndTrick,
            Self::Require(test) => Effect::Require(change(test)),
            Self::Permit(test) => Effect::Permit(change(test)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exception<Test = Relation> {
    pub effect: Effect<Test>,
    pub scope: Scope,
    pub event: Test,
    /// It is in force while the event is not found.
    pub is_negated: bool,
}

/// What the exceptions in force add up to.
#[derive(Clone, Copy)]
pub struct Effects {
    pub is_reversed: bool,
    ends_trick: bool,
    required: Row,
    permitted: Row,
}

impl Effects {
    pub const NONE: Self = Self {
        is_reversed: false,
        ends_trick: false,
        required: Row::ALL,
        permitted: Row::NONE,
    };

    #[inline]
    pub fn with(mut self, effect: Effect<Row>) -> Self {
        match effect {
            Effect::Reverse => self.is_reversed ^= true,
            Effect::EndTrick => self.ends_trick = true,
            Effect::Require(plays) => self.required = self.required & plays,
            Effect::Permit(plays) => self.permitted = self.permitted | plays,
        }
        self
    }

    /// What may follow, if the rule allows `ruled` when read in the order now in force, and `alike`
    /// has the size of the top play.
    #[inline]
    pub fn allowed(&self, ruled: Row, alike: Row) -> Row {
        match self.ends_trick {
            true => Row::NONE,
            false => ruled & self.required | self.permitted & alike,
        }
    }
}

/// What one list of exceptions needs to know of the game so far.
#[derive(Clone, Copy)]
pub struct Situation {
    pub top: Option<Play>,
    counts: [u8; MOST_EXCEPTIONS + 5],
}

impl Situation {
    /// With no event so far.
    pub fn on(top: Option<Play>) -> Self {
        let counts = [0; _];
        Self { top, counts }
    }

    pub fn note(&mut self, exceptions: &[Exception], play: Play, is_lead: bool) {
        let top = self.top.replace(play).filter(|_| !is_lead);
        for (exception, count) in exceptions.iter().zip(&mut self.counts) {
            let is_event = exception.event.holds(top, play);
            *count = exception.scope.count(*count, is_lead, is_event);
        }
    }

    pub fn end_trick(&mut self, exceptions: &[Exception]) {
        self.top = None;
        for (exception, count) in exceptions.iter().zip(&mut self.counts) {
            *count *= u8::from(exception.scope.outlasts_trick());
        }
    }

    pub fn in_force<'e>(
        &self,
        exceptions: &'e [Exception],
    ) -> impl Iterator<Item = &'e Effect<Relation>> {
        let counted = exceptions.iter().zip(self.counts);
        counted
            .filter(|(exception, count)| exception.scope.is_met(*count) != exception.is_negated)
            .map(|(exception, _)| &exception.effect)
    }

    pub fn is_reversed(&self, exceptions: &[Exception]) -> bool {
        let reversals = self
            .in_force(exceptions)
            .filter(|effect| matches!(effect, Effect::Reverse));
        reversals.count() % 2 == 1
    }

    pub fn ends_trick(&self, exceptions: &[Exception]) -> bool {
        self.in_force(exceptions)
            .any(|effect| matches!(effect, Effect::EndTrick))
    }
}
