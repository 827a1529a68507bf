//! Predicates that read and change the database.

use super::{Call, Test};
use crate::prolog::bindings::Value;
use crate::prolog::clauses::{Clause, Origin};
use crate::prolog::halt::Fault;
use crate::prolog::terms::Functor;

pub const TESTS: &[(&str, usize, Test)] = &[
    ("assert", 1, |call| assert(call, false)),
    ("assertz", 1, |call| assert(call, false)),
    ("asserta", 1, |call| assert(call, true)),
    ("$clauses", 2, clauses),
    ("$make_changeable", 1, |call| {
        let (_, functor) = call.head(0)?;
        call.database.dynamic(call.terms, functor).map(|_| true)
    }),
    ("$erase", 2, |call| {
        let ((_, functor), number) = (call.head(0)?, call.integer(1)?);
        let was_there = call
            .database
            .dynamic(call.terms, functor)?
            .remove(call.terms, number);
        call.database.note_change(-isize::from(was_there));
        Ok(was_there)
    }),
    ("dynamic", 1, |call| {
        let (predicates, _) = call.copy(0)?;
        for indicator in call.terms.listed(predicates) {
            let functor = call.terms.indicated(indicator);
            let functor = functor.ok_or(Fault::Type("predicate_indicator", call.arg(0)))?;
            call.database.own(functor)?.is_dynamic = true;
        }
        Ok(true)
    }),
    ("$predicates", 2, predicates),
    ("$property", 2, |call| {
        let (_, functor) = call.head(0)?;
        let kind = match call.database.get(functor) {
            None => return Ok(false),
            Some(procedure) if procedure.is_dynamic => "dynamic",
            Some(procedure) if procedure.is_library => "built_in",
            Some(_) => "static",
        };
        let kind = call.terms.atom(kind);
        call.unify_term(1, kind)
    }),
    ("abolish_all_tables", 0, |call| {
        call.database.tables.forget();
        Ok(true)
    }),
];

impl Call<'_> {
    fn head(&mut self, position: usize) -> Result<(Value, Functor), Fault> {
        let head = self.bindings.unqualified(self.terms, self.arg(position))?;
        let functor = self.terms.functor(head.term);
        Ok((
            head,
            functor.ok_or_else(|| head.wrong_type(self.terms, "callable"))?,
        ))
    }
}

fn assert(call: &mut Call<'_>, is_first: bool) -> Result<bool, Fault> {
    let (term, _) = call.copy(0)?;
    let mut clause = Clause::new(call.terms, call.terms.unqualified(term), Origin::default());
    clause.head = call.terms.unqualified(clause.head);
    let Some(functor) = call.terms.functor(clause.head) else {
        return Err(Value::ground(clause.head).wrong_type(call.terms, "callable"));
    };
    call.database
        .dynamic(call.terms, functor)?
        .add(call.terms, clause, is_first);
    call.database.note_change(1);
    Ok(true)
}

/// Lists the clauses that may match a head, each as `clause(Number, Head, Body)`.
fn clauses(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (head, functor) = call.head(0)?;
    let Some(number) = call.database.number(functor) else {
        return Ok(false);
    };
    let first = call.bindings.first_argument(call.terms, head);
    let procedure = &mut call.database.procedures[number];
    let found = match &procedure.changed {
        Some(changed) => changed.matching(first),
        None if procedure.is_library && !procedure.is_dynamic => {
            return Err(Fault::Unsupported("`clause/2` for a built-in predicate"));
        }
        None => {
            let mut rest =
                procedure.candidates(call.terms, first.map(|first| (0, first)).into_iter());
            Vec::from_iter(std::iter::from_fn(|| Some((0, procedure.next(&mut rest)?))))
        }
    };
    let (name, mut items) = (call.terms.atom("clause"), Vec::new());
    for (number, clause) in found {
        let head = call.bindings.fresh(clause.head, clause.slots as usize)?;
        let parts = [
            Value::ground(call.terms.int(number)),
            head,
            head.with(clause.body),
        ];
        items.push(call.bindings.compound(call.terms, name, &parts)?);
    }
    call.unify_list(1, &items)
}

/// Lists as `Name/Arity` the predicates of a name, or all if that is free.
fn predicates(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (name, is_any) = (call.arg(0).term, call.is_var(0));
    call.bindings.steps(call.database.procedures.len() / 16)?;
    let is_listed = |&functor: &Functor| match is_any {
        true => call
            .database
            .get(functor)
            .is_some_and(|procedure| !procedure.is_library),
        false => functor.0 == name,
    };
    let mut functors = Vec::from_iter(call.database.functors().filter(is_listed));
    functors.sort_unstable();
    let indicators = functors
        .into_iter()
        .map(|functor| Value::ground(call.terms.indicator(functor)));
    let indicators = Vec::from_iter(indicators);
    call.unify_list(1, &indicators)
}
