//! Runs recursive clauses with every base clause at once.
//!
//! A clause calls the target once, so a proof is a chain that ends in one base clause. Which base
//! clauses prove a goal does not depend on the recursive ones, and is worked out once.

mod cycles;

use std::ops::Range;

use super::clause::Body;
use super::tree::Tree;
use super::world::{Row, World, row_of};
use crate::clock::Stop;
use crate::hash::{Map, Set};
use crate::prolog::{Node, Term, Terms};

const MOST_CALLS_FOR_AN_EXAMPLE: usize = 50_000;
const MOST_KEPT_BASES: usize = 30 << 20;

/// A recursive clause, split at its call.
pub struct Step {
    pub body: Body,
    pub call: usize,
}

impl Step {
    /// Runs what follows the call, which has given `answer`, and reports each answer to `goal`.
    fn finish(
        &self,
        world: &mut World<'_>,
        goal: Term,
        mut row: Row,
        answer: Term,
        mut report: impl FnMut(Term),
    ) -> Result<(), Stop> {
        let values = world.engine.terms.args(answer);
        for (variable, &value) in self.body[self.call].args().zip(values) {
            row[variable] = value;
        }
        world.any_solution(&self.body[self.call + 1..], &row, &mut |world, row| {
            answer_to(world, goal, row).map(&mut report);
            world.engine.terms.is_ground(goal)
        })?;
        Ok(())
    }
}

/// `goal` with the values of `row`, unless one is still free.
fn answer_to(world: &mut World<'_>, goal: Term, row: &Row) -> Option<Term> {
    let terms = &mut world.engine.terms;
    let values = &row[..terms.args(goal).len()];
    if terms.is_ground(goal) {
        Some(goal)
    } else if values.contains(&Term::FREE) {
        world.doubt(
            "a recursive call had an answer with a variable in it, which the search cannot use",
        );
        None
    } else {
        Some(atom_of(terms, goal, values.iter().copied()))
    }
}

/// The base clauses that a goal's proofs can end in.
#[derive(Clone)]
enum Support {
    /// A part of [`Unfolding::bases`].
    Bases(Range<u32>),
    Either(u32, u32),
}

/// A goal whose calls are being answered.
struct Frame {
    goal: Term,
    /// Its calls are those of [`Unfolding::calls`] from here on.
    first: usize,
    next: usize,
}

/// A goal is an atom of the target with variable 0 for each argument that is free.
#[derive(Default)]
pub struct Unfolding {
    /// For each goal, a part of `base_answers`.
    by_bases: Map<Term, Range<usize>>,
    base_answers: Vec<(Term, Range<u32>)>,
    bases: Vec<u32>,
    /// For each goal, a part of `answers`, or `None` while it is being proved.
    table: Map<Term, Option<Range<usize>>>,
    answers: Vec<(Term, u32)>,
    supports: Vec<Support>,
    /// A goal to call, for which step, and the values that the step has so far.
    calls: Vec<(Term, usize, Row)>,
}

impl Unfolding {
    /// Forgets what depends on the recursive clauses.
    pub fn restart(&mut self) {
        if self.bases.len() + 8 * self.by_bases.len() > MOST_KEPT_BASES {
            *self = Self::default();
        }
        self.table.clear();
        self.answers.clear();
        self.supports.clear();
    }

    /// The base clauses with which `steps` prove `example`, or `None` if they do not come to an end.
    pub fn bases_for(
        &mut self,
        world: &mut World<'_>,
        tree: &Tree,
        steps: &[Step],
        example: Term,
        deepest: usize,
    ) -> Result<Option<Vec<u32>>, Stop> {
        self.calls.clear();
        let (mut frames, mut made) = (Vec::new(), 0);
        if !self.table.contains_key(&example) {
            frames.push(self.enter(world, steps, example)?);
        }
        while let Some(frame) = frames.last_mut() {
            let Some(&(called, ..)) = self.calls.get(frame.next) else {
                self.leave(world, tree, steps, frame)?;
                frames.pop();
                continue;
            };
            frame.next += 1;
            made += 1;
            match self.table.get(&called) {
                Some(Some(_)) => {}
                None if frames.len() < deepest && made < MOST_CALLS_FOR_AN_EXAMPLE => {
                    frames.push(self.enter(world, steps, called)?)
                }
                Some(None) => {
                    for frame in frames.drain(..) {
                        self.table.remove(&frame.goal);
                    }
                    if !self.solve_with_cycles(world, tree, steps, example, deepest)? {
                        return Ok(None);
                    }
                }
                None => return Ok(None),
            }
        }
        let answers = self.table[&example].clone().unwrap_or_default();
        let mut open: Vec<_> = self.answers[answers]
            .iter()
            .map(|answer| answer.1)
            .collect();
        let (mut bases, mut visited) = (Vec::new(), Set::default());
        while let Some(support) = open.pop() {
            match &self.supports[support as usize] {
                _ if !visited.insert(support) => {}
                Support::Bases(part) => {
                    bases.extend(&self.bases[part.start as usize..part.end as usize])
                }
                &Support::Either(a, b) => open.extend([a, b]),
            }
        }
        world.clock.spend(10 + visited.len() + bases.len())?;
        bases.sort_unstable();
        bases.dedup();
        Ok(Some(bases))
    }

    /// Runs each step up to its call.
    fn enter(&mut self, world: &mut World<'_>, steps: &[Step], goal: Term) -> Result<Frame, Stop> {
        self.table.insert(goal, None);
        let (first, row) = (self.calls.len(), row_for(&world.engine.terms, goal));
        for (number, step) in steps.iter().enumerate() {
            world.any_solution(&step.body[..step.call], &row, &mut |world, row| {
                let called = atom_of(
                    &mut world.engine.terms,
                    goal,
                    step.body[step.call].args().map(|variable| row[variable]),
                );
                self.calls.push((called, number, *row));
                self.calls.len() > first + MOST_CALLS_FOR_AN_EXAMPLE
            })?;
        }
        world.clock.spend(10 + 10 * (self.calls.len() - first))?;
        Ok(Frame {
            goal,
            first,
            next: first,
        })
    }

    /// Runs the rest of each step on the answers to its call, and adds those of the base clauses.
    fn leave(
        &mut self,
        world: &mut World<'_>,
        tree: &Tree,
        steps: &[Step],
        frame: &Frame,
    ) -> Result<(), Stop> {
        let (goal, mut found) = (frame.goal, Vec::new());
        for index in self.by_bases(world, tree, goal)? {
            let (answer, bases) = self.base_answers[index].clone();
            found.push((answer, self.supports.len() as u32));
            self.supports.push(Support::Bases(bases));
        }
        for (called, number, row) in self.calls.drain(frame.first..) {
            for &(answer, support) in &self.answers[self.table[&called].clone().unwrap_or_default()]
            {
                steps[number].finish(world, goal, row, answer, |answer| {
                    found.push((answer, support))
                })?;
            }
        }
        world.clock.spend(10 + 6 * found.len())?;
        found.sort_unstable();
        found.dedup();
        let first = self.answers.len();
        for run in found.chunk_by(|a, b| a.0 == b.0) {
            let either = |support, other: &(Term, u32)| {
                self.supports.push(Support::Either(support, other.1));
                self.supports.len() as u32 - 1
            };
            self.answers
                .push((run[0].0, run[1..].iter().fold(run[0].1, either)));
        }
        self.table.insert(goal, Some(first..self.answers.len()));
        Ok(())
    }

    /// The answers that base clauses give to `goal`, each with the clauses that give it.
    fn by_bases(
        &mut self,
        world: &mut World<'_>,
        tree: &Tree,
        goal: Term,
    ) -> Result<Range<usize>, Stop> {
        if let Some(known) = self.by_bases.get(&goal) {
            return Ok(known.clone());
        }
        let (mut found, first) = (Vec::new(), self.base_answers.len());
        walk(
            world,
            tree,
            0,
            goal,
            &row_for(&world.engine.terms, goal),
            &mut found,
        )?;
        found.sort_unstable();
        found.dedup();
        for run in found.chunk_by(|a, b| a.0 == b.0) {
            let start = self.bases.len() as u32;
            self.bases.extend(run.iter().map(|&(_, base)| base));
            self.base_answers
                .push((run[0].0, start..self.bases.len() as u32));
        }
        self.by_bases.insert(goal, first..self.base_answers.len());
        Ok(first..self.base_answers.len())
    }
}

/// Solves all bodies below `parent`, which `row` solves.
fn walk(
    world: &mut World<'_>,
    tree: &Tree,
    parent: usize,
    goal: Term,
    row: &Row,
    found: &mut Vec<(Term, u32)>,
) -> Result<(), Stop> {
    for child in tree.nodes[parent].children.clone() {
        let (node, mut extended) = (&tree.nodes[child as usize], *row);
        if !node.is_whole && node.children.is_empty() {
            continue;
        }
        let literal = node.literal;
        for number in world.matches(literal, row)? {
            world.bind(literal, number, &mut extended);
            if node.is_whole
                && let Some(answer) = answer_to(world, goal, &extended)
            {
                world.clock.spend(5)?;
                if found.last() != Some(&(answer, child)) {
                    found.push((answer, child));
                }
            }
            walk(world, tree, child as usize, goal, &extended, found)?;
        }
    }
    Ok(())
}

fn row_for(terms: &Terms, goal: Term) -> Row {
    let mut row = row_of(&[]);
    for (value, &arg) in row
        .iter_mut()
        .zip(terms.args(goal))
        .filter(|(_, arg)| terms.is_ground(**arg))
    {
        *value = arg;
    }
    row
}

/// An atom of the same predicate as `like`.
fn atom_of(terms: &mut Terms, like: Term, values: impl Iterator<Item = Term>) -> Term {
    let args: smallvec::SmallVec<[Term; 8]> = values
        .map(|value| {
            if value == Term::FREE {
                terms.var(0)
            } else {
                value
            }
        })
        .collect();
    terms.compound(terms.functor(like).map_or(like, |(name, _)| name), &args)
}

/// How far a recursion over `example` could sensibly go: its parts, plus its numbers.
pub fn weight(terms: &Terms, example: Term) -> usize {
    const HEAVIEST: usize = MOST_CALLS_FOR_AN_EXAMPLE;
    let (mut open, mut parts, mut largest) = (vec![example], 0, 0);
    while let Some(term) = open.pop().filter(|_| parts < HEAVIEST) {
        parts += 1;
        open.extend(terms.args(term));
        if let Node::Int(number) = terms.node(term) {
            largest = largest.max(number.unsigned_abs().min(HEAVIEST as u64) as usize);
        }
    }
    parts + largest
}
