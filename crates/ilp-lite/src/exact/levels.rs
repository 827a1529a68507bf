//! The exhaustive search for clauses without recursion: all of one size, then all of the next.
//!
//! A clause is not refined if no refinement could be part of a cheaper program than the best.

use std::collections::VecDeque;

use super::best::Best;
use super::clause::{Body, fingerprint};
use super::expander::{Child, Parent};
use super::flat::Flat;
use super::pool::Pool;
use super::world::World;
use super::{Progress, SLICE};
use crate::clock::Stop;
use crate::hash::Set;
use search_core::store::BitSet;

const MOST_BYTES: usize = 600 << 20;
/// With noise, a clause that does not pay by itself may still do so beside one with the same
/// mistakes. This many are kept for the proof.
const MOST_MARGINAL_CLAUSES: usize = 3_000;

struct Node {
    body: Body,
    fingerprint: u64,
    positives: BitSet,
    negatives: BitSet,
    /// How many negative examples were in use when it was made.
    sampled: usize,
}

/// Tells which clauses cannot be part of a cheaper program.
struct Bounds {
    is_noisy: bool,
    fewest_positives: usize,
    cost: usize,
    /// For each size, the examples that only a clause of that size or more covers.
    needing: Vec<BitSet>,
}

impl Bounds {
    /// All clauses smaller than `unknown` are in the pool, or dominated by one that is.
    fn new(flat: &Flat, best: &Best<'_>, unknown: usize) -> Self {
        let mut needing: Vec<_> = (0..=unknown).map(|size| flat.pool.needing(size)).collect();
        let cost = flat.bound(best);
        if flat.most_clauses == 1 && cost < best.miss_cost() {
            // One clause has to cover everything.
            needing = vec![BitSet::all(best.positives.len()); cost + 1];
        }
        Self {
            is_noisy: best.is_noisy,
            fewest_positives: flat.language.bias.coverage.fewest_positives,
            cost,
            needing,
        }
    }

    /// Whether a clause of `size` that covers at most `positives` could be of use.
    fn allow(&self, pool: &Pool, positives: &BitSet, size: usize) -> bool {
        let Some(left) = self.cost.checked_sub(size).filter(|&left| left > 0) else {
            return false;
        };
        let is_affordable = if self.is_noisy {
            positives.count() > size
                && (left > 2 || self.needing[0].count_outside(positives) < left)
        } else {
            self.needing
                .get(left)
                .is_none_or(|needing| needing.is_subset(positives))
        };
        is_affordable
            && (self.fewest_positives <= 1 || positives.count() >= self.fewest_positives)
            && !pool.dominates(positives, size)
    }
}

#[derive(Default)]
pub struct Levels {
    open: VecDeque<Node>,
    /// The bodies of the level that is being made.
    seen: Set<u64>,
    /// The bodies with an idle literal, in the level that is being refined and in the next.
    idle: [Set<u64>; 2],
    length: usize,
    /// How many negative examples were in use at the start. `None` before it.
    sampled: Option<usize>,
    marginal: usize,
    work_for_selection: u64,
}

impl Levels {
    pub fn step(
        &mut self,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<Progress, Stop> {
        if self.open.is_empty() {
            // A literal that was idle on a smaller sample may not be so on this one.
            if self.sampled == Some(flat.sampled) {
                return self.conclude(flat, world, best);
            }
            let (positives, negatives) =
                (BitSet::all(best.positives.len()), BitSet::all(flat.sampled));
            *self = Self {
                sampled: Some(flat.sampled),
                ..Self::default()
            };
            self.open.push_back(Node {
                body: Body::new(),
                fingerprint: 0,
                positives,
                negatives,
                sampled: flat.sampled,
            });
        }
        if self.open[0].body.len() > self.length {
            self.length += 1;
            self.seen.clear();
            self.idle = [std::mem::take(&mut self.idle[1]), Set::default()];
            if flat.has_new_clauses() {
                flat.select(world, best, SLICE)?;
            }
        }
        let (bounds, end) = (
            Bounds::new(flat, best, self.length + 2),
            world.clock.work() + SLICE,
        );
        while world.clock.work() < end
            && self
                .open
                .front()
                .is_some_and(|node| node.body.len() == self.length)
        {
            let Some(node) = self.open.pop_front() else {
                break;
            };
            world.clock.spend(10)?;
            if !self.idle[0].contains(&node.fingerprint)
                && bounds.allow(&flat.pool, &node.positives, self.length + 2)
            {
                self.refine(node, &bounds, flat, world, best)?;
            }
        }
        let node_bytes = size_of::<Node>() + 16 + (best.positives.len() + flat.sampled) / 8;
        Ok(if self.open.len() * node_bytes > MOST_BYTES {
            world.doubt("the clauses still to refine outgrew the memory limit");
            Progress::GaveUp
        } else {
            Progress::Going
        })
    }

    fn conclude(
        &mut self,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<Progress, Stop> {
        self.work_for_selection = (2 * self.work_for_selection).max(SLICE);
        Ok(match flat.select(world, best, self.work_for_selection)? {
            false => Progress::Going,
            true => Progress::Done,
        })
    }

    fn refine(
        &mut self,
        node: Node,
        bounds: &Bounds,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &Best<'_>,
    ) -> Result<(), Stop> {
        let (size, sampled) = (node.body.len() + 2, flat.sampled);
        let negatives = if node.sampled == sampled {
            node.negatives
        } else {
            BitSet::of(sampled, node.negatives.iter().chain(node.sampled..sampled))
        };
        let (expander, language, pool, sample) = flat.split();
        let parent = Parent {
            body: &node.body,
            positives: (&best.positives, &node.positives),
            negatives: (sample, &negatives),
            is_exact: true,
        };
        for child in expander.children(world, language, &parent, |positives| {
            bounds.allow(pool, positives, size)
        })? {
            let mut body = node.body.clone();
            body.push(child.literal);
            let is_last = body.len() >= flat.language.bias.max_body
                || !bounds.allow(&flat.pool, &child.positives, size + 1);
            if is_last && !best.is_noisy && !child.negatives.is_empty() {
                continue;
            }
            let fingerprint = fingerprint(&body, flat.language.head_arity());
            if child.is_idle {
                self.idle[1].insert(fingerprint);
            } else if self.seen.insert(fingerprint)
                && !self.adds_as_final(&body, &child, bounds, flat, world, best)?
                && !is_last
            {
                let body = flat.language.arrange(&body).unwrap_or(body);
                self.open.push_back(Node {
                    body,
                    fingerprint,
                    positives: child.positives,
                    negatives: child.negatives,
                    sampled,
                });
            }
        }
        Ok(())
    }

    /// Puts a clause in the pool if it belongs there. True if no refinement of it can be better.
    fn adds_as_final(
        &mut self,
        body: &Body,
        child: &Child,
        bounds: &Bounds,
        flat: &mut Flat,
        world: &mut World<'_>,
        best: &Best<'_>,
    ) -> Result<bool, Stop> {
        let (size, wrong) = (body.len() + 1, child.negatives.count());
        if !flat.language.is_whole(&child.scope) {
            return Ok(false);
        }
        if !best.is_noisy {
            return Ok(wrong == 0
                && (flat.pool.dominates(&child.positives, size)
                    || flat.admit(world, best, body)?));
        }
        if size + wrong >= bounds.cost {
            return Ok(false);
        }
        let is_marginal = child.positives.count() <= size + wrong;
        self.marginal += usize::from(is_marginal);
        if is_marginal && self.marginal > MOST_MARGINAL_CLAUSES {
            world.doubt("too many clauses nearly pay for themselves, and only some were combined");
            return Ok(wrong <= 1);
        }
        let is_of_facts = body
            .iter()
            .all(|literal| world.is_finite(literal.predicate()));
        match flat.language.arrange(body).filter(|_| is_of_facts) {
            Some(body) => flat
                .add(
                    world,
                    body,
                    child.positives.clone(),
                    child.negatives.clone(),
                )
                .map(|is_added| is_added && wrong <= 1),
            None => Ok(flat.admit(world, best, body)? && wrong <= 1),
        }
    }
}
