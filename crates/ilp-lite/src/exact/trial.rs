//! Finds the base clauses that make the cheapest program with some recursive clauses.

use super::best::{Best, Tally};
use super::clause::{Body, fingerprint};
use super::pool::{Entry, Pool};
use super::selection::Selection;
use super::tree::Tree;
use super::unfolding::{Step, Unfolding, weight};
use super::world::World;
use crate::clock::Stop;
use crate::hash::{Map, Set};
use crate::prolog::Term;
use search_core::store::BitSet;

/// How deep a recursion may go beyond twice the weight of the heaviest example.
const SPARE_DEPTH: usize = 64;

pub struct Trial {
    bases: Tree,
    unfolding: Unfolding,
    /// Light examples come first, and one that refutes a trial moves forward.
    positives: Vec<Term>,
    negatives: Vec<Term>,
    deepest: usize,
    /// The starts of clauses, up to the call, that never end.
    endless: Set<u64>,
    /// The least cost that a program could have of those that were taken not to end.
    pub least_cut_off: usize,
}

impl Trial {
    pub fn new(world: &mut World<'_>, best: &Best<'_>, mut bases: Tree) -> Result<Self, Stop> {
        let terms = &world.engine.terms;
        let [positives, negatives] = [&best.positives, &best.negatives].map(|examples| {
            let mut examples = examples.clone();
            examples.sort_by_cached_key(|&example| weight(terms, example));
            examples
        });
        let heaviest = positives
            .last()
            .into_iter()
            .chain(negatives.last())
            .map(|&example| weight(terms, example))
            .max();
        let deepest = SPARE_DEPTH + 2 * heaviest.unwrap_or(0);
        if !best.is_noisy {
            drop_inconsistent(world, &mut bases, &negatives)?;
        }
        Ok(Self {
            bases,
            unfolding: Unfolding::default(),
            positives,
            negatives,
            deepest,
            endless: Set::default(),
            least_cut_off: usize::MAX,
        })
    }

    /// At most `room` base clauses that make a program with `steps` that is cheaper than the best,
    /// with their size and the program's errors.
    pub fn run(
        &mut self,
        world: &mut World<'_>,
        best: &Best<'_>,
        steps: &[Step],
        room: usize,
    ) -> Result<Option<(Vec<Body>, Tally)>, Stop> {
        let stem =
            |step: &Step| fingerprint(&step.body[..=step.call], self.bases.language.head_arity());
        if steps.iter().any(|step| self.endless.contains(&stem(step))) {
            return Ok(None);
        }
        self.unfolding.restart();
        let size: usize = steps.iter().map(|step| step.body.len() + 1).sum();
        let budget = (best.cost() - size).min(if best.is_noisy {
            usize::MAX
        } else {
            best.miss_cost()
        });
        let has_one_base = !best.is_noisy && (room == 1 || budget <= 4);
        // A walk over facts either ends or comes back to a goal.
        let is_of_facts = steps
            .iter()
            .flat_map(|step| &step.body[..step.call])
            .all(|literal| world.is_finite(literal.predicate()));
        let deepest = if is_of_facts {
            usize::MAX
        } else {
            self.deepest
        };
        let (mut proofs, mut missed): (Vec<Vec<u32>>, _) = (Vec::new(), 0);
        for (index, &example) in self.positives.iter().chain(&self.negatives).enumerate() {
            let Some(mut proving) =
                self.unfolding
                    .bases_for(world, &self.bases, steps, example, deepest)?
            else {
                self.least_cut_off = self.least_cut_off.min(size + 2);
                self.endless
                    .extend(steps.first().filter(|_| steps.len() == 1).map(stem));
                return Ok(None);
            };
            let is_positive = index < self.positives.len();
            let so_far = proofs.last().filter(|_| has_one_base && is_positive);
            proving.retain(|base| {
                usize::from(self.bases.nodes[*base as usize].length) + 1 < budget
                    && so_far.is_none_or(|so_far| so_far.binary_search(base).is_ok())
            });
            missed += usize::from(is_positive && proving.is_empty());
            if is_positive && 2 + missed * best.miss_cost() >= budget {
                self.positives.swap(index, index.saturating_sub(1));
                return Ok(None);
            }
            proofs.push(proving);
        }
        self.choose(world, best, &proofs, room, budget)
    }

    /// `proofs` has the base clauses that prove each positive example, then each negative one.
    fn choose(
        &self,
        world: &mut World<'_>,
        best: &Best<'_>,
        proofs: &[Vec<u32>],
        room: usize,
        budget: usize,
    ) -> Result<Option<(Vec<Body>, Tally)>, Stop> {
        let counts = (self.positives.len(), self.negatives.len());
        let mut covered: Map<u32, (BitSet, BitSet)> = Map::default();
        for (example, proving) in proofs.iter().enumerate() {
            world.clock.spend(3 * proving.len())?;
            for base in proving {
                match example.checked_sub(counts.0) {
                    None => covered
                        .entry(*base)
                        .or_insert_with(|| (BitSet::none(counts.0), BitSet::none(counts.1)))
                        .0
                        .insert(example),
                    Some(negative) => covered
                        .get_mut(base)
                        .into_iter()
                        .for_each(|sets| sets.1.insert(negative)),
                }
            }
        }
        let mut covered = Vec::from_iter(covered);
        covered.retain(|(_, (positives, negatives))| {
            if best.is_noisy {
                negatives.count() + 2 < budget && positives.count() > 2
            } else {
                negatives.is_empty()
            }
        });
        covered.sort_unstable_by_key(|&(base, _)| base);
        let mut pool = Pool::new(counts.0);
        for (base, (positives, negatives)) in covered {
            pool.add(Entry {
                body: self.bases.body(base as usize),
                positives,
                negatives,
                is_dominated: false,
            });
            world.clock.spend(10 + pool.entries.len())?;
        }
        let mut selection = Selection::new(&pool.entries, counts, best.miss_cost(), room, budget);
        selection.exhaust(u64::MAX, world.clock)?;
        let bodies = |chosen: Vec<usize>| {
            chosen
                .iter()
                .map(|&entry| pool.entries[entry].body.clone())
                .collect()
        };
        Ok(selection
            .best
            .filter(|(chosen, _)| !chosen.is_empty())
            .map(|(chosen, tally)| (bodies(chosen), tally)))
    }
}

/// Leaves out the clauses that cover a negative example by themselves, and the branches that then
/// lead to none.
fn drop_inconsistent(
    world: &mut World<'_>,
    bases: &mut Tree,
    negatives: &[Term],
) -> Result<(), Stop> {
    for number in (1..bases.nodes.len()).rev() {
        let body = bases.body(number);
        for &example in negatives {
            if bases.nodes[number].is_whole && world.covers(&body, example)? {
                bases.nodes[number].is_whole = false;
            }
        }
        let mut children = bases.nodes[number]
            .children
            .clone()
            .map(|child| &bases.nodes[child as usize]);
        if children.all(|child| !child.is_whole && child.children.is_empty()) {
            bases.nodes[number].children = 0..0;
        }
    }
    Ok(())
}
