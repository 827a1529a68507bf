//! Finds good clauses long before the exhaustive search reaches their size.
//!
//! A round covers the examples greedily with beam searches, then looks for a replacement for each
//! clause of the best program. Every round has a wider beam and longer clauses.

use super::best::Best;
use super::clause::{Body, Literal, fingerprint};
use super::expander::{Child, Parent};
use super::flat::Flat;
use super::ranking::{Node, most_promising};
use super::world::World;
use super::{Progress, SLICE};
use crate::clock::Stop;
use crate::hash::{Set, mix};
use search_core::store::BitSet;

const FIRST_WIDTH: usize = 1;
const FIRST_LENGTH: usize = 6;
const MOST_CHILDREN: usize = 500_000;
const WIDEST: usize = 1 << 13;

pub struct Beam {
    width: usize,
    /// The most literals in a body. Long ones cost the most to test.
    length: usize,
    /// The entries of this round's greedy cover, until it is finished.
    cover: Option<Vec<usize>>,
    /// Programs with a gap, for which this round has yet to find a clause.
    gaps: Vec<Vec<usize>>,
    /// Whether this round has dropped a clause for lack of room.
    was_full: bool,
}

impl Beam {
    pub fn new() -> Self {
        Self {
            width: FIRST_WIDTH,
            length: FIRST_LENGTH,
            cover: Some(Vec::new()),
            gaps: Vec::new(),
            was_full: false,
        }
    }

    pub fn step(
        &mut self,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<Progress, Stop> {
        let began = world.clock.work();
        if let Some(mut cover) = self.cover.take() {
            self.search(&cover, flat, world, best)?;
            if let Some(next) = flat.selection(best).next_after(&cover) {
                cover.push(next);
                self.cover = Some(cover);
            }
        } else if let Some(rest) = self.gaps.pop() {
            self.search(&rest, flat, world, best)?;
            return self.select(began, flat, world, best);
        } else if self.was_full && self.width < WIDEST {
            *self = Self {
                width: 2 * self.width,
                length: self.length + self.length / 4,
                ..Self::new()
            };
        } else {
            return Ok(Progress::GaveUp);
        }
        self.select(began, flat, world, best)?;
        if self.cover.is_none() {
            self.gaps = gaps_in(&flat.chosen, self.width as u64);
        }
        Ok(Progress::Going)
    }

    fn select(
        &self,
        began: u64,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<Progress, Stop> {
        if flat.has_new_clauses() {
            flat.select(world, best, (world.clock.work() - began) / 4 + SLICE / 10)?;
        }
        Ok(Progress::Going)
    }

    /// Adds to the pool the best clauses that it finds to go with the entries `rest`.
    fn search(
        &mut self,
        rest: &[usize],
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &Best<'_>,
    ) -> Result<(), Stop> {
        let (positives, wrong) = flat.selection(best).errors_of(rest);
        let is_open = |&example: &usize| !best.is_noisy || !wrong.contains(example);
        let negatives = BitSet::of(flat.sampled, (0..flat.sampled).filter(is_open));
        let counts = (positives.count(), negatives.count());
        let mut level = vec![Node {
            body: Body::new(),
            neutral: 0,
            is_whole: false,
            positives,
            negatives,
        }];
        let mut record = 0.0;
        for size in 2..flat.bound(best).min(flat.language.bias.max_body + 2) {
            let (mut open, sampled) = (
                self.children(&level, record, flat, world, best)?,
                flat.sampled,
            );
            let worth = |node: &Node| value(best, &node.positives, node.negatives.count(), size);
            let is_fit = |node: &&Node| {
                node.is_whole && worth(node) > 0.0 && (best.is_noisy || node.negatives.is_empty())
            };
            let mut fit: Vec<_> = open.iter().filter(is_fit).collect();
            fit.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            for node in fit.into_iter().take(3 + self.width) {
                if flat.pool.dominates(&node.positives, size)
                    || admit_shortest(&node.body, flat, world, best)?
                {
                    record = worth(node).max(record);
                }
            }
            open.retain(|node| value(best, &node.positives, 0, size + 1) > record);
            let offered = open.len();
            level = most_promising(
                open,
                counts,
                if size > self.length { 0 } else { self.width },
            );
            self.was_full |= level.len() < offered;
            for node in &mut level {
                node.body = flat
                    .language
                    .arrange(&node.body)
                    .unwrap_or_else(|| node.body.clone());
                node.negatives = BitSet::of(
                    flat.sampled,
                    node.negatives.iter().chain(sampled..flat.sampled),
                );
            }
        }
        Ok(())
    }

    /// The distinct refinements of `level` that could lead to a clause worth more than `record`.
    fn children(
        &mut self,
        level: &[Node],
        record: f64,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &Best<'_>,
    ) -> Result<Vec<Node>, Stop> {
        let (expander, language, pool, sample) = flat.split();
        let (mut seen, mut children) = (Set::default(), Vec::new());
        let (began, mut deadline) = (world.clock.work(), None);
        for node in level {
            // Neutral literals in a row multiply the solutions, so they get no more work than the rest took.
            let now = world.clock.work();
            if node.neutral > 1 && now > *deadline.get_or_insert(2 * now - began)
                || children.len() > MOST_CHILDREN
            {
                self.was_full = true;
                break;
            }
            let (positives, negatives) = (
                (&best.positives[..], &node.positives),
                (sample, &node.negatives),
            );
            let (parent, size) = (
                Parent {
                    body: &node.body,
                    positives,
                    negatives,
                    is_exact: false,
                },
                node.body.len() + 2,
            );
            let is_wanted = |covered: &BitSet| {
                value(best, covered, 0, size) > record && !pool.dominates(covered, size)
            };
            for Child {
                literal,
                scope,
                positives,
                negatives,
                is_idle,
            } in expander.children(world, language, &parent, is_wanted)?
            {
                let body = Body::from_iter(node.body.iter().copied().chain([literal]));
                if seen.insert(fingerprint(&body, language.head_arity())) && !is_idle {
                    let is_neutral = positives == node.positives && negatives == node.negatives;
                    let neutral = if is_neutral { node.neutral + 1 } else { 0 };
                    children.push(Node {
                        body,
                        neutral,
                        is_whole: language.is_whole(&scope),
                        positives,
                        negatives,
                    });
                }
            }
        }
        Ok(children)
    }
}

/// What a clause is worth to a greedy cover.
fn value(best: &Best<'_>, positives: &BitSet, wrong: usize, size: usize) -> f64 {
    let covered = positives.count() as f64;
    if best.is_noisy {
        covered - (wrong + size) as f64
    } else {
        covered / size as f64
    }
}

/// Admits `body`, and without noise also its shortest form.
fn admit_shortest(
    body: &[Literal],
    flat: &mut Flat,
    world: &mut World<'_>,
    best: &Best<'_>,
) -> Result<bool, Stop> {
    if !flat.admit(world, best, body)? {
        return Ok(false);
    }
    if !best.is_noisy {
        flat.admit_shorter(world, best, body)?;
    }
    Ok(true)
}

/// `program` without each clause, and without some pairs of clauses.
fn gaps_in(program: &[usize], seed: u64) -> Vec<Vec<usize>> {
    let mut gaps = Vec::new();
    for (index, &first) in program.iter().enumerate() {
        let second = program[(mix(seed, index as u64) % program.len() as u64) as usize];
        for dropped in [[first, second], [first, first]] {
            let rest = Vec::from_iter(
                program
                    .iter()
                    .copied()
                    .filter(|number| !dropped.contains(number)),
            );
            if !rest.is_empty() && !gaps.contains(&rest) {
                gaps.push(rest);
            }
        }
    }
    gaps
}
