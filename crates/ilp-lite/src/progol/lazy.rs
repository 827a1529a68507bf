//! Aleph's lazy evaluation: a predicate is called once with its inputs from all examples, as
//! `[Positives, Negatives]` for each input, and answers with the constants of its literal.

use search_core::store::BitSet;

use super::Covering;
use super::bottom::{Bottom, Kind, Literal};
use crate::clock::Stop;
use crate::prolog::Term;
use crate::task::{Role, frozen};

const MOST_SOLUTIONS_FOR_AN_EXAMPLE: usize = 1_000;

impl Covering<'_> {
    /// The forms that the `lazy` literal can take after `literals`, which cover `covered`.
    pub(super) fn evaluate_lazily(
        &mut self,
        bottom: &Bottom,
        literals: &[usize],
        lazy: &Literal,
        covered: &BitSet,
    ) -> Result<Vec<Literal>, Stop> {
        let Kind::Lazy(number, args) = &lazy.kind else {
            return Ok(vec![lazy.clone()]);
        };
        let (mode, terms) = (&self.modes.body[*number], &mut self.engine.terms);
        let template = terms.list(args, Term::NIL);
        let mut goals = vec![Term::TRUE];
        goals.extend(literals.iter().map(|&literal| bottom.body[literal].goal));
        let mut rows = [Vec::new(), Vec::new()];
        for number in covered.iter() {
            let is_negative = number < self.evidence.negatives;
            if is_negative && mode.is_positive_only {
                continue;
            }
            let example = frozen(self.engine, self.evidence.examples[number]);
            goals[0] = self.engine.terms.named("=", &[bottom.head.goal, example]);
            let query = self.engine.terms.conjunction(&goals);
            let (found, _) =
                self.engine
                    .instances(template, query, &[], MOST_SOLUTIONS_FOR_AN_EXAMPLE);
            rows[usize::from(is_negative)]
                .extend(found.into_iter().map(|row| self.engine.terms.items(row).0));
            self.clock.spend(20 + 4 * self.engine.steps_taken)?;
        }
        let terms = &mut self.engine.terms;
        let input = |(place, &(role, _)): (usize, &(Role, Term))| {
            if role != Role::Input {
                return Term::FREE;
            }
            let columns = rows.each_ref().map(|rows| {
                let values = rows.iter().map(|row: &Vec<Term>| row[place]);
                let values = Vec::from_iter(values.filter(|&value| terms.is_ground(value)));
                terms.list(&values, Term::NIL)
            });
            terms.list(&columns, Term::NIL)
        };
        let (call, mut answers) = (
            Vec::from_iter(mode.places.iter().enumerate().map(input)),
            Vec::new(),
        );
        let ended = self.engine.solve(mode.shape, &call, |terms, answer| {
            let fill = |((&arg, &value), place): ((&Term, &Term), &(Role, Term))| match place.0 {
                Role::Constant => terms.is_ground(value).then_some(value),
                _ => Some(arg),
            };
            let filled = args.iter().zip(answer).zip(&mode.places).map(fill);
            answers.extend(filled.collect::<Option<Vec<_>>>());
            answers.len() < mode.recall
        });
        if let Err(halt) = ended {
            self.engine.warn_of(&halt, mode.functor, mode.origin);
        }
        self.clock.spend(20 + 4 * self.engine.steps_taken)?;
        let literal = |args: &Vec<Term>| Literal {
            goal: self.engine.terms.substitute(mode.shape, args),
            kind: Kind::Plain,
            ..lazy.clone()
        };
        Ok(answers.iter().map(literal).collect())
    }
}
