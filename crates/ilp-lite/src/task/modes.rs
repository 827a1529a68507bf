//! Progol's mode declarations, and how they and a Popper bias stand for each other.

use search_core::input::Error;

use super::bias::{Bias, MAX_ARITY, MAX_PREDICATES, MAX_VARS, Signature, Threshold};
use super::restrictions::Restrictions;
use super::settings::Settings;
use crate::prolog::{Engine, Functor, Origin, Term, Terms};

const MOST_PARTS: usize = 100;
/// What Progol takes `*` for.
const ANY_RECALL: usize = 100;
/// For one mode, the most choices of constants that are negated.
const MOST_NEGATIONS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    Constant,
    /// `_` in a negated literal.
    Wildcard,
}

#[derive(Clone, Debug)]
pub struct Mode {
    pub functor: Functor,
    /// The atom, with variable `n` at the `n`th place.
    pub shape: Term,
    /// The role and type of each place.
    pub places: Vec<(Role, Term)>,
    /// How many answers to one call the bottom clause takes.
    pub recall: usize,
    /// Whether its constants come from one call with the inputs of all examples.
    pub is_lazy: bool,
    /// Whether that call leaves out the negative examples.
    pub is_positive_only: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Modes {
    pub heads: Vec<Mode>,
    pub body: Vec<Mode>,
    /// Pairs of a target and a predicate that its clauses may call.
    pub determinations: Vec<(Functor, Functor)>,
    /// Whether the type `any` fits all others, and an output of the head any type, as in Progol.
    pub has_progols_types: bool,
    pub settings: Settings,
    pub restrictions: Restrictions,
}

impl Mode {
    /// Reads the arguments of `modeh/2` or `modeb/2`.
    pub fn read(
        engine: &mut Engine,
        recall: Term,
        atom: Term,
        origin: Origin,
    ) -> Result<Self, Error> {
        let (mut places, mut parts) = (Vec::new(), 0);
        let shape = shape_of(&mut engine.terms, atom, &mut places, &mut parts);
        let (terms, place) = (&engine.terms, engine.place(origin));
        place.check_limit(parts, MOST_PARTS, "parts in a mode")?;
        let recall = if terms.name(recall) == "*" {
            Some(ANY_RECALL)
        } else {
            terms.natural(recall)
        };
        match (recall, terms.functor(shape)) {
            (Some(recall @ 1..), Some(functor)) if terms.is_ground(atom) => Ok(Self {
                functor,
                shape,
                places,
                recall,
                is_lazy: false,
                is_positive_only: false,
                origin,
            }),
            _ => Err(place.syntax(
                "a mode is a recall (a number or `*`) and an atom such as `p(+type, -type, #type)`",
            )),
        }
    }

    /// A mode with variables only, of which `inputs` has a bit for each input.
    fn of(terms: &mut Terms, signature: &Signature, inputs: u8) -> Self {
        let any = terms.atom("any");
        let place = |position: usize| {
            let role = if signature.unfilled >> position & 1 == 1 {
                Role::Constant
            } else if inputs >> position & 1 == 1 {
                Role::Input
            } else {
                Role::Output
            };
            (
                role,
                signature
                    .types
                    .as_ref()
                    .map_or(any, |types| types[position]),
            )
        };
        let Signature {
            functor, origin, ..
        } = *signature;
        Self {
            functor,
            shape: terms.open(functor),
            places: (0..functor.1).map(place).collect(),
            recall: ANY_RECALL,
            is_lazy: false,
            is_positive_only: false,
            origin,
        }
    }

    /// Its negations: with its outputs as inputs or as `_`, and with the constants of its facts.
    fn negations(&self, engine: &mut Engine) -> Vec<Self> {
        let has = |role| self.places.iter().any(|place| place.0 == role);
        let mut fillings = vec![vec![Term::FREE; self.places.len()]];
        if has(Role::Constant) {
            fillings.clear();
            let _as_many_as_it_gives = engine.solve(self.shape, &[], |terms, answer| {
                let constant = |(&value, place): (&Term, &(Role, Term))| match place.0 {
                    Role::Constant => terms.is_ground(value).then_some(value),
                    _ => Some(Term::FREE),
                };
                let filling: Option<Vec<_>> =
                    answer.iter().zip(&self.places).map(constant).collect();
                fillings.extend(filling.filter(|filling| !fillings.contains(filling)));
                fillings.len() < MOST_NEGATIONS
            });
        }
        let (terms, mut negations) = (&mut engine.terms, Vec::new());
        let roles = [Role::Input, Role::Wildcard];
        for filling in fillings {
            for &for_output in &roles[..1 + usize::from(has(Role::Output))] {
                let (mut places, mut args) = (Vec::new(), filling.clone());
                for (arg, &(role, kind)) in args.iter_mut().zip(&self.places) {
                    if role != Role::Constant {
                        *arg = terms.var(places.len());
                        places.push((
                            if role == Role::Output {
                                for_output
                            } else {
                                role
                            },
                            kind,
                        ));
                    }
                }
                let goal = terms.substitute(self.shape, &args);
                negations.push(Self {
                    shape: terms.named("\\+", &[goal]),
                    places,
                    ..*self
                });
            }
        }
        negations
    }

    /// The mode as a comparison with a number, such as `+x >= #x`, if it is one.
    fn threshold(&self, terms: &mut Terms) -> Option<Threshold> {
        let [at_least, at_most] = [">=", "=<"].map(|name| terms.atom(name));
        let (name, is_plain) = (self.functor.0, self.shape == terms.open(self.functor));
        let (comparison, kind) = match self.places[..] {
            _ if !is_plain || name != at_least && name != at_most => return None,
            [(Role::Input, kind), (Role::Constant, _)] => (name, kind),
            [(Role::Constant, _), (Role::Input, kind)] if name == at_least => (at_most, kind),
            [(Role::Constant, _), (Role::Input, kind)] => (at_least, kind),
            _ => return None,
        };
        Some(Threshold {
            comparison,
            kind: Some(kind),
            range: f64::MIN..=f64::MAX,
            origin: self.origin,
        })
    }

    /// `None` if the mode has structured terms.
    fn signature(&self, terms: &Terms) -> Option<Signature> {
        let args = terms.args(self.shape);
        let is_structured = |&arg: &Term| !terms.is_var(arg) && !terms.is_ground(arg);
        if args.len() > MAX_ARITY || args.iter().any(is_structured) {
            return None;
        }
        let bits = |role: Role| {
            let places = self.places.iter().rev();
            places.fold(0, |bits, place| bits << 1 | u8::from(place.0 == role))
        };
        let constant = |&arg: &Term| if terms.is_var(arg) { Term::FREE } else { arg };
        Some(Signature {
            constants: args.iter().map(constant).collect(),
            types: Some(self.places.iter().map(|place| place.1).collect()),
            inputs: Some(bits(Role::Input)),
            unfilled: bits(Role::Constant),
            ..Signature::new(self.functor, self.origin)
        })
    }
}

/// Its recursion is bounded by [`MOST_PARTS`].
fn shape_of(
    terms: &mut Terms,
    term: Term,
    places: &mut Vec<(Role, Term)>,
    parts: &mut usize,
) -> Term {
    *parts += 1;
    let role = match terms.view(term) {
        ("+", &[kind]) => Some((Role::Input, kind)),
        ("-", &[kind]) => Some((Role::Output, kind)),
        ("#", &[kind]) => Some((Role::Constant, kind)),
        _ => None,
    };
    match (role, terms.functor(term)) {
        (Some(place), _) => {
            places.push(place);
            terms.var(places.len() - 1)
        }
        (None, Some((name, _))) if *parts <= MOST_PARTS => {
            let args = terms.args(term).to_vec().into_iter();
            let args: Vec<_> = args
                .map(|arg| shape_of(terms, arg, places, parts))
                .collect();
            terms.compound(name, &args)
        }
        _ => term,
    }
}

impl Modes {
    pub fn new() -> Self {
        Self {
            heads: Vec::new(),
            body: Vec::new(),
            determinations: Vec::new(),
            has_progols_types: false,
            settings: Settings::new(),
            restrictions: Restrictions::default(),
        }
    }

    /// Whether the clauses for `target` may use `mode`. A target without a determination may use all.
    pub fn determines(&self, target: Functor, mode: &Mode) -> bool {
        self.determinations.contains(&(target, mode.functor))
            || self.determinations.iter().all(|pair| pair.0 != target)
    }

    pub fn is_target(&self, functor: Functor) -> bool {
        self.heads.iter().any(|head| head.functor == functor)
    }

    /// Adds the negations of the body modes.
    pub fn negate(&mut self, engine: &mut Engine) {
        let is_negatable = |mode: &&Mode| !mode.is_lazy && !self.is_target(mode.functor);
        let modes = self.body.iter().filter(is_negatable);
        let negations = Vec::from_iter(modes.flat_map(|mode| mode.negations(engine)));
        self.body.extend(negations);
    }

    /// A predicate without directions gets one mode for each argument as the input.
    pub fn of(terms: &mut Terms, bias: &Bias) -> Self {
        let head = Mode::of(terms, &bias.head, bias.head.inputs.unwrap_or(u8::MAX));
        let mut body = Vec::new();
        for signature in &bias.body {
            let each_argument = || {
                (0..signature.functor.1.max(1))
                    .map(|position| 1 << position)
                    .collect()
            };
            let choices: Vec<u8> = signature
                .inputs
                .map_or_else(each_argument, |inputs| vec![inputs]);
            body.extend(
                choices
                    .into_iter()
                    .map(|inputs| Mode::of(terms, signature, inputs)),
            );
        }
        body.extend(bias.has_recursion.then(|| head.clone()));
        Self {
            heads: vec![head],
            body,
            settings: Settings {
                max_body: bias.max_body,
                max_clauses: bias.max_clauses,
                ..Settings::new()
            },
            ..Self::new()
        }
    }

    /// Removes the type `any`, and any type of the head's outputs that no body mode has.
    fn loosen_types(&self, terms: &Terms, bias: &mut Bias) {
        let is_in_a_body = |kind| {
            self.body
                .iter()
                .flat_map(|mode| &mode.places)
                .any(|place| place.1 == kind)
        };
        let is_output = |kind| self.heads[0].places.contains(&(Role::Output, kind));
        let is_loose =
            |kind: Term| terms.name(kind) == "any" || is_output(kind) && !is_in_a_body(kind);
        let signatures = bias.body.iter_mut().chain([&mut bias.head]);
        let types = signatures.flat_map(|signature| signature.types.iter_mut().flatten());
        types
            .filter(|kind| is_loose(**kind))
            .for_each(|kind| *kind = Term::FREE);
        bias.thresholds
            .iter_mut()
            .for_each(|test| test.kind = test.kind.filter(|&kind| !is_loose(kind)));
    }

    /// The same language for the exact search, or else what the task has that it cannot express.
    pub fn to_bias(&self, terms: &mut Terms) -> Result<Bias, &'static str> {
        const STRUCTURED: &str = "a mode with a structured term";
        let ([head], settings) = (&self.heads[..], &self.settings) else {
            return Err("several head modes");
        };
        let obstacles = [
            (settings.is_positive_only, "only positive examples"),
            (head.places.len() != head.functor.1, STRUCTURED),
            (
                head.places.iter().any(|place| place.0 == Role::Constant),
                "a constant in the head",
            ),
            (self.body.iter().any(|mode| mode.is_lazy), "`lazy_evaluate`"),
            (
                !self.restrictions.on_programs.is_empty(),
                "a constraint that calls the target",
            ),
            (settings.least_score.is_some(), "`minscore`"),
            (settings.least_share > 0.0, "`minposfrac`"),
            (self.body.len() > MAX_PREDICATES, "too many modes"),
        ];
        if let Some(&(_, obstacle)) = obstacles.iter().find(|obstacle| obstacle.0) {
            return Err(obstacle);
        }
        let mut bias = Bias::new(head.signature(terms).ok_or(STRUCTURED)?);
        for mode in &self.body {
            if mode.functor == head.functor {
                bias.has_recursion = true;
            } else if let Some(threshold) = mode.threshold(terms) {
                bias.thresholds.push(threshold);
            } else {
                bias.body.push(mode.signature(terms).ok_or(STRUCTURED)?);
            }
            bias.most_uses
                .extend(settings.most_uses.map(|most| (mode.functor.0, most)));
        }
        if self.has_progols_types {
            self.loosen_types(terms, &mut bias);
        }
        let new_variables = settings.most_new_variables.unwrap_or(MAX_VARS);
        bias.required &= !u16::from(bias.head.inputs.unwrap_or(0));
        bias.max_vars = MAX_VARS.min(head.functor.1 + new_variables);
        bias.max_body = settings.max_body;
        bias.max_clauses = settings.max_clauses;
        bias.depth = settings.depth;
        bias.restrictions = self.restrictions.clone();
        bias.has_repeats = true;
        Ok(bias)
    }
}
