//! The user's own code that rules clauses out: `prune`, and constraints.

use super::bias::Bias;
use super::clause_facts::test_of;
use crate::prolog::{Engine, Functor, Origin, Term};

#[derive(Clone, Debug, Default)]
pub struct Restrictions {
    /// Aleph's `prune/1` and Progol's `prune/2`, where the task defines them.
    pub prunes: Vec<(Functor, Origin)>,
    /// Goals that may not hold of a clause, which they see through `hypothesis/3`.
    pub on_clauses: Vec<(Term, Origin)>,
    /// Goals that call a target, and may not follow from the program.
    pub on_programs: Vec<(Term, Origin)>,
    /// The bodies of answer-set constraints.
    pub on_facts: Vec<(Term, Origin)>,
}

impl Restrictions {
    pub fn is_empty(&self) -> bool {
        self.prunes.is_empty()
            && self.on_clauses.is_empty()
            && self.on_programs.is_empty()
            && self.on_facts.is_empty()
    }

    /// Whether `clause`, and so each of its refinements, is pruned.
    pub fn prunes(&self, engine: &mut Engine, clause: Term) -> bool {
        let (head, body) = engine.terms.head_and_body(clause);
        self.prunes.iter().any(|&((name, arity), origin)| {
            show_hypothesis(engine, clause, None);
            let rule = engine.terms.compound(Term::NECK, &[head, body]);
            let args: &[Term] = if arity == 1 { &[rule] } else { &[head, body] };
            let goal = engine.terms.compound(name, args);
            holds(engine, goal, origin)
        })
    }

    /// Whether `clause`, which covers so many positive and negative examples, breaks a constraint.
    /// The targets are defined as the program would have them.
    pub fn forbid(&self, engine: &mut Engine, clause: Term, covered: (usize, usize)) -> bool {
        let mut constraints = self.on_clauses.iter().chain(&self.on_programs);
        constraints.any(|&(goal, origin)| {
            show_hypothesis(engine, clause, Some(covered));
            holds(engine, goal, origin)
        })
    }

    /// Whether any restriction rules out `clause`, or `prune` a start of it.
    pub fn reject(
        &self,
        engine: &mut Engine,
        bias: &Bias,
        clause: Term,
        covered: (usize, usize),
    ) -> bool {
        let (head, body) = engine.terms.head_and_body(clause);
        let goals = engine.terms.conjuncts(body);
        let is_pruned = (1..=goals.len()).any(|length| {
            let start = engine.terms.clause(head, &goals[..length]);
            self.prunes(engine, start)
        });
        is_pruned
            || self.forbid(engine, clause, covered)
            || self.on_facts.iter().any(|&(constraint, origin)| {
                let goal = test_of(&mut engine.terms, bias, constraint, clause);
                holds(engine, goal, origin)
            })
    }
}

/// Defines `hypothesis(Head, Body, [Positives, Negatives, Size])`.
fn show_hypothesis(engine: &mut Engine, clause: Term, covered: Option<(usize, usize)>) {
    let terms = &mut engine.terms;
    let (head, body) = terms.head_and_body(clause);
    let size = 1 + usize::from(body != Term::TRUE) * terms.conjuncts(body).len();
    let unknown = terms.var(terms.slots(clause));
    let label = covered.map_or(unknown, |(positives, negatives)| {
        let counts = [positives, negatives, size].map(|count| terms.int(count as i64));
        terms.list(&counts, unknown)
    });
    let (name, fact) = (
        terms.atom("hypothesis"),
        terms.named("hypothesis", &[head, body, label]),
    );
    if engine.origin_of((name, 3)).is_none() {
        engine.define((name, 3), &[fact]);
    }
}

fn holds(engine: &mut Engine, goal: Term, origin: Origin) -> bool {
    engine.holds(goal, &[]).unwrap_or_else(|halt| {
        let message =
            format!("this could not be checked for some clause, which it then allows: {halt}");
        engine.warn(origin, message);
        false
    })
}
