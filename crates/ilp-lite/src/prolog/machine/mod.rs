//! Depth-first resolution with a step limit. Goals and choices live in vectors, so a deep proof
//! takes no call stack.

mod control;

use super::Halt;
use super::bindings::{Bindings, Mark, Value};
use super::builtins::{Builtin, Call};
use super::database::{Candidates, Database};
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
}

#[derive(Clone)]
enum Alternative {
    Clauses {
        goal: Value,
        procedure: usize,
        rest: Candidates,
    },
    Goals,
    /// `findall/3` has all its answers, which go into this list.
    Deliver(Value),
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
    collected: Vec<Vec<Term>>,
    next: u32,
}

impl Machine {
    /// Sets out to prove `goal`, whose first variables have the values `inputs`.
    pub fn start(
        &mut self,
        terms: &Terms,
        goal: Term,
        inputs: &[Term],
        steps: u64,
    ) -> Result<(), Halt> {
        self.bindings.undo(Mark::default());
        self.bindings.steps_left = steps;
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
    pub fn resume(&mut self, terms: &mut Terms, database: &mut Database) -> Result<bool, Halt> {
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
        database: &Database,
    ) -> Result<bool, Halt> {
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
            Alternative::Deliver(list) => {
                let answers = self.collected.pop().unwrap_or_default().into_iter();
                let answers =
                    answers.map(|answer| self.bindings.fresh(answer, terms.slots(answer)));
                let answers = answers.collect::<Result<Vec<_>, _>>()?;
                let answers = self.bindings.list(terms, &answers)?;
                self.bindings.unify(terms, list, answers)
            }
        }
    }

    fn perform(
        &mut self,
        work: Work,
        terms: &mut Terms,
        database: &mut Database,
    ) -> Result<bool, Halt> {
        match work {
            Work::Prove(goal, cut) => return self.prove(goal, cut, terms, database),
            Work::Commit(depth) => self.choices.truncate(depth as usize),
            Work::Dismiss(depth) => {
                self.choices[depth as usize].alternative = Alternative::Dismissed
            }
            Work::Collect(template) => {
                let answer = self.bindings.copy(terms, template, &mut Vec::new())?;
                if let Some(answers) = self.collected.last_mut() {
                    answers.push(answer);
                }
                return Ok(false);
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
    ) -> Result<bool, Halt> {
        self.bindings.step()?;
        let goal = self.bindings.resolve(terms, written);
        // A variable as a goal is `call/1`, which a cut does not pass.
        let cut = if goal == written { cut } else { self.depth() };
        let functor = terms
            .functor(goal.term)
            .ok_or_else(|| not_a_goal(terms, goal))?;
        let Some(number) = database.number(functor) else {
            return Err(Halt::UnknownPredicate(terms.show_functor(functor)));
        };
        let procedure = &mut database.procedures[number];
        match procedure.builtin {
            Some(Builtin::Control(control)) => self.steer(control, goal, cut, terms).map(|()| true),
            Some(Builtin::Test(test)) => test(&mut Call {
                terms,
                bindings: &mut self.bindings,
                goal,
            }),
            None => {
                let args = terms.args(goal.term).iter();
                let args = args.map(|&arg| self.bindings.resolve(terms, goal.with(arg)).term);
                let ground = args.enumerate().filter(|&(_, arg)| terms.is_ground(arg));
                let candidates = procedure.candidates(terms, ground);
                self.resolve(goal, number, candidates, terms, database)
            }
        }
    }

    /// Enters the first of the clauses whose head matches `goal`.
    fn resolve(
        &mut self,
        goal: Value,
        procedure: usize,
        mut rest: Candidates,
        terms: &Terms,
        database: &Database,
    ) -> Result<bool, Halt> {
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

fn not_a_goal(terms: &Terms, goal: Value) -> Halt {
    if terms.is_var(goal.term) {
        Halt::Unbound
    } else {
        Halt::Error("a number or a string is called as a goal".into())
    }
}
