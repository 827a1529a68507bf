//! All bodies of a language up to some length, as a tree in which a child has one more literal.

use std::ops::Range;

use super::clause::{Body, Literal, fingerprint};
use super::language::Language;
use super::templates::Templates;
use super::world::World;
use crate::clock::Stop;
use crate::hash::Set;

pub struct Node {
    pub literal: Literal,
    parent: u32,
    pub children: Range<u32>,
    pub length: u8,
    /// Whether it is a clause as it stands.
    pub is_whole: bool,
}

/// Nodes are numbered by length. Node 0 is the empty body.
pub struct Tree {
    pub language: Language,
    pub nodes: Vec<Node>,
    templates: Templates,
    seen: Set<u64>,
    /// The first node that has no children yet.
    next: usize,
}

impl Tree {
    pub fn new(language: Language) -> Self {
        let root = Node {
            literal: Literal::new(0, []),
            parent: 0,
            children: 0..0,
            length: 0,
            is_whole: false,
        };
        Self {
            language,
            nodes: vec![root],
            templates: Templates::default(),
            seen: Set::default(),
            next: 0,
        }
    }

    pub fn body(&self, mut number: usize) -> Body {
        let mut body = Body::new();
        while number != 0 {
            body.push(self.nodes[number].literal);
            number = self.nodes[number].parent as usize;
        }
        body.reverse();
        body
    }

    /// Every body of this length or less is in the tree. `usize::MAX` once all are.
    pub fn finished_length(&self) -> usize {
        let length = self
            .nodes
            .get(self.next)
            .map(|node| usize::from(node.length));
        length
            .filter(|&length| length < self.language.bias.max_body)
            .unwrap_or(usize::MAX)
    }

    /// Gives the next node those of its children for which `keep` holds, and returns them.
    pub fn grow(
        &mut self,
        world: &mut World<'_>,
        mut keep: impl FnMut(&mut World<'_>, &Language, &Body) -> Result<bool, Stop>,
    ) -> Result<Range<usize>, Stop> {
        let (parent, first, language) = (self.next, self.nodes.len(), &self.language);
        let body = self.body(parent);
        let scope = language.scope(&body);
        for refinement in self.templates.refinements(language, &body, &scope) {
            let literal = refinement.literal;
            let longer = Body::from_iter(body.iter().copied().chain([literal]));
            world.clock.spend(40)?;
            if !language.only_renames(world, &body, literal, true)
                && self
                    .seen
                    .insert(fingerprint(&longer, language.head_arity()))
                && keep(world, language, &longer)?
            {
                let is_whole = language.is_whole(&language.widen(scope, literal));
                self.nodes.push(Node {
                    literal,
                    parent: parent as u32,
                    children: 0..0,
                    length: longer.len() as u8,
                    is_whole,
                });
            }
        }
        self.nodes[parent].children = first as u32..self.nodes.len() as u32;
        self.next += 1;
        Ok(first..self.nodes.len())
    }

    /// Grows the tree until it has every body of `length` that may stand in a clause without
    /// recursion. False if that takes more than `most` nodes.
    pub fn grow_to(
        &mut self,
        world: &mut World<'_>,
        length: usize,
        most: usize,
    ) -> Result<bool, Stop> {
        while self.finished_length() < length && self.nodes.len() <= most {
            self.grow(world, |_, language, body| {
                Ok(!language.bans(body[body.len() - 1], 0))
            })?;
        }
        Ok(self.finished_length() >= length)
    }
}
