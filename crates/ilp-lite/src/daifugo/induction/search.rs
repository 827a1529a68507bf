//! Finds the exceptions with the least description length plus surprise, by adding, dropping and
//! replacing one at a time. Each step scores every effect under every condition.

use search_core::store::BitSet;

use super::conditions::{self, Condition};
use super::evidence::{Habits, Observation, Outcome, observations};
use super::vocabulary::{ANY, IS_JOKER, NEGATION, Test};
use crate::daifugo::exceptions::{Effect, Effects, Exception, Scope};
use crate::daifugo::log::Entry;
use crate::daifugo::relation::Row;
use crate::daifugo::rules::{Combinations, Rules};

/// What an exception costs beside its tests, in nats. It outweighs the chance that one of so many
/// fits by luck.
const EXCEPTION: f64 = 11.0;
/// It must explain a move or a pass in this many tricks. Then it is not made of a slip or two, nor of
/// the mere run of the cards, such as that a player who has passed holds nothing high.
const FEWEST_TRICKS: usize = 3;
/// The best exceptions that are put to that test.
const MOST_TESTED: usize = 40;
const MOST_LEARNED: usize = 12;
const MOST_CHANGES: usize = 24;

/// What a joker is for, unless a log shows otherwise.
const JOKER_BEATS_ANY: Exception<usize> = Exception {
    effect: Effect::Permit(IS_JOKER),
    scope: Scope::Last(1),
    event: IS_JOKER,
    is_negated: true,
};

#[derive(Clone)]
pub struct Candidate {
    pub exception: Exception<usize>,
    length: f64,
    /// The observations in which its event is found.
    met: BitSet,
}

/// Exceptions, with their length plus the surprise that is left.
#[derive(Clone)]
pub struct Theory {
    pub candidates: Vec<Candidate>,
    pub cost: f64,
}

pub struct Search {
    tests: &'static [Test],
    observations: Vec<Observation>,
    conditions: Vec<Condition>,
    combinations: Combinations,
    given: Vec<Candidate>,
}

impl Search {
    pub fn new(tests: &'static [Test], entries: &[Entry], combinations: Combinations) -> Self {
        let observations = observations(entries, combinations.jokers);
        let given = (combinations.jokers > 0).then(|| {
            let jokers = conditions::events(&tests[IS_JOKER], entries);
            Candidate {
                exception: JOKER_BEATS_ANY,
                length: -EXCEPTION,
                met: conditions::met(JOKER_BEATS_ANY.scope, &jokers, entries, &observations),
            }
        });
        Self {
            tests,
            conditions: conditions::list(tests, entries, &observations),
            observations,
            combinations,
            given: Vec::from_iter(given),
        }
    }

    /// The exceptions to start from. Moves made in reverse would hide the rule itself, so reversals
    /// are sought first, under a rule that asks only for one direction of rank.
    pub fn start(&self) -> Vec<Candidate> {
        let moves = self
            .observations
            .iter()
            .filter_map(|seen| Some((seen.entry.play, seen.entry.next?)));
        let rises = moves
            .clone()
            .filter(|(top, play)| play.strength() > top.strength())
            .count();
        let falls = moves
            .clone()
            .filter(|(top, play)| play.strength() < top.strength())
            .count();
        let mut best: Option<Theory> = None;
        for is_rising in [true, false]
            .into_iter()
            .filter(|_| rises.min(falls) >= FEWEST_TRICKS)
        {
            let rule = Rules::tabulate(self.combinations, |top, play| {
                top.strength() == play.strength() || (play.strength() > top.strength()) == is_rising
            });
            let theory = self.climb(&rule, self.given.clone(), &[Effect::Reverse]);
            let outcomes = self.outcomes(&rule, &theory.candidates);
            let forbidden = outcomes
                .iter()
                .filter(|outcome| matches!(outcome, Outcome::Forbidden));
            let is_explained = forbidden.count() <= (rises.min(falls) / 2).min((rises + falls) / 8);
            if is_explained && best.as_ref().is_none_or(|best| theory.cost < best.cost) {
                best = Some(theory);
            }
        }
        best.map_or_else(|| self.given.clone(), |theory| theory.candidates)
    }

    /// The best exceptions to `rule` that can be reached from `start`.
    pub fn improve(&self, rule: &Rules, start: Vec<Candidate>) -> Theory {
        let tests = 0..self.tests.len();
        let effects = [Effect::Reverse, Effect::EndTrick].into_iter();
        let effects = effects.chain(
            tests
                .clone()
                .filter(|&test| test != ANY)
                .map(Effect::Require),
        );
        self.climb(
            rule,
            start,
            &Vec::from_iter(effects.chain(tests.map(Effect::Permit))),
        )
    }

    fn climb(&self, rule: &Rules, start: Vec<Candidate>, effects: &[Effect<usize>]) -> Theory {
        let mut theory = self.score(rule, start);
        for _ in 0..MOST_CHANGES {
            let count = theory.candidates.len();
            let without = |place| {
                let mut rest = theory.candidates.clone();
                rest.remove(place);
                rest
            };
            let added = (count < MOST_LEARNED).then(|| theory.candidates.clone());
            let grown = added.into_iter().chain((0..count).map(without));
            let grown = grown.filter_map(|rest| self.extended(rule, rest, effects));
            let mut neighbours = (0..count)
                .map(without)
                .chain(grown)
                .map(|next| self.score(rule, next));
            match neighbours.find(|next| next.cost < theory.cost - 0.01) {
                Some(better) => theory = better,
                None => break,
            }
        }
        theory
    }

    fn score(&self, rule: &Rules, candidates: Vec<Candidate>) -> Theory {
        let (_, surprise) = Habits::fit(&self.outcomes(rule, &candidates));
        let length: f64 = candidates.iter().map(|candidate| candidate.length).sum();
        let cost = length + surprise;
        Theory { candidates, cost }
    }

    fn effects(&self, candidates: &[Candidate], number: usize) -> Effects {
        let top = self.observations[number].entry.play;
        let in_force = candidates
            .iter()
            .filter(|it| it.met.contains(number) != it.exception.is_negated);
        in_force.fold(Effects::NONE, |effects, it| {
            effects.with(
                it.exception
                    .effect
                    .map(|&test| self.tests[test].relation.on(top)),
            )
        })
    }

    fn outcomes(&self, rule: &Rules, candidates: &[Candidate]) -> Vec<Outcome> {
        let outcome = |(number, seen): (usize, &Observation)| {
            let (allowed, is_reversed) =
                self.options(rule, self.effects(candidates, number), number);
            seen.outcome(allowed, is_reversed)
        };
        self.observations.iter().enumerate().map(outcome).collect()
    }

    /// The plays that are available and allowed at an observation, and whether the order is reversed.
    #[inline]
    fn options(&self, rule: &Rules, effects: Effects, number: usize) -> (Row, bool) {
        let seen = &self.observations[number];
        let ruled = rule.ruled(seen.entry.play, effects.is_reversed);
        (
            effects.allowed(ruled, seen.alike) & seen.available,
            effects.is_reversed,
        )
    }

    /// For each observation, how much less surprising each of `effects` would make it.
    fn savings(
        &self,
        rule: &Rules,
        candidates: &[Candidate],
        effects: &[Effect<usize>],
    ) -> Vec<f32> {
        let outcomes = self.outcomes(rule, candidates);
        let ((habits, _), mut savings) = (Habits::fit(&outcomes), Vec::new());
        for (number, seen) in self.observations.iter().enumerate() {
            let (top, now) = (seen.entry.play, self.effects(candidates, number));
            let options = |effects| self.options(rule, effects, number);
            let (before, surprise) = (options(now), habits.surprise(outcomes[number]));
            savings.extend(effects.iter().map(|effect| {
                match options(now.with(effect.map(|&test| self.tests[test].relation.on(top)))) {
                    after if after == before => 0.0,
                    (allowed, is_reversed) => {
                        surprise - habits.surprise(seen.outcome(allowed, is_reversed))
                    }
                }
            }));
        }
        savings
    }

    /// `candidates` with the exception that saves most for its length.
    fn extended(
        &self,
        rule: &Rules,
        mut candidates: Vec<Candidate>,
        effects: &[Effect<usize>],
    ) -> Option<Vec<Candidate>> {
        let savings = self.savings(rule, &candidates, effects);
        let savings = Vec::from_iter(savings.chunks(effects.len()));
        let sum = |numbers: &mut dyn Iterator<Item = usize>| {
            let mut sums = vec![0.0; effects.len()];
            for number in numbers {
                sums.iter_mut()
                    .zip(savings[number])
                    .for_each(|(sum, saving)| *sum += saving);
            }
            sums
        };
        let lengths = Vec::from_iter(effects.iter().map(|effect| match *effect {
            Effect::Require(test) | Effect::Permit(test) => EXCEPTION + self.tests[test].length,
            Effect::Reverse | Effect::EndTrick => EXCEPTION,
        }));
        let (totals, mut promising) = (sum(&mut (0..savings.len())), Vec::new());
        for condition in &self.conditions {
            for (effect, met) in sum(&mut condition.met.iter()).into_iter().enumerate() {
                for (is_negated, saving) in [(false, met), (true, totals[effect] - met)] {
                    let length =
                        lengths[effect] + condition.length + NEGATION * f64::from(is_negated);
                    let gain = f64::from(saving) - length;
                    // Habits that were fitted without it may hide some of what it saves.
                    if gain > -EXCEPTION / 2.0 {
                        let exception = Exception {
                            effect: effects[effect],
                            scope: condition.scope,
                            event: condition.event,
                            is_negated,
                        };
                        promising.extend(is_sensible(&exception).then_some((
                            gain,
                            exception,
                            length,
                            &condition.met,
                        )));
                    }
                }
            }
        }
        // Rounded, so that the order of summing cannot settle a tie.
        promising.sort_by_key(|&(gain, ..)| (gain * -100.0).round() as i64);
        let mut tested =
            promising
                .into_iter()
                .take(MOST_TESTED)
                .map(|(_, exception, length, met)| Candidate {
                    exception,
                    length,
                    met: met.clone(),
                });
        candidates.push(tested.find(|added| self.explains_enough(rule, &candidates, added))?);
        Some(candidates)
    }

    fn explains_enough(&self, rule: &Rules, candidates: &[Candidate], added: &Candidate) -> bool {
        let with = [candidates, std::slice::from_ref(added)].concat();
        let explained = self
            .observations
            .iter()
            .enumerate()
            .filter(|&(number, seen)| {
                let [before, after] = [candidates, &with]
                    .map(|all| self.options(rule, self.effects(all, number), number).0);
                seen.is_explained(before, after)
            });
        let mut lines = Vec::from_iter(explained.map(|(_, seen)| seen.entry.line));
        lines.dedup();
        lines.len() >= FEWEST_TRICKS
    }
}

/// A game starts in the order that is not reversed, and what is always allowed is the rule itself.
fn is_sensible(exception: &Exception<usize>) -> bool {
    let is_always = exception.scope == Scope::Last(0);
    match exception.effect {
        Effect::Reverse => !is_always && !exception.is_negated,
        Effect::Permit(_) => !is_always,
        Effect::Require(_) | Effect::EndTrick => true,
    }
}
