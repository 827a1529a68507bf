//! The engine that every program starts from: the built-in predicates, and those in the Prolog
//! files beside this one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use search_core::input::Source;

use super::builtins::{Builtin, CONTROLS, FIXED_TESTS, OTHER_TESTS};
use super::calls::called_arguments;
use super::{Dialect, Engine, Functor, Term};

const LIBRARY: &str = concat!(
    include_str!("control.pl"),
    include_str!("lists.pl"),
    include_str!("collections.pl"),
    include_str!("text.pl"),
    include_str!("grammar.pl"),
);

static WITH_LIBRARY: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::empty();
    let mut add = |name, arity, builtin, is_fixed| {
        let procedure = engine.database.declare((engine.terms.atom(name), arity));
        (procedure.builtin, procedure.is_fixed) = (Some(builtin), is_fixed);
    };
    for (name, arities, control) in CONTROLS {
        for arity in arities.clone() {
            add(name, arity, Builtin::Control(*control), true);
        }
    }
    for &(name, arity, test) in FIXED_TESTS {
        add(name, arity, Builtin::Test(test), true);
    }
    for &(name, arity, test) in OTHER_TESTS.into_iter().flatten() {
        add(name, arity, Builtin::Test(test), false);
    }
    engine
        .consult(&Source::new("library", LIBRARY), Dialect::Prolog)
        .expect("the library is well formed");
    let mut called = BTreeMap::new();
    for number in 0..engine.database.procedures.len() {
        engine.database.procedures[number].is_library = true;
        for place in 0..engine.database.procedures[number].clauses.len() {
            let body = engine.database.procedures[number].clauses[place].body;
            let body = engine.with_aliases(body, 0, &mut called);
            engine.database.procedures[number].clauses[place].body = body;
        }
    }
    for (alias, number) in called {
        let mut copy = engine.database.procedures[number].clone();
        for clause in &mut copy.clauses {
            let args = engine.terms.args(clause.head).to_vec();
            clause.head = engine.terms.compound(alias.0, &args);
        }
        *engine.database.declare(alias) = copy;
    }
    engine
});

impl Engine {
    pub fn new() -> Self {
        WITH_LIBRARY.clone()
    }

    /// `goal`, which is given `extra` more arguments, calling each predicate by a second name that
    /// starts with `$$`. The library then works whatever a file defines again. `called` gets each
    /// such name, with the number of its procedure.
    fn with_aliases(
        &mut self,
        goal: Term,
        extra: usize,
        called: &mut BTreeMap<Functor, usize>,
    ) -> Term {
        let Some((mut name, written)) = self.terms.functor(goal) else {
            return goal;
        };
        let (mut args, arity) = (self.terms.args(goal).to_vec(), written + extra);
        let (positions, more) = called_arguments(self.terms.name(name), arity);
        for &position in positions.iter().filter(|&&position| position < written) {
            args[position] = self.with_aliases(args[position], more, called);
        }
        let Some(number) = self.database.number((name, arity)) else {
            unreachable!(
                "the library lacks {}",
                self.terms.show_functor((name, arity))
            );
        };
        if !self.database.procedures[number].is_fixed && !self.terms.name(name).starts_with('$') {
            name = self.terms.atom(&format!("$${}", self.terms.name(name)));
            called.insert((name, arity), number);
        }
        self.terms.compound(name, &args)
    }
}
