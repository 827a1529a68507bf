//! What the searches for programs without recursion share: the pool of clauses, and the negative
//! examples in use.
//!
//! Without noise, clauses are grown against a sample of the negative examples. One that passes is
//! checked against all, and a counterexample joins the sample.

use super::SLICE;
use super::best::{Best, Tally};
use super::clause::{Body, Literal};
use super::expander::Expander;
use super::language::Language;
use super::pool::{Entry, Pool};
use super::selection::Selection;
use super::verification;
use super::world::World;
use crate::clock::{Clock, Stop};
use crate::hash::mix;
use crate::prolog::Term;
use search_core::store::BitSet;

const FIRST_SAMPLE: usize = 128;

/// The invented predicates, which the language has as its last.
#[derive(Clone, Default)]
pub struct Helpers {
    pub count: usize,
    pub clauses: Vec<Term>,
    pub size: usize,
}

pub struct Flat {
    pub language: Language,
    pub expander: Expander,
    pub pool: Pool,
    pub helpers: Helpers,
    pub most_clauses: usize,
    /// The negative examples, in an order that scatters neighbours. The first `sampled` are in use.
    negatives: Vec<Term>,
    pub sampled: usize,
    /// The entries of the cheapest program so far, and the size of the pool when it was sought.
    pub chosen: Vec<usize>,
    considered: usize,
}

impl Flat {
    pub fn new(language: Language, best: &Best<'_>) -> Self {
        let mut negatives = best.negatives.clone();
        let sampled = if best.is_noisy {
            negatives.len()
        } else {
            negatives.len().min(FIRST_SAMPLE)
        };
        for index in 0..sampled {
            let other = index + (mix(0, index as u64) % (negatives.len() - index) as u64) as usize;
            negatives.swap(index, other);
        }
        let pool = Pool::new(best.positives.len());
        Self {
            most_clauses: language.bias.max_clauses.unwrap_or(usize::MAX),
            language,
            expander: Expander::default(),
            pool,
            helpers: Helpers::default(),
            negatives,
            sampled,
            chosen: Vec::new(),
            considered: 0,
        }
    }

    /// What the clauses for the target have to cost less than.
    pub fn bound(&self, best: &Best<'_>) -> usize {
        best.cost().saturating_sub(self.helpers.size)
    }

    /// The parts that one expansion needs at the same time.
    pub fn split(&mut self) -> (&mut Expander, &Language, &Pool, &[Term]) {
        (
            &mut self.expander,
            &self.language,
            &self.pool,
            &self.negatives[..self.sampled],
        )
    }

    /// Runs a whole clause on all examples, and adds it to the pool. False if it is unfit: it covers
    /// the wrong examples, or a call in it does not end well.
    pub fn admit(
        &mut self,
        world: &mut World<'_>,
        best: &Best<'_>,
        body: &[Literal],
    ) -> Result<bool, Stop> {
        let Some(body) = self.language.arrange(body) else {
            return Ok(false);
        };
        // A call that raises an error may be safe after a later literal has tested its inputs.
        let (length, language) = (body.len(), &self.language);
        let mut orders = vec![body.clone()];
        for from in (0..length).filter(|&from| !world.is_finite(body[from].predicate())) {
            orders.extend((from + 2..=length).rev().map(|end| {
                let mut order = body.clone();
                order[from..end].rotate_left(1);
                order
            }));
        }
        orders.retain(|order| language.runs_in_order(order));
        for order in orders {
            let Some((positives, negatives)) = self.coverage(world, best, &order)? else {
                return Ok(false);
            };
            if !world.met_doubt {
                return self.add(world, order, positives, negatives);
            }
        }
        Ok(false)
    }

    /// The positive and negative examples that `body` covers. `None` at a negative one without noise.
    fn coverage(
        &mut self,
        world: &mut World<'_>,
        best: &Best<'_>,
        body: &[Literal],
    ) -> Result<Option<(BitSet, BitSet)>, Stop> {
        world.met_doubt = false;
        let mut negatives = BitSet::none(if best.is_noisy { self.sampled } else { 0 });
        for index in 0..self.negatives.len() {
            if !world.covers(body, self.negatives[index])? {
                continue;
            }
            if best.is_noisy {
                negatives.insert(index);
                continue;
            }
            if index >= self.sampled {
                self.negatives.swap(index, self.sampled);
                self.sampled += 1;
            }
            return Ok(None);
        }
        let mut positives = BitSet::none(best.positives.len());
        for (index, &example) in best.positives.iter().enumerate() {
            if world.covers(body, example)? {
                positives.insert(index);
            }
        }
        Ok(Some((positives, negatives)))
    }

    /// False if the settings do not allow a clause to cover these examples.
    pub fn add(
        &mut self,
        world: &mut World<'_>,
        body: Body,
        positives: BitSet,
        negatives: BitSet,
    ) -> Result<bool, Stop> {
        let (bias, covered) = (&self.language.bias, (positives.count(), negatives.count()));
        if !bias.coverage.allow(covered.0, covered.1) {
            return Ok(false);
        }
        if !bias.restrictions.is_empty() {
            let clause = self.language.clause(&mut world.engine.terms, &body);
            world.engine.define(bias.head.functor, &[clause]);
            if verification::is_rejected(world, bias, clause, covered)? {
                return Ok(false);
            }
        }
        self.pool.add(Entry {
            body,
            positives,
            negatives,
            is_dominated: false,
        });
        world.clock.spend(self.pool.entries.len()).map(|()| true)
    }

    pub fn selection(&self, best: &Best<'_>) -> Selection<'_> {
        let counts = (
            best.positives.len(),
            if best.is_noisy { self.sampled } else { 0 },
        );
        Selection::new(
            &self.pool.entries,
            counts,
            best.miss_cost(),
            self.most_clauses,
            self.bound(best),
        )
    }

    pub fn has_new_clauses(&self) -> bool {
        self.considered < self.pool.entries.len()
    }

    /// Spends about `work` on making a program of the pool. True if none is cheaper than the best.
    pub fn select(
        &mut self,
        world: &mut World<'_>,
        best: &mut Best<'_>,
        work: u64,
    ) -> Result<bool, Stop> {
        let mut selection = self.selection(best);
        let ended = selection
            .improve(&self.chosen, work / 2, world.clock)
            .and_then(|()| selection.exhaust(work / 2, world.clock));
        if let Some((chosen, tally)) = selection.best {
            self.offer(world, best, chosen, tally);
        }
        self.considered = self.pool.entries.len();
        ended
    }

    /// Makes what it can of the clauses that were found just before the clock stopped.
    pub fn last_selection(&mut self, world: &mut World<'_>, best: &mut Best<'_>) -> Stop {
        let clock = std::mem::replace(world.clock, Clock::start(None, Some(10 * SLICE)));
        let deadline = world.engine.deadline.take();
        self.improve(world, best);
        for number in self.chosen.clone() {
            let body = self.pool.entries[number].body.clone();
            let _stopped = self.admit_shorter(world, best, &body);
        }
        *world.clock = Clock::start(None, Some(10 * SLICE));
        if self.has_new_clauses() {
            self.improve(world, best);
        }
        (*world.clock, world.engine.deadline) = (clock, deadline);
        Stop
    }

    fn improve(&mut self, world: &mut World<'_>, best: &mut Best<'_>) {
        let mut selection = self.selection(best);
        // An entry that is dominated gives way to the one that dominates it.
        let start = self
            .chosen
            .iter()
            .map(|&number| self.pool.successor(number));
        let _stopped = selection.improve(&Vec::from_iter(start), 0, world.clock);
        if let Some((chosen, tally)) = selection.best {
            self.offer(world, best, chosen, tally);
        }
        self.considered = self.pool.entries.len();
    }

    /// Admits what remains of `body` after dropping the literals that it can do without.
    pub fn admit_shorter(
        &mut self,
        world: &mut World<'_>,
        best: &Best<'_>,
        body: &[Literal],
    ) -> Result<(), Stop> {
        let mut body = Body::from(body);
        let mistakes = |flat: &mut Self, world: &mut World<'_>, body: &[Literal]| match flat
            .language
            .arrange(body)
        {
            Some(body) if best.is_noisy => Ok(flat
                .coverage(world, best, &body)?
                .map(|(_, wrong)| wrong.count())),
            _ => Ok(None),
        };
        let most = mistakes(self, world, &body)?;
        for index in (0..body.len()).rev() {
            let mut shorter = body.clone();
            shorter.remove(index);
            if !shorter.is_empty()
                && self.language.is_whole(&self.language.scope(&shorter))
                && mistakes(self, world, &shorter)? <= most
                && self.admit(world, best, &shorter)?
            {
                body = shorter;
            }
        }
        Ok(())
    }

    fn offer(
        &mut self,
        world: &mut World<'_>,
        best: &mut Best<'_>,
        mut chosen: Vec<usize>,
        mut tally: Tally,
    ) {
        let entries = &self.pool.entries;
        chosen
            .sort_by_key(|&number| (std::cmp::Reverse(entries[number].positives.count()), number));
        let mut literals = chosen.iter().flat_map(|&number| &entries[number].body);
        let first_helper = self.language.predicates.len() - self.helpers.count;
        let helpers = match literals.any(|literal| literal.predicate() >= first_helper) {
            true => self.helpers.clone(),
            false => Helpers::default(),
        };
        tally.size += helpers.size;
        best.offer(tally, || {
            let clauses = chosen.iter().map(|&number| {
                self.language
                    .clause(&mut world.engine.terms, &entries[number].body)
            });
            clauses.chain(helpers.clauses).collect()
        });
        self.chosen = chosen;
    }
}
