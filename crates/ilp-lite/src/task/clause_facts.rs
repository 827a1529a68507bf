//! Popper's answer-set constraints of any shape, as long as they speak of one clause. Each is tested
//! on the facts that Popper would have about a candidate.

use search_core::input::{Error, Source};

use super::bias::Bias;
use crate::prolog::{Dialect, Engine, Term, Terms};

const INTERPRETER: &str = include_str!("answer_set.pl");

/// The predicates that describe a clause, whose number is their first argument.
const FACTS: &[(&str, usize)] = &[
    ("clause", 1),
    ("recursive_clause", 1),
    ("head_literal", 4),
    ("body_literal", 4),
    ("body_size", 2),
    ("head_var", 2),
    ("body_var", 2),
    ("clause_var", 2),
    ("var_type", 3),
];
const COMPARISONS: &[&str] = &["=", "==", "!=", "<", "<=", ">", ">="];

/// The goals inside `goal`, through `not` and `#count`. A comparison of plain terms has none.
fn atoms_in(terms: &Terms, goal: Term) -> Vec<Term> {
    let (mut atoms, mut open) = (Vec::new(), vec![goal]);
    while let Some(goal) = open.pop() {
        match terms.view(goal) {
            (",", parts @ [_, _]) | ("not" | "#count" | "{}", parts @ [_]) => open.extend(parts),
            (":", &[_, condition]) => open.push(condition),
            (name, sides @ [_, _]) if COMPARISONS.contains(&name) => {
                open.extend(sides.iter().filter(|&&side| terms.name(side) == "#count"))
            }
            _ => atoms.push(goal),
        }
    }
    atoms
}

fn is_fact(terms: &Terms, atom: Term) -> bool {
    FACTS.contains(&(terms.name(atom), terms.args(atom).len()))
}

/// Whether `goal` has to wait for a clause, and cannot be looked up in the bias file.
pub fn needs_a_clause(terms: &Terms, goal: Term) -> bool {
    let atoms = atoms_in(terms, goal);
    atoms.is_empty() || atoms.into_iter().any(|atom| is_fact(terms, atom))
}

/// `goals` in the order in which they can be tested. `None` unless they all speak of one clause.
pub fn testable(terms: &mut Terms, mut goals: Vec<Term>) -> Option<Term> {
    goals.sort_by_key(|&goal| (!is_fact(terms, goal), terms.name(goal) != "="));
    let body = terms.conjunction(&goals);
    let atoms = atoms_in(terms, body);
    let clause = *terms.args(*atoms.first()?).first()?;
    let is_about_it = |&atom: &Term| is_fact(terms, atom) && terms.args(atom)[0] == clause;
    atoms.iter().all(is_about_it).then_some(body)
}

pub fn load_interpreter(engine: &mut Engine) -> Result<(), Error> {
    engine.consult(&Source::new("constraints", INTERPRETER), Dialect::Prolog)
}

/// The goal that tests `constraint` on `clause`, whose variables are numbered as they appear.
pub fn test_of(terms: &mut Terms, bias: &Bias, constraint: Term, clause: Term) -> Term {
    let (head, body) = terms.head_and_body(clause);
    let goals = terms.conjuncts(body);
    let is_recursive = goals
        .iter()
        .any(|&goal| terms.functor(goal) == terms.functor(head));
    let [number, size] =
        [usize::from(is_recursive), goals.len()].map(|count| terms.int(count as i64));
    let mut facts = vec![
        terms.named("clause", &[number]),
        terms.named("body_size", &[number, size]),
    ];
    facts.extend(is_recursive.then(|| terms.named("recursive_clause", &[number])));
    let numbers = Vec::from_iter((0..terms.slots(clause)).map(|slot| terms.int(slot as i64)));
    let literals = goals.into_iter().map(|goal| (goal, "body"));
    for (literal, part) in literals.chain([(head, "head")]) {
        let Some(functor) = terms.functor(literal) else {
            continue;
        };
        let (ground, written) = (
            terms.substitute(literal, &numbers),
            terms.args(literal).to_vec(),
        );
        let args = terms.args(ground).to_vec();
        let (arity, tuple) = (terms.int(functor.1 as i64), terms.conjunction(&args));
        facts.push(terms.named(
            &format!("{part}_literal"),
            &[number, functor.0, arity, tuple],
        ));
        let signature = bias
            .body
            .iter()
            .chain([&bias.head])
            .find(|known| known.functor == functor);
        let types = signature.and_then(|signature| signature.types.as_ref());
        for (position, variable) in args.into_iter().enumerate() {
            if terms.is_var(written[position]) {
                facts.push(terms.named(&format!("{part}_var"), &[number, variable]));
                facts.push(terms.named("clause_var", &[number, variable]));
                facts
                    .extend(types.map(|types| {
                        terms.named("var_type", &[number, variable, types[position]])
                    }));
            }
        }
    }
    let facts = terms.list(&facts, Term::NIL);
    terms.named("$answer_set", &[constraint, facts])
}
