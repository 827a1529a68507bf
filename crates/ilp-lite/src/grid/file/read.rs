//! Reads a model's file. Nothing in it is run.

use std::path::Path;

use search_core::grid::Action;
use search_core::input::{Error, ErrorKind, Place, Source, quoted};

use super::vocabulary::{
    Argument, Atom, BACKGROUND, DECLARATIONS, KEYS, TOPICS, VERSION, all_conditions, all_effects,
    condition_atom, effect_atom, is_known_to,
};
use crate::grid::evidence::{Case, MAX_EXAMPLES};
use crate::grid::frame::{HEALTH, Keys, MAX_TYPES, Type};
use crate::grid::model::{HEALTH_NAME, Model};
use crate::grid::rule::{Condition, Context, Effect, FLAGS, Literal, MODES, MOVER, Rule, Topic};
use crate::hash::Set;
use crate::prolog::{Dialect, Engine, Node, Term, Terms, read_file};

const MAX_RULES: usize = 10_000;
const FACTS: [&str; 7] = [
    "type",
    "keys",
    "slides",
    "left_out",
    "wraps",
    "example",
    "end_of_model",
];

impl Model {
    /// Reads a model's file.
    ///
    /// # Errors
    /// The file cannot be read, or [`parse`](Self::parse) refuses it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&read_file(path.as_ref())?)
    }

    /// Reads a model as it prints, or as a person has written it. The comments, the background and
    /// the examples may be left out.
    ///
    /// # Errors
    /// The text is no model, is cut short or of a later format, or has a clause that is outside
    /// the language of rules.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let (mut engine, mut background) = (Engine::new(), Set::default());
        let fixed = Source::new("background", &[DECLARATIONS, BACKGROUND].concat());
        engine.consult_with(&fixed, Dialect::Prolog, &mut |_, clause, _| {
            background.insert(clause);
            Ok(true)
        })?;
        let (mut model, mut has_begun, mut has_ended) = (Self::empty(0), false, false);
        let no_model = |place: Place<'_>| {
            place.syntax("a model begins with `model_format(1).`: `learn-game --out` writes one")
        };
        engine.consult_with(source, Dialect::Prolog, &mut |engine, clause, origin| {
            let reader = Reader {
                terms: &engine.terms,
                place: engine.place(origin),
            };
            match engine.terms.view(clause) {
                ("model_format", &[version]) if !has_begun => {
                    reader.check_version(version)?;
                    has_begun = true;
                }
                _ if !has_begun => return Err(no_model(reader.place)),
                _ if has_ended => {
                    return Err(reader
                        .place
                        .syntax("a clause follows `end_of_model.`: move it up"));
                }
                ("end_of_model", []) => has_ended = true,
                _ if background.contains(&clause) => {}
                _ => reader.add_clause(&mut model, clause, &background)?,
            }
            Ok(true)
        })?;
        let end = source.place(source.text().lines().count().max(1));
        if !has_begun {
            return Err(no_model(source.place(1)));
        } else if !has_ended {
            return Err(end.syntax("the file is cut short: a model ends with `end_of_model.`"));
        } else if model.names.is_empty() {
            return Err(end.syntax("the model has no types: declare the first as `type(0, NAME).`"));
        }
        model.rules.sort_by_key(|rule| rule.effect);
        Ok(model)
    }
}

/// Reads the parts of one clause.
struct Reader<'a> {
    terms: &'a Terms,
    place: Place<'a>,
}

impl Reader<'_> {
    fn expected(&self, what: &str, term: Term) -> Error {
        let found = if self.terms.is_var(term) {
            "a variable".into()
        } else {
            quoted(&self.terms.show(term))
        };
        self.place
            .syntax(format!("expected {what}, and found {found}"))
    }

    fn check_version(&self, term: Term) -> Result<(), Error> {
        match self.terms.node(term) {
            Node::Int(VERSION) => Ok(()),
            Node::Int(later) if later > VERSION => {
                let message = format!("the model has format {later}, which needs a later release");
                Err(self.place.error(ErrorKind::Unsupported, message))
            }
            _ => Err(self.expected("the number of a format", term)),
        }
    }

    fn add_clause(
        &self,
        model: &mut Model,
        clause: Term,
        background: &Set<Term>,
    ) -> Result<(), Error> {
        match self.terms.view(clause) {
            ("type", &[number, name]) => self.add_type(model, number, name)?,
            ("keys", &[kind, keys]) => {
                let keys = self
                    .items(keys)?
                    .into_iter()
                    .map(|it| Ok(Action::ALL[self.word("key", it, &KEYS)?]));
                let keys = Keys::of(keys.collect::<Result<Vec<_>, Error>>()?);
                let kind = usize::from(self.kind(model, kind)?);
                if model.info.keys[kind].replace(keys).is_some() {
                    return Err(self.place.syntax(format!(
                        "{} has its keys already",
                        quoted(&model.names[kind])
                    )));
                }
            }
            ("slides", &[kind]) => model.info.sliding |= 1 << self.kind(model, kind)?,
            ("left_out", &[kind]) => model.info.ignored |= 1 << self.kind(model, kind)?,
            ("wraps", []) => model.info.wraps = true,
            ("example", &[topic, count, contexts, effects]) => {
                self.place.check_limit(
                    model.evidence.examples().len() + 1,
                    MAX_EXAMPLES,
                    "examples",
                )?;
                let times = self
                    .terms
                    .natural(count)
                    .and_then(|it| u32::try_from(it).ok())
                    .filter(|&it| it > 0);
                let times = times.ok_or_else(|| self.expected("a count above 0", count))?;
                let case = self.case(model, topic, contexts, effects)?;
                model.evidence.add(case, times);
            }
            (":-" | "?-", [_]) => return Err(self.place.unsupported("a directive in a model")),
            _ => {
                let head_of = |clause| self.terms.functor(self.terms.head_and_body(clause).0);
                if background.iter().any(|&it| head_of(it) == head_of(clause)) {
                    let name = quoted(self.terms.name(self.terms.head_and_body(clause).0));
                    return Err(self.place.syntax(format!(
                        "{name} belongs to the background, which cannot be changed"
                    )));
                }
                self.place
                    .check_limit(model.rules.len() + 1, MAX_RULES, "rules")?;
                let rule = self.rule(model, clause)?;
                model.rules.push(rule);
            }
        }
        Ok(())
    }

    fn add_type(&self, model: &mut Model, number: Term, name: Term) -> Result<(), Error> {
        let (next, text) = (model.names.len(), self.terms.name(name));
        self.place.check_limit(next + 1, MAX_TYPES, "types")?;
        if self.terms.natural(number) != Some(next) {
            return Err(self.expected(&format!("type {next} next"), number));
        } else if !self.terms.is_atom(name) {
            return Err(self.expected("a name in lower case or in single quotes", name));
        } else if text == HEALTH_NAME || model.names.iter().any(|it| it == text) {
            return Err(self
                .place
                .syntax(format!("the name {} is taken", quoted(text))));
        }
        model.names.push(text.into());
        Ok(())
    }

    fn rule(&self, model: &Model, clause: Term) -> Result<Rule, Error> {
        let (head, goals) = self.terms.head_and_body(clause);
        let effect = self.effect(model, head, 1)?;
        let subject = self.terms.args(head)[0];
        if !self.terms.is_var(subject) {
            return Err(self.expected("a variable for the step", subject));
        }
        let mut body = Vec::new();
        for goal in self
            .terms
            .conjuncts(goals)
            .into_iter()
            .filter(|&it| it != Term::TRUE)
        {
            let (is_negated, goal) = match self.terms.view(goal) {
                ("\\+" | "not", &[goal]) => (true, goal),
                _ => (false, goal),
            };
            let condition = self.condition(model, goal, 1)?;
            let [name, head] = [goal, head].map(|it| quoted(self.terms.name(it)));
            if self.terms.args(goal)[0] != subject {
                return Err(self.place.syntax(format!(
                    "{name} must begin with the same variable as {head}"
                )));
            } else if !is_known_to(effect, condition) {
                return Err(self
                    .place
                    .syntax(format!("a rule for {head} cannot ask for {name}")));
            }
            body.push(Literal {
                is_negated,
                condition,
            });
        }
        Ok(Rule { effect, body })
    }

    fn case(
        &self,
        model: &Model,
        topic: Term,
        contexts: Term,
        effects: Term,
    ) -> Result<Case, Error> {
        let topic = TOPICS[self.word("topic", topic, &TOPICS.map(|it| it.1))?].0;
        let mut case = Case {
            topic,
            contexts: Vec::new(),
            effects: Vec::new(),
        };
        for facts in self.items(contexts)? {
            let mut context = Context::default();
            for fact in self.items(facts)? {
                match self.condition(model, fact, 0)? {
                    Condition::Flag(flag) => context.facts[FLAGS] |= flag,
                    Condition::Has(set, kind) => context.facts[set] |= 1 << kind,
                    Condition::AtLeast(quantity, amount) => context.amounts.set(quantity, amount),
                }
            }
            if topic != Topic::Position && context.facts[MOVER].count_ones() != 1 {
                return Err(self.expected("a step with one `mover`", facts));
            }
            let has_one_mode = (context.facts[FLAGS] & MODES).count_ones() == 1;
            if matches!(topic, Topic::Step | Topic::Tick) && !has_one_mode {
                return Err(self.expected(
                    "a step with one of `moves`, `bumps`, `uses` and `rests`",
                    facts,
                ));
            }
            case.contexts.push(context);
        }
        if case.contexts.is_empty() {
            return Err(self.expected("at least one list of facts", contexts));
        }
        for term in self.items(effects)? {
            let effect = self.effect(model, term, 0)?;
            if effect.topic() != topic {
                return Err(self.expected("an effect of this example's topic", term));
            }
            case.effects.push(effect);
        }
        Ok(case)
    }

    fn effect(&self, model: &Model, term: Term, skipped: usize) -> Result<Effect, Error> {
        self.look_up(
            model,
            (term, skipped),
            ("effect", &FACTS),
            all_effects,
            effect_atom,
        )
    }

    fn condition(&self, model: &Model, term: Term, skipped: usize) -> Result<Condition, Error> {
        self.look_up(
            model,
            (term, skipped),
            ("condition", &[]),
            all_conditions,
            condition_atom,
        )
    }

    /// The one of `all` that is written as `term`, after its `skipped` arguments.
    fn look_up<T: Copy>(
        &self,
        model: &Model,
        (term, skipped): (Term, usize),
        (what, near_misses): (&str, &[&str]),
        all: fn([i32; 2]) -> Vec<T>,
        atom: fn(T) -> Atom,
    ) -> Result<T, Error> {
        let ((name, given), forms) = (self.terms.view(term), all([0, 0]));
        let Some(index) = forms.iter().position(|&it| atom(it).0 == name) else {
            let known = forms
                .iter()
                .map(|&it| atom(it).0)
                .chain(near_misses.iter().copied());
            return Err(match name {
                _ if near_misses.contains(&name) => self
                    .place
                    .syntax(format!("{} is a fact, with other arguments", quoted(name))),
                "" | ";" | "->" | "," => self.expected(&format!("a single {what}"), term),
                _ => self.place.unknown(what, name, known),
            });
        };
        let form = atom(forms[index]).1;
        if given.len() != skipped + form.len() {
            let (name, wanted) = (quoted(name), skipped + form.len());
            return Err(self.place.syntax(format!(
                "{name} takes {wanted} arguments here, and has {}",
                given.len()
            )));
        }
        let mut values = [0; 2];
        for ((value, argument), &term) in values.iter_mut().zip(form).zip(&given[skipped..]) {
            *value = match argument {
                Argument::Resource(_) if self.terms.view(term) == (HEALTH_NAME, &[]) => {
                    HEALTH.into()
                }
                Argument::Type(_) | Argument::Resource(_) => self.kind(model, term)?.into(),
                Argument::Way(_) => self.word("direction", term, &KEYS[..4])? as i32,
                Argument::Number(_) => match self.terms.node(term) {
                    Node::Int(number) if i32::try_from(number).is_ok() => number as i32,
                    _ => return Err(self.expected("a whole number of at most 32 bits", term)),
                },
            };
        }
        Ok(all(values)[index])
    }

    fn kind(&self, model: &Model, term: Term) -> Result<Type, Error> {
        Ok(self.word("type", term, &model.names)? as Type)
    }

    /// Its place among the `known` words.
    fn word(&self, what: &str, term: Term, known: &[impl AsRef<str>]) -> Result<usize, Error> {
        if !self.terms.is_atom(term) {
            return Err(self.expected(&format!("the name of a {what}"), term));
        }
        let (name, known) = (self.terms.name(term), known.iter().map(AsRef::as_ref));
        known
            .clone()
            .position(|it| it == name)
            .ok_or_else(|| self.place.unknown(what, name, known))
    }

    fn items(&self, term: Term) -> Result<Vec<Term>, Error> {
        match self.terms.items(term) {
            (items, Term::NIL) => Ok(items),
            _ => Err(self.expected("a list", term)),
        }
    }
}
