//! Resolves a goal with the clauses of its predicate.

use super::{Alternative, Choice, Machine, Work};
use crate::prolog::bindings::Value;
use crate::prolog::clauses::{Clause, DynamicClauses};
use crate::prolog::database::{Candidates, Database};
use crate::prolog::halt::Fault;
use crate::prolog::terms::{Term, Terms};

impl Machine {
    #[inline(always)]
    pub(super) fn call_clauses(
        &mut self,
        goal: Value,
        number: usize,
        terms: &Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        let procedure = &mut database.procedures[number];
        if let Some(changed) = &procedure.changed {
            return self.offer_each(goal, changed, terms).map(|()| false);
        }
        let args = terms.args(goal.term).iter();
        let args = args.map(|&arg| self.bindings.resolve(terms, goal.with(arg)).term);
        let ground = args.enumerate().filter(|&(_, arg)| terms.is_ground(arg));
        let candidates = procedure.candidates(terms, ground);
        self.resolve(goal, number, candidates, terms, database)
    }

    /// Makes a choice of each clause now, so that the call does not see later changes.
    fn offer_each(
        &mut self,
        goal: Value,
        clauses: &DynamicClauses,
        terms: &Terms,
    ) -> Result<(), Fault> {
        let clauses = clauses.matching(self.bindings.first_argument(terms, goal));
        self.bindings.steps(clauses.len() / 4)?;
        let cut = self.depth();
        for &(_, clause) in clauses.iter().rev() {
            self.offer(Alternative::Clause(goal, clause, cut));
        }
        Ok(())
    }

    pub(super) fn try_clause(
        &mut self,
        goal: Value,
        clause: Clause,
        cut: u32,
        terms: &Terms,
    ) -> Result<bool, Fault> {
        self.bindings.step()?;
        let head = self.bindings.fresh(clause.head, clause.slots as usize)?;
        self.push(Work::Prove(head.with(clause.body), cut));
        self.bindings.unify(terms, head, goal)
    }

    /// Enters the first of the clauses whose head matches `goal`.
    pub(super) fn resolve(
        &mut self,
        goal: Value,
        procedure: usize,
        mut rest: Candidates,
        terms: &Terms,
        database: &Database,
    ) -> Result<bool, Fault> {
        let (mark, cut) = (self.bindings.mark(), self.depth());
        while let Some(clause) = database.procedures[procedure].next(&mut rest) {
            self.bindings.step()?;
            let head = self.bindings.fresh(clause.head, clause.slots as usize)?;
            if !self.bindings.unify(terms, head, goal)? {
                self.bindings.undo(mark);
                continue;
            }
            if !rest.is_empty() {
                let alternative = Alternative::Clauses {
                    goal,
                    procedure,
                    rest,
                };
                self.choices.push(Choice {
                    alternative,
                    next: self.next,
                    mark,
                    goals: self.goals.len(),
                });
            }
            if clause.body != Term::TRUE {
                self.push(Work::Prove(head.with(clause.body), cut));
            }
            return Ok(true);
        }
        Ok(false)
    }
}
