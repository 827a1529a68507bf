//! Progol's method (Muggleton 1995): take the first example that is not yet covered, build its
//! bottom clause, search for the best clause that is more general, and repeat.

mod bottom;
mod evidence;
mod instances;
mod lattice;
mod lazy;
mod score;

pub(crate) use evidence::Evidence;

use search_core::store::BitSet;

use self::lattice::Candidate;
use crate::clock::{Clock, Stop};
use crate::hash::Set;
use crate::prolog::{Engine, Term};
use crate::task::{Mode, Modes, frozen};

/// The work that dropping redundant clauses may take, even after the time is up.
const WORK_FOR_REDUCING: u64 = 10_000_000;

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
    positives: &'a [Term],
    /// Whether a body may call a target.
    is_recursive: bool,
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
        positives,
        is_recursive: modes.body.iter().any(|mode| modes.is_target(mode.functor)),
        theory: Vec::new(),
        remaining: evidence.number_positives(positives),
        evidence,
    };
    let was_stopped = covering.cover().is_err();
    if modes.settings.simplifies {
        let clock = std::mem::replace(covering.clock, Clock::start(None, Some(WORK_FOR_REDUCING)));
        let _as_far_as_it_got = covering.reduce();
        *covering.clock = clock;
    }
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
    fn cover(&mut self) -> Result<(), Stop> {
        if self.is_recursive {
            // Base cases come from the smallest examples, and a recursive clause needs them first.
            let (terms, examples) = (&self.engine.terms, &self.evidence.examples);
            self.remaining
                .sort_by_cached_key(|&number| terms.show(examples[number]).len());
        }
        let (mut tried, mut looping) = (Set::default(), Set::default());
        let most_clauses = self.modes.settings.max_clauses.unwrap_or(usize::MAX);
        while let Some(seed) = self
            .remaining
            .iter()
            .map(|&number| self.evidence.examples[number])
            .find(|seed| !tried.contains(seed) && self.theory.len() < most_clauses)
        {
            tried.insert(seed);
            self.clock.spend(tried.len())?;
            // A recursive call in the bottom clause is answered from the examples and the theory.
            match self.is_recursive {
                true => self.install(&[self.positives, &self.theory].concat()),
                false => self.install(&[]),
            }
            let examples = (seed, self.positives);
            let Some(mut bottom) =
                bottom::saturate(self.engine, self.clock, self.modes, examples, &mut looping)?
            else {
                continue;
            };
            let is_free = |mode: &Mode| self.engine.terms.open(mode.functor) == bottom.head.goal;
            if bottom.body.is_empty()
                && self.modes.heads.iter().any(is_free)
                && self.modes.settings.is_positive_only
            {
                // All that could be learned is that everything is true.
                let message = "no body mode holds of some examples, which stay as facts";
                self.engine.warn(self.modes.heads[0].origin, message);
                continue;
            }
            let mut best = None;
            // A search that is stopped still has its best clause to give.
            let ended = self.search(&mut bottom, &mut best);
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
            if self.is_recursive {
                tried.clear();
            }
        }
        Ok(())
    }

    /// Drops each clause without which the others cover as much.
    fn reduce(&mut self) -> Result<(), Stop> {
        let (first, count) = (self.evidence.negatives, self.evidence.examples.len());
        let Some(covered) =
            self.proved_by(&self.theory.clone(), &BitSet::of(count, first..count))?
        else {
            return Ok(());
        };
        for clause in self.theory.clone() {
            let others =
                Vec::from_iter(self.theory.iter().copied().filter(|&other| other != clause));
            if self.proved_by(&others, &covered)?.as_ref() == Some(&covered) {
                self.theory = others;
            }
        }
        self.remaining.retain(|&number| !covered.contains(number));
        Ok(())
    }

    /// Those of the examples `asked` that `program` proves. `None` if a proof does not end well.
    fn proved_by(&mut self, program: &[Term], asked: &BitSet) -> Result<Option<BitSet>, Stop> {
        if self.is_recursive {
            self.install(program);
            return Ok(self
                .evidence
                .proved(self.engine, self.clock, None, asked)?
                .ok());
        }
        let mut unproved = asked.clone();
        for &clause in program {
            self.install(&[clause]);
            let Ok(proved) =
                self.evidence
                    .proved(self.engine, self.clock, Some(clause), &unproved)?
            else {
                return Ok(None);
            };
            unproved = unproved.without(&proved);
        }
        Ok(Some(asked.without(&unproved)))
    }

    /// Makes `program` the whole definition of the targets.
    fn install(&mut self, program: &[Term]) {
        for head in &self.modes.heads {
            self.engine.define_among(head.functor, program);
        }
    }

    /// Whether some values for the variables of `general` make it a part of `specific`.
    fn subsumes(&mut self, general: Term, specific: Term) -> bool {
        let specific = frozen(self.engine, specific);
        let terms = &mut self.engine.terms;
        let equals = terms.atom("=");
        let ((head, body), (its_head, its_body)) =
            (terms.head_and_body(general), terms.head_and_body(specific));
        let its_goals = terms.conjuncts(its_body);
        let mut tests = vec![terms.compound(equals, &[head, its_head])];
        let goals = terms
            .conjuncts(body)
            .into_iter()
            .filter(|&goal| goal != Term::TRUE);
        tests.extend(goals.map(|goal| {
            its_goals.iter().fold(Term::FAIL, |others, &its_goal| {
                let same = terms.compound(equals, &[goal, its_goal]);
                terms.named(";", &[same, others])
            })
        }));
        let query = terms.conjunction(&tests);
        self.engine.holds(query, &[]) == Ok(true)
    }
}
