//! The best-first search through the clauses that are more general than a bottom clause.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Covering;
use super::bottom::Bottom;
use crate::bits::Bits;
use crate::clock::Stop;
use crate::hash::Set;
use crate::prolog::{Functor, Term};

/// A recursive clause on trial gets this many steps for an example, since many such loop.
const STEPS_ON_TRIAL: u64 = 20_000;
/// How often, on average, a search may meet each clause.
const REPEATS_FOR_A_NODE: usize = 10;

/// The best clause so far.
pub struct Candidate {
    score: f64,
    pub clause: Term,
    pub covered: Bits,
}

struct Node {
    /// Literals of the bottom clause, in its order.
    literals: Vec<usize>,
    bound: Bits,
    covered: Bits,
    /// Whether every proof came to an end. If not, `covered` is its parent's.
    ends: bool,
}

impl Covering<'_> {
    pub fn search(&mut self, bottom: &Bottom, best: &mut Option<Candidate>) -> Result<(), Stop> {
        let (terms, examples) = (&self.engine.terms, &self.evidence.examples);
        let is_its =
            |&number: &usize| terms.functor(examples[number]) == terms.functor(bottom.head.goal);
        let positives = Bits::of(
            examples.len(),
            self.remaining.iter().copied().filter(is_its),
        );
        let negatives = Bits::of(examples.len(), (0..self.evidence.negatives).filter(is_its));
        let (bound, all) = (
            Bits::of(bottom.variables, bottom.head.inputs.iter().copied()),
            negatives.count(),
        );
        let start = Node {
            literals: Vec::new(),
            bound,
            covered: positives.union(&negatives),
            ends: true,
        };
        let mut tested = vec![self.test(bottom, &start, None)?];
        let (mut nodes, mut open, mut seen) = (Vec::new(), BinaryHeap::new(), Set::default());
        loop {
            for node in tested.drain(..) {
                let (covered, wrong, length) = (
                    node.covered.count_in(&positives),
                    node.covered.count_in(&negatives),
                    node.literals.len(),
                );
                let score = self.score(covered, wrong, all, length);
                let is_whole = node.ends
                    && bottom
                        .head
                        .outputs
                        .iter()
                        .all(|&variable| node.bound.contains(variable));
                if is_whole
                    && self.accepts(covered, wrong, all, length)
                    && best.as_ref().is_none_or(|best| score > best.score)
                {
                    *best = Some(Candidate {
                        score,
                        clause: self.clause(bottom, &node.literals),
                        covered: node.covered.clone(),
                    });
                }
                if !(is_whole && wrong == 0)
                    && length < self.modes.max_body
                    && covered >= self.modes.fewest_positives
                {
                    open.push(((score * 1e6) as i64, Reverse(nodes.len())));
                    nodes.push(Some(node));
                }
            }
            let next = open.pop().filter(|_| seen.len() < self.modes.nodes);
            let Some(parent) = next.and_then(|(_, Reverse(index))| nodes[index].take()) else {
                return Ok(());
            };
            let hope = self.score(
                parent.covered.count_in(&positives),
                0,
                all,
                parent.literals.len() + 1,
            );
            if best.as_ref().is_some_and(|best| hope <= best.score) {
                continue;
            }
            for next in parent.literals.last().map_or(0, |last| last + 1)..bottom.body.len() {
                if bottom.body[next]
                    .inputs
                    .iter()
                    .all(|&variable| parent.bound.contains(variable))
                {
                    let child = self.test(bottom, &parent, Some(next))?;
                    // Like things in one example give the same clause many times, which counts once.
                    seen.insert(self.clause(bottom, &child.literals));
                    tested.push(child);
                }
            }
            if nodes.len() > REPEATS_FOR_A_NODE * self.modes.nodes {
                open.clear();
            }
        }
    }

    /// Progol's compression. From positives alone it is Muggleton's Bayesian measure: the log of
    /// the examples covered over the share of random instances covered, less the size for each.
    fn score(&self, covered: usize, wrong: usize, all: usize, length: usize) -> f64 {
        if self.modes.is_positive_only {
            (covered as f64).ln() + rarity(wrong, all) - (length + 1) as f64 / covered as f64
        } else {
            covered as f64 - (wrong + length) as f64
        }
    }

    /// Whether a clause may join the theory: it is right, and says more than the examples do.
    fn accepts(&self, covered: usize, wrong: usize, all: usize, length: usize) -> bool {
        covered >= self.modes.fewest_positives
            && match self.modes.is_positive_only {
                true => {
                    covered > 1
                        && (length == 0 || covered as f64 * rarity(wrong, all) > length as f64)
                }
                false => {
                    wrong <= self.modes.noise
                        && (!self.modes.must_compress || covered > wrong + length + 1)
                }
            }
    }

    fn clause(&mut self, bottom: &Bottom, literals: &[usize]) -> Term {
        let body: Vec<_> = literals
            .iter()
            .map(|&literal| bottom.body[literal].goal)
            .collect();
        let clause = self.engine.terms.clause(bottom.head.goal, &body);
        self.engine.renumbered(clause)
    }

    /// `parent` with one more literal, run on the examples that `parent` covers.
    fn test(
        &mut self,
        bottom: &Bottom,
        parent: &Node,
        literal: Option<usize>,
    ) -> Result<Node, Stop> {
        let (literals, mut bound) = (
            Vec::from_iter(parent.literals.iter().copied().chain(literal)),
            parent.bound.clone(),
        );
        literal
            .iter()
            .flat_map(|&literal| &bottom.body[literal].outputs)
            .for_each(|&variable| bound.insert(variable));
        let is_recursive = literals
            .iter()
            .any(|&literal| bottom.body[literal].is_recursive);
        let (limit, mut program) = (self.engine.step_limit, Vec::new());
        let clause = if is_recursive {
            self.engine.step_limit = limit.min(STEPS_ON_TRIAL);
            program.clone_from(&self.theory);
            self.clause(bottom, &literals)
        } else {
            self.clause(bottom, &part_of_the_last(bottom, &literals))
        };
        program.push(clause);
        self.install(&program);
        let proved = self.evidence.proved(
            self.engine,
            self.clock,
            (!is_recursive).then_some(clause),
            &parent.covered,
        );
        self.engine.step_limit = limit;
        let (covered, ends) = match proved? {
            Ok(covered) => (covered, true),
            Err(_) if is_recursive => (parent.covered.clone(), false),
            Err(halt) => {
                // Facts do not loop: with them, the clause is only too slow to be of use.
                let is_rule = |&functor: &Functor| {
                    self.engine
                        .database
                        .get(functor)
                        .is_some_and(|procedure| !procedure.has_only_facts())
                };
                let goal = literal.map(|literal| bottom.body[literal].goal);
                if let Some(functor) = goal
                    .and_then(|goal| self.engine.terms.functor(goal))
                    .filter(is_rule)
                {
                    self.engine
                        .warn_of(&halt, functor, self.modes.heads[0].origin);
                }
                (Bits::none(self.evidence.examples.len()), false)
            }
        };
        Ok(Node {
            literals,
            bound,
            covered,
            ends,
        })
    }
}

/// The literals that are linked to the last by variables that the head does not bind. The others
/// hold or fail without regard to it, and the parent has shown that they hold.
fn part_of_the_last(bottom: &Bottom, literals: &[usize]) -> Vec<usize> {
    let in_head = |variable: &&usize| {
        bottom.head.inputs.contains(variable) || bottom.head.outputs.contains(variable)
    };
    let own = |literal: usize| {
        bottom.body[literal]
            .inputs
            .iter()
            .chain(&bottom.body[literal].outputs)
            .filter(|variable| !in_head(variable))
    };
    let mut part = Vec::from_iter(literals.last().copied());
    let is_linked = |part: &[usize], literal| {
        part.iter()
            .any(|&member| own(member).any(|a| own(literal).any(|b| a == b)))
    };
    while let Some(&linked) = literals
        .iter()
        .find(|&&literal| !part.contains(&literal) && is_linked(&part, literal))
    {
        part.push(linked);
    }
    part.sort_unstable();
    part
}

/// Minus the log of the share of random instances that a clause covers.
fn rarity(covered: usize, all: usize) -> f64 {
    ((all + 2) as f64 / (covered + 1) as f64).ln()
}
