//! The conditions that clauses are made of, each with the pairs that meet it.
//!
//! Literals that share no variable but the head's hold independently, so a clause is a conjunction
//! of such connected parts, and its pairs are the intersection of theirs.

use crate::clock::{Clock, Stop};
use crate::exact::{Body, Language, Literal, Tree, World, row_of};
use crate::prolog::{Engine, Functor, Term};
use crate::task::{Bias, Signature};
use search_core::store::{BitSet, ones};

const MOST_LITERALS: usize = 4;
const MOST_LITERALS_WITH_A_CONSTANT: usize = 2;
const HEAD: u16 = 0b11;

/// A set of pairs: for each context, a set of options.
pub type Grid = Vec<BitSet>;

pub struct Feature {
    body: Body,
    /// It holds where `body` does not.
    pub is_negated: bool,
    /// How many values its constant could have had. 0 if it has none.
    pub alternatives: usize,
    pub grid: Grid,
    /// The earlier features whose pairs are all among its own, or the other way round.
    pub nested: Vec<usize>,
}

impl Feature {
    pub fn is_plain(&self) -> bool {
        self.alternatives == 0
    }

    pub fn literals(&self) -> usize {
        self.body.len()
    }
}

pub struct Features {
    engine: Engine,
    language: Language,
    pub all: Vec<Feature>,
    /// How many values there are. Each is both a context and an option.
    pub values: usize,
    /// The pairs that could occur under any rule.
    possible: Grid,
}

impl Features {
    /// Lists the distinct conditions of `bias` on pairs of `values`. One that is only a
    /// conjunction of others is left out, and so is one of the greatest length that has `narrow`:
    /// through a predicate that links each value to just one, those only restate shorter ones.
    pub fn new(
        mut engine: Engine,
        bias: &Bias,
        narrow: Functor,
        values: &[Term],
        possible: Grid,
    ) -> Result<Self, Stop> {
        let clock = &mut Clock::start(None, None);
        let world = &mut World::new(&mut engine, clock);
        let mut tree = Tree::new(Language::new(bias, world, &[])?);
        while tree.finished_length() < MOST_LITERALS {
            tree.grow(world, |_, language, body| {
                let is_narrow = |literal: &Literal| {
                    language.predicates[literal.predicate()].signature.functor == narrow
                };
                Ok(is_one_part(language, body)
                    && (body.len() < MOST_LITERALS || !body.iter().any(is_narrow)))
            })?;
        }
        let mut bodies: Vec<_> = (1..tree.nodes.len()).map(|node| tree.body(node)).collect();
        bodies.retain(|body| !has_loose_end(body));
        // A long way round to what a constant says is then found to add nothing.
        bodies.sort_by_key(|body| {
            (
                vars_of(body) & HEAD == HEAD,
                body.len(),
                constants(&tree.language, body),
            )
        });
        let (everything, mut all) = (
            vec![BitSet::all(values.len()); values.len()],
            Vec::<Feature>::new(),
        );
        let mut candidates = Vec::new();
        for body in bodies {
            let body = tree.language.arrange(&body).unwrap_or(body);
            candidates.push((grid_of(world, &body, values)?, body, false));
        }
        // Likenesses are negated too. The opposite of an order is near enough to its converse.
        let likenesses = candidates
            .iter()
            .filter(|(grid, body, _)| constants(&tree.language, body) == 0 && is_equivalence(grid));
        let negated = Vec::from_iter(likenesses.map(|(grid, body, _)| {
            let opposite = everything
                .iter()
                .zip(grid)
                .map(|(all, row)| all.without(row));
            (opposite.collect(), body.clone(), true)
        }));
        for (grid, body, is_negated) in candidates.into_iter().chain(negated) {
            let mut implied = everything.clone();
            for wider in all.iter().filter(|known| is_within(&grid, &known.grid)) {
                implied
                    .iter_mut()
                    .zip(&wider.grid)
                    .for_each(|(row, other)| row.keep(other));
            }
            if implied != grid && grid.iter().any(|row| !row.is_empty()) {
                let is_nested = |&known: &usize| {
                    is_within(&grid, &all[known].grid) || is_within(&all[known].grid, &grid)
                };
                let nested = (0..all.len()).filter(is_nested).collect();
                all.push(Feature {
                    alternatives: alternatives(&tree.language, &body),
                    body,
                    is_negated,
                    grid,
                    nested,
                });
            }
        }
        Ok(Self {
            engine,
            language: tree.language,
            all,
            values: values.len(),
            possible,
        })
    }

    /// The options that a conjunction of features allows in `context`.
    pub fn options(&self, clause: &[usize], context: usize) -> BitSet {
        let mut options = self.possible[context].clone();
        clause
            .iter()
            .for_each(|&feature| options.keep(&self.all[feature].grid[context]));
        options
    }

    /// The pairs that a disjunction of such conjunctions allows.
    pub fn grid<'a>(&self, rule: impl Iterator<Item = &'a [usize]> + Clone) -> Grid {
        let row = |context| {
            rule.clone().fold(BitSet::none(self.values), |row, clause| {
                row.union(&self.options(clause, context))
            })
        };
        (0..self.values).map(row).collect()
    }

    /// A conjunction as Prolog text, with its literals in the order of the bias.
    pub fn text(&self, clause: &[usize]) -> String {
        // The literals that must hold, and then those of each negated feature.
        let (mut parts, mut offset) = (vec![Vec::new()], 0);
        for feature in clause.iter().map(|&feature| &self.all[feature]) {
            let moved = |variable| {
                if variable < 2 {
                    variable
                } else {
                    variable + offset
                }
            };
            parts.extend(feature.is_negated.then(Vec::new));
            let part = if feature.is_negated {
                parts.len() - 1
            } else {
                0
            };
            parts[part].extend(
                feature
                    .body
                    .iter()
                    .map(|literal| Literal::new(literal.predicate(), literal.args().map(moved))),
            );
            offset += self.language.scope(&feature.body).count - 2;
        }
        let functor = |number: usize| self.language.predicates[number].signature.functor;
        let place = |literal: &Literal| {
            (0..).find(|&number| functor(number) == functor(literal.predicate()))
        };
        for part in &mut parts {
            part.sort_by_key(|literal| (place(literal), literal.arg(0)));
        }
        let mut terms = self.engine.terms.clone();
        let clause = self.language.clause(&mut terms, &parts.concat());
        let (head, body) = terms.head_and_body(clause);
        let mut literals = terms.conjuncts(body).into_iter();
        let mut goals = Vec::from_iter(literals.by_ref().take(parts[0].len()));
        for part in &parts[1..] {
            let both = terms.conjunction(&Vec::from_iter(literals.by_ref().take(part.len())));
            goals.push(terms.named("\\+", &[both]));
        }
        let clause = terms.clause(head, &goals);
        terms.show_clause(clause)
    }
}

fn vars_of(body: &[Literal]) -> u16 {
    body.iter().fold(0, |vars, literal| vars | literal.vars())
}

/// A variable that stands only once marks the end of a scale. That is a constant in disguise, and
/// has to pay as one.
fn has_loose_end(body: &[Literal]) -> bool {
    let uses = |variable| {
        body.iter()
            .flat_map(|literal| literal.args())
            .filter(|&other| other == variable)
            .count()
    };
    ones(vars_of(body) & !HEAD).any(|variable| uses(variable) == 1)
}

/// Whether each value is related to just those that are related to the same.
fn is_equivalence(grid: &Grid) -> bool {
    let mut rows = grid.iter().enumerate();
    rows.all(|(value, row)| row.contains(value) && row.iter().all(|other| grid[other] == *row))
}

fn is_within(a: &Grid, b: &Grid) -> bool {
    a.iter().zip(b).all(|(a, b)| a.is_subset(b))
}

fn alternatives(language: &Language, body: &[Literal]) -> usize {
    let fixed = language
        .predicates
        .iter()
        .map(|predicate| &predicate.signature)
        .filter(|signature| has_constant(signature));
    let own = body
        .iter()
        .map(|literal| &language.predicates[literal.predicate()].signature)
        .find(|signature| has_constant(signature));
    fixed
        .filter(|signature| own.is_some_and(|own| own.functor == signature.functor))
        .count()
}

fn has_constant(signature: &Signature) -> bool {
    signature.arity() < signature.functor.1
}

fn constants(language: &Language, body: &[Literal]) -> usize {
    let signatures = body
        .iter()
        .map(|literal| &language.predicates[literal.predicate()].signature);
    signatures
        .filter(|signature| has_constant(signature))
        .count()
}

/// Whether `body`, which is one part without its last literal, is still one, and short enough.
fn is_one_part(language: &Language, body: &[Literal]) -> bool {
    let Some((last, others)) = body.split_last() else {
        return false;
    };
    let joints = if others.is_empty() {
        HEAD
    } else {
        vars_of(others) & !HEAD
    };
    last.vars() & joints != 0
        && (constants(language, body) == 0 || body.len() <= MOST_LITERALS_WITH_A_CONSTANT)
}

fn grid_of(world: &mut World<'_>, body: &[Literal], values: &[Term]) -> Result<Grid, Stop> {
    let used = vars_of(body);
    let mut holds =
        |context, option| world.any_solution(body, &row_of(&[context, option]), &mut |_, _| true);
    let mut grid = Grid::new();
    for &context in values {
        let mut row = BitSet::none(values.len());
        match (used & HEAD, grid.first()) {
            (0b01, _) if holds(context, context)? => row = BitSet::all(values.len()),
            (0b01, _) => {}
            (0b10, Some(first)) => row.clone_from(first),
            _ => {
                for (number, &option) in values.iter().enumerate() {
                    if holds(context, option)? {
                        row.insert(number);
                    }
                }
            }
        }
        grid.push(row);
    }
    Ok(grid)
}
