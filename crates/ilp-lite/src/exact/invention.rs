//! The search for programs with invented predicates.
//!
//! Each definition of a helper joins the background knowledge for one exhaustive search. The
//! helper and the longest clause that calls it share a size limit, which rises by one at a time.
//! The search for a proof also nests itself, to add further helpers, which may call earlier ones.

use super::Progress;
use super::best::Best;
use super::clause::first_vars;
use super::flat::{Flat, Helpers};
use super::language::{ANY, Language, Predicate};
use super::levels::Levels;
use super::tree::Tree;
use super::world::World;
use crate::clock::Stop;
use crate::prolog::Term;
use crate::task::{Bias, Signature};

const MOST_NODES: usize = 200_000;
const MOST_SIGNATURES: usize = 2_000;
/// Unless the bias limits the clauses: one that calls the helper, and two that define it.
const USUAL_CLAUSES: usize = 3;
/// A helper of one literal only renames it, and the smallest caller has two literals.
const SMALLEST_PROGRAM: usize = 5;
/// The smallest program with a helper and more than [`USUAL_CLAUSES`].
const SMALLEST_WITH_MORE_CLAUSES: usize = 8;
const SMALLEST_WITH_TWO_HELPERS: usize = SMALLEST_PROGRAM + 3;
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
    /// The helpers of the searches that this one is nested in.
    outer: Helpers,
    /// The search for one more helper, which follows `search`.
    inner: Option<Box<Self>>,
}

impl Invention {
    pub fn new(language: &Language, world: &mut World<'_>) -> Self {
        let most_clauses = language.bias.max_clauses.unwrap_or(USUAL_CLAUSES);
        Self::nested(
            language,
            world,
            Helpers::default(),
            most_clauses,
            SMALLEST_PROGRAM,
        )
    }

    /// `most_clauses` and `size_limit` are what the `outer` helpers leave.
    fn nested(
        language: &Language,
        world: &mut World<'_>,
        outer: Helpers,
        most_clauses: usize,
        size_limit: usize,
    ) -> Self {
        let bias = &language.bias;
        let mut signatures = signatures(language, language.helper_names[outer.count]);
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
        Self {
            language: language.clone(),
            trees: signatures.into_iter().map(tree).collect(),
            most_clauses,
            size_limit,
            tree: 0,
            definition: Vec::new(),
            search: None,
            outer,
            inner: None,
        }
    }

    pub fn step(&mut self, world: &mut World<'_>, best: &mut Best<'_>) -> Result<Progress, Stop> {
        if let Some((flat, levels)) = &mut self.search {
            if levels.step(flat, world, best)? == Progress::Going {
                return Ok(Progress::Going);
            }
            self.search = None;
        }
        if let Some(inner) = &mut self.inner {
            if inner.step(world, best)? == Progress::Going {
                return Ok(Progress::Going);
            }
            self.inner = None;
        }
        let largest = self.most_clauses * (self.language.bias.max_body + 1);
        let is_too_large = self.outer.size + self.size_limit >= best.cost();
        if self.outer.count > 0 {
            // The outermost search raises the limit.
            if is_too_large || self.tree == self.trees.len() {
                return Ok(Progress::Done);
            }
        } else if is_too_large || self.size_limit > largest || self.most_clauses < 2 {
            self.note_gaps(world, best);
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

    /// Tells `world` of each kind of cheaper program that this search has left out.
    fn note_gaps(&self, world: &mut World<'_>, best: &Best<'_>) {
        let (bias, has_room) = (&self.language.bias, self.most_clauses > 2);
        // Without `max_clauses` there is no proof to be had, only a right program to be found.
        let is_worthwhile = bias.max_clauses.is_some() || !best.is_noisy && best.tally.missed > 0;
        world.took_shortcut |= has_room && is_worthwhile && best.cost() > SMALLEST_WITH_TWO_HELPERS;
        let kinds = [
            (
                bias.has_negation && self.most_clauses > 1,
                SMALLEST_PROGRAM,
                "that negate an invented predicate",
            ),
            (
                bias.has_recursion && has_room,
                7,
                "with both recursion and an invented predicate",
            ),
            (
                bias.max_clauses.is_none(),
                SMALLEST_WITH_MORE_CLAUSES,
                "with an invented predicate and more than three clauses",
            ),
        ];
        for (is_allowed, least_size, kind) in kinds {
            if is_allowed && best.cost() > least_size {
                world.doubt(&format!("not all programs {kind} were tried"));
            }
        }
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
        let (most_clauses, size_limit) =
            (self.most_clauses - clauses.len(), self.size_limit - size);
        let helpers = Helpers {
            count: self.outer.count + 1,
            clauses: [&self.outer.clauses[..], &clauses].concat(),
            size: self.outer.size + size,
        };
        if !language.takes_shortcuts && most_clauses > 1 && size_limit >= SMALLEST_PROGRAM {
            self.inner = Some(Box::new(Self::nested(
                &language,
                world,
                helpers.clone(),
                most_clauses,
                size_limit,
            )));
        }
        language.bias.max_body = language.bias.max_body.min(size_limit - 1);
        let mut flat = Flat::new(language, best);
        (flat.most_clauses, flat.helpers) = (most_clauses, helpers);
        self.search = Some((flat, Levels::default()));
        world
            .clock
            .spend(2_000 + best.positives.len() + best.negatives.len() / 8)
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
