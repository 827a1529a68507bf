//! The control constructs, as goals and choices.

use smallvec::SmallVec;

use super::{Alternative, Machine, Work};
use crate::prolog::bindings::Value;
use crate::prolog::builtins::Control;
use crate::prolog::halt::Fault;
use crate::prolog::terms::{Term, Terms};

impl Machine {
    pub(super) fn steer(
        &mut self,
        control: Control,
        goal: Value,
        cut: u32,
        terms: &mut Terms,
    ) -> Result<(), Fault> {
        let arg = |position: usize| goal.with(terms.args(goal.term)[position]);
        let (succeed, fail) = (Value::ground(Term::TRUE), Value::ground(Term::FAIL));
        match control {
            Control::Cut => self.choices.truncate(cut as usize),
            Control::And => {
                self.push(Work::Prove(arg(1), cut));
                self.push(Work::Prove(arg(0), cut));
            }
            Control::Or => {
                self.offer_goal(arg(1), cut);
                match terms.functor(arg(0).term) {
                    Some((Term::ARROW | Term::SOFT_ARROW, 2)) => self.if_then(arg(0), cut, terms),
                    _ => self.push(Work::Prove(arg(0), cut)),
                }
            }
            Control::IfThen => {
                self.offer_goal(fail, cut);
                self.if_then(goal, cut, terms);
            }
            Control::Not => {
                self.offer_goal(succeed, cut);
                self.push(Work::Prove(fail, cut));
                self.push(Work::Commit(self.depth() - 1));
                self.push(Work::Prove(arg(0), self.depth()));
            }
            Control::FindAll => {
                self.offer(Alternative::Deliver(arg(2), self.collected.len()));
                self.push(Work::Collect(arg(0)));
                self.push(Work::Prove(arg(1), self.depth()));
            }
            Control::Catch => {
                self.has_called_catch = true;
                self.offer(Alternative::Dismissed);
                self.push(Work::EndCatch(goal, self.depth() - 1));
                self.push(Work::Prove(arg(0), self.depth()));
            }
            Control::Call => {
                let mut called = self.bindings.unqualified(terms, arg(0))?;
                let (name, _) = terms
                    .functor(called.term)
                    .ok_or_else(|| called.wrong_type(terms, "callable"))?;
                if let extra @ 2.. = terms.args(goal.term).len() {
                    let own = terms.args(called.term).iter().map(|&own| called.with(own));
                    let args: SmallVec<[_; 8]> = own.chain((1..extra).map(arg)).collect();
                    called = self.bindings.compound(terms, name, &args)?;
                }
                self.push(Work::Prove(called, self.depth()));
            }
        }
        Ok(())
    }

    /// Unifies `list` with the answers collected from place `first` on.
    pub(super) fn deliver(
        &mut self,
        list: Value,
        first: usize,
        terms: &mut Terms,
    ) -> Result<bool, Fault> {
        let answers = self.collected.drain(first..);
        let answers = answers.map(|answer| self.bindings.instance(terms, answer));
        let answers = answers.collect::<Result<Vec<_>, _>>()?;
        let answers = self.bindings.list(terms, &answers)?;
        self.bindings.unify(terms, list, answers)
    }

    /// Starts on a condition. The last choice is its else branch.
    fn if_then(&mut self, goal: Value, cut: u32, terms: &Terms) {
        let (args, otherwise) = (terms.args(goal.term), self.depth() - 1);
        self.push(Work::Prove(goal.with(args[1]), cut));
        self.push(match terms.functor(goal.term) {
            Some((Term::ARROW, _)) => Work::Commit(otherwise),
            _ => Work::Dismiss(otherwise),
        });
        self.push(Work::Prove(goal.with(args[0]), self.depth()));
    }
}
