//! The best-first search through the clauses that are more general than a bottom clause.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::store::BitSet;

use super::Covering;
use super::bottom::{Bottom, Kind};
use super::score::{Coverage, Scorer};
use crate::clock::Stop;
use crate::hash::Set;
use crate::prolog::{Functor, Term};

/// A recursive clause on trial gets this many steps for an example, since many such loop.
const STEPS_ON_TRIAL: u64 = 20_000;
/// How often, on average, a search may meet each clause.
const REPEATS_FOR_A_NODE: usize = 10;

/// The best clause so far.
pub struct Candidate {
    score: f64,
    literals: Vec<usize>,
    pub clause: Term,
    pub covered: BitSet,
}

struct Node {
    /// Literals of the bottom clause, in its order.
    literals: Vec<usize>,
    /// The first literal of the bottom clause that may follow.
    next: usize,
    covered: BitSet,
    /// Whether every proof came to an end. If not, `covered` is its parent's.
    ends: bool,
}

/// The examples that count in one search.
struct InPlay<'a> {
    positives: BitSet,
    negatives: BitSet,
    scorer: Scorer<'a>,
}

impl InPlay<'_> {
    fn coverage(&self, node: &Node) -> Coverage {
        Coverage {
            positives: node.covered.count_in(&self.positives),
            negatives: node.covered.count_in(&self.negatives),
            length: node.literals.len(),
        }
    }
}

impl<'a> Covering<'a> {
    /// Lazy literals are added to the end of `bottom` as they are evaluated.
    pub fn search(
        &mut self,
        bottom: &mut Bottom,
        best: &mut Option<Candidate>,
    ) -> Result<(), Stop> {
        let (in_play, end) = (self.in_play(bottom)?, bottom.body.len());
        let (scorer, settings) = (&in_play.scorer, &self.modes.settings);
        let all = in_play.positives.union(&in_play.negatives);
        let mut tested = Vec::from_iter(self.test(bottom, Vec::new(), 0, &all, false)?);
        let (mut nodes, mut open, mut seen) = (Vec::new(), BinaryHeap::new(), Set::default());
        loop {
            for node in tested.drain(..) {
                let covered = in_play.coverage(&node);
                let score = scorer.score(covered);
                let is_better =
                    scorer.accepts(covered) && best.as_ref().is_none_or(|best| score > best.score);
                let is_fit =
                    (is_better || covered.negatives == 0) && self.is_fit(bottom, &node, covered);
                if is_better && is_fit {
                    *best = Some(self.candidate(bottom, &node, score));
                }
                if !(is_fit && covered.negatives == 0) && scorer.covers_enough(covered) {
                    open.push(((score * 1e6) as i64, Reverse(nodes.len())));
                    nodes.push(Some(node));
                }
            }
            let next = open.pop().filter(|_| seen.len() < settings.nodes);
            let Some(parent) = next.and_then(|(_, Reverse(index))| nodes[index].take()) else {
                break;
            };
            let hope = scorer.hope(in_play.coverage(&parent));
            if best.as_ref().is_some_and(|best| hope <= best.score) {
                continue;
            }
            let bound = bound_by(bottom, &parent.literals);
            let is_full = written(bottom, &parent.literals).count() >= settings.max_body;
            for position in (parent.next..end).filter(|_| !is_full) {
                let literal = &bottom.body[position];
                if !literal
                    .inputs
                    .iter()
                    .all(|&variable| bound.contains(variable))
                {
                    continue;
                }
                let mut forms = position..position + 1;
                if matches!(literal.kind, Kind::Lazy(..)) {
                    let found =
                        self.evaluate_lazily(bottom, &parent.literals, literal, &parent.covered)?;
                    forms = bottom.body.len()..bottom.body.len() + found.len();
                    bottom.body.extend(found);
                }
                for form in forms {
                    let literals = [&parent.literals[..], &[form]].concat();
                    // Like things in one example give the same clause many times, which counts once.
                    seen.insert(self.clause(bottom, &literals));
                    tested.extend(self.test(
                        bottom,
                        literals,
                        position + 1,
                        &parent.covered,
                        parent.ends,
                    )?);
                }
            }
            if nodes.len() > REPEATS_FOR_A_NODE * settings.nodes {
                open.clear();
            }
        }
        match best {
            Some(best) if settings.simplifies => self.shorten(bottom, best, &in_play),
            _ => Ok(()),
        }
    }

    /// The uncovered positive examples of the head's predicate, and its negative ones. With
    /// recursion, those that the theory covers already are no new clause's fault.
    fn in_play(&mut self, bottom: &Bottom) -> Result<InPlay<'a>, Stop> {
        let (terms, examples) = (&self.engine.terms, &self.evidence.examples);
        let is_its =
            |&number: &usize| terms.functor(examples[number]) == terms.functor(bottom.head.goal);
        let positives = BitSet::of(
            examples.len(),
            self.remaining.iter().copied().filter(is_its),
        );
        let mut negatives = BitSet::of(examples.len(), (0..self.evidence.negatives).filter(is_its));
        let scorer = Scorer {
            settings: &self.modes.settings,
            positives: positives.count(),
            negatives: negatives.count(),
        };
        if self.is_recursive {
            let covered = self.proved_by(&self.theory.clone(), &negatives)?;
            negatives = covered.map_or(negatives.clone(), |covered| negatives.without(&covered));
        }
        Ok(InPlay {
            positives,
            negatives,
            scorer,
        })
    }

    /// Whether the clause ends, binds the head's outputs, and keeps the constraints.
    fn is_fit(&mut self, bottom: &Bottom, node: &Node, covered: Coverage) -> bool {
        let (bound, restrictions) = (bound_by(bottom, &node.literals), &self.modes.restrictions);
        let is_whole = node.ends
            && bottom
                .head
                .outputs
                .iter()
                .all(|&variable| bound.contains(variable));
        if !is_whole || restrictions.is_empty() {
            return is_whole;
        }
        let clause = self.clause(bottom, &node.literals);
        if !restrictions.on_programs.is_empty() {
            self.install(&[self.positives, &self.theory, &[clause]].concat());
        }
        !restrictions.forbid(self.engine, clause, (covered.positives, covered.negatives))
    }

    fn candidate(&mut self, bottom: &Bottom, node: &Node, score: f64) -> Candidate {
        Candidate {
            score,
            literals: node.literals.clone(),
            clause: self.clause(bottom, &node.literals),
            covered: node.covered.clone(),
        }
    }

    /// Drops each literal that keeps out no negative example.
    fn shorten(
        &mut self,
        bottom: &Bottom,
        best: &mut Candidate,
        in_play: &InPlay<'_>,
    ) -> Result<(), Stop> {
        let all = in_play.positives.union(&in_play.negatives);
        for index in (0..best.literals.len()).rev() {
            let mut literals = best.literals.clone();
            literals.remove(index);
            let has_inputs = (index..literals.len()).all(|later| {
                let bound = bound_by(bottom, &literals[..later]);
                bottom.body[literals[later]]
                    .inputs
                    .iter()
                    .all(|&variable| bound.contains(variable))
            });
            if !has_inputs {
                continue;
            }
            if let Some(node) = self.test(bottom, literals, 0, &all, false)? {
                let covered = in_play.coverage(&node);
                if covered.negatives <= best.covered.count_in(&in_play.negatives)
                    && self.is_fit(bottom, &node, covered)
                {
                    *best = self.candidate(bottom, &node, in_play.scorer.score(covered));
                }
            }
        }
        Ok(())
    }

    fn clause(&mut self, bottom: &Bottom, literals: &[usize]) -> Term {
        let terms = &mut self.engine.terms;
        let body = Vec::from_iter(written(bottom, literals));
        let mut clause = terms.clause(bottom.head.goal, &body);
        if body.len() < literals.len() {
            let mut names =
                Vec::from_iter((0..bottom.variables).map(|variable| terms.var(variable)));
            for literal in &literals[..literals.len() - body.len()] {
                let [kept, lost] = [0, 1].map(|side| names[bottom.body[*literal].outputs[side]]);
                names
                    .iter_mut()
                    .filter(|name| **name == lost)
                    .for_each(|name| *name = kept);
            }
            clause = terms.substitute(clause, &names);
        }
        self.engine.renumbered(clause)
    }

    /// Whether `prune` or a setting rules out the clause, and with it each refinement.
    fn is_pruned(&mut self, bottom: &Bottom, literals: &[usize]) -> bool {
        let (settings, restrictions) = (&self.modes.settings, &self.modes.restrictions);
        if settings.most_uses.or(settings.most_new_variables).is_none()
            && restrictions.prunes.is_empty()
        {
            return false;
        }
        let clause = self.clause(bottom, literals);
        let terms = &self.engine.terms;
        let uses = |goal| {
            written(bottom, literals)
                .filter(|&other| terms.functor(other) == terms.functor(goal))
                .count()
        };
        let new_variables = terms.slots(clause) - terms.slots(terms.head_and_body(clause).0);
        settings
            .most_uses
            .is_some_and(|most| written(bottom, literals).any(|goal| uses(goal) > most))
            || settings
                .most_new_variables
                .is_some_and(|most| new_variables > most)
            || !literals.is_empty() && restrictions.prunes(self.engine, clause)
    }

    /// Runs a clause on the examples `asked`, unless it is pruned. With `is_extension`, all but its
    /// last literal are known to cover those.
    fn test(
        &mut self,
        bottom: &Bottom,
        literals: Vec<usize>,
        next: usize,
        asked: &BitSet,
        is_extension: bool,
    ) -> Result<Option<Node>, Stop> {
        if self.is_pruned(bottom, &literals) {
            return self.clock.spend(100).map(|()| None);
        }
        let is_recursive = literals
            .iter()
            .any(|&literal| bottom.body[literal].kind == Kind::Recursive);
        let (limit, mut program) = (self.engine.step_limit, Vec::new());
        if is_recursive {
            self.engine.step_limit = limit.min(STEPS_ON_TRIAL);
            program.clone_from(&self.theory);
        }
        let clause = match is_extension && !is_recursive {
            true => self.clause(bottom, &part_of_the_last(bottom, &literals)),
            false => self.clause(bottom, &literals),
        };
        program.push(clause);
        self.install(&program);
        let proved = self.evidence.proved(
            self.engine,
            self.clock,
            (!is_recursive).then_some(clause),
            asked,
        );
        self.engine.step_limit = limit;
        let (covered, ends) = match proved? {
            Ok(covered) => (covered, true),
            Err(_) if is_recursive => (asked.clone(), false),
            Err(halt) => {
                // Facts do not loop: with them, the clause is only too slow to be of use.
                let is_rule = |&functor: &Functor| {
                    let procedure = self.engine.database.get(functor);
                    procedure.is_some_and(|procedure| !procedure.has_only_facts())
                };
                let goal = literals.last().map(|&literal| bottom.body[literal].goal);
                if let Some(functor) = goal
                    .and_then(|goal| self.engine.terms.functor(goal))
                    .filter(is_rule)
                {
                    self.engine
                        .warn_of(&halt, functor, self.modes.heads[0].origin);
                }
                (BitSet::none(self.evidence.examples.len()), false)
            }
        };
        Ok(Some(Node {
            literals,
            next,
            covered,
            ends,
        }))
    }
}

/// The goals of the body as it is printed. The merges, which come first, are not among them.
fn written<'a>(bottom: &'a Bottom, literals: &'a [usize]) -> impl Iterator<Item = Term> + 'a {
    let literals = literals.iter().map(|&literal| &bottom.body[literal]);
    literals
        .filter(|literal| literal.kind != Kind::Merge)
        .map(|literal| literal.goal)
}

/// The head's inputs, and the outputs of `literals`.
fn bound_by(bottom: &Bottom, literals: &[usize]) -> BitSet {
    let outputs = literals
        .iter()
        .flat_map(|&literal| &bottom.body[literal].outputs);
    BitSet::of(
        bottom.variables,
        bottom.head.inputs.iter().chain(outputs).copied(),
    )
}

/// The literals that are linked to the last by variables that the head does not bind. The others
/// hold or fail without regard to it, and the parent has shown that they hold.
fn part_of_the_last(bottom: &Bottom, literals: &[usize]) -> Vec<usize> {
    let in_head = |variable: &&usize| {
        bottom.head.inputs.contains(variable) || bottom.head.outputs.contains(variable)
    };
    let own = |literal: usize| {
        bottom.body[literal]
            .inputs
            .iter()
            .chain(&bottom.body[literal].outputs)
            .filter(|variable| !in_head(variable))
    };
    let mut part = Vec::from_iter(literals.last().copied());
    let is_linked = |part: &[usize], literal| {
        part.iter()
            .any(|&member| own(member).any(|a| own(literal).any(|b| a == b)))
    };
    while let Some(&linked) = literals
        .iter()
        .find(|&&literal| !part.contains(&literal) && is_linked(&part, literal))
    {
        part.push(linked);
    }
    literals
        .iter()
        .copied()
        .filter(|literal| part.contains(literal))
        .collect()
}
