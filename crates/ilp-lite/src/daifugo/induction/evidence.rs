//! What happened after each play of a log, and how surprising that is under some rules, in nats.
//!
//! Only cards that have not been played count. The next play is one of those allowed, and the trick
//! ends if nobody holds any. So rules that allow too much pay twice: for spreading the chance of the
//! play, and for tricks that end with cards to spare.

use std::sync::LazyLock;

use crate::choices::MISTAKE;
use crate::daifugo::cards::{Hand, Play};
use crate::daifugo::log::Entry;
use crate::daifugo::relation::{Row, form};
use crate::daifugo::seats::{cards_out, cards_withheld};

/// There are at most 79 plays of one size: the pairs, with that of jokers.
const COUNTS: usize = 80;
/// How much more a player likes each allowed play than the next weaker one.
const LIKINGS: [f64; 9] = [1.0, 0.95, 0.9, 0.82, 0.75, 0.67, 0.5, 1.1, 1.3];
/// What it costs at most to go against that habit.
const WHIM: f32 = 3.5;
/// The chance that a card is with the player who made the last play.
const SHARES: [f64; 6] = [0.6, 0.5, 0.4, 0.33, 0.25, 0.17];
/// The chance that a trick ends although somebody could follow.
const RELUCTANCES: [f64; 6] = [0.005, 0.02, 0.05, 0.12, 0.25, 0.5];

/// A play, as the top of its trick.
pub struct Observation {
    /// Its place among the entries.
    pub place: usize,
    pub entry: Entry,
    /// The plays of its size, and those of them whose cards are still out.
    pub alike: Row,
    pub available: Row,
    /// Those that were in the hands of players who did not follow. `None` if that is not known.
    withheld: Option<Row>,
    /// Those that are weaker than the next play, and those that are no stronger.
    weaker: Row,
    no_stronger: Row,
    /// Only single cards tell by ending a trick: a larger play is seldom in one hand.
    is_single: bool,
}

pub fn observations(entries: &[Entry], jokers: usize) -> Vec<Observation> {
    let withheld = cards_withheld(entries);
    let observe = |((place, &entry), out): ((usize, &Entry), Hand)| {
        let (top, alike) = (entry.play, Row::like(entry.play));
        let ends_game = entries.get(place + 1).is_none_or(|next| next.starts_game);
        let is_telling = match entry.next {
            Some(next) => next.is_natural() && form(next) == form(top) && alike.contains(next),
            None => top.count() == 1 && (entry.passes > 0 || !ends_game),
        };
        let strength = entry.next.map_or(0, Play::strength);
        is_telling.then(|| Observation {
            place,
            entry,
            alike,
            available: Row::held_like(top, out) | entry.next.into_iter().collect(),
            withheld: withheld
                .as_ref()
                .map(|cards| Row::held_like(top, cards[place])),
            weaker: Row::below(strength),
            no_stronger: Row::below(strength + 1),
            is_single: top.count() == 1,
        })
    };
    let entries_and_cards = entries.iter().enumerate().zip(cards_out(entries, jokers));
    entries_and_cards.filter_map(observe).collect()
}

/// All that the surprise of an observation depends on.
#[derive(Clone, Copy)]
pub enum Outcome {
    Forbidden,
    /// The trick ended, with this many plays allowed.
    Ended(usize),
    /// One of `count` allowed plays was made. `rank` is its place from the weakest.
    Played {
        count: usize,
        rank: f32,
        is_single: bool,
    },
}

impl Observation {
    /// Whether to allow `after` in place of `before` makes a forbidden move lawful, or a needless
    /// pass a forced one. Where hands are unknown, any narrowing may do the latter.
    pub fn is_explained(&self, before: Row, after: Row) -> bool {
        let is_made_lawful = |next| !before.contains(next) && after.contains(next);
        let is_forced = |held| before & held != Row::NONE && after & held == Row::NONE;
        self.entry.next.is_some_and(is_made_lawful)
            || self.withheld.map_or(before & after != before, is_forced)
    }

    #[inline]
    pub fn outcome(&self, allowed: Row, is_reversed: bool) -> Outcome {
        let options = allowed & self.available;
        match self.entry.next {
            None => Outcome::Ended(options.count()),
            Some(next) if !options.contains(next) => Outcome::Forbidden,
            Some(_) => {
                let count = options.count();
                let twice =
                    (options & self.weaker).count() + (options & self.no_stronger).count() - 1;
                let twice = if is_reversed {
                    2 * (count - 1) - twice
                } else {
                    twice
                };
                Outcome::Played {
                    count,
                    rank: twice as f32 / 2.0,
                    is_single: self.is_single,
                }
            }
        }
    }
}

type ByCount = [f32; COUNTS];

fn by_count(chance: impl Fn(f64) -> f64) -> ByCount {
    std::array::from_fn(|count| -libm::log(chance(count as f64)) as f32)
}

struct Choosing {
    weakest: ByCount,
    for_each_rank: f32,
    at_random: ByCount,
}

struct Passing {
    ending: ByCount,
    going_on: ByCount,
}

static CHOOSING: LazyLock<[Choosing; LIKINGS.len()]> = LazyLock::new(|| {
    LIKINGS.map(|liking| Choosing {
        weakest: by_count(|count| match liking {
            1.0 => 1.0 / count,
            _ => (1.0 - liking) / (1.0 - libm::pow(liking, count)),
        }),
        for_each_rank: -libm::log(liking) as f32,
        at_random: by_count(|count| 1.0 / count),
    })
});

static PASSING: LazyLock<Vec<Passing>> = LazyLock::new(|| {
    let passing = |share: f64, reluctance: f64| {
        let ending = |count| reluctance + (1.0 - reluctance) * libm::pow(share, count);
        Passing {
            ending: by_count(ending),
            going_on: by_count(|count| 1.0 - ending(count)),
        }
    };
    let each = SHARES.map(|share| RELUCTANCES.map(|reluctance| passing(share, reluctance)));
    each.into_iter().flatten().collect()
});

impl Choosing {
    #[inline]
    fn surprise(&self, outcome: Outcome) -> f32 {
        match outcome {
            Outcome::Forbidden => MISTAKE as f32,
            Outcome::Ended(_) => 0.0,
            Outcome::Played { count, rank, .. } => {
                (self.weakest[count] + rank * self.for_each_rank).min(self.at_random[count] + WHIM)
            }
        }
    }
}

impl Passing {
    #[inline]
    fn surprise(&self, outcome: Outcome) -> f32 {
        match outcome {
            Outcome::Ended(count) => self.ending[count],
            Outcome::Played {
                count,
                is_single: true,
                ..
            } => self.going_on[count],
            _ => 0.0,
        }
    }
}

/// How the players choose and pass. It is fitted apart from the rules, so that a habit is not taken
/// for one.
pub struct Habits {
    choosing: &'static Choosing,
    passing: &'static Passing,
}

impl Habits {
    /// Those that fit `outcomes` best, with the surprise that is left.
    pub fn fit(outcomes: &[Outcome]) -> (Self, f64) {
        fn best<T>(
            all: &'static [T],
            outcomes: &[Outcome],
            surprise: impl Fn(&T, Outcome) -> f32,
        ) -> (&'static T, f64) {
            let total = |habit| {
                outcomes
                    .iter()
                    .map(|&outcome| f64::from(surprise(habit, outcome)))
                    .sum()
            };
            let better = |best: (_, f64), next: (_, f64)| if next.1 < best.1 { next } else { best };
            all.iter()
                .map(|habit| (habit, total(habit)))
                .fold((&all[0], f64::INFINITY), better)
        }
        let (choosing, of_choices) = best(&*CHOOSING, outcomes, Choosing::surprise);
        let (passing, of_passes) = best(&PASSING, outcomes, Passing::surprise);
        (Self { choosing, passing }, of_choices + of_passes)
    }

    #[inline]
    pub fn surprise(&self, outcome: Outcome) -> f32 {
        self.choosing.surprise(outcome) + self.passing.surprise(outcome)
    }
}
