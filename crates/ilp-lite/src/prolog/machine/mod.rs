//! Depth-first resolution with a step limit. Goals and choices live in vectors, so a deep proof
//! takes no call stack.

mod control;
mod exceptions;
mod resolution;
mod tabling;

use super::bindings::{Bindings, Mark, Value};
use super::budget::Budget;
use super::builtins::{Builtin, Call};
use super::clauses::Clause;
use super::database::{Candidates, Database};
use super::halt::Fault;
use super::tables::Tabling;
use super::terms::{Term, Terms};

/// The end of a chain of goals: the query is proved.
const PROVED: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Work {
    /// A goal, and how many choices a cut in it leaves.
    Prove(Value, u32),
    /// The condition of `->` has held: leave this many choices.
    Commit(u32),
    /// The condition of `*->` has held: drop only this choice.
    Dismiss(u32),
    /// Notes an answer for `findall/3`, and fails.
    Collect(Value),
    /// Notes an answer in the table of this number, and fails.
    Record(Value, u32, Tabling),
    /// The goal of this `catch/3`, whose choice is at this depth, has held.
    EndCatch(Value, u32),
}

#[derive(Clone)]
enum Alternative {
    Clauses {
        goal: Value,
        procedure: usize,
        rest: Candidates,
    },
    Goals,
    /// One clause of a changed predicate, and how many choices a cut in it leaves.
    Clause(Value, Clause, u32),
    /// `findall/3` has all its answers, which go into this list and start at this place.
    Deliver(Value, usize),
    Answers {
        goal: Value,
        table: u32,
        next: usize,
    },
    EndRound {
        table: u32,
        procedure: usize,
        tabling: Tabling,
    },
    Dismissed,
}

#[derive(Clone)]
struct Choice {
    alternative: Alternative,
    next: u32,
    mark: Mark,
    goals: usize,
}

#[derive(Clone, Default)]
pub struct Machine {
    pub bindings: Bindings,
    /// Each with the index of the one that follows it.
    goals: Vec<(Work, u32)>,
    choices: Vec<Choice>,
    collected: Vec<Term>,
    next: u32,
    has_called_catch: bool,
    /// The memory that terms took before the query.
    term_bytes: usize,
}

impl Machine {
    /// Sets out to prove `goal`, whose first variables have the values `inputs`.
    pub fn start(
        &mut self,
        terms: &Terms,
        goal: Term,
        inputs: &[Term],
        budget: Budget,
    ) -> Result<(), Fault> {
        self.bindings.undo(Mark::default());
        self.bindings.budget = budget;
        self.has_called_catch = false;
        self.term_bytes = terms.bytes();
        self.goals.clear();
        self.choices.clear();
        self.collected.clear();
        self.next = PROVED;
        let goal = self.bindings.fill(
            terms,
            goal,
            inputs.iter().map(|&input| Value::ground(input)),
        )?;
        self.push(Work::Prove(goal, 0));
        self.offer(Alternative::Goals);
        Ok(())
    }

    /// Finds the next proof.
    pub fn resume(&mut self, terms: &mut Terms, database: &mut Database) -> Result<bool, Fault> {
        loop {
            match self.search(terms, database) {
                Err(fault) => self.recover(fault, terms, &mut database.tables)?,
                ended => return ended,
            }
            self.offer(Alternative::Goals);
        }
    }

    fn search(&mut self, terms: &mut Terms, database: &mut Database) -> Result<bool, Fault> {
        'choices: while let Some(choice) = self.choices.pop() {
            if !self.retry(choice, terms, database)? {
                continue;
            }
            while self.next != PROVED {
                let work;
                (work, self.next) = self.goals[self.next as usize];
                if !self.perform(work, terms, database)? {
                    continue 'choices;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    #[cold]
    fn check_memory(&mut self, terms: &Terms, database: &Database) -> Result<(), Fault> {
        let stacks = size_of_val(&self.goals[..])
            + size_of_val(&self.choices[..])
            + size_of_val(&self.collected[..]);
        let bytes =
            stacks + self.bindings.bytes() + database.bytes() + terms.bytes() - self.term_bytes;
        self.bindings.budget.is_memory_check_due = false;
        self.bindings.budget.hold(bytes, 1)
    }

    fn push(&mut self, work: Work) {
        self.goals.push((work, self.next));
        self.next = self.goals.len() as u32 - 1;
    }

    fn offer(&mut self, alternative: Alternative) {
        let (mark, goals) = (self.bindings.mark(), self.goals.len());
        self.choices.push(Choice {
            alternative,
            next: self.next,
            mark,
            goals,
        });
    }

    fn offer_goal(&mut self, goal: Value, cut: u32) {
        let next = self.next;
        self.push(Work::Prove(goal, cut));
        self.offer(Alternative::Goals);
        self.next = next;
    }

    fn depth(&self) -> u32 {
        self.choices.len() as u32
    }

    fn retry(
        &mut self,
        choice: Choice,
        terms: &mut Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        self.bindings.undo(choice.mark);
        self.goals.truncate(choice.goals);
        self.next = choice.next;
        match choice.alternative {
            Alternative::Goals => Ok(true),
            Alternative::Dismissed => Ok(false),
            Alternative::Clauses {
                goal,
                procedure,
                rest,
            } => self.resolve(goal, procedure, rest, terms, database),
            Alternative::Clause(goal, clause, cut) => self.try_clause(goal, clause, cut, terms),
            Alternative::Deliver(list, first) => self.deliver(list, first, terms),
            Alternative::Answers { goal, table, next } => {
                self.next_answer(goal, table, next, terms, &database.tables)
            }
            Alternative::EndRound {
                table,
                procedure,
                tabling,
            } => Ok(database.tables.end_round()
                && self.start_round(table, procedure, tabling, terms, database)?),
        }
    }

    fn perform(
        &mut self,
        work: Work,
        terms: &mut Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        match work {
            Work::Prove(goal, cut) => return self.prove(goal, cut, terms, database),
            Work::Commit(depth) => self.choices.truncate(depth as usize),
            Work::Dismiss(depth) => {
                self.choices[depth as usize].alternative = Alternative::Dismissed
            }
            Work::Collect(template) => {
                self.collected.push(self.bindings.store(terms, template)?);
                return Ok(false);
            }
            Work::Record(answer, table, tabling) => {
                self.record(answer, table, tabling, terms, &mut database.tables)?;
                return Ok(false);
            }
            Work::EndCatch(_, depth) => {
                if self.depth() == depth + 1 {
                    self.choices.pop();
                }
            }
        }
        Ok(true)
    }

    fn prove(
        &mut self,
        written: Value,
        cut: u32,
        terms: &mut Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        self.bindings.step()?;
        if self.bindings.budget.is_memory_check_due {
            self.check_memory(terms, database)?;
        }
        let goal = self.bindings.resolve(terms, written);
        // A variable as a goal is `call/1`, which a cut does not pass.
        let cut = if goal == written { cut } else { self.depth() };
        let functor = terms
            .functor(goal.term)
            .ok_or_else(|| goal.wrong_type(terms, "callable"))?;
        let Some(number) = database.number(functor) else {
            return Err(Fault::Unknown(functor));
        };
        let procedure = &database.procedures[number];
        match (procedure.builtin, procedure.tabling) {
            (Some(Builtin::Control(control)), _) => {
                self.steer(control, goal, cut, terms).map(|()| true)
            }
            (Some(Builtin::Test(test)), _) => test(&mut Call {
                terms,
                database,
                bindings: &mut self.bindings,
                goal,
            }),
            (None, Some(tabling)) => self.call_tabled(goal, number, tabling, terms, database),
            (None, None) => self.call_clauses(goal, number, terms, database),
        }
    }
}
