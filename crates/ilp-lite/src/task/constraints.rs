//! The answer-set constraints that bias files use, matched by their shape.

use search_core::input::Error;

use super::bias::{Ban, Bias};
use super::bias_file::BiasFile;
use crate::prolog::{Origin, Term, Terms};

/// The goals that speak of the clause in question. Any other is looked up in the bias file.
const ABOUT_THE_CLAUSE: &[&str] = &["body_literal", "body_var", "#count"];

impl BiasFile<'_> {
    /// Adds the constraint `:- body` to `bias`.
    pub fn constrain(&mut self, bias: &mut Bias, body: Term, origin: Origin) -> Result<(), Error> {
        let terms = &mut self.engine.terms;
        let line = terms.compound(Term::NECK, &[body]);
        let mut goals = terms.conjuncts(body);
        goals.retain(
            |&goal| !matches!(terms.view(goal), ("clause", &[number]) if terms.is_var(number)),
        );
        let is_subject = |&goal: &Term| {
            let parts = std::iter::once(&goal).chain(terms.args(goal));
            parts
                .into_iter()
                .any(|&part| ABOUT_THE_CLAUSE.contains(&terms.name(part)))
        };
        let (subjects, guards): (Vec<_>, Vec<_>) = goals.into_iter().partition(is_subject);
        let guard = terms.conjunction(&guards);
        let cases = match subjects[..] {
            [subject] => self.derive(subject, guard, origin).ok(),
            _ => None,
        };
        let understood = cases.and_then(|cases| {
            cases
                .into_iter()
                .try_for_each(|case| forbid(&self.engine.terms, bias, case))
        });
        understood.ok_or_else(|| self.unsupported(line, origin, ""))
    }
}

/// Keeps out the clauses of which `goal` is true. `None` if it is not understood.
fn forbid(terms: &Terms, bias: &mut Bias, goal: Term) -> Option<()> {
    let any_or_number = |term| {
        if terms.is_var(term) {
            Some(None)
        } else {
            terms.natural(term).map(Some)
        }
    };
    match terms.view(goal) {
        ("not", &[missing]) => match terms.view(missing) {
            ("body_var", &[clause, variable]) if terms.is_var(clause) => {
                bias.required |= 1
                    << terms
                        .natural(variable)
                        .filter(|&variable| variable < bias.head.arity())?;
            }
            _ => return None,
        },
        ("body_literal", &[clause, name, arity, variables]) if terms.is_var(variables) => {
            let name = terms.is_atom(name).then_some(name);
            bias.bans.push(Ban {
                clause: any_or_number(clause)?,
                name,
                arity: any_or_number(arity)?,
            });
        }
        (comparison, &[count, number]) => limit_count(
            terms,
            bias,
            count,
            allowed(comparison, terms.natural(number)?)?,
        )?,
        _ => return None,
    }
    Some(())
}

/// The least and the greatest count that a forbidden comparison with `number` leaves.
fn allowed(comparison: &str, number: usize) -> Option<(usize, usize)> {
    match comparison {
        "!=" => Some((number, number)),
        ">" => Some((0, number)),
        ">=" => Some((0, number.checked_sub(1)?)),
        "<" => Some((number, usize::MAX)),
        "<=" => Some((number + 1, usize::MAX)),
        "=" | "==" if number == 0 => Some((1, usize::MAX)),
        _ => None,
    }
}

fn limit_count(
    terms: &Terms,
    bias: &mut Bias,
    count: Term,
    (least, most): (usize, usize),
) -> Option<()> {
    let ("#count", &[braces]) = terms.view(count) else {
        return None;
    };
    let ("{}", &[inside]) = terms.view(braces) else {
        return None;
    };
    let mut conditions = terms.conjuncts(inside);
    let (":", &[counted, first]) = terms.view(conditions[0]) else {
        return None;
    };
    conditions[0] = first;
    conditions.retain(|&condition| !matches!(terms.view(condition), ("clause_var", &[_, variable]) if variable == counted));
    let [condition] = conditions[..] else {
        return None;
    };
    match terms.view(condition) {
        ("var_type", &[clause, variable, kind])
            if terms.is_var(clause) && variable == counted && terms.is_ground(kind) =>
        {
            bias.type_counts.push((kind, least, most));
        }
        ("body_literal", &[clause, name, _, variables])
            if terms.is_var(clause)
                && variables == counted
                && terms.is_atom(name)
                && least == 0 =>
        {
            bias.most_uses.push((name, most));
        }
        _ => return None,
    }
    Some(())
}
