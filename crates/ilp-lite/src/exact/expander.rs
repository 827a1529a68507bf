//! Tests all refinements of a clause at once.
//!
//! The clause is solved once for each example. For each solution, one look-up for each group of
//! variables tells which of up to 64 literals over that group hold.

use super::clause::{Literal, Vars, first_vars};
use super::language::{Language, Scope};
use super::relation::key_of;
use super::templates::{Refinement, Templates};
use super::world::{Row, World, row_of};
use crate::clock::Stop;
use crate::hash::Map;
use crate::prolog::Term;
use search_core::store::{BitSet, ones};

const MOST_REMEMBERED: usize = 2 << 20;
/// An inexact expansion gives an example up after this many partial solutions.
const MOST_ROWS_IF_INEXACT: usize = 500;

/// Of a family of literals over some values: which have been tried, and which of those hold.
#[derive(Clone, Copy, Default)]
struct Known {
    tried: u64,
    holding: u64,
}

#[derive(Default)]
struct Memory {
    by_value: Vec<Known>,
    by_values: Map<u128, Known>,
}

/// The refinements of one family over one group of variables.
struct Batch {
    group: Vars,
    family: usize,
    /// How many literals of the body it takes to bind the group.
    depth: usize,
    /// Its first refinement. The others follow in the order of `members`.
    first: usize,
    members: u64,
    wanted: u64,
    /// Those that hold in some solution for the example in hand.
    holding: u64,
    /// Those with no new variable that have held in every solution so far.
    implied: u64,
}

/// A clause with one more literal.
pub struct Child {
    pub literal: Literal,
    pub scope: Scope,
    pub positives: BitSet,
    pub negatives: BitSet,
    /// The literal changes nothing, now or after any further one.
    pub is_idle: bool,
}

/// A clause to refine, and the examples that it may cover.
pub struct Parent<'a> {
    pub body: &'a [Literal],
    pub positives: (&'a [Term], &'a BitSet),
    pub negatives: (&'a [Term], &'a BitSet),
    /// If not, examples with very many solutions are cut short.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Expander {
    templates: Templates,
    memories: Vec<Memory>,
    remembered: usize,
    /// For each term, its place in [`Memory::by_value`], from 1. Few terms are ever values.
    places: Vec<u32>,
    placed: u32,
    refinements: Vec<Refinement>,
    batches: Vec<Batch>,
    /// Where the batches of each depth start.
    starts: Vec<usize>,
    rows_left: usize,
}

impl Expander {
    /// The refinements of `parent` that cover positive examples for which `is_wanted` holds.
    pub fn children(
        &mut self,
        world: &mut World<'_>,
        language: &Language,
        parent: &Parent<'_>,
        mut is_wanted: impl FnMut(&BitSet) -> bool,
    ) -> Result<Vec<Child>, Stop> {
        let scope = language.scope(parent.body);
        self.prepare(world, language, parent, &scope)?;
        let positives = self.cover(world, parent, parent.positives)?;
        for batch in &mut self.batches {
            for (member, covered) in ones(batch.members).zip(&positives[batch.first..]) {
                if covered.is_empty() || !is_wanted(covered) {
                    batch.wanted &= !(1 << member);
                }
            }
            batch.implied &= batch.wanted;
        }
        let mut negatives = self.cover(world, parent, parent.negatives)?;
        let (mut positives, mut children) = (positives, Vec::new());
        for batch in &self.batches {
            for (member, index) in ones(batch.members)
                .zip(batch.first..)
                .filter(|(member, _)| batch.wanted >> member & 1 == 1)
            {
                let literal = self.refinements[index].literal;
                let wider = language.widen(scope, literal);
                let is_needed = parent.body.is_empty()
                    || wider.bound != scope.bound
                    || (wider.used ^ scope.used) & language.bias.required != 0;
                let [positives, negatives] = [&mut positives, &mut negatives]
                    .map(|covered| std::mem::take(&mut covered[index]));
                children.push(Child {
                    literal,
                    scope: wider,
                    positives,
                    negatives,
                    is_idle: batch.implied >> member & 1 == 1 && !is_needed,
                });
            }
        }
        world.clock.spend(30 * children.len())?;
        Ok(children)
    }

    fn prepare(
        &mut self,
        world: &mut World<'_>,
        language: &Language,
        parent: &Parent<'_>,
        scope: &Scope,
    ) -> Result<(), Stop> {
        self.refinements = self.templates.refinements(language, parent.body, scope);
        self.refinements.retain(|refinement| {
            !language.bans(refinement.literal, 0)
                && !language.only_renames(world, parent.body, refinement.literal, parent.is_exact)
        });
        if self.remembered > MOST_REMEMBERED {
            self.remembered = 0;
            self.memories.clear();
        }
        self.memories
            .resize_with(self.templates.families.len(), Memory::default);
        let mut known_after = vec![first_vars(language.head_arity())];
        for literal in parent.body {
            known_after.push(known_after[known_after.len() - 1] | literal.vars());
        }
        self.batches.clear();
        let mut first = 0;
        for run in self
            .refinements
            .chunk_by(|a, b| (a.group, a.family) == (b.group, b.family))
        {
            let Refinement { group, family, .. } = run[0];
            let members = run.iter().map(|refinement| 1 << refinement.member).sum();
            let tests = run
                .iter()
                .filter(|refinement| refinement.literal.vars() == group);
            let implied = tests.map(|refinement| 1 << refinement.member).sum();
            let depth = known_after
                .iter()
                .take_while(|&known| group & !known != 0)
                .count();
            self.batches.push(Batch {
                group,
                family,
                depth,
                first,
                members,
                wanted: members,
                holding: 0,
                implied,
            });
            first += run.len();
        }
        self.batches.sort_by_key(|batch| batch.depth);
        world.clock.spend(100 + 10 * self.refinements.len())
    }

    /// For each refinement, which of the `chosen` examples it covers.
    fn cover(
        &mut self,
        world: &mut World<'_>,
        parent: &Parent<'_>,
        (examples, chosen): (&[Term], &BitSet),
    ) -> Result<Vec<BitSet>, Stop> {
        let mut covered = vec![BitSet::none(examples.len()); self.refinements.len()];
        self.batches.retain(|batch| batch.wanted != 0);
        let Some(deepest) = self.batches.last().map(|batch| batch.depth) else {
            return Ok(covered);
        };
        self.starts.clear();
        self.starts.extend(
            (0..=deepest + 1)
                .map(|depth| self.batches.partition_point(|batch| batch.depth < depth)),
        );
        for example in chosen.iter() {
            self.rows_left = if parent.is_exact {
                usize::MAX
            } else {
                MOST_ROWS_IF_INEXACT
            };
            if !self.visit(
                world,
                parent.body,
                0,
                &row_of(world.engine.terms.args(examples[example])),
            )? {
                continue;
            }
            let mut work = 0;
            for batch in &mut self.batches {
                for member in ones(std::mem::take(&mut batch.holding) & batch.wanted) {
                    let before = batch.members & ((1 << member) - 1);
                    covered[batch.first + before.count_ones() as usize].insert(example);
                    work += 1;
                }
            }
            world.clock.spend(work / 2)?;
        }
        Ok(covered)
    }

    /// Solves the body from literal `depth` on, and returns whether it has a solution.
    fn visit(
        &mut self,
        world: &mut World<'_>,
        body: &[Literal],
        depth: usize,
        row: &Row,
    ) -> Result<bool, Stop> {
        let is_past_all_groups = depth + 2 >= self.starts.len();
        let mut is_solved = depth == body.len();
        if let Some(&literal) = body.get(depth) {
            let mut extended = *row;
            for number in world.matches(literal, row)? {
                if self.rows_left == 0 || is_solved && is_past_all_groups {
                    break;
                }
                self.rows_left -= 1;
                world.bind(literal, number, &mut extended);
                is_solved |= self.visit(world, body, depth + 1, &extended)?;
            }
        }
        if let (true, Some(&[start, end])) = (is_solved, self.starts.get(depth..depth + 2)) {
            world.clock.spend(1 + end - start)?;
            for index in start..end {
                self.test(world, index, row)?;
            }
        }
        Ok(is_solved)
    }

    #[inline]
    fn test(&mut self, world: &mut World<'_>, index: usize, row: &Row) -> Result<(), Stop> {
        let batch = &mut self.batches[index];
        let asked = batch.wanted & !batch.holding | batch.implied;
        if asked == 0 {
            return Ok(());
        }
        let memory = &mut self.memories[batch.family];
        let known = if batch.group.is_power_of_two() {
            let term = row[batch.group.trailing_zeros() as usize].index();
            if self.places.len() <= term {
                self.places.resize(term + 1, 0);
            }
            if self.places[term] == 0 {
                self.placed += 1;
                self.places[term] = self.placed;
            }
            let value = self.places[term] as usize;
            if memory.by_value.len() <= value {
                self.remembered += (value + 1 - memory.by_value.len()) / 8;
                memory.by_value.resize(value + 1, Known::default());
            }
            &mut memory.by_value[value]
        } else {
            memory
                .by_values
                .entry(key_of(row, batch.group, world.engine))
                .or_insert_with(|| {
                    self.remembered += 1;
                    Known::default()
                })
        };
        if asked & !known.tried != 0 {
            let mut values = row_of(&[]);
            ones(batch.group)
                .zip(&mut values)
                .for_each(|(variable, value)| *value = row[variable]);
            for member in ones(asked & !known.tried) {
                let holds = !world
                    .matches(self.templates.families[batch.family][member], &values)?
                    .is_empty();
                known.holding |= u64::from(holds) << member;
            }
            known.tried |= asked;
        }
        batch.holding |= known.holding;
        batch.implied &= known.holding;
        Ok(())
    }
}
