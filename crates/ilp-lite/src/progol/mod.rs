//! Progol's method (Muggleton 1995): take the first example that is not yet covered, build its
//! bottom clause, search for the best clause that is more general, and repeat.

mod bottom;
mod evidence;
mod instances;
mod lattice;

pub(crate) use evidence::Evidence;

use self::lattice::Candidate;
use crate::clock::{Clock, Stop};
use crate::hash::Set;
use crate::prolog::{Engine, Term};
use crate::task::Modes;

/// What Progol's method came to.
pub(crate) struct Theory {
    pub clauses: Vec<Term>,
    /// The examples for which it found no clause. There are none if it was stopped.
    pub leftovers: Vec<Term>,
    pub was_stopped: bool,
}

struct Covering<'a> {
    engine: &'a mut Engine,
    clock: &'a mut Clock,
    modes: &'a Modes,
    theory: Vec<Term>,
    /// The numbers of the positive examples that are not covered yet, in their order.
    remaining: Vec<usize>,
    evidence: &'a mut Evidence,
}

pub(crate) fn learn(
    engine: &mut Engine,
    clock: &mut Clock,
    modes: &Modes,
    positives: &[Term],
    evidence: &mut Evidence,
) -> Theory {
    let mut covering = Covering {
        engine,
        clock,
        modes,
        theory: Vec::new(),
        remaining: evidence.enrol(positives),
        evidence,
    };
    let was_stopped = covering.cover(positives).is_err();
    if was_stopped {
        covering.remaining.clear();
    }
    covering.install(&[]);
    let (mut seen, remaining) = (Set::default(), covering.remaining.iter());
    let leftovers = remaining
        .map(|&number| covering.evidence.examples[number])
        .filter(|&example| seen.insert(example))
        .collect();
    Theory {
        clauses: covering.theory,
        leftovers,
        was_stopped,
    }
}

impl Covering<'_> {
    fn cover(&mut self, positives: &[Term]) -> Result<(), Stop> {
        let is_recursive = self.modes.body.iter().any(|mode| {
            self.modes
                .heads
                .iter()
                .any(|head| head.functor == mode.functor)
        });
        let (mut tried, mut looping) = (Set::default(), Set::default());
        while let Some(seed) = self
            .remaining
            .iter()
            .map(|&number| self.evidence.examples[number])
            .find(|seed| !tried.contains(seed))
        {
            tried.insert(seed);
            self.clock.spend(tried.len())?;
            // A recursive call in the bottom clause is answered from the examples.
            self.install(if is_recursive { positives } else { &[] });
            let Some(bottom) =
                bottom::saturate(self.engine, self.clock, self.modes, seed, &mut looping)?
            else {
                continue;
            };
            let mut best = None;
            // A search that is stopped still has its best clause to give.
            let ended = self.search(&bottom, &mut best);
            let Some(Candidate {
                clause, covered, ..
            }) = best
            else {
                ended?;
                continue;
            };
            self.remaining.retain(|&number| !covered.contains(number));
            for index in (0..self.theory.len()).rev() {
                if self.subsumes(clause, self.theory[index]) {
                    self.theory.remove(index);
                }
            }
            self.theory.push(clause);
            ended?;
            if is_recursive {
                tried.clear();
            }
        }
        Ok(())
    }

    /// Makes `program` the whole definition of the targets.
    fn install(&mut self, program: &[Term]) {
        for head in &self.modes.heads {
            self.engine.define_among(head.functor, program);
        }
    }

    /// Whether some values for the variables of `general` make it a part of `specific`.
    fn subsumes(&mut self, general: Term, specific: Term) -> bool {
        let terms = &mut self.engine.terms;
        let (frozen, member, equals) = (
            terms.atom("$frozen"),
            terms.atom("$member"),
            terms.atom("="),
        );
        let constants = Vec::from_iter((0..terms.slots(specific)).map(|slot| {
            let number = terms.int(slot as i64);
            terms.compound(frozen, &[number])
        }));
        let specific = terms.substitute(specific, &constants);
        let ((head, body), (its_head, its_body)) =
            (terms.head_and_body(general), terms.head_and_body(specific));
        let its_goals = terms.list(&terms.conjuncts(its_body), Term::NIL);
        let mut tests = vec![terms.compound(equals, &[head, its_head])];
        let goals = terms
            .conjuncts(body)
            .into_iter()
            .filter(|&goal| goal != Term::TRUE);
        tests.extend(goals.map(|goal| terms.compound(member, &[goal, its_goals])));
        let query = terms.conjunction(&tests);
        self.engine.holds(query, &[]) == Ok(true)
    }
}
