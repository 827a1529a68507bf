//! The bottom clause: all that the background knowledge says about one example, within the modes.

use super::instances::matched;
use crate::clock::{Clock, Stop};
use crate::hash::{Map, Set};
use crate::prolog::{Engine, Halt, Term};
use crate::task::{Mode, Modes, Role};

const DEFAULT_DEPTH: usize = 3;
const MOST_LITERALS: usize = 2_000;
const MOST_CALLS_FOR_A_MODE: usize = 20_000;
/// How many literals one answer may give, where the head has several variables for its values.
const MOST_VARIANTS: usize = 36;
/// How many of the examples' values are tried as a constant that a predicate cannot give.
const MOST_GUESSED_CONSTANTS: usize = 40;

#[derive(Clone)]
pub struct Literal {
    pub goal: Term,
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    pub kind: Kind,
}

impl Default for Literal {
    fn default() -> Self {
        Self {
            goal: Term::TRUE,
            inputs: Vec::new(),
            outputs: Vec::new(),
            kind: Kind::Plain,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Recursive,
    /// Two variables of the head are one. It is written by giving them one name.
    Merge,
    /// Its constants are still to be found: the number of its mode, and what stands in each place.
    Lazy(usize, Vec<Term>),
}

pub struct Bottom {
    pub head: Literal,
    /// A literal's inputs are bound by the head or by literals before it.
    pub body: Vec<Literal>,
    pub variables: usize,
}

/// A value with its type.
type Typed = (Term, Term);
/// The answers to a call, and how it ended.
type Answers = (Vec<Vec<Term>>, Result<(), Halt>);

struct Saturation<'a> {
    engine: &'a mut Engine,
    modes: &'a Modes,
    /// Each value of each type has its own variable, or one for each place in a split head.
    variables: Map<Typed, Vec<usize>>,
    count: usize,
    head_outputs: Vec<Typed>,
    /// The values that may be inputs.
    known: Vec<Typed>,
    /// Those that the layer in hand has found.
    found: Vec<Typed>,
}

/// `None` if `example` fits no head mode. `looping` has the body modes that hit a limit.
pub fn saturate(
    engine: &mut Engine,
    clock: &mut Clock,
    modes: &Modes,
    (example, positives): (Term, &[Term]),
    looping: &mut Set<usize>,
) -> Result<Option<Bottom>, Stop> {
    let mut heads = modes.heads.iter();
    let Some((head_mode, values)) =
        heads.find_map(|mode| Some((mode, matched(engine, mode, example)?)))
    else {
        return Ok(None);
    };
    let mut saturation = Saturation {
        engine,
        modes,
        variables: Map::default(),
        count: 0,
        head_outputs: Vec::new(),
        known: Vec::new(),
        found: Vec::new(),
    };
    let (head, mut body) = saturation.head(head_mode, &values);
    let (mut seen, mut old) = (Set::from_iter([head.goal]), 0);
    for layer in 0..modes.settings.depth.unwrap_or(DEFAULT_DEPTH) {
        for (number, mode) in modes.body.iter().enumerate() {
            if !modes.determines(head_mode.functor, mode) {
                continue;
            }
            for call in saturation.calls(mode, (layer > 0).then_some(old)) {
                if body.len() >= MOST_LITERALS || looping.contains(&number) {
                    break;
                }
                let (mut answers, mut ended) = saturation.answers(clock, mode, &call)?;
                if ended == Err(Halt::Unbound)
                    && mode.places.iter().any(|place| place.0 == Role::Constant)
                {
                    ended = Ok(());
                    for call in saturation.with_constants(mode, &call, (head_mode, positives)) {
                        let (more, its_end) = saturation.answers(clock, mode, &call)?;
                        answers.extend(more);
                        ended = ended.and(its_end);
                    }
                }
                if let Err(halt) = ended {
                    saturation.engine.warn_of(&halt, mode.functor, mode.origin);
                    looping.extend(
                        (halt.is_limit() && !modes.is_target(mode.functor)).then_some(number),
                    );
                }
                for answer in answers {
                    let literals = saturation.literals(number, &answer).into_iter();
                    body.extend(literals.filter(|literal| seen.insert(literal.goal)));
                }
            }
        }
        old = saturation.known.len();
        // Terms are numbered as the background knowledge first mentions them, so its order shows here.
        saturation.found.sort_unstable();
        saturation.known.append(&mut saturation.found);
    }
    Ok(Some(Bottom {
        head,
        body,
        variables: saturation.count,
    }))
}

impl Saturation<'_> {
    fn new_variable(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }

    /// The head, and the literals that merge its variables for equal values.
    fn head(&mut self, mode: &Mode, values: &[Term]) -> (Literal, Vec<Literal>) {
        let (mut head, mut merges, mut args) = (Literal::default(), Vec::new(), Vec::new());
        for (&value, &(role, kind)) in values.iter().zip(&mode.places) {
            if role == Role::Constant {
                args.push(value);
                continue;
            }
            let earlier = self
                .variables
                .get(&(value, kind))
                .cloned()
                .unwrap_or_default();
            let variable = match earlier.first() {
                Some(&first) if self.modes.settings.splits_head != Some(true) => first,
                _ => {
                    let variable = self.new_variable();
                    self.variables
                        .entry((value, kind))
                        .or_default()
                        .push(variable);
                    merges.extend(earlier.iter().map(|&other| [other, variable]));
                    variable
                }
            };
            args.push(self.engine.terms.var(variable));
            if role == Role::Output {
                head.outputs.push(variable);
                self.head_outputs.push((value, kind));
            } else {
                head.inputs.push(variable);
                self.known
                    .extend((!self.known.contains(&(value, kind))).then_some((value, kind)));
            }
        }
        let terms = &mut self.engine.terms;
        head.goal = terms.substitute(mode.shape, &args);
        let merge = |pair: [usize; 2]| {
            let sides = pair.map(|variable| terms.var(variable));
            let has_input = pair.iter().any(|variable| head.inputs.contains(variable));
            has_input.then(|| Literal {
                goal: terms.named("=", &sides),
                inputs: Vec::new(),
                outputs: pair.into(),
                kind: Kind::Merge,
            })
        };
        let merges = merges.into_iter().filter_map(merge).collect();
        (head, merges)
    }

    /// The first answers to `call`, up to the mode's recall.
    fn answers(&mut self, clock: &mut Clock, mode: &Mode, call: &[Term]) -> Result<Answers, Stop> {
        if mode.is_lazy && mode.places.iter().all(|place| place.0 != Role::Output) {
            return Ok((vec![call.to_vec()], Ok(())));
        }
        let mut answers = Vec::new();
        let ended = self.engine.solve(mode.shape, call, |terms, answer| {
            let is_known = |(&value, place): (&Term, &(Role, Term))| {
                terms.is_ground(value) || place.0 == Role::Wildcard
            };
            answers.extend(
                answer
                    .iter()
                    .zip(&mode.places)
                    .all(is_known)
                    .then(|| answer.to_vec()),
            );
            answers.len() < mode.recall
        });
        clock.spend(20 + 4 * self.engine.steps_taken)?;
        Ok((answers, ended))
    }

    /// `call` with guesses for its constants: its own inputs, and what the `positives` have of
    /// their types. A comparison such as `+x =< #x` gives none by itself.
    fn with_constants(
        &mut self,
        mode: &Mode,
        call: &[Term],
        (head, positives): (&Mode, &[Term]),
    ) -> Vec<Vec<Term>> {
        let mut guesses = Vec::from_iter(call.iter().copied().filter(|&value| value != Term::FREE));
        for &example in positives
            .iter()
            .step_by(positives.len().div_ceil(MOST_GUESSED_CONSTANTS).max(1))
        {
            let values = matched(self.engine, head, example).unwrap_or_default();
            for (value, &(_, kind)) in values.into_iter().zip(&head.places) {
                let is_new =
                    mode.places.contains(&(Role::Constant, kind)) && !guesses.contains(&value);
                guesses.extend((is_new && self.engine.terms.is_ground(value)).then_some(value));
            }
        }
        let choices = call
            .iter()
            .zip(&mode.places)
            .map(|(&value, place)| match place.0 {
                Role::Constant => guesses.clone(),
                _ => vec![value],
            });
        product(choices, MOST_LITERALS)
    }

    /// The variables for `value` in a place of type `kind`.
    fn variables_of(&mut self, value: Term, (role, kind): (Role, Term)) -> Vec<usize> {
        let is_same = |other: &&Typed| other.0 == value;
        let typed = match role {
            Role::Wildcard => return vec![self.new_variable()],
            Role::Input if self.is_any(kind) => self.known.iter().find(is_same),
            _ if self.variables.contains_key(&(value, kind)) => None,
            _ if self.modes.has_progols_types => self.head_outputs.iter().find(is_same),
            _ => None,
        };
        let variables = match self.variables.get(typed.unwrap_or(&(value, kind))) {
            Some(variables) => variables.clone(),
            None => vec![self.new_variable()],
        };
        self.variables
            .entry((value, kind))
            .or_insert_with(|| variables.clone());
        if role == Role::Output
            && !self.known.contains(&(value, kind))
            && !self.found.contains(&(value, kind))
        {
            self.found.push((value, kind));
        }
        variables
    }

    fn is_any(&self, kind: Term) -> bool {
        self.modes.has_progols_types && self.engine.terms.name(kind) == "any"
    }

    /// Body mode `number` with variables for `values`.
    fn literals(&mut self, number: usize, values: &[Term]) -> Vec<Literal> {
        let (modes, mode) = (self.modes, &self.modes.body[number]);
        let choices = values
            .iter()
            .zip(&mode.places)
            .map(|(&value, &place)| match place.0 {
                Role::Constant => vec![0],
                _ => self.variables_of(value, place),
            });
        let variants = product(choices, MOST_VARIANTS);
        let literal = |variables: Vec<usize>| {
            let (terms, mut literal, mut args) =
                (&mut self.engine.terms, Literal::default(), Vec::new());
            for ((variable, &value), &(role, _)) in
                variables.into_iter().zip(values).zip(&mode.places)
            {
                args.push(match role {
                    Role::Constant if mode.is_lazy => Term::NIL,
                    Role::Constant => value,
                    _ => terms.var(variable),
                });
                match role {
                    Role::Input => literal.inputs.push(variable),
                    Role::Output => literal.outputs.push(variable),
                    Role::Constant | Role::Wildcard => {}
                }
            }
            literal.goal = terms.substitute(mode.shape, &args);
            if mode.is_lazy {
                literal.kind = Kind::Lazy(number, args);
            } else if modes.is_target(mode.functor) {
                literal.kind = Kind::Recursive;
            }
            literal
        };
        variants.into_iter().map(literal).collect()
    }

    /// Each way to give `mode` its inputs. After the first layer, one of them is not among the `old`.
    fn calls(&self, mode: &Mode, old: Option<usize>) -> Vec<Vec<Term>> {
        let choices = mode.places.iter().map(|&(role, kind)| {
            let fits = |&index: &usize| self.known[index].1 == kind || self.is_any(kind);
            match role {
                Role::Input => (0..self.known.len()).filter(fits).map(Some).collect(),
                _ => vec![None],
            }
        });
        let value = |index: Option<usize>| index.map_or(Term::FREE, |index| self.known[index].0);
        product(choices, MOST_CALLS_FOR_A_MODE)
            .into_iter()
            .filter(|call| old.is_none() || call.iter().any(|&index| index >= old))
            .map(|call| call.into_iter().map(value).collect())
            .collect()
    }
}

/// The first `most` ways to take one of each of `choices`.
fn product<T: Copy>(choices: impl Iterator<Item = Vec<T>>, most: usize) -> Vec<Vec<T>> {
    choices.fold(vec![Vec::new()], |starts, choice| {
        let longer = |start: &Vec<T>| {
            Vec::from_iter(choice.iter().map(|&next| [&start[..], &[next]].concat()))
        };
        starts.iter().flat_map(longer).take(most).collect()
    })
}
