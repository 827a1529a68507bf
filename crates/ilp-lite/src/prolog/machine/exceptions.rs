//! Takes an error to the innermost `catch/3` that matches it.

use super::{Alternative, Machine, PROVED, Work};
use crate::prolog::bindings::Value;
use crate::prolog::halt::Fault;
use crate::prolog::tables::Tables;
use crate::prolog::terms::{Term, Terms};

impl Machine {
    /// Makes the recovery goal the next one, or returns `fault` if nothing catches it.
    #[cold]
    pub(super) fn recover(
        &mut self,
        fault: Fault,
        terms: &mut Terms,
        tables: &mut Tables,
    ) -> Result<(), Fault> {
        if !self.has_called_catch {
            return Err(fault);
        }
        let Some(ball) = self.ball(fault, terms)? else {
            return Err(fault);
        };
        // A `catch/3` is active while its end is among the goals still to prove.
        while self.next != PROVED {
            self.bindings.step()?;
            let work;
            (work, self.next) = self.goals[self.next as usize];
            let Work::EndCatch(goal, depth) = work else {
                continue;
            };
            self.unwind(depth as usize, tables);
            let [catcher, recovery] = [1, 2].map(|arg| goal.with(terms.args(goal.term)[arg]));
            if matches!(fault, Fault::Unknown(_)) && !self.names_a_cause(catcher, terms) {
                continue;
            }
            let (mark, thrown) = (self.bindings.mark(), self.bindings.instance(terms, ball)?);
            if self.bindings.unify(terms, catcher, thrown)? {
                self.push(Work::Prove(recovery, self.depth()));
                return Ok(());
            }
            self.bindings.undo(mark);
        }
        Err(fault)
    }

    /// Goes back to the state in which the choice at `depth` was made, and drops that choice.
    fn unwind(&mut self, depth: usize, tables: &mut Tables) {
        for choice in self.choices.drain(depth..).rev() {
            self.bindings.undo(choice.mark);
            match choice.alternative {
                Alternative::Deliver(_, first) => self.collected.truncate(first),
                Alternative::EndRound { .. } => tables.abandon(),
                _ => {}
            }
        }
    }

    /// A predicate that is missing here may exist in the Prolog that a program was written for,
    /// so a catch-all must not turn its call into a failure.
    fn names_a_cause(&self, catcher: Value, terms: &Terms) -> bool {
        let catcher = self.bindings.resolve(terms, catcher);
        let cause = terms.args(catcher.term).first();
        cause.is_some_and(|&cause| self.bindings.follow(terms, catcher.with(cause)).1.is_none())
    }

    /// The term that SWI-Prolog throws for `fault`. This prover's own limits have none.
    fn ball(&mut self, fault: Fault, terms: &mut Terms) -> Result<Option<Term>, Fault> {
        let (name, words, culprit): (_, Vec<&str>, _) = match fault {
            Fault::Thrown(ball) => return Ok(Some(ball)),
            Fault::Unbound => ("instantiation_error", vec![], None),
            Fault::Type(kind, value) => {
                let culprit = self.bindings.store(terms, value)?;
                ("type_error", vec![kind], Some(culprit))
            }
            Fault::Domain(kind, value) => {
                let culprit = self.bindings.store(terms, value)?;
                ("domain_error", vec![kind], Some(culprit))
            }
            Fault::NotEvaluable(functor) => (
                "type_error",
                vec!["evaluable"],
                Some(terms.indicator(functor)),
            ),
            Fault::Unknown(functor) => {
                let culprit = terms.indicator(functor);
                ("existence_error", vec!["procedure"], Some(culprit))
            }
            Fault::Static(functor) => {
                let words = vec!["modify", "static_procedure"];
                ("permission_error", words, Some(terms.indicator(functor)))
            }
            Fault::Evaluation(cause, _) => ("evaluation_error", vec![cause], None),
            Fault::Syntax(cause) => ("syntax_error", vec![cause], None),
            Fault::Steps
            | Fault::Memory
            | Fault::Time
            | Fault::Overflow(_)
            | Fault::Unsupported(_)
            | Fault::Delayed => return Ok(None),
        };
        let args = Vec::from_iter(words.iter().map(|word| terms.atom(word)).chain(culprit));
        let cause = terms.named(name, &args);
        let context = terms.var(terms.slots(cause));
        Ok(Some(terms.named("error", &[cause, context])))
    }
}
