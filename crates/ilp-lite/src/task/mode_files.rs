//! Reads Progol's and Aleph's files: background knowledge with mode declarations and settings.

use search_core::input::{Error, Source};

use super::bias::MAX_BODY;
use super::modes::{Mode, Modes};
use super::{Example, Examples, Task};
use crate::prolog::{Dialect, Engine, Functor, Origin, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Background,
    Positives,
    Negatives,
}

struct ModeFile {
    modes: Modes,
    examples: Examples,
    determinations: Vec<(Functor, Functor)>,
    section: Section,
}

/// `examples` are Aleph's `.f` and `.n` files. Progol keeps its examples in `background`.
pub fn read(background: &Source, examples: [Option<&Source>; 2]) -> Result<Task, Error> {
    let mut engine = Engine::new();
    let mut file = ModeFile {
        modes: Modes::new(),
        examples: Examples::default(),
        determinations: Vec::new(),
        section: Section::Background,
    };
    let sections = [Section::Background, Section::Positives, Section::Negatives];
    for (source, section) in [Some(background)].into_iter().chain(examples).zip(sections) {
        file.section = section;
        if let Some(source) = source {
            engine.consult_with(source, Dialect::Progol, &mut |engine, term, origin| {
                file.take(engine, term, origin)
            })?;
        }
    }
    let ModeFile {
        mut modes,
        examples: mut found,
        determinations,
        ..
    } = file;
    if modes.heads.is_empty() {
        let message =
            "no `modeh` declaration says what to learn (for a Popper task, give its folder)";
        return Err(super::at_start(background.name(), message));
    }
    if !determinations.is_empty() {
        let is_determined = |mode: &Mode| {
            modes
                .heads
                .iter()
                .any(|head| determinations.contains(&(head.functor, mode.functor)))
        };
        modes.body = modes
            .body
            .iter()
            .filter(|mode| is_determined(mode))
            .cloned()
            .collect();
    }
    if found.positives.is_empty() {
        found.positives = modes
            .heads
            .iter()
            .flat_map(|head| take_facts(&mut engine, head.functor))
            .collect();
    }
    Task::from_modes(
        engine,
        modes,
        found,
        examples[0].unwrap_or(background).name(),
    )
}

/// Progol's positive examples are the facts of the predicates to learn.
fn take_facts(engine: &mut Engine, functor: Functor) -> Vec<Example> {
    if engine.origin_of(functor).is_none() {
        return Vec::new();
    }
    let clauses = std::mem::take(&mut engine.database.declare(functor).clauses);
    let (facts, rules): (Vec<_>, _) = clauses
        .into_iter()
        .partition(|clause| clause.is_ground_fact());
    engine.database.define(functor, rules);
    facts
        .iter()
        .map(|fact| Example {
            atom: fact.head,
            origin: fact.origin,
        })
        .collect()
}

impl ModeFile {
    /// True if `term` is not for the background knowledge.
    fn take(&mut self, engine: &mut Engine, term: Term, origin: Origin) -> Result<bool, Error> {
        let Some(goal) = engine.directive_of(term) else {
            let example = Example { atom: term, origin };
            match self.section {
                Section::Background => return Ok(false),
                Section::Positives => self.examples.positives.push(example),
                Section::Negatives => self.examples.negatives.push(example),
            }
            return Ok(true);
        };
        let is_target = |goal| {
            self.modes
                .heads
                .iter()
                .any(|head| Some(head.functor) == engine.terms.functor(goal))
        };
        match engine.terms.view(goal) {
            ("modeh", &[recall, atom]) => self
                .modes
                .heads
                .push(Mode::read(engine, recall, atom, origin)?),
            ("modeb" | "mode", &[recall, atom]) => self
                .modes
                .body
                .push(Mode::read(engine, recall, atom, origin)?),
            ("determination", &[head, body]) => {
                let pair = engine.indicated(head).zip(engine.indicated(body));
                let message = "`determination` needs two predicates, each as `name/arity`";
                self.determinations
                    .push(pair.ok_or_else(|| engine.place(origin).syntax(message))?);
            }
            ("set" | "aleph_set", &[name, value]) => self.set(engine, name, value, origin)?,
            ("set", &[name]) => self.set(engine, name, Term::TRUE, origin)?,
            ("begin_in_pos", []) => self.section = Section::Positives,
            ("begin_in_neg", []) => self.section = Section::Negatives,
            ("begin_bg" | "end_bg" | "end_in_pos" | "end_in_neg", []) => {
                self.section = Section::Background
            }
            ("aleph" | "aleph_read_all", []) => {}
            _ if is_target(goal) || self.section == Section::Negatives => {
                self.examples.negatives.push(Example { atom: goal, origin })
            }
            (",", &[first, _]) if is_target(first) => {
                return Err(engine.place(origin).unsupported("an integrity constraint"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set(
        &mut self,
        engine: &mut Engine,
        name: Term,
        value: Term,
        origin: Origin,
    ) -> Result<(), Error> {
        let (terms, modes) = (&engine.terms, &mut self.modes);
        let number = |least: usize, most: usize| {
            let message = format!(
                "{} needs a number from {least} to the limit of {most}",
                engine.quote(name)
            );
            let number = terms
                .natural(value)
                .filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| engine.place(origin).syntax(message))
        };
        match (terms.name(name), terms.name(value)) {
            ("i", _) => modes.depth = number(1, MAX_BODY)?,
            ("c", _) => modes.max_body = number(1, MAX_BODY)?,
            ("clauselength", _) => modes.max_body = number(2, MAX_BODY + 1)? - 1,
            ("nodes", _) => modes.nodes = number(1, 10_000_000)?,
            ("noise", _) => modes.noise = number(0, 10_000_000)?,
            ("minpos", _) => modes.fewest_positives = number(1, 10_000_000)?,
            ("posonly", "true") | ("evalfn", "posonly") => modes.is_positive_only = true,
            ("verbose" | "verbosity", _) => {}
            _ => engine.warn(
                origin,
                format!("the setting {} is ignored", engine.quote(name)),
            ),
        }
        Ok(())
    }
}
