//! Writes a model as Prolog.

use std::fmt;

use super::vocabulary::{
    Argument, Atom, BACKGROUND, DECLARATIONS, KEYS, TOPICS, VERSION, condition_atom, effect_atom,
    name_in,
};
use super::words::in_words;
use crate::grid::evidence::Example;
use crate::grid::frame::{Type, types_in};
use crate::grid::model::{HEALTH_NAME, Model};
use crate::grid::rule::{Condition, Context, Rule};
use crate::prolog::atom_text;

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

impl Model {
    /// Each rule as a Prolog clause, with a sentence that says the same.
    pub fn rules(&self) -> Vec<(String, String)> {
        let name = |kind| self.name_of(kind);
        self.rules
            .iter()
            .map(|rule| (self.clause(rule), in_words(rule, &name)))
            .collect()
    }

    fn name_of(&self, kind: Type) -> String {
        atom_text(
            self.names
                .get(usize::from(kind))
                .map_or(HEALTH_NAME, |it| it),
        )
    }

    fn term(&self, (name, arguments): Atom, subject: Option<&str>) -> String {
        let texts = arguments.into_iter().map(|argument| match argument {
            Argument::Type(kind) | Argument::Resource(kind) => self.name_of(kind),
            Argument::Way(way) => KEYS[usize::from(way)].into(),
            Argument::Number(number) => number.to_string(),
        });
        match Vec::from_iter(subject.map(String::from).into_iter().chain(texts)).join(", ") {
            all if all.is_empty() => name.into(),
            all => format!("{name}({all})"),
        }
    }

    fn clause(&self, rule: &Rule) -> String {
        if rule.body.is_empty() {
            return self.term(effect_atom(rule.effect), Some("_")) + ".";
        }
        let body = rule.body.iter().map(|literal| {
            let sign = if literal.is_negated { "\\+ " } else { "" };
            format!(
                "{sign}{}",
                self.term(condition_atom(literal.condition), Some("S"))
            )
        });
        let head = self.term(effect_atom(rule.effect), Some("S"));
        format!("{head} :- {}.", Vec::from_iter(body).join(", "))
    }

    fn example(&self, example: &Example) -> String {
        let facts = |context: &Context| {
            let amounts = context
                .amounts
                .iter()
                .map(|it| Condition::AtLeast(it.0, it.1));
            let all = Condition::all_in(context.facts).chain(amounts);
            list(all.map(|it| self.term(condition_atom(it), None)))
        };
        format!(
            "example({}, {}, {}, {}).",
            name_in(&TOPICS, &example.topic),
            example.count(),
            list(example.contexts.iter().map(facts)),
            list(
                example
                    .effects()
                    .iter()
                    .map(|&it| self.term(effect_atom(it), None))
            ),
        )
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "% The rules of a grid game. S is one sprite's step, or for won and lost a position."
        )?;
        writeln!(f, "model_format({VERSION}).\n{DECLARATIONS}")?;
        writeln!(f, "% The types, by their numbers in the observation.")?;
        for kind in 0..self.names.len() as Type {
            writeln!(f, "type({kind}, {}).", self.name_of(kind))?;
        }
        for (keys, kind) in self.info.keys.iter().zip(0..) {
            if let Some(keys) = keys {
                let (name, keys) = (
                    self.name_of(kind),
                    list(keys.iter().map(|it| KEYS[it as usize].into())),
                );
                writeln!(
                    f,
                    "% The keys that the avatar has as {name}.\nkeys({name}, {keys})."
                )?;
            }
        }
        for name in types_in(self.info.sliding).map(|it| self.name_of(it)) {
            writeln!(
                f,
                "% Once it is set going, {name} goes on by itself.\nslides({name})."
            )?;
        }
        for name in types_in(self.info.ignored).map(|it| self.name_of(it)) {
            writeln!(
                f,
                "% No rule explains how {name} comes and goes.\nleft_out({name})."
            )?;
        }
        if self.info.wraps {
            writeln!(
                f,
                "% A step over the edge comes in on the far side.\nwraps."
            )?;
        }
        for (clause, words) in self.rules() {
            writeln!(f, "\n% {words}\n{clause}")?;
        }
        writeln!(f, "\n{BACKGROUND}")?;
        writeln!(
            f,
            "% What was seen, to learn again from: the topic, how often, the steps, and their effects."
        )?;
        for example in self.evidence.examples() {
            writeln!(f, "{}", self.example(example))?;
        }
        writeln!(f, "\nend_of_model.")
    }
}
