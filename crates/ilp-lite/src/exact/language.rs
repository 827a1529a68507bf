//! The bias as rules of growth: which literals may be added to a clause, and when it is whole.

use super::clause::{Body, Literal, Vars, first_vars};
use super::constants::Callable;
use super::world::World;
use super::{constants, directions};
use crate::clock::Stop;
use crate::hash::Set;
use crate::prolog::{Engine, Term, Terms};
use crate::task::{Bias, MAX_CLAUSES, MAX_VARS, Signature, first_bits};
use search_core::store::ones;

/// Literals number their predicates in 16 bits.
const MOST_PREDICATES: usize = 60_000;

/// The type of a variable or an argument that has none.
pub const ANY: Term = Term::FREE;

#[derive(Clone)]
pub struct Predicate {
    pub signature: Signature,
    pub types: Vec<Term>,
    /// Each is a set of arguments that is enough to call it with.
    pub modes: Vec<u8>,
    most_uses: usize,
    is_threshold: bool,
    /// Whether it gives a variable of the head a constant.
    is_equation: bool,
}

impl Predicate {
    pub fn new(signature: &Signature, modes: Vec<u8>, most_uses: usize) -> Self {
        Self {
            signature: signature.clone(),
            types: types_of(signature),
            modes,
            most_uses,
            is_threshold: false,
            is_equation: false,
        }
    }

    #[inline]
    pub fn can_start_from(&self, bound: u8) -> bool {
        self.modes.iter().any(|mode| mode & !bound == 0)
    }

    /// Whether it could be called with no input, only to list all its tuples.
    pub fn seldom_stands_alone(&self) -> bool {
        self.signature.inputs.is_none() && self.types.len() > 1 && self.can_start_from(0)
    }
}

/// What a body has made of its variables.
#[derive(Clone, Copy)]
pub struct Scope {
    pub types: [Term; MAX_VARS],
    pub count: usize,
    /// Those that are bound however the head is called.
    pub bound: Vars,
    /// Those that stand in the body.
    pub used: Vars,
}

/// Predicate `n` is relation `n` of the [`World`]. The target, if it may be called, is last and
/// has no relation.
#[derive(Clone)]
pub struct Language {
    pub bias: Bias,
    pub predicates: Vec<Predicate>,
    pub target: Option<usize>,
    /// Whether some predicate needs inputs, so that a literal may be there only to provide one.
    pub is_directed: bool,
    /// Whether a literal could hold with one value in two arguments.
    has_ties: bool,
    /// Whether [`only_renames`](Self::only_renames) rests on facts alone, and so loses no program.
    is_renaming_known: bool,
    /// The most literals of a body besides equations, which `max_body` does not count.
    most_calls: usize,
    /// Names that the task does not use, for invented predicates.
    pub helper_names: Vec<Term>,
    /// Whether the search may skip clauses that are seldom of use. A proof has to do without.
    pub takes_shortcuts: bool,
}

impl Language {
    pub fn new(bias: &Bias, world: &mut World<'_>, examples: &[Term]) -> Result<Self, Stop> {
        Self::for_examples(bias, world, [examples, &[]])
    }

    /// Takes directions, constants and thresholds from the positive and the negative `examples`.
    pub fn for_examples(
        bias: &Bias,
        world: &mut World<'_>,
        examples: [&[Term]; 2],
    ) -> Result<Self, Stop> {
        for (number, signature) in bias.body.iter().enumerate() {
            world.set_relation(number, signature);
        }
        let modes = directions::infer(world, bias, &examples.concat())?;
        let mut all = constants::fill(world, bias, &modes, examples)?;
        let is_declared = |(signature, _): &&Callable| {
            bias.body
                .iter()
                .any(|known| known.functor == signature.functor)
        };
        if bias.has_negation {
            let negated = all.iter().filter(is_declared).flat_map(negations);
            all.extend(Vec::from_iter(negated.take(MOST_PREDICATES)));
        }
        if all.len() > MOST_PREDICATES {
            world.doubt("there were too many literals to try each one negated");
            all.truncate(MOST_PREDICATES);
        }
        let (mut predicates, mut has_ties) = (Vec::new(), false);
        let mut is_renaming_known =
            bias.bad_literals.is_empty() && bias.type_counts.iter().all(|limit| limit.1 <= 1);
        for (number, (signature, modes)) in all.into_iter().enumerate() {
            if bias
                .body
                .get(number)
                .is_none_or(|known| *known != signature)
                || !world.has_relation(number)
            {
                world.set_relation(number, &signature);
            }
            let limits = bias
                .most_uses
                .iter()
                .filter(|limit| limit.0 == signature.functor.0);
            let most_uses = limits.map(|limit| limit.1).min().unwrap_or(usize::MAX);
            let predicate = Predicate {
                is_threshold: bias
                    .thresholds
                    .iter()
                    .any(|test| (test.comparison, 2) == signature.functor),
                is_equation: bias.head_constants != 0
                    && world.engine.terms.name(signature.functor.0) == "=",
                ..Predicate::new(&signature, modes, most_uses)
            };
            is_renaming_known &= signature.arity() < 2 || world.facts(number).is_some();
            let is_tie = |tuple: &[Term]| {
                (0..tuple.len()).any(|b| {
                    (0..b).any(|a| {
                        tuple[a] == tuple[b] && fits(predicate.types[a], predicate.types[b])
                    })
                })
            };
            has_ties |= world
                .facts(number)
                .is_some_and(|mut facts| facts.any(is_tie));
            predicates.push(predicate);
        }
        let needs_inputs = |predicate: &Predicate| {
            !predicate.can_start_from(0)
                && !predicate.signature.is_negated
                && !predicate.is_threshold
        };
        let is_directed = predicates.iter().any(needs_inputs);
        world.took_shortcut |= is_directed && predicates.iter().any(Predicate::seldom_stands_alone);
        Ok(Self {
            bias: Bias {
                max_body: bias.max_body + bias.head_constants.count_ones() as usize,
                ..bias.clone()
            },
            most_calls: if bias.head_constants == 0 {
                usize::MAX
            } else {
                bias.max_body
            },
            predicates,
            target: None,
            is_directed,
            has_ties,
            is_renaming_known,
            helper_names: if bias.has_invention {
                unused_names(world.engine)
            } else {
                Vec::new()
            },
            takes_shortcuts: true,
        })
    }

    /// The same language, in which a body may call the target once.
    pub fn with_recursion(&self) -> Self {
        let (mut language, head) = (self.clone(), &self.bias.head);
        language.target = Some(self.predicates.len());
        language
            .predicates
            .push(Predicate::new(head, vec![head.inputs.unwrap_or(0)], 1));
        language
    }

    pub fn head_arity(&self) -> usize {
        self.bias.head.functor.1
    }

    pub fn scope(&self, body: &[Literal]) -> Scope {
        let (head, count) = (&self.bias.head, self.head_arity());
        let bound = head.inputs.map_or(first_vars(count), Vars::from);
        let mut scope = Scope {
            types: [ANY; MAX_VARS],
            count,
            bound,
            used: 0,
        };
        if let Some(types) = &head.types {
            scope.types[..count].copy_from_slice(types);
        }
        body.iter()
            .fold(scope, |scope, &literal| self.widen(scope, literal))
    }

    #[inline]
    pub fn widen(&self, mut scope: Scope, literal: Literal) -> Scope {
        for (variable, &kind) in literal
            .args()
            .zip(&self.predicates[literal.predicate()].types)
        {
            scope.count = scope.count.max(variable + 1);
            scope.types[variable] = scope.types[variable].min(kind);
        }
        scope.bound |= literal.vars();
        scope.used |= literal.vars();
        scope
    }

    fn can_call(&self, literal: Literal, bound: Vars) -> bool {
        self.predicates[literal.predicate()].can_start_from(literal.positions_of(bound))
    }

    /// Whether `literal`, whose types fit and whose new variables are not too many, may follow.
    pub fn admits(&self, body: &[Literal], scope: &Scope, literal: Literal) -> bool {
        let predicate = &self.predicates[literal.predicate()];
        let has_room = |most: usize, is_alike: &dyn Fn(&Predicate) -> bool| {
            let alike = body
                .iter()
                .filter(|known| is_alike(&self.predicates[known.predicate()]));
            most == usize::MAX || !is_alike(predicate) || alike.count() < most
        };
        let is_bad = || {
            self.bias
                .bad_literals
                .contains(&(predicate.signature.functor.0, literal.args().collect()))
        };
        self.can_call(literal, scope.bound)
            && !body.contains(&literal)
            && has_room(predicate.most_uses, &|other| {
                other.signature.functor == predicate.signature.functor
            })
            && has_room(self.most_calls, &|other| !other.is_equation)
            && has_room(self.bias.most_thresholds, &|other| other.is_threshold)
            && has_room(self.bias.most_constants, &|other| {
                other.signature.has_constant() && !other.is_threshold
            })
            && self
                .bias
                .depth
                .is_none_or(|depth| self.can_call(literal, self.bound_after(body, depth - 1)))
            && (self.bias.bad_literals.is_empty() || !is_bad())
            && (literal.vars() & !first_vars(scope.count) == 0
                || self.counts_fit(&self.widen(*scope, literal), false))
    }

    /// The variables that the head and so many layers of `body` bind.
    fn bound_after(&self, body: &[Literal], layers: usize) -> Vars {
        (0..layers).fold(self.scope(&[]).bound, |bound, _| {
            let ready = body
                .iter()
                .filter(|&&literal| self.can_call(literal, bound));
            ready.fold(bound, |bound, literal| bound | literal.vars())
        })
    }

    /// Whether each literal has its inputs by its turn, and within the depth that the bias allows.
    pub fn runs_in_order(&self, body: &[Literal]) -> bool {
        let shallow = self
            .bias
            .depth
            .map_or(Vars::MAX, |depth| self.bound_after(body, depth - 1));
        let mut bound = self.scope(&[]).bound;
        body.iter().all(|&literal| {
            let is_ready = self.can_call(literal, bound) && self.can_call(literal, shallow);
            bound |= literal.vars();
            is_ready
        })
    }

    fn counts_fit(&self, scope: &Scope, is_whole: bool) -> bool {
        self.bias.type_counts.iter().all(|&(kind, least, most)| {
            let count = scope.types[..scope.count]
                .iter()
                .filter(|&&other| other == kind)
                .count();
            count <= most && (!is_whole || count >= least)
        })
    }

    /// Whether the bias keeps `literal` out of a clause. Clause 0 has no recursion.
    pub fn bans(&self, literal: Literal, clause: usize) -> bool {
        let (name, arity) = self.predicates[literal.predicate()].signature.functor;
        self.bias.bans.iter().any(|ban| {
            ban.clause.is_none_or(|banned| banned == clause)
                && ban.name.is_none_or(|banned| banned == name)
                && ban.arity.is_none_or(|banned| banned == arity)
        })
    }

    /// Whether a body with this scope makes a clause as it stands.
    pub fn is_whole(&self, scope: &Scope) -> bool {
        self.bias.required & !scope.used == 0 && self.counts_fit(scope, true)
    }

    /// Whether `literal` only gives second names to variables: the body has a literal of the same
    /// function with the same inputs. Merging the names gives a smaller clause, unless that puts
    /// one variable twice in a literal, which `is_strict` allows for.
    pub fn only_renames(
        &self,
        world: &mut World<'_>,
        body: &[Literal],
        literal: Literal,
        is_strict: bool,
    ) -> bool {
        let could_lose = self.has_ties && !self.bias.has_repeats
            || !self.is_renaming_known && !self.takes_shortcuts;
        if is_strict && could_lose {
            return false;
        }
        let twins = body
            .iter()
            .filter(|known| known.predicate() == literal.predicate());
        let renames = twins.into_iter().any(|twin| {
            let pairs = twin.args().zip(literal.args());
            let same = pairs
                .clone()
                .enumerate()
                .map(|(position, (a, b))| u8::from(a == b) << position)
                .sum();
            let is_local = pairs
                .into_iter()
                .all(|(a, b)| a == b || a.max(b) >= self.head_arity());
            is_local && world.is_function(literal.predicate(), same)
        });
        world.took_shortcut |= renames && is_strict && !self.is_renaming_known;
        renames
    }

    /// `body` in an order that runs well: tests as early as they can be, and a recursive call as
    /// late. `None` if no order connects the literals and binds their inputs.
    pub fn arrange(&self, body: &[Literal]) -> Option<Body> {
        let (mut rest, mut arranged) = (Body::from(body), Body::new());
        let (mut bound, mut known) = (self.scope(&[]).bound, first_vars(self.head_arity()));
        while !rest.is_empty() {
            let urgency = |literal: Literal| {
                let is_call = Some(literal.predicate()) == self.target;
                let is_loose = literal.vars() & known == 0 && literal.arity() > 0;
                let is_ready = self.can_call(literal, bound) && (!is_loose || self.is_directed);
                let is_negated = self.predicates[literal.predicate()].signature.is_negated;
                is_ready.then_some((is_call, is_loose, literal.vars() & !known != 0, is_negated))
            };
            let (_, next) = (0..rest.len())
                .filter_map(|index| Some((urgency(rest[index])?, index)))
                .min()?;
            let literal = rest.remove(next);
            bound |= literal.vars();
            known |= literal.vars();
            arranged.push(literal);
        }
        Some(arranged)
    }

    /// `body` as a Prolog clause.
    pub fn clause(&self, terms: &mut Terms, body: &[Literal]) -> Term {
        let (head, goals) = (terms.open(self.bias.head.functor), self.goals(terms, body));
        terms.clause(head, &goals)
    }

    pub fn goals(&self, terms: &mut Terms, body: &[Literal]) -> Vec<Term> {
        let (not, mut unused) = (terms.atom("\\+"), MAX_VARS..);
        let goal = |literal: &Literal| {
            let signature = &self.predicates[literal.predicate()].signature;
            let goal = signature.goal(terms, literal.args(), &mut unused);
            if signature.is_negated {
                terms.compound(not, &[goal])
            } else {
                goal
            }
        };
        body.iter().map(goal).collect()
    }

    /// The sets of variables that one literal could use.
    pub fn groups(&self, scope: &Scope) -> Vec<Vars> {
        let widest = self
            .predicates
            .iter()
            .map(|predicate| predicate.types.len())
            .max()
            .unwrap_or(0);
        let mut groups = vec![0];
        for variable in ones(first_vars(scope.count)) {
            for index in 0..groups.len() {
                let group: Vars = groups[index];
                if (group.count_ones() as usize) < widest {
                    groups.push(group | 1 << variable);
                }
            }
        }
        groups
    }
}

fn unused_names(engine: &mut Engine) -> Vec<Term> {
    let used = Set::from_iter(engine.database.functors().map(|functor| functor.0));
    let names = (1..).map(|number| engine.terms.atom(&format!("inv{number}")));
    names
        .filter(|name| !used.contains(name))
        .take(MAX_CLAUSES)
        .collect()
}

pub fn fits(a: Term, b: Term) -> bool {
    a == b || a == ANY || b == ANY
}

/// The type of each variable.
pub fn types_of(signature: &Signature) -> Vec<Term> {
    signature
        .types
        .clone()
        .unwrap_or_else(|| vec![ANY; signature.arity()])
}

/// The negations of a predicate: one for each set of outputs that can be left as `_`.
fn negations((signature, modes): &Callable) -> impl Iterator<Item = Callable> {
    let sets = 0..first_bits(signature.arity()).max(1);
    sets.filter(|ignored| modes.iter().any(|mode| mode & ignored == 0))
        .map(|ignored| {
            let negated = signature.negated(ignored);
            let inputs = first_bits(negated.arity());
            (negated, vec![inputs])
        })
}
