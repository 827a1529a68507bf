//! The answer-set constraints of bias files. The common shapes become limits that the search knows.
//! Any other is tested on each candidate clause.

use search_core::input::Error;

use super::bias::{Ban, Bias};
use super::bias_file::BiasFile;
use super::clause_facts::{needs_a_clause, testable};
use crate::prolog::{Origin, Term, Terms};

impl BiasFile<'_> {
    /// Adds the constraint `:- body` to `bias`.
    pub fn constrain(&mut self, bias: &mut Bias, body: Term, origin: Origin) -> Result<(), Error> {
        let terms = &mut self.engine.terms;
        let line = terms.compound(Term::NECK, &[body]);
        let goals = terms.conjuncts(body).into_iter();
        let (subjects, guards): (Vec<_>, Vec<_>) =
            goals.partition(|&goal| needs_a_clause(terms, goal));
        let (subject, guard) = (terms.conjunction(&subjects), terms.conjunction(&guards));
        let cases = self.derive(subject, guard, origin);
        for case in cases.map_err(|_| self.unsupported(line, origin, ""))? {
            let terms = &mut self.engine.terms;
            let goals = terms.conjuncts(case);
            let is_any_clause = |goal: &&Term| matches!(terms.view(**goal), ("clause", &[number]) if terms.is_var(number));
            if let [&goal] = Vec::from_iter(goals.iter().filter(|goal| !is_any_clause(goal)))[..]
                && forbid(terms, bias, goal).is_some()
            {
                continue;
            }
            match testable(terms, goals) {
                Some(body) => bias.restrictions.on_facts.push((body, origin)),
                None => {
                    return Err(self.unsupported(
                        line,
                        origin,
                        ": a constraint may speak of one clause only",
                    ));
                }
            }
        }
        Ok(())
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
        ("body_literal", &[clause, name, arity, variables])
            if terms.is_var(variables) && (terms.is_var(name) || terms.is_atom(name)) =>
        {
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
