//! The paper's rule-extraction mode: from a log to a rulebook.

use search_core::input::{Error, Source, Warning};

use super::background::SuitOrder;
use super::cards::{Card, Hand, Play, can_meet};
use super::fit;
use super::induction::induce;
use super::log::{Entry, Log};
use super::paper::Relearner;
use super::rulebook::Rulebook;
use super::rules::Combinations;
use super::vocabulary::Vocabulary;
use super::words::{Number, sentence};
use crate::choices::Found;

/// In a log of this many tricks, a size of set that is passed over for a larger one is forbidden.
const TRICKS_TO_RULE_OUT_A_SIZE: usize = 100;

/// Another rule that the log fits nearly as well, and a move that would tell the two apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// The other rule, as Prolog text.
    pub clauses: Vec<String>,
    /// The other rule, in plain words.
    pub words: String,
    /// The top play of the move.
    pub top: Play,
    /// What would be played on it.
    pub play: Play,
    /// Whether it is the rule found that allows the move. If not, only the other does.
    pub is_allowed: bool,
}

/// The rules found in a log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extraction {
    /// The rules.
    pub rulebook: Rulebook,
    /// A sentence for single cards, one for cards played together if the log has such, and one for
    /// each house rule.
    pub words: Vec<String>,
    /// What the log cannot tell yet: at most one doubt for single cards, and one for sets.
    pub doubts: Vec<Doubt>,
    /// The moves that the rules do not explain, and signs that they fit badly.
    pub warnings: Vec<Warning>,
}

impl Extraction {
    /// The likeliest rules, house rules included. The order of the tricks matters only to house rules.
    ///
    /// # Errors
    /// In no trick does a play follow another, jokers aside.
    pub fn best(log: &Log) -> Result<Self, Error> {
        let entries = log.entries();
        let combinations = combinations_in(&entries);
        let induced = induce(&entries, combinations).ok_or_else(|| nothing_to_learn(log))?;
        let (mut clauses, mut words, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        for (vocabulary, verdict) in &induced.verdicts {
            let (texts, sentence) = vocabulary.describe(&verdict.best);
            clauses.extend(texts);
            words.push(sentence);
            let mut rivals = verdict.rivals.iter();
            doubts.extend(rivals.find_map(|rival| vocabulary.doubt(&verdict.best, rival)));
        }
        for (clause, sentence) in statements(combinations)
            .into_iter()
            .chain(induced.exceptions)
        {
            clauses.push(clause);
            words.push(sentence);
        }
        let rulebook = Rulebook::write(&clauses, &singles_of(log), SuitOrder::default())?;
        Ok(Self {
            warnings: fit::warnings(log, &entries, rulebook.rules()),
            rulebook,
            words,
            doubts,
        })
    }

    /// The paper's way: Progol, from positive examples alone, on the single cards. What it finds
    /// depends on the order of the moves, and how it writes that on `order`.
    ///
    /// # Errors
    /// In no trick does a single card follow another.
    pub fn paper(log: &Log, order: SuitOrder) -> Result<Self, Error> {
        let singles = singles_of(log);
        if singles.is_empty() {
            return Err(nothing_to_learn(log));
        }
        let clauses = Relearner::new(&singles, order).clauses();
        let each: Vec<_> = clauses
            .iter()
            .map(|clause| Rulebook::parse(&Source::new("rule", clause)))
            .collect::<Result<_, _>>()?;
        let words = sentence(
            Number::Single,
            each.iter()
                .map(|clause| |top, play| clause.rules().allows(Some(top), play)),
        );
        let left_out = log.entries().into_iter().find_map(|entry| {
            let what = match (entry.top?, entry.play) {
                (top, play) if top.count() + play.count() > 2 => "cards played together",
                (top, play) if top.is_joker() || play.is_joker() => "jokers",
                _ => return None,
            };
            Some(
                log.place(entry.line)
                    .warning(format!("the paper's method leaves out {what}")),
            )
        });
        Ok(Self {
            rulebook: Rulebook::write(&clauses, &singles, order)?,
            words: vec![words],
            doubts: Vec::new(),
            warnings: Vec::from_iter(left_out),
        })
    }
}

fn singles_of(log: &Log) -> Vec<(Card, Card)> {
    log.moves()
        .filter(|(top, play)| !top.is_joker() && !play.is_joker())
        .filter_map(|(top, play)| top.single().zip(play.single()))
        .collect()
}

fn combinations_in(entries: &[Entry]) -> Combinations {
    let plays = entries.iter().map(|entry| entry.play);
    let sets = plays.clone().filter(|play| !play.is_sequence());
    let seen = sets.fold(Combinations::SINGLES.sizes, |sizes, set| {
        sizes | 1 << set.count().min(4)
    });
    let tricks = entries.chunk_by(|_, next| next.top.is_some());
    // Large sets are rare anyway, so only the sizes below the largest can be missed.
    let missed = match tricks.clone().count() {
        TRICKS_TO_RULE_OUT_A_SIZE.. => !seen & ((1 << seen.ilog2()) - 1),
        _ => 0,
    };
    let jokers_in = |entries: &[Entry]| {
        entries
            .iter()
            .map(|entry| Hand::from(entry.play).jokers())
            .sum::<usize>()
    };
    let packs = plays.clone().map(Play::count).sum::<usize>().div_ceil(52);
    let has_two = 10 * jokers_in(entries) > 14 * packs;
    Combinations {
        sizes: if seen == Combinations::SINGLES.sizes {
            seen
        } else {
            Combinations::SETS.sizes & !missed
        },
        has_sequences: plays.clone().any(Play::is_sequence),
        jokers: if has_two {
            2
        } else {
            tricks.map(jokers_in).max().unwrap_or(0).min(2)
        },
    }
}

/// What a rules file says of `combinations`, as clauses and in words.
fn statements(combinations: Combinations) -> Vec<(String, String)> {
    let mut said = Vec::new();
    if let jokers @ 1.. = combinations.jokers {
        let have = if jokers == 1 { "a joker" } else { "two jokers" };
        let words =
            format!("The pack has {have}. Played with other cards, a joker stands for any.");
        said.push((format!("jokers({jokers})."), words));
    }
    if combinations.has_sequences {
        let words =
            "A sequence follows one of its length as its weakest card would follow the other's.";
        said.push(("sequences.".into(), words.into()));
    }
    if combinations.has_groups() && combinations.sizes != Combinations::SETS.sizes {
        let sizes = (2..=4).filter(|size| combinations.sizes >> size & 1 == 1);
        let sizes = Vec::from_iter(sizes.map(|size| size.to_string()));
        let words = format!(
            "Cards of one rank are played together only {} at a time.",
            sizes.join(" or ")
        );
        said.push((format!("group_sizes([{}]).", sizes.join(",")), words));
    }
    said
}

fn nothing_to_learn(log: &Log) -> Error {
    let aside = if log
        .moves()
        .any(|(top, play)| Hand::from(top).with(play.into()).jokers() > 0)
    {
        ", jokers aside"
    } else {
        ""
    };
    log.place(1).syntax(format!(
        "no card is played on another{aside}, so the set of examples is empty"
    ))
}

impl Vocabulary {
    /// The moves that this vocabulary's rule decides, each with its context and option.
    fn moves(&self) -> impl Iterator<Item = ((usize, Play), (usize, Play))> {
        let plays = self.plays.iter().copied().enumerate();
        let pairs = plays
            .clone()
            .flat_map(move |top| plays.clone().map(move |play| (top, play)));
        pairs.filter(|&((_, top), (_, play))| can_meet(top, play) && self.decides(top, play))
    }

    /// A rule as Prolog text and in words.
    fn describe(&self, rule: &Found) -> (Vec<String>, String) {
        let mut clauses = Vec::from_iter(
            rule.clauses
                .iter()
                .map(|clause| (clause, self.features.grid([&clause[..]].into_iter()))),
        );
        clauses.retain(|(_, grid)| {
            self.moves()
                .any(|((top, _), (play, _))| grid[top].contains(play))
        });
        let mut texts =
            Vec::from_iter(clauses.iter().map(|(clause, _)| self.features.text(clause)));
        if texts.is_empty() {
            texts.push("take_group(_,_) :- fail.".into());
        }
        let allows = clauses
            .iter()
            .map(|(_, grid)| |top, play| self.has(grid, top, play));
        (texts, sentence(self.number, allows))
    }

    /// `None` if no move tells the rules apart. A move that only `rival` allows is preferred: to see
    /// it played settles the matter.
    fn doubt(&self, best: &Found, rival: &Found) -> Option<Doubt> {
        let verdicts = self.moves().map(|((context, top), (option, play))| {
            (
                best.grid[context].contains(option),
                rival.grid[context].contains(option),
                top,
                play,
            )
        });
        let (is_allowed, _, top, play) = verdicts
            .filter(|verdict| verdict.0 != verdict.1)
            .min_by_key(|verdict| (verdict.0, verdict.2.count() + verdict.3.count()))?;
        let (clauses, words) = self.describe(rival);
        Some(Doubt {
            clauses,
            words,
            top,
            play,
            is_allowed,
        })
    }
}
