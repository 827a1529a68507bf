//! The literals that can be made over some variables depend only on those variables' types, so they
//! are listed once for each list of types, and come in families of up to 64.

use std::ops::Range;

use smallvec::SmallVec;

use super::clause::{Literal, Vars};
use super::language::{Language, Scope, fits};
use crate::hash::Map;
use crate::prolog::Term;
use search_core::store::ones;

/// In a template, variable `n` is the `n`th of the group, and this is a new one.
const NEW: usize = 15;

#[derive(Default)]
pub struct Templates {
    pub families: Vec<Vec<Literal>>,
    by_types: Map<SmallVec<[Term; 4]>, Range<usize>>,
}

/// A literal that may be added to a clause.
#[derive(Clone, Copy)]
pub struct Refinement {
    pub literal: Literal,
    /// The old variables that it uses.
    pub group: Vars,
    pub family: usize,
    /// Its place in the family.
    pub member: usize,
}

impl Templates {
    /// Every literal that the language lets follow `body`, family by family.
    pub fn refinements(
        &mut self,
        language: &Language,
        body: &[Literal],
        scope: &Scope,
    ) -> Vec<Refinement> {
        let (mut refinements, room) = (
            Vec::new(),
            language.bias.max_vars.saturating_sub(scope.count),
        );
        for group in language.groups(scope) {
            let old: SmallVec<[usize; 8]> = ones(group).collect();
            for family in self.families_over(
                language,
                old.iter().map(|&variable| scope.types[variable]).collect(),
            ) {
                for (member, template) in self.families[family].iter().enumerate() {
                    if template.args().filter(|&arg| arg == NEW).count() > room {
                        continue;
                    }
                    let mut new = scope.count..;
                    let args = template.args().filter_map(|arg| {
                        if arg == NEW {
                            new.next()
                        } else {
                            Some(old[arg])
                        }
                    });
                    let literal = Literal::new(template.predicate(), args);
                    if language.admits(body, scope, literal) {
                        refinements.push(Refinement {
                            literal,
                            group,
                            family,
                            member,
                        });
                    }
                }
            }
        }
        refinements
    }

    fn families_over(&mut self, language: &Language, types: SmallVec<[Term; 4]>) -> Range<usize> {
        let families = &mut self.families;
        let list = |types: &SmallVec<[Term; 4]>| {
            let first = families.len();
            families.extend(
                templates_over(language, types)
                    .chunks(64)
                    .map(<[_]>::to_vec),
            );
            first..families.len()
        };
        self.by_types.entry(types).or_insert_with_key(list).clone()
    }
}

/// The literals that use each of the variables of `types`, and otherwise new ones.
fn templates_over(language: &Language, types: &[Term]) -> Vec<Literal> {
    let mut templates = Vec::new();
    for (number, predicate) in language.predicates.iter().enumerate() {
        let arity = predicate.types.len();
        // A literal with no old variable can only serve to bind another's inputs.
        let may_stand_alone = arity == 0
            || language.is_directed
                && !(language.takes_shortcuts && predicate.seldom_stands_alone());
        if arity < types.len() || types.is_empty() && !may_stand_alone {
            continue;
        }
        let mut partial = vec![Literal::new(number, [])];
        for (position, &kind) in predicate.types.iter().enumerate() {
            let extend = |start: &Literal| {
                let is_open = |&variable: &usize| {
                    fits(types[variable], kind)
                        && (language.bias.has_repeats || start.vars() >> variable & 1 == 0)
                };
                let choices = (0..types.len()).filter(is_open).chain([NEW]);
                let longer =
                    choices.map(|variable| Literal::new(number, start.args().chain([variable])));
                let unused = |literal: &Literal| {
                    types.len() - (literal.vars() & !(1 << NEW)).count_ones() as usize
                };
                Vec::from_iter(longer.filter(|literal| unused(literal) < arity - position))
            };
            partial = partial.iter().flat_map(extend).collect();
        }
        partial.retain(|template| predicate.can_start_from(template.positions_of(!(1 << NEW))));
        templates.extend(partial);
    }
    templates
}
