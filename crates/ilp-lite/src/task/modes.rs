//! Progol's mode declarations, and how they and a Popper bias stand for each other.

use search_core::input::Error;

use super::bias::{Bias, MAX_ARITY, MAX_BODY, MAX_PREDICATES, MAX_VARS, Signature};
use crate::prolog::{Engine, Functor, Origin, Term, Terms};

const MOST_PARTS: usize = 100;
/// What Progol takes `*` for.
const ANY_RECALL: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    Constant,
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
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Modes {
    pub heads: Vec<Mode>,
    pub body: Vec<Mode>,
    /// How many layers of new variables the bottom clause has.
    pub depth: usize,
    pub max_body: usize,
    /// How many clauses one search may test.
    pub nodes: usize,
    /// How many negative examples a clause may cover.
    pub noise: usize,
    /// Whether a clause has to cover more examples than its size and its mistakes.
    pub must_compress: bool,
    pub fewest_positives: usize,
    pub is_positive_only: bool,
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
            origin,
        }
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
    /// No modes yet, and settings wide enough for most tasks.
    pub fn new() -> Self {
        Self {
            heads: Vec::new(),
            body: Vec::new(),
            depth: 3,
            max_body: 6,
            nodes: 5_000,
            noise: 0,
            must_compress: false,
            fewest_positives: 1,
            is_positive_only: false,
        }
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
            max_body: bias.max_body,
            ..Self::new()
        }
    }

    /// The same language for the exact search, if that can express it.
    pub fn to_bias(&self, engine: &Engine) -> Option<Bias> {
        let [head] = &self.heads[..] else { return None };
        let is_plain = head.places.len() == head.functor.1
            && head.places.iter().all(|place| place.0 != Role::Constant);
        let mut bias = Bias::new(head.signature(&engine.terms).filter(|_| is_plain)?);
        for mode in &self.body {
            if mode.functor == head.functor {
                bias.has_recursion = true;
            } else {
                bias.body.push(mode.signature(&engine.terms)?);
            }
        }
        bias.required &= !u16::from(bias.head.inputs?);
        bias.max_vars = MAX_VARS;
        bias.max_body = self.max_body.min(MAX_BODY);
        bias.has_repeats = true;
        (bias.body.len() <= MAX_PREDICATES).then_some(bias)
    }
}
