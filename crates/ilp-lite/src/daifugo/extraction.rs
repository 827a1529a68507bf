//! The paper's rule-extraction mode: from a log to a rulebook.

use search_core::input::{Error, Source, Warning};

use super::background::SuitOrder;
use super::cards::{Card, Play};
use super::log::Log;
use super::paper::Relearner;
use super::rulebook::Rulebook;
use super::rules::can_meet;
use super::vocabulary::{SINGLES, Vocabulary, WITH_GROUPS};
use super::words::{Number, sentence};
use crate::choices::{self, Found};

const MOST_WARNINGS: usize = 20;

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
    /// A sentence for single cards, and one for cards played together if the log has such.
    pub words: Vec<String>,
    /// What the log cannot tell yet: at most one doubt for each sentence.
    pub doubts: Vec<Doubt>,
    /// The moves that the rules do not explain.
    pub warnings: Vec<Warning>,
}

impl Extraction {
    /// The likeliest rules, whatever the order of the moves.
    ///
    /// # Errors
    /// In no trick does a play follow another.
    pub fn best(log: &Log) -> Result<Self, Error> {
        if log.moves().next().is_none() {
            return Err(nothing_to_learn(log));
        }
        let (singles, mut clauses, mut words, mut doubts) =
            (singles_of(log), Vec::new(), Vec::new(), Vec::new());
        let vocabularies = [
            (!singles.is_empty()).then(|| &*SINGLES),
            log.has_groups().then(|| &*WITH_GROUPS),
        ];
        for vocabulary in vocabularies.into_iter().flatten() {
            // Single cards are groups too, and usually most of what there is to know about groups.
            let seen = log
                .moves()
                .filter_map(|(top, play)| vocabulary.index(top).zip(vocabulary.index(play)));
            let strengths = Vec::from_iter(vocabulary.plays.iter().map(|play| play.strength()));
            let verdict = choices::learn(
                &vocabulary.features,
                seen.collect(),
                &strengths,
                vocabulary.most_constants,
            );
            let (texts, sentence) = vocabulary.describe(&verdict.best);
            clauses.extend(texts);
            words.push(sentence);
            doubts.extend(
                verdict
                    .rivals
                    .iter()
                    .find_map(|rival| vocabulary.doubt(&verdict.best, rival)),
            );
        }
        let rulebook = Rulebook::write(&clauses, &singles, SuitOrder::default())?;
        let unexplained = log
            .sightings()
            .into_iter()
            .filter(|seen| !rulebook.rules().allows(Some(seen.top), seen.play));
        let warnings = unexplained.take(MOST_WARNINGS).map(|seen| {
            log.place(seen.line).warning(format!(
                "{} on {} does not fit the rule, and is taken for a mistake",
                seen.play, seen.top
            ))
        });
        Ok(Self {
            warnings: warnings.collect(),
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
        let group = log
            .sightings()
            .into_iter()
            .find(|seen| seen.top.count() + seen.play.count() > 2);
        let warning = group.map(|seen| {
            log.place(seen.line)
                .warning("the paper's method leaves out cards played together")
        });
        Ok(Self {
            rulebook: Rulebook::write(&clauses, &singles, order)?,
            words: vec![words],
            doubts: Vec::new(),
            warnings: Vec::from_iter(warning),
        })
    }
}

fn singles_of(log: &Log) -> Vec<(Card, Card)> {
    log.moves()
        .filter_map(|(top, play)| top.single().zip(play.single()))
        .collect()
}

fn nothing_to_learn(log: &Log) -> Error {
    log.place(1)
        .syntax("no card is played on another, so the set of examples is empty")
}

impl Vocabulary {
    /// The moves that this vocabulary's rule decides, each with its context and option.
    fn moves(&self) -> impl Iterator<Item = ((usize, Play), (usize, Play))> {
        let plays = self.plays.iter().copied().enumerate();
        let pairs = plays
            .clone()
            .flat_map(move |top| plays.clone().map(move |play| (top, play)));
        pairs.filter(|&((_, top), (_, play))| {
            can_meet(top, play) && (self.number == Number::Single || top.count() + play.count() > 2)
        })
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
        let allows = clauses.iter().map(|(_, grid)| {
            |top, play| {
                self.index(top)
                    .zip(self.index(play))
                    .is_some_and(|(top, play)| grid[top].contains(play))
            }
        });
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
