//! Joins clauses into rules with a beam. Costs are in nats.

use super::clauses::{self, Clause};
use super::features::{Features, Grid};
use super::scoring::Observations;
use search_core::store::BitSet;

/// What it costs to call an observation a mistake.
pub const MISTAKE: f64 = 12.0;
/// Each clause of several must be the only one to cover this many, so that a slip makes none.
const FEWEST_OF_ITS_OWN: usize = 2;
/// A rival that costs less than this much more has over a hundredth of the best rule's chance.
const DOUBT: f64 = 4.6;

const MOST_CLAUSES: usize = 4;
const BEAM: usize = 40;

/// A rule: clauses, each a list of features.
pub struct Found {
    pub clauses: Vec<Vec<usize>>,
    pub grid: Grid,
    pub length: f64,
    /// It has no constant.
    pub is_plain: bool,
}

pub struct Verdict {
    pub best: Found,
    /// The rules that allow other pairs and are nearly as likely, likeliest first.
    pub rivals: Vec<Found>,
}

#[derive(Clone)]
struct Rule {
    clauses: Vec<usize>,
    is_plain: bool,
    length: f64,
    covered: BitSet,
    /// It only grows as clauses are added.
    surprise: f64,
    /// An estimate of what it saves over no rule.
    gain: f64,
}

/// A rule with one more clause that still misses some pairs.
struct Partial<'a> {
    rule: &'a Rule,
    clause: usize,
    gain: f64,
    missed: usize,
    is_plain: bool,
}

struct Search<'a> {
    features: &'a Features,
    observations: Observations,
    clauses: Vec<Clause>,
    /// Each rule that was within [`DOUBT`] of the best when it was scored, with its cost.
    scored: Vec<(f64, Vec<usize>)>,
    least: f64,
}

/// `seen` are pairs of a context and an option, and `steps` has each option's place on the scale of
/// habits. A clause may have `most_constants` constants.
pub fn learn(
    features: &Features,
    seen: Vec<(usize, usize)>,
    steps: &[usize],
    most_constants: usize,
) -> Verdict {
    let observations = Observations::new(seen, steps);
    let pairs = observations.pairs.len();
    let mut search = Search {
        features,
        clauses: clauses::list(features, &observations, most_constants),
        observations,
        scored: Vec::new(),
        least: f64::INFINITY,
    };
    let mut beam = vec![Rule {
        clauses: Vec::new(),
        is_plain: true,
        length: 0.0,
        covered: BitSet::none(pairs),
        surprise: 0.0,
        gain: 0.0,
    }];
    for _ in 0..MOST_CLAUSES {
        beam = search.extend(&beam);
    }
    search.verdict()
}

/// The [`BEAM`] best, in order. Of equals, the earlier comes first.
fn most_promising<'p, 'r>(
    candidates: impl Iterator<Item = &'p Partial<'r>>,
    promise: impl Fn(&Partial<'r>) -> f64,
) -> impl Iterator<Item = &'p Partial<'r>>
where
    'r: 'p,
{
    let mut best: Vec<(f64, _)> = Vec::new();
    for (promise, candidate) in candidates.map(|candidate| (promise(candidate), candidate)) {
        if best.get(BEAM - 1).is_none_or(|worst| promise > worst.0) {
            best.insert(
                best.partition_point(|known| known.0 >= promise),
                (promise, candidate),
            );
            best.truncate(BEAM);
        }
    }
    best.into_iter().map(|(_, candidate)| candidate)
}

impl Search<'_> {
    /// Scores each rule of `beam` with each further clause, and returns the most promising of those.
    fn extend(&mut self, beam: &[Rule]) -> Vec<Rule> {
        let pairs = self.observations.pairs.len();
        let seen_for_each = self.observations.counts.iter().sum::<usize>() as f64 / pairs as f64;
        let mut partial = Vec::new();
        for rule in beam {
            let missed = pairs - rule.covered.count();
            for number in 0..self.clauses.len() {
                let clause = &self.clauses[number];
                let floor = rule.length + clause.length + rule.surprise.max(clause.surprise);
                let gained = if floor < self.least + DOUBT {
                    clause.covered.count_outside(&rule.covered)
                } else {
                    0
                };
                if gained == 0
                    || !rule.clauses.is_empty() && rule.covered.is_subset(&clause.covered)
                {
                    continue;
                }
                let (gain, is_plain) = (
                    gained as f64 * seen_for_each * clause.saving - clause.length,
                    rule.is_plain && clause.is_plain,
                );
                if gained < missed && (gain > 0.0 || is_plain) {
                    partial.push(Partial {
                        rule,
                        clause: number,
                        gain: rule.gain + gain,
                        missed: missed - gained,
                        is_plain,
                    });
                }
                if floor + (missed - gained) as f64 * MISTAKE < self.least + DOUBT {
                    self.score(&self.joined(rule, number));
                }
            }
        }
        // What a rule leaves uncovered is valued in three ways: at nothing, with or without
        // constants, and as if the best whole clause were to cover it.
        let whole = self
            .clauses
            .iter()
            .filter(|clause| clause.covered.count() == pairs);
        let saving = seen_for_each * whole.map(|clause| clause.saving).fold(0.0, f64::max);
        let mut kept: Vec<Rule> = Vec::new();
        for (hope, must_be_plain) in [(0.0, false), (0.0, true), (saving, false)] {
            let promise = |candidate: &Partial<'_>| candidate.gain + hope * candidate.missed as f64;
            let eligible = partial
                .iter()
                .filter(|candidate| candidate.is_plain || !must_be_plain);
            for candidate in most_promising(eligible, promise) {
                let rule = Rule {
                    gain: candidate.gain,
                    ..self.joined(candidate.rule, candidate.clause)
                };
                if kept.iter().all(|known| known.clauses != rule.clauses) {
                    kept.push(Rule {
                        surprise: self.surprise(&rule),
                        ..rule
                    });
                }
            }
        }
        kept
    }

    fn joined(&self, rule: &Rule, number: usize) -> Rule {
        let (clause, mut clauses) = (
            &self.clauses[number],
            [&rule.clauses[..], &[number]].concat(),
        );
        clauses.sort_unstable();
        Rule {
            clauses,
            is_plain: rule.is_plain && clause.is_plain,
            length: rule.length + clause.length,
            covered: rule.covered.union(&clause.covered),
            surprise: rule.surprise.max(clause.surprise),
            gain: rule.gain,
        }
    }

    fn surprise(&self, rule: &Rule) -> f64 {
        let options = |context| {
            let each = rule.clauses.iter().map(|&clause| {
                self.features
                    .options(&self.clauses[clause].features, context)
            });
            each.reduce(|all, more| all.union(&more))
                .unwrap_or_default()
        };
        self.observations.surprise(&rule.covered, options)
    }

    fn score(&mut self, rule: &Rule) {
        let all: usize = self.observations.counts.iter().sum();
        let fixed = rule.length + (all - self.observations.count(&rule.covered)) as f64 * MISTAKE;
        if fixed + rule.surprise < self.least + DOUBT && self.needs_each_clause(rule) {
            let cost = fixed + self.surprise(rule);
            self.least = self.least.min(cost);
            self.scored
                .extend((cost < self.least + DOUBT).then(|| (cost, rule.clauses.clone())));
        }
    }

    fn needs_each_clause(&self, rule: &Rule) -> bool {
        let own = |&clause: &usize| {
            let others = rule.clauses.iter().filter(|&&other| other != clause);
            let covered = self.clauses[clause].covered.clone();
            others.fold(covered, |own, &other| {
                own.without(&self.clauses[other].covered)
            })
        };
        let is_needed = |clause| self.observations.count(&own(clause)) >= FEWEST_OF_ITS_OWN;
        rule.clauses.len() == 1 || rule.clauses.iter().all(is_needed)
    }

    fn verdict(mut self) -> Verdict {
        self.scored.retain(|&(cost, _)| cost < self.least + DOUBT);
        // Rounded, so that the last bits of a logarithm cannot settle a tie.
        self.scored
            .sort_by_key(|(cost, _)| (cost * 1e6).round() as i64);
        let mut found: Vec<Found> = Vec::new();
        for (_, clauses) in &self.scored {
            let each = clauses.iter().map(|&clause| &self.clauses[clause]);
            let clauses = Vec::from_iter(each.clone().map(|clause| clause.features.clone()));
            let grid = self.features.grid(clauses.iter().map(Vec::as_slice));
            if found.iter().all(|known| known.grid != grid) {
                found.push(Found {
                    clauses,
                    grid,
                    length: each.clone().map(|clause| clause.length).sum(),
                    is_plain: each.clone().all(|clause| clause.is_plain),
                });
            }
        }
        // The clause with no condition covers everything, so some rule is always scored.
        Verdict {
            best: found.remove(0),
            rivals: found,
        }
    }
}
