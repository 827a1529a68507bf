//! Terms, clauses and the machine that proves goals from them.

use std::time::Duration;

use search_core::input::{Place, Warning};

use super::bindings::Value;
use super::budget::Budget;
use super::clauses::{Clause, Origin};
use super::database::Database;
use super::halt::{Doubt, Fault, Halt};
use super::machine::Machine;
use super::operators::Operators;
use super::terms::{Functor, Term, Terms};

const MOST_WARNINGS: usize = 100;
pub const DEFAULT_STEP_LIMIT: u64 = 1_000_000;
/// The machine counts its goals and slots in 32 bits.
pub const HIGHEST_STEP_LIMIT: u64 = 100_000_000;
const DEFAULT_MEMORY_LIMIT: usize = 256 << 20;

#[derive(Clone)]
pub struct Engine {
    pub terms: Terms,
    pub database: Database,
    pub files: Vec<String>,
    pub warnings: Vec<Warning>,
    /// For each query.
    pub step_limit: u64,
    /// For each query, in bytes: its stacks and new terms, and all tables and asserted clauses.
    pub memory_limit: usize,
    /// The reading of the thread's CPU clock at which proofs and the reading of files stop.
    pub deadline: Option<Duration>,
    /// The steps of the last query.
    pub steps_taken: usize,
    /// Why the last query was not a plain success or failure.
    pub doubt: Option<Doubt>,
    machine: Machine,
}

impl Engine {
    /// An engine that knows no predicate, not even the built-in ones.
    pub(super) fn empty() -> Self {
        let (mut terms, mut database) = (Terms::new(), Database::default());
        database.operators = Operators::new(&mut terms);
        Self {
            terms,
            database,
            files: Vec::new(),
            warnings: Vec::new(),
            step_limit: DEFAULT_STEP_LIMIT,
            memory_limit: DEFAULT_MEMORY_LIMIT,
            deadline: None,
            steps_taken: 0,
            doubt: None,
            machine: Machine::default(),
        }
    }

    /// Calls `each` with the values of `goal`'s variables in each proof, until it returns false.
    /// The first variables start as `inputs`, unless those are [`Term::FREE`].
    pub fn solve(
        &mut self,
        goal: Term,
        inputs: &[Term],
        mut each: impl FnMut(&Terms, &[Term]) -> bool,
    ) -> Result<(), Halt> {
        self.query(goal, inputs, |engine| {
            let mut answer = Vec::new();
            while engine
                .machine
                .resume(&mut engine.terms, &mut engine.database)?
            {
                answer.clear();
                for slot in 0..engine.terms.slots(goal) {
                    let variable = Value::ground(engine.terms.var(slot));
                    answer.push(engine.machine.bindings.store(&mut engine.terms, variable)?);
                }
                if !each(&engine.terms, &answer) {
                    break;
                }
            }
            Ok(())
        })
    }

    /// `template` as each of the first `most` proofs of `goal` leaves it, and what cut them short.
    pub fn instances(
        &mut self,
        template: Term,
        goal: Term,
        inputs: &[Term],
        most: usize,
    ) -> (Vec<Term>, Option<Halt>) {
        // Proving `template = template` first gives the template's variables their slots.
        let equals = self.terms.atom("=");
        let room = self.terms.compound(equals, &[template, template]);
        let whole = self.terms.compound(Term::COMMA, &[room, goal]);
        let mut found = Vec::new();
        let ended = self.query(whole, inputs, |engine| {
            while found.len() < most
                && engine
                    .machine
                    .resume(&mut engine.terms, &mut engine.database)?
            {
                let bindings = &mut engine.machine.bindings;
                found.push(bindings.store(&mut engine.terms, Value::ground(template))?);
            }
            Ok(())
        });
        (found, ended.err())
    }

    pub fn holds(&mut self, goal: Term, inputs: &[Term]) -> Result<bool, Halt> {
        self.query(goal, inputs, |engine| {
            engine
                .machine
                .resume(&mut engine.terms, &mut engine.database)
        })
    }

    fn query<T>(
        &mut self,
        goal: Term,
        inputs: &[Term],
        run: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Halt> {
        let changes = self.database.changes;
        let budget = Budget::new(self.step_limit, self.memory_limit, self.deadline);
        self.database.tables.reset(self.memory_limit / 2);
        let result = self
            .machine
            .start(&self.terms, goal, inputs, budget)
            .and_then(|()| run(self));
        self.steps_taken = (self.step_limit - self.machine.bindings.budget.steps_left()) as usize;
        self.doubt = (self.database.changes != changes).then_some(Doubt::SideEffect);
        result.map_err(|fault| {
            let (halt, doubt) = fault.explain(&self.terms);
            self.doubt.get_or_insert(doubt);
            halt
        })
    }

    /// Makes `clauses` the whole definition of `functor`.
    pub fn define(&mut self, functor: Functor, clauses: &[Term]) {
        let clauses = clauses
            .iter()
            .map(|&clause| Clause::new(&self.terms, clause, Origin::default()));
        self.database.define(functor, clauses.collect());
    }

    /// Makes those of `program`'s clauses that are for `functor` its whole definition.
    pub fn define_among(&mut self, functor: Functor, program: &[Term]) {
        let is_its = |&clause: &Term| {
            self.terms.functor(self.terms.head_and_body(clause).0) == Some(functor)
        };
        self.define(
            functor,
            &Vec::from_iter(program.iter().copied().filter(is_its)),
        );
    }

    /// `term` with its variables numbered from 0 in the order in which they appear.
    pub fn renumbered(&mut self, term: Term) -> Term {
        let limit = std::mem::replace(&mut self.step_limit, HIGHEST_STEP_LIMIT);
        let copy = self.instances(term, Term::TRUE, &[], 1).0.pop();
        self.step_limit = limit;
        copy.unwrap_or(term)
    }

    pub fn place(&self, origin: Origin) -> Place<'_> {
        Place::new(&self.files[origin.file as usize], origin.line as usize)
    }

    /// Where a file defines `functor`: its first rule, or else its first fact.
    pub fn origin_of(&self, functor: Functor) -> Option<Origin> {
        let procedure = self
            .database
            .get(functor)
            .filter(|procedure| !procedure.is_library)?;
        let rule = procedure
            .clauses
            .iter()
            .find(|clause| clause.body != Term::TRUE);
        let origin = rule.or(procedure.clauses.first())?.origin;
        (origin != Origin::default()).then_some(origin)
    }

    pub fn warn(&mut self, origin: Origin, message: impl Into<String>) {
        let warning = self.place(origin).warning(message);
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns that a call of `functor` came to no answer. `fallback` is where it was asked for.
    pub fn warn_of(&mut self, halt: &Halt, functor: Functor, fallback: Origin) {
        let name = search_core::input::quoted(&self.terms.show_functor(functor));
        let cause = match halt {
            Halt::StepLimit => format!("hit the step limit of {} (does it loop?)", self.step_limit),
            Halt::MemoryLimit => format!(
                "hit the memory limit of {} MiB (does it loop?)",
                self.memory_limit >> 20
            ),
            Halt::TimeLimit => "was still running at the time limit".into(),
            error => format!("raised an error: {error}"),
        };
        let origin = self.origin_of(functor).unwrap_or(fallback);
        self.warn(
            origin,
            format!("a call of {name} {cause}; such calls count as failed"),
        );
    }
}
