//! Calls of tabled predicates, as goals and choices.

use super::{Alternative, Machine, Work};
use crate::prolog::bindings::Value;
use crate::prolog::database::Database;
use crate::prolog::halt::Fault;
use crate::prolog::tables::{Tables, Tabling};
use crate::prolog::terms::{Term, Terms};

impl Machine {
    /// Fills the table of `goal` if need be, and then backtracks into its answers.
    pub(super) fn call_tabled(
        &mut self,
        goal: Value,
        procedure: usize,
        tabling: Tabling,
        terms: &mut Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        let call = self.variant(goal, tabling, Term::FREE, terms)?;
        let (table, must_run) = database.tables.enter(call);
        self.offer(Alternative::Answers {
            goal,
            table,
            next: 0,
        });
        if must_run {
            return self.start_round(table, procedure, tabling, terms, database);
        }
        Ok(false)
    }

    pub(super) fn start_round(
        &mut self,
        table: u32,
        procedure: usize,
        tabling: Tabling,
        terms: &Terms,
        database: &mut Database,
    ) -> Result<bool, Fault> {
        self.offer(Alternative::EndRound {
            table,
            procedure,
            tabling,
        });
        let call = database.tables.get(table).call;
        let call = self.bindings.instance(terms, call)?;
        self.push(Work::Record(call, table, tabling));
        self.call_clauses(call, procedure, terms, database)
    }

    pub(super) fn record(
        &mut self,
        answer: Value,
        table: u32,
        tabling: Tabling,
        terms: &mut Terms,
        tables: &mut Tables,
    ) -> Result<(), Fault> {
        let key = self.variant(answer, tabling, Term::NIL, terms)?;
        if let Some(old) = tables.answer(table, key) {
            let Some(position) = tabling.position() else {
                return Ok(());
            };
            let [new, old] = [answer, self.bindings.instance(terms, old)?]
                .map(|whole| whole.with(terms.args(whole.term)[position]));
            let order = self.bindings.compare(terms, new, old)?;
            match tabling {
                Tabling::Min(_) if order.is_lt() => {}
                Tabling::Max(_) if order.is_gt() => {}
                _ => return Ok(()),
            }
        }
        let answer = match tabling {
            Tabling::All => key,
            _ => self.bindings.store(terms, answer)?,
        };
        tables.set_answer(table, key, answer);
        Ok(())
    }

    pub(super) fn next_answer(
        &mut self,
        goal: Value,
        table: u32,
        next: usize,
        terms: &Terms,
        tables: &Tables,
    ) -> Result<bool, Fault> {
        let Some(&answer) = tables.get(table).answers.get(next) else {
            return Ok(false);
        };
        self.bindings.step()?;
        let next = next + 1;
        self.offer(Alternative::Answers { goal, table, next });
        let answer = self.bindings.instance(terms, answer)?;
        self.bindings.unify(terms, goal, answer)
    }

    /// `goal` as a stored term, with `filler` for the argument that `tabling` selects by.
    fn variant(
        &mut self,
        mut goal: Value,
        tabling: Tabling,
        filler: Term,
        terms: &mut Terms,
    ) -> Result<Term, Fault> {
        if let (Some(position), Some(functor)) = (tabling.position(), terms.functor(goal.term)) {
            let mut args = Vec::from_iter(terms.args(goal.term).iter().map(|&arg| goal.with(arg)));
            args[position] = Value::ground(filler);
            goal = self.bindings.compound(terms, functor.0, &args)?;
        }
        self.bindings.store(terms, goal)
    }
}
