//! The control constructs, as goals and choices.

use super::{Alternative, Machine, Work, not_a_goal};
use crate::prolog::Halt;
use crate::prolog::bindings::Value;
use crate::prolog::builtins::Control;
use crate::prolog::terms::{Term, Terms};

impl Machine {
    pub(super) fn steer(
        &mut self,
        control: Control,
        goal: Value,
        cut: u32,
        terms: &mut Terms,
    ) -> Result<(), Halt> {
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
                self.collected.push(Vec::new());
                self.offer(Alternative::Deliver(arg(2)));
                self.push(Work::Collect(arg(0)));
                self.push(Work::Prove(arg(1), self.depth()));
            }
            Control::Call => {
                let called = self.bindings.resolve(terms, arg(0));
                let (name, _) = terms
                    .functor(called.term)
                    .ok_or_else(|| not_a_goal(terms, called))?;
                let own = terms.args(called.term).iter().map(|&own| called.with(own));
                let args: Vec<_> = own
                    .chain((1..terms.args(goal.term).len()).map(arg))
                    .collect();
                let whole = if terms.args(goal.term).len() == 1 {
                    called
                } else {
                    let shape = terms.open((name, args.len()));
                    self.bindings.fill(terms, shape, args)?
                };
                self.push(Work::Prove(whole, self.depth()));
            }
        }
        Ok(())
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
