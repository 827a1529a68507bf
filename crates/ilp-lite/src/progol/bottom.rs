//! The bottom clause: all that the background knowledge says about one example, within the modes.

use crate::clock::{Clock, Stop};
use crate::hash::{Map, Set};
use crate::prolog::{Engine, Halt, Term};
use crate::task::{Mode, Modes, Role};

const MOST_LITERALS: usize = 2_000;
const MOST_CALLS_FOR_A_MODE: usize = 20_000;

pub struct Literal {
    pub goal: Term,
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
    pub is_recursive: bool,
}

pub struct Bottom {
    pub head: Literal,
    /// A literal's inputs are bound by the head or by literals before it.
    pub body: Vec<Literal>,
    pub variables: usize,
}

struct Saturation<'a> {
    engine: &'a mut Engine,
    /// Each value of each type has its own variable.
    variables: Map<(Term, Term), usize>,
    /// The values that may be inputs, with their types.
    known: Vec<(Term, Term)>,
    /// Those that the layer in hand has found.
    found: Vec<(Term, Term)>,
}

/// `None` if `example` fits no head mode. `looping` has the body modes that hit the step limit.
pub fn saturate(
    engine: &mut Engine,
    clock: &mut Clock,
    modes: &Modes,
    example: Term,
    looping: &mut Set<usize>,
) -> Result<Option<Bottom>, Stop> {
    let mut saturation = Saturation {
        engine,
        variables: Map::default(),
        known: Vec::new(),
        found: Vec::new(),
    };
    let Some(head) = modes
        .heads
        .iter()
        .find_map(|mode| saturation.head(mode, example))
    else {
        return Ok(None);
    };
    let (mut body, mut seen, mut old) = (Vec::new(), Set::from_iter([head.goal]), 0);
    for layer in 0..modes.depth {
        for (number, mode) in modes.body.iter().enumerate() {
            for inputs in saturation.calls(mode, (layer > 0).then_some(old)) {
                if body.len() >= MOST_LITERALS || looping.contains(&number) {
                    break;
                }
                let mut answers = Vec::new();
                let ended = saturation
                    .engine
                    .solve(mode.shape, &inputs, |terms, answer| {
                        answers.extend(
                            answer
                                .iter()
                                .all(|&value| terms.is_ground(value))
                                .then(|| answer.to_vec()),
                        );
                        answers.len() < mode.recall
                    });
                if let Err(halt) = ended {
                    saturation.engine.warn_of(&halt, mode.functor, mode.origin);
                    looping.extend((halt == Halt::StepLimit).then_some(number));
                }
                clock.spend(20 + 4 * saturation.engine.steps_taken)?;
                let is_recursive = modes.heads.iter().any(|head| head.functor == mode.functor);
                let literals = answers.iter().map(|answer| Literal {
                    is_recursive,
                    ..saturation.literal(mode, answer, Role::Output)
                });
                body.extend(literals.filter(|literal| seen.insert(literal.goal)));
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
        variables: saturation.variables.len(),
    }))
}

impl Saturation<'_> {
    fn head(&mut self, mode: &Mode, example: Term) -> Option<Literal> {
        let equals = self.engine.terms.atom("=");
        let (goal, mut values) = (
            self.engine.terms.compound(equals, &[mode.shape, example]),
            None,
        );
        let matched = self.engine.solve(goal, &[], |_, answer| {
            values.replace(answer.to_vec()).is_some()
        });
        let head = self.literal(mode, &values.filter(|_| matched.is_ok())?, Role::Input);
        self.known.append(&mut self.found);
        Some(head)
    }

    /// `mode` with variables for `values`. Those in the role `giving` become inputs for later calls.
    fn literal(&mut self, mode: &Mode, values: &[Term], giving: Role) -> Literal {
        let (mut inputs, mut outputs, mut args) = (Vec::new(), Vec::new(), Vec::new());
        for (&value, &(role, kind)) in values.iter().zip(&mode.places) {
            if role == Role::Constant {
                args.push(value);
                continue;
            }
            let next = self.variables.len();
            let variable = *self.variables.entry((value, kind)).or_insert(next);
            if role == Role::Input {
                &mut inputs
            } else {
                &mut outputs
            }
            .push(variable);
            args.push(self.engine.terms.var(variable));
            if role == giving
                && !self.known.contains(&(value, kind))
                && !self.found.contains(&(value, kind))
            {
                self.found.push((value, kind));
            }
        }
        Literal {
            goal: self.engine.terms.substitute(mode.shape, &args),
            inputs,
            outputs,
            is_recursive: false,
        }
    }

    /// Each way to give `mode` its inputs. After the first layer, one of them is not among the `old`.
    fn calls(&self, mode: &Mode, old: Option<usize>) -> Vec<Vec<Term>> {
        let mut calls = vec![(Vec::new(), old.is_none())];
        for &(role, kind) in &mode.places {
            let known = self
                .known
                .iter()
                .enumerate()
                .filter(|(_, known)| known.1 == kind);
            let choices: Vec<_> = match role {
                Role::Input => known
                    .map(|(index, known)| (known.0, Some(index) >= old))
                    .collect(),
                _ => vec![(Term::FREE, false)],
            };
            let extend = |(values, is_new): &(Vec<Term>, bool)| {
                Vec::from_iter(
                    choices
                        .iter()
                        .map(|choice| ([&values[..], &[choice.0]].concat(), *is_new || choice.1)),
                )
            };
            calls = calls
                .iter()
                .flat_map(extend)
                .take(MOST_CALLS_FOR_A_MODE)
                .collect();
        }
        calls
            .into_iter()
            .filter(|call| call.1)
            .map(|call| call.0)
            .collect()
    }
}
