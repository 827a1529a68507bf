//! Finds what a clause calls, through control constructs and higher-order predicates.

use std::cell::OnceCell;

use search_core::input::Error;

use super::clauses::{Clause, Origin};
use super::engine::Engine;
use super::terms::{Functor, Term};
use crate::hash::Set;

/// The arguments of a built-in predicate that are called: their positions, and how many more
/// arguments each is given.
pub fn called_arguments(name: &str, arity: usize) -> (&'static [usize], usize) {
    match (name, arity) {
        ("," | ";" | "->" | "*->" | "forall", 2) => (&[0, 1], 0),
        ("\\+" | "not" | "once" | "ignore" | "time", 1) => (&[0], 0),
        ("call" | "maplist" | "foldl", 1..) => (&[0], arity - 1),
        ("findall" | "bagof" | "setof" | "aggregate" | "aggregate_all", 3)
        | ("findall", 4)
        | ("^", 2) => (&[1], 0),
        ("catch" | "$catch", 3) => (&[0, 2], 0),
        ("include" | "exclude", 3) | ("partition", 4) => (&[0], 1),
        ("convlist" | "max_member" | "min_member" | "map_list_to_pairs", 3) => (&[0], 2),
        ("predsort", 3) => (&[0], 3),
        _ => (&[], 0),
    }
}

impl Engine {
    /// Every predicate that `roots` can lead to, with them.
    ///
    /// # Errors
    /// A clause on the way calls a predicate that does not exist.
    pub fn reachable(&self, roots: &[Functor]) -> Result<Vec<Functor>, Error> {
        let (mut reached, mut seen) = (roots.to_vec(), Set::from_iter(roots.iter().copied()));
        let (mut next, optional) = (0, OnceCell::new());
        while let Some(&functor) = reached.get(next) {
            next += 1;
            for clause in self.rules_of(functor) {
                for (_, called) in self.calls_in(clause.body) {
                    if self.database.get(called).is_some() {
                        reached.extend(seen.insert(called).then_some(called));
                    } else if !optional
                        .get_or_init(|| self.optional_predicates())
                        .contains(&called)
                    {
                        return Err(self.unknown_predicate(called, clause.origin));
                    }
                }
            }
        }
        Ok(reached)
    }

    fn rules_of(&self, functor: Functor) -> impl Iterator<Item = &Clause> {
        let procedure = self
            .database
            .get(functor)
            .filter(|procedure| !procedure.is_library);
        let clauses = procedure
            .into_iter()
            .flat_map(|procedure| &procedure.clauses);
        clauses.filter(|clause| clause.body != Term::TRUE)
    }

    /// Each goal or closure in `body`, with the predicate that it calls.
    fn calls_in(&self, body: Term) -> Vec<(Term, Functor)> {
        let (terms, mut calls, mut goals) = (&self.terms, Vec::new(), vec![(body, 0)]);
        while let Some((goal, extra)) = goals.pop() {
            let goal = terms.unqualified(goal);
            let Some((name, written)) = terms.functor(goal) else {
                continue;
            };
            let called = (name, written + extra);
            calls.push((goal, called));
            if !self
                .database
                .get(called)
                .is_some_and(|procedure| procedure.is_library)
            {
                continue;
            }
            match terms.view(goal) {
                (">>", &[parameters, lambda, ..]) => {
                    let parameters = match terms.view(parameters) {
                        ("/", &[_, parameters]) => parameters,
                        _ => parameters,
                    };
                    if let (parameters, Term::NIL) = terms.items(parameters) {
                        goals.push((lambda, (called.1 - 2).saturating_sub(parameters.len())));
                    }
                }
                ("phrase", &[body, ..]) => goals.extend(self.nonterminals(body)),
                ("catch", &[_, catcher, recovery]) if self.expects_absence(catcher) => {
                    goals.push((recovery, 0))
                }
                (name, args) => {
                    let (positions, more) = called_arguments(name, called.1);
                    let inner = positions.iter().filter_map(|&position| args.get(position));
                    goals.extend(inner.map(|&goal| (goal, more)));
                }
            }
        }
        calls
    }

    /// The goals and closures in the body of a grammar rule.
    fn nonterminals(&self, body: Term) -> Vec<(Term, usize)> {
        let (mut found, mut parts) = (Vec::new(), vec![body]);
        while let Some(part) = parts.pop() {
            match self.terms.view(part) {
                ("," | ";" | "->" | "*->", inner @ [_, _]) | ("\\+", inner @ [_]) => {
                    parts.extend(inner)
                }
                ("{}", &[goal]) => found.push((goal, 0)),
                ("[]" | "!" | "{}", []) | ("[|]", [_, _]) => {}
                _ => found.push((part, 2)),
            }
        }
        found
    }

    fn expects_absence(&self, catcher: Term) -> bool {
        matches!(self.terms.view(catcher), ("error", &[cause, _]) if self.terms.name(cause) == "existence_error")
    }

    /// Those that need not exist yet: some rule creates them, or asks whether they exist.
    fn optional_predicates(&self) -> Set<Functor> {
        let rules = self
            .database
            .functors()
            .flat_map(|functor| self.rules_of(functor));
        let (terms, calls) = (&self.terms, rules.flat_map(|rule| self.calls_in(rule.body)));
        let named = calls.filter_map(|(goal, _)| match terms.view(goal) {
            ("assert" | "asserta" | "assertz" | "retractall", &[clause]) => {
                terms.functor(terms.unqualified(terms.head_and_body(clause).0))
            }
            ("current_predicate" | "dynamic", &[indicator]) => terms.indicated(indicator),
            _ => None,
        });
        named.collect()
    }

    pub fn unknown_predicate(&self, functor: Functor, origin: Origin) -> Error {
        let defined = self
            .database
            .functors()
            .filter(|&known| self.origin_of(known).is_some());
        let defined: Vec<_> = defined
            .map(|known| self.terms.show_functor(known))
            .collect();
        self.place(origin).unknown(
            "predicate",
            &self.terms.show_functor(functor),
            defined.iter().map(String::as_str),
        )
    }
}
