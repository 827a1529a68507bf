//! The search for recursive programs: some recursive clauses, and the base clauses that suit them.
//!
//! The programs fall into queues by their longest base clause and their number of recursive ones.
//! Queues take turns, so that no kind of program waits for another to run out.

use super::best::{Best, Tally};
use super::clause::{Body, Literal};
use super::language::Language;
use super::tree::Tree;
use super::trial::Trial;
use super::unfolding::Step;
use super::verification;
use super::world::World;
use super::{Progress, SLICE};
use crate::clock::Stop;
use crate::prolog::Term;
use crate::task::MAX_CLAUSES;
use search_core::store::ones;

const MOST_STEP_NODES: usize = 6 << 20;
const MOST_BASE_NODES: usize = 1 << 20;
const FIRST_BASE_LENGTH: usize = 2;
/// Longer base clauses get their queues after this much work for each of the last length.
const WORK_FOR_A_BASE: u64 = 2_000;
/// Unless the bias limits the clauses, the first search has one recursive clause and this many
/// others. The search for a proof has up to two recursive clauses, and any number of others.
const USUAL_BASES: usize = 3;

struct Queue {
    trial: usize,
    /// The candidates to try next.
    set: Vec<usize>,
    work: u64,
}

pub struct Recursion {
    language: Language,
    steps: Tree,
    /// The nodes of `steps` that are recursive clauses.
    candidates: Vec<u32>,
    /// One for each length of base clauses so far.
    trials: Vec<Trial>,
    queues: Vec<Queue>,
    /// The work of a queue at which the next length is due. `None` if there is no next.
    next_length_at: Option<u64>,
    most_clauses: usize,
    most_steps: usize,
}

impl Recursion {
    pub fn new(language: &Language) -> Self {
        let (most_clauses, most_steps) = match language.bias.max_clauses {
            Some(most) => (most, most - 1),
            None if language.takes_shortcuts => (1 + USUAL_BASES, 1),
            None => (MAX_CLAUSES, 2),
        };
        Self {
            language: language.clone(),
            steps: Tree::new(language.with_recursion()),
            candidates: Vec::new(),
            trials: Vec::new(),
            queues: Vec::new(),
            next_length_at: (most_steps > 0).then_some(0),
            most_clauses,
            most_steps,
        }
    }

    pub fn step(&mut self, world: &mut World<'_>, best: &mut Best<'_>) -> Result<Progress, Stop> {
        let next = (0..self.queues.len()).min_by_key(|&queue| self.queues[queue].work);
        let least = next.map(|queue| self.queues[queue].work);
        if let Some(due) = self
            .next_length_at
            .filter(|&due| least.is_none_or(|least| least >= due))
        {
            self.add_queues(least.unwrap_or(due), world, best)?;
            return Ok(Progress::Going);
        }
        let Some(queue) = next else {
            self.note_gaps(world, best);
            return Ok(Progress::Done);
        };
        let began = world.clock.work();
        while world.clock.work() < began + SLICE {
            if !self.advance_queue(queue, world, best)? {
                self.queues.remove(queue);
                return Ok(Progress::Going);
            }
        }
        self.queues[queue].work +=
            (world.clock.work() - began) * self.queues[queue].set.len() as u64;
        Ok(Progress::Going)
    }

    /// Tells `world` of each kind of cheaper program that the queues have left out.
    fn note_gaps(&self, world: &mut World<'_>, best: &Best<'_>) {
        if self
            .trials
            .iter()
            .any(|trial| trial.least_cut_off < best.cost())
        {
            world.doubt("a smaller recursive program was cut off, because it did not seem to end");
        }
        let bias = &self.language.bias;
        if self.candidates.is_empty() {
            return;
        }
        // One more recursive clause than was tried, and a base clause.
        if bias.max_clauses.is_none() && self.size_of(0) + 2 * self.most_steps + 2 < best.cost() {
            match self.language.takes_shortcuts {
                true => world.took_shortcut = true,
                false => world.doubt(
                    "programs with three recursive clauses were not tried; set `max_clauses`",
                ),
            }
        }
        if !best.is_noisy && best.tally.missed > 0 && bias.max_body > self.size_of(0) - 1 {
            world.doubt("clauses that call the target twice were not tried");
        }
    }

    /// The least size of the base clauses in a program that no earlier trial has.
    fn least_base(trial: usize) -> usize {
        if trial == 0 {
            2
        } else {
            FIRST_BASE_LENGTH + trial + 1
        }
    }

    fn add_queues(
        &mut self,
        work: u64,
        world: &mut World<'_>,
        best: &Best<'_>,
    ) -> Result<(), Stop> {
        let trial = self.trials.len();
        self.next_length_at = None;
        if Self::least_base(trial) + 2 >= best.cost() {
            return Ok(());
        }
        let mut bases = Tree::new(self.language.clone());
        let is_complete = bases.grow_to(world, FIRST_BASE_LENGTH + trial, MOST_BASE_NODES)?;
        if !is_complete {
            world.doubt("there were too many base clauses to try each");
        }
        if is_complete && bases.finished_length() != usize::MAX {
            self.next_length_at = Some(work + WORK_FOR_A_BASE * bases.nodes.len() as u64);
        }
        self.trials.push(Trial::new(world, best, bases)?);
        self.queues.extend((1..=self.most_steps).map(|count| Queue {
            trial,
            set: (0..count).collect(),
            work,
        }));
        Ok(())
    }

    fn size_of(&self, candidate: usize) -> usize {
        usize::from(self.steps.nodes[self.candidates[candidate] as usize].length) + 1
    }

    /// Tries the queue's next set, or makes candidates for it. False if none could be cheap enough.
    fn advance_queue(
        &mut self,
        queue: usize,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<bool, Stop> {
        let Queue { trial, ref set, .. } = self.queues[queue];
        let smallest = if self.candidates.is_empty() {
            2
        } else {
            self.size_of(0)
        };
        let (last, rest) = (
            set[set.len() - 1],
            (set.len() - 1) * smallest + Self::least_base(trial),
        );
        if last < self.candidates.len() {
            let is_cheap = self.size_of(last) + rest < best.cost();
            if is_cheap {
                self.try_next(queue, world, best)?;
            }
            return Ok(is_cheap);
        }
        if self.steps.finished_length().saturating_add(2 + rest) >= best.cost() {
            return Ok(false);
        }
        if self.steps.nodes.len() > MOST_STEP_NODES {
            world.doubt("there were too many recursive clauses to try each");
            return Ok(false);
        }
        // Beside another recursive clause, one may apply only to the goals that the other makes.
        let must_apply = self.most_steps == 1 || self.language.takes_shortcuts;
        world.took_shortcut |= self.most_steps > 1;
        for node in self.steps.grow(world, |world, language, body| {
            can_start(world, language, body, must_apply.then_some(&best.positives))
        })? {
            if self.steps.nodes[node].is_whole
                && split(&self.steps.language, &self.steps.body(node)).is_some()
            {
                self.candidates.push(node as u32);
            }
        }
        Ok(true)
    }

    fn try_next(
        &mut self,
        queue: usize,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<(), Stop> {
        let (trial, set) = (self.queues[queue].trial, self.queues[queue].set.clone());
        let size: usize = set.iter().map(|&candidate| self.size_of(candidate)).sum();
        advance(&mut self.queues[queue].set);
        world.clock.spend(5)?;
        if size + Self::least_base(trial) >= best.cost() {
            return Ok(());
        }
        world.clock.spend(50)?;
        let language = &self.steps.language;
        let steps: Vec<_> = set
            .iter()
            .filter_map(|&candidate| {
                split(
                    language,
                    &self.steps.body(self.candidates[candidate] as usize),
                )
            })
            .collect();
        if steps.iter().zip(1..).any(|(step, place)| {
            step.body
                .iter()
                .any(|&literal| language.bans(literal, place))
        }) {
            return Ok(());
        }
        let Some((bases, errors)) =
            self.trials[trial].run(world, best, &steps, self.most_clauses - set.len())?
        else {
            return Ok(());
        };
        let bodies = bases
            .into_iter()
            .chain(steps.into_iter().map(|step| step.body));
        let clauses: Vec<_> = bodies
            .map(|body| language.clause(&mut world.engine.terms, &body))
            .collect();
        // The tables say what follows from the program. Only Prolog's own search says that it ends.
        let tally = Tally {
            size: size + errors.size,
            ..errors
        };
        let is_plain = verification::runs_as_told(world, best, language, &clauses, tally, false)?;
        if is_plain {
            best.offer(tally, || clauses);
        } else if !best.is_beaten_by(tally) {
            // It could only have tied with a program that needs a table too.
        } else if verification::runs_as_told(world, best, language, &clauses, tally, true)? {
            best.offer(tally, || clauses);
            best.is_tabled = true;
        } else {
            let least = &mut self.trials[trial].least_cut_off;
            *least = best.cost_of(tally).min(*least);
        }
        Ok(())
    }
}

/// The next set of the same size, in an order in which the largest member grows last.
fn advance(set: &mut [usize]) {
    let index = (0..set.len() - 1)
        .find(|&index| set[index] + 1 < set[index + 1])
        .unwrap_or(set.len() - 1);
    set[index] += 1;
    set[..index]
        .iter_mut()
        .zip(0..)
        .for_each(|(member, first)| *member = first);
}

fn split(language: &Language, body: &[Literal]) -> Option<Step> {
    body.iter()
        .find(|literal| Some(literal.predicate()) == language.target)?;
    let body = language.arrange(body)?;
    let call = body
        .iter()
        .position(|literal| Some(literal.predicate()) == language.target)?;
    Some(Step { body, call })
}

/// Whether a body gets as far as its recursive call on one of any `examples`, and that call has
/// other inputs than the head.
fn can_start(
    world: &mut World<'_>,
    language: &Language,
    body: &Body,
    examples: Option<&Vec<Term>>,
) -> Result<bool, Stop> {
    let inputs = language.scope(&[]).bound;
    let start = match split(language, body) {
        Some(step)
            if ones(inputs).all(|position| step.body[step.call].arg(position) == position) =>
        {
            return Ok(false);
        }
        Some(step) => Body::from(&step.body[..step.call]),
        None => language.arrange(body).unwrap_or_else(|| body.clone()),
    };
    for &example in examples.into_iter().flatten() {
        if world.covers(&start, example)? {
            return Ok(true);
        }
    }
    Ok(examples.is_none())
}
