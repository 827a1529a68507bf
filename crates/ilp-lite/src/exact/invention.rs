//! The search for programs with an invented predicate.
//!
//! Each definition of a helper joins the background knowledge for one exhaustive search. The
//! helper and the longest clause that calls it share a size limit, which rises by one at a time.

use super::Progress;
use super::best::Best;
use super::clause::first_vars;
use super::flat::{Flat, Helper};
use super::language::{ANY, Language, Predicate};
use super::levels::Levels;
use super::tree::Tree;
use super::world::World;
use crate::clock::Stop;
use crate::prolog::{Functor, Term};
use crate::task::{Bias, Signature};

const MOST_NODES: usize = 200_000;
const MOST_SIGNATURES: usize = 2_000;
/// Unless the bias limits the clauses: one that calls the helper, and two that define it.
const USUAL_CLAUSES: usize = 3;
/// A helper of one literal only renames it, and the smallest caller has two literals.
const SMALLEST_PROGRAM: usize = 5;
const TOO_MANY: &str = "there were too many ways to invent a predicate";

pub struct Invention {
    language: Language,
    /// The clauses for each signature that a helper could have.
    trees: Vec<Tree>,
    most_clauses: usize,
    size_limit: usize,
    /// The tree in hand, and its nodes that define the helper, in ascending order.
    tree: usize,
    definition: Vec<usize>,
    search: Option<(Flat, Levels)>,
}

impl Invention {
    pub fn new(language: &Language, world: &mut World<'_>) -> Self {
        let bias = &language.bias;
        let mut signatures = signatures(language, unused_name(world));
        if signatures.len() > MOST_SIGNATURES {
            world.doubt(TOO_MANY);
        }
        signatures.truncate(MOST_SIGNATURES);
        let tree = |head: Signature| {
            let required = first_vars(head.arity());
            let type_counts = bias
                .type_counts
                .iter()
                .map(|&(kind, _, most)| (kind, 0, most))
                .collect();
            let bias = Bias {
                head,
                required,
                type_counts,
                body: Vec::new(),
                bad_literals: Default::default(),
                ..bias.clone()
            };
            let mut language = language.clone();
            language.bias = bias;
            Tree::new(language)
        };
        let (trees, most_clauses) = (
            signatures.into_iter().map(tree).collect(),
            bias.max_clauses.unwrap_or(USUAL_CLAUSES),
        );
        Self {
            language: language.clone(),
            trees,
            most_clauses,
            size_limit: SMALLEST_PROGRAM,
            tree: 0,
            definition: Vec::new(),
            search: None,
        }
    }

    pub fn step(&mut self, world: &mut World<'_>, best: &mut Best<'_>) -> Result<Progress, Stop> {
        if let Some((flat, levels)) = &mut self.search {
            if levels.step(flat, world, best)? == Progress::Going {
                return Ok(Progress::Going);
            }
            self.search = None;
        }
        let largest = self.most_clauses * (self.language.bias.max_body + 1);
        if self.size_limit >= best.cost() || self.size_limit > largest || self.most_clauses < 2 {
            let bias = &self.language.bias;
            // The least sizes of the programs that this search does not list.
            let (unsearched, kind) = match (bias.has_negation, bias.has_recursion) {
                (true, _) => (SMALLEST_PROGRAM, "that negate an invented predicate"),
                (_, true) if self.most_clauses > 2 => {
                    (7, "with both recursion and an invented predicate")
                }
                _ if self.most_clauses > 2 => (8, "with several invented predicates"),
                _ => (usize::MAX, ""),
            };
            if best.cost() > unsearched {
                world.doubt(&format!("not all programs {kind} were tried"));
            }
            return Ok(Progress::Done);
        }
        if self.tree == self.trees.len() {
            (self.tree, self.size_limit) = (0, self.size_limit + 1);
        } else if self.next_definition(world)? {
            self.start_search(world, best)?;
        } else {
            self.tree += 1;
        }
        Ok(Progress::Going)
    }

    fn size(&self) -> usize {
        self.definition
            .iter()
            .map(|&node| usize::from(self.trees[self.tree].nodes[node].length) + 1)
            .sum()
    }

    /// Moves on to the next set of whole clauses that leaves room for a caller.
    fn next_definition(&mut self, world: &mut World<'_>) -> Result<bool, Stop> {
        let room = self.size_limit - 2;
        if !self.trees[self.tree].grow_to(world, room - 1, MOST_NODES)? {
            world.doubt(TOO_MANY);
        }
        let mut from = self.definition.last().map_or(0, |last| last + 1);
        loop {
            let nodes = &self.trees[self.tree].nodes;
            let next = (from..nodes.len()).find(|&node| nodes[node].is_whole);
            let fits = |&node: &usize| {
                self.size() + usize::from(nodes[node].length) < room
                    && self.definition.len() + 1 < self.most_clauses
            };
            if let Some(node) = next.filter(fits) {
                self.definition.push(node);
                if self.size() > 2 {
                    return Ok(true);
                }
                from = node + 1;
            } else if let Some(last) = self.definition.pop() {
                from = last + 1;
            } else {
                return Ok(false);
            }
        }
    }

    fn start_search(&mut self, world: &mut World<'_>, best: &Best<'_>) -> Result<(), Stop> {
        let (tree, size) = (&self.trees[self.tree], self.size());
        let clause = |&node: &usize| {
            let body = tree.body(node);
            tree.language.clause(
                &mut world.engine.terms,
                &tree.language.arrange(&body).unwrap_or(body),
            )
        };
        let (clauses, head) = (
            Vec::from_iter(self.definition.iter().map(clause)),
            &tree.language.bias.head,
        );
        world.engine.define(head.functor, &clauses);
        let mut language = self.language.clone();
        world.set_relation(language.predicates.len(), head);
        language.predicates.push(Predicate::new(
            head,
            vec![head.inputs.unwrap_or(0)],
            usize::MAX,
        ));
        language.bias.max_body = language.bias.max_body.min(self.size_limit - size - 1);
        let mut flat = Flat::new(language, best);
        flat.most_clauses = self.most_clauses - clauses.len();
        flat.helper = Helper { clauses, size };
        self.search = Some((flat, Levels::default()));
        world
            .clock
            .spend(2_000 + best.positives.len() + best.negatives.len() / 8)
    }
}

pub fn unused_name(world: &mut World<'_>) -> Term {
    let mut number = 1;
    loop {
        let name = world.engine.terms.atom(&format!("inv{number}"));
        if world
            .engine
            .database
            .functors()
            .all(|functor: Functor| functor.0 != name)
        {
            return name;
        }
        number += 1;
    }
}

/// Each list of types up to the greatest arity in the bias, with each number of leading inputs.
fn signatures(language: &Language, name: Term) -> Vec<Signature> {
    let (bias, predicates) = (&language.bias, &language.predicates);
    let mut kinds: Vec<_> = predicates
        .iter()
        .flat_map(|predicate| predicate.types.clone())
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    let widest = predicates
        .iter()
        .map(|predicate| predicate.types.len())
        .fold(language.head_arity(), usize::max);
    let (mut signatures, mut lists) = (Vec::new(), vec![Vec::new()]);
    for arity in 1..=widest.min(bias.max_vars) {
        if signatures.len() > MOST_SIGNATURES {
            break;
        }
        lists = lists
            .iter()
            .flat_map(|list| kinds.iter().map(move |&kind| [&list[..], &[kind]].concat()))
            .collect();
        for inputs in if language.is_directed {
            1..=arity
        } else {
            0..=0
        } {
            // The order within the inputs, and within the outputs, makes no difference.
            for types in lists
                .iter()
                .filter(|types| types[..inputs].is_sorted() && types[inputs..].is_sorted())
            {
                let types = types.iter().any(|&kind| kind != ANY).then(|| types.clone());
                let inputs = language.is_directed.then_some(first_vars(inputs) as u8);
                signatures.push(Signature {
                    types,
                    inputs,
                    ..Signature::new((name, arity), bias.head.origin)
                });
            }
        }
    }
    signatures
}
