//! Reads Progol's and Aleph's files: background knowledge with mode declarations and settings.

use std::path::Path;

use search_core::input::{Error, ErrorKind, Source, quoted};

use super::modes::{Mode, Modes};
use super::settings::Score;
use super::{Example, Examples, Task};
use crate::prolog::{Dialect, Engine, Functor, Origin, Term, read_file};

/// CProgol reads `Y = F +/- E` and `Low =< X =< High`.
const PROGOL_OPERATORS: &str = ":- op(600, xfx, +/-). :- op(700, xfy, =<).";

/// Directives that ask for what is not supported, with its name.
const REFUSED: &[(&[&str], &str)] = &[
    (&["abducible"], "abduction"),
    (&["induce_tree"], "learning trees"),
    (&["induce_constraints"], "learning constraints"),
    (&["induce_modes"], "learning modes"),
    (&["induce_features"], "feature construction"),
    (&["induce_incremental"], "interactive use"),
    (&["constraint"], "Progol's constraint solving"),
    (
        &["sample", "randomseed"],
        "sampling from a stochastic program",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Background,
    Positives,
    Negatives,
}

struct ModeFile {
    modes: Modes,
    /// Those of `mode/2`, which serve for heads and for bodies.
    either: Vec<Mode>,
    examples: Examples,
    /// The bodies of `false :- Body`, and of `:- Body` where that calls a target.
    constraints: Vec<(Term, Origin)>,
    /// What `lazy_evaluate/1` and `positive_only/1` name.
    lazy: Vec<Functor>,
    positive_only: Vec<Functor>,
    section: Section,
    is_aleph: bool,
}

/// `examples` are Aleph's `.f` and `.n` files. Progol keeps its examples in `background`.
pub fn read(
    mut engine: Engine,
    background: &Source,
    examples: [Option<&Source>; 2],
) -> Result<Task, Error> {
    let mut file = ModeFile {
        modes: Modes::new(),
        either: Vec::new(),
        examples: Examples::default(),
        constraints: Vec::new(),
        lazy: Vec::new(),
        positive_only: Vec::new(),
        section: Section::Background,
        is_aleph: background.name().ends_with(".b"),
    };
    engine.consult(&Source::new("Progol", PROGOL_OPERATORS), Dialect::Prolog)?;
    let hypothesis = (engine.terms.atom("hypothesis"), 3);
    engine.database.declare(hypothesis);
    file.consult(&mut engine, background, Section::Background)?;
    let [train_pos, train_neg, test_pos, test_neg] = std::mem::take(&mut file.modes.settings.files);
    let sections = [Section::Positives, Section::Negatives];
    for ((beside, named), section) in examples
        .into_iter()
        .zip([train_pos, train_neg])
        .zip(sections)
    {
        let named = read_named(&engine, &named)?;
        for source in named.iter().chain(beside.filter(|_| named.is_empty())) {
            file.consult(&mut engine, source, section)?;
        }
    }
    define_missing(
        &mut engine,
        &match file.is_aleph {
            true => Source::new("Aleph", include_str!("aleph.pl")),
            false => Source::new("Progol", include_str!("progol.pl")),
        },
    )?;
    let name = examples[0].unwrap_or(background).name();
    file.choose_heads(&mut engine, background.name())?;
    file.finish_modes(&mut engine);
    file.restrict(&mut engine)?;
    let mut task = Task::from_modes(engine, file.modes, file.examples, name)?;
    for (named, is_positive) in [(test_pos, true), (test_neg, false)] {
        for source in read_named(&task.engine, &named)? {
            task.add_tests(&source, is_positive)?;
        }
    }
    Ok(task)
}

/// The files that a setting names, each beside the file that has the setting.
fn read_named(engine: &Engine, files: &[(Term, Origin)]) -> Result<Vec<Source>, Error> {
    let read = |&(file, origin): &(Term, Origin)| {
        let place = engine.place(origin);
        let path = Path::new(place.file).with_file_name(engine.terms.name(file));
        if !engine.terms.is_atom(file) || !path.is_file() {
            let message = format!("cannot read {}: there is no such file", engine.quote(file));
            return Err(place.error(ErrorKind::Unreadable, message));
        }
        read_file(&path)
    };
    files.iter().map(read).collect()
}

/// Loads those predicates of `source`, each of one clause, that do not exist yet.
fn define_missing(engine: &mut Engine, source: &Source) -> Result<(), Error> {
    engine.consult_with(source, Dialect::Prolog, &mut |engine, clause, _| {
        let functor = engine.terms.functor(engine.terms.head_and_body(clause).0);
        Ok(functor.is_some_and(|functor| engine.database.get(functor).is_some()))
    })
}

/// Progol's positive examples are the facts of the predicates to learn.
fn take_facts(engine: &mut Engine, functor: Functor) -> Result<Vec<Example>, Error> {
    if engine.origin_of(functor).is_none() {
        return Ok(Vec::new());
    }
    let clauses = std::mem::take(&mut engine.database.declare(functor).clauses);
    engine.define(functor, &[]);
    if let Some(rule) = clauses.iter().find(|clause| clause.body != Term::TRUE) {
        let name = quoted(&engine.terms.show_functor(functor));
        let what = format!("learning from rules ({name} is the predicate to learn)");
        return Err(engine.place(rule.origin).unsupported(what));
    }
    let examples = clauses.iter().map(|fact| Example {
        atom: fact.head,
        origin: fact.origin,
    });
    Ok(examples.collect())
}

impl ModeFile {
    fn consult(
        &mut self,
        engine: &mut Engine,
        source: &Source,
        section: Section,
    ) -> Result<(), Error> {
        self.section = section;
        engine.consult_with(source, Dialect::Progol, &mut |engine, term, origin| {
            self.take(engine, term, origin)
        })
    }

    /// True if `term` is not for the background knowledge.
    fn take(&mut self, engine: &mut Engine, term: Term, origin: Origin) -> Result<bool, Error> {
        let Some(directive) = engine.directive_of(term) else {
            let (head, body) = engine.terms.head_and_body(term);
            let example = Example { atom: term, origin };
            match self.section {
                _ if matches!(engine.terms.view(head), ("false" | "aleph_false", [])) => {
                    self.constraints.push((body, origin))
                }
                Section::Background => return Ok(false),
                Section::Positives => self.examples.positives.push(example),
                Section::Negatives => self.examples.negatives.push(example),
            }
            return Ok(true);
        };
        let (terms, goals) = (&engine.terms, engine.terms.conjuncts(directive));
        let is_target = |&goal: &Term| {
            let determined = self.modes.determinations.iter().map(|pair| pair.0);
            let mut heads = self
                .modes
                .heads
                .iter()
                .map(|head| head.functor)
                .chain(determined);
            heads.any(|head| Some(head) == terms.functor(goal))
        };
        let is_about_hypothesis = |&goal: &Term| terms.name(goal) == "hypothesis";
        match goals[..] {
            [atom] if is_target(&atom) => self.examples.negatives.push(Example { atom, origin }),
            _ if goals
                .iter()
                .any(|goal| is_target(goal) || is_about_hypothesis(goal)) =>
            {
                self.constraints.push((directive, origin))
            }
            _ => {
                if !self.declare(engine, goals[0], origin)? {
                    let (atom, is_example) = (directive, self.section == Section::Negatives);
                    self.examples
                        .negatives
                        .extend(is_example.then_some(Example { atom, origin }));
                    return Ok(is_example);
                }
                for &goal in &goals[1..] {
                    if !self.declare(engine, goal, origin)? {
                        let message = format!("the directive {} is ignored", engine.quote(goal));
                        engine.warn(origin, message);
                    }
                }
            }
        }
        Ok(true)
    }

    /// False if `goal` is none of Aleph's or Progol's declarations.
    fn declare(&mut self, engine: &mut Engine, goal: Term, origin: Origin) -> Result<bool, Error> {
        let predicate = |engine: &Engine, indicator| {
            let message = format!("{} needs `name/arity`", quoted(engine.terms.name(goal)));
            let functor = engine.indicated(indicator);
            functor.ok_or_else(|| engine.place(origin).syntax(message))
        };
        self.is_aleph |= is_marker(engine, goal);
        let settings = &mut self.modes.settings;
        match engine.terms.view(goal) {
            ("modeh", &[recall, atom]) => self
                .modes
                .heads
                .push(Mode::read(engine, recall, atom, origin)?),
            ("modeb", &[recall, atom]) => self
                .modes
                .body
                .push(Mode::read(engine, recall, atom, origin)?),
            ("mode", &[recall, atom]) => {
                let mode = Mode::read(engine, recall, atom, origin)?;
                self.modes.body.push(mode.clone());
                self.either.push(mode);
            }
            ("determination", &[head, body]) => {
                let pair = (predicate(engine, head)?, predicate(engine, body)?);
                self.modes.determinations.push(pair);
            }
            ("set" | "aleph_set", &[name, value]) => settings.set(engine, name, value, origin)?,
            ("set", &[name]) => settings.set(engine, name, Term::TRUE, origin)?,
            ("unset", &[name]) => {
                let off = engine.terms.atom("false");
                settings.set(engine, name, off, origin)?
            }
            ("lazy_evaluate", &[name]) => self.lazy.push(predicate(engine, name)?),
            ("positive_only", &[name]) => self.positive_only.push(predicate(engine, name)?),
            ("begin_in_pos", []) => self.section = Section::Positives,
            ("begin_in_neg", []) => self.section = Section::Negatives,
            ("begin_bg" | "end_bg" | "end_in_pos" | "end_in_neg", []) => {
                self.section = Section::Background
            }
            // These only start Aleph, or spare it work.
            ("aleph" | "aleph_read_all" | "fixedseed", []) | ("commutative" | "symmetric", [_]) => {
            }
            (name, _) => {
                let is_own = engine
                    .terms
                    .functor(goal)
                    .is_some_and(|functor| engine.origin_of(functor).is_some());
                return match REFUSED.iter().find(|(names, _)| names.contains(&name)) {
                    Some((_, feature)) if !is_own => {
                        let what = format!("{feature} ({})", engine.quote(goal));
                        Err(engine.place(origin).unsupported(what))
                    }
                    _ => Ok(false),
                };
            }
        }
        Ok(true)
    }

    /// Keeps the head modes that have examples. A `mode/2` is one if no `modeh` is for its predicate.
    fn choose_heads(&mut self, engine: &mut Engine, file: &str) -> Result<(), Error> {
        let (modes, positives) = (&mut self.modes, &mut self.examples.positives);
        let functor_of = |engine: &Engine, example: &Example| engine.terms.functor(example.atom);
        let is_head = |mode: &&Mode| {
            let is_wanted = match &positives[..] {
                [] => modes
                    .determinations
                    .iter()
                    .any(|pair| pair.0 == mode.functor),
                all => all
                    .iter()
                    .any(|example| functor_of(engine, example) == Some(mode.functor)),
            };
            is_wanted && modes.heads.iter().all(|head| head.functor != mode.functor)
        };
        let more = Vec::from_iter(self.either.iter().filter(is_head).cloned());
        modes.heads.extend(more);
        let is_constraint =
            |head: &Mode| matches!(engine.terms.view(head.shape), ("false" | "aleph_false", []));
        let (constraints, heads): (Vec<_>, _) = modes.heads.drain(..).partition(is_constraint);
        modes.heads = heads;
        match (&modes.heads[..], constraints.first()) {
            ([], Some(mode)) => {
                return Err(engine
                    .place(mode.origin)
                    .unsupported("learning constraints"));
            }
            ([], None) => {
                return Err(super::at_start(
                    file,
                    match modes.body.is_empty() && !positives.is_empty() {
                        true => {
                            "no `modeh` declaration says what to learn, and learning modes is not supported"
                        }
                        false => {
                            "no `modeh` declaration says what to learn (for a Popper task, give its folder)"
                        }
                    },
                ));
            }
            (_, Some(mode)) => engine.warn(
                mode.origin,
                "this mode is ignored: learning constraints is not supported",
            ),
            (_, None) => {}
        }
        if positives.is_empty() {
            for head in &modes.heads {
                positives.extend(take_facts(engine, head.functor)?);
            }
        }
        if positives.is_empty() && self.is_aleph {
            let message = "no positive examples: the set to learn from is empty, and interactive use is not supported";
            return Err(super::at_start(file, message));
        }
        Ok(())
    }

    fn finish_modes(&mut self, engine: &mut Engine) {
        let mut body = std::mem::take(&mut self.modes.body);
        let modes = &mut self.modes;
        body.retain(|mode| {
            modes
                .heads
                .iter()
                .any(|head| modes.determines(head.functor, mode))
        });
        for mode in &mut body {
            mode.is_lazy = self.lazy.contains(&mode.functor);
            mode.is_positive_only = self.positive_only.contains(&mode.functor);
        }
        modes.body = body;
        modes.has_progols_types = !self.is_aleph;
        let settings = &mut modes.settings;
        settings.splits_head.get_or_insert(!self.is_aleph);
        if self.is_aleph && settings.least_score.is_some() {
            settings.score.get_or_insert(Score::Coverage);
        }
        let has_noise = settings.coverage.most_negatives > 0 && !settings.is_positive_only;
        if let Some(origin) = settings
            .noise_origin
            .filter(|_| has_noise && !self.is_aleph)
        {
            engine.warn(
                origin,
                "`noise` counts examples, as in Aleph; for Progol's percentage, set `minacc`",
            );
        }
    }

    /// Finds `prune`, and sorts the constraints by whether they call a target.
    fn restrict(&mut self, engine: &mut Engine) -> Result<(), Error> {
        let (modes, prune) = (&mut self.modes, engine.terms.atom("prune"));
        for functor in [(prune, 1), (prune, 2)] {
            let is_in_a_mode = modes
                .heads
                .iter()
                .chain(&modes.body)
                .any(|mode| mode.functor == functor);
            let origin = engine.origin_of(functor).filter(|_| !is_in_a_mode);
            modes
                .restrictions
                .prunes
                .extend(origin.map(|origin| (functor, origin)));
        }
        for head in &modes.heads {
            engine.own(head.functor, head.origin)?;
        }
        engine.reachable(&Vec::from_iter(
            modes.restrictions.prunes.iter().map(|prune| prune.0),
        ))?;
        for (number, &(body, origin)) in self.constraints.iter().enumerate() {
            let name = engine.terms.atom(&format!("$constraint{number}"));
            let rule = engine.terms.compound(Term::NECK, &[name, body]);
            engine.add_clause(rule, origin)?;
            let called = engine.reachable(&[(name, 0)])?;
            match modes
                .heads
                .iter()
                .any(|head| called.contains(&head.functor))
            {
                true => modes.restrictions.on_programs.push((name, origin)),
                false => modes.restrictions.on_clauses.push((name, origin)),
            }
        }
        Ok(())
    }
}

/// Whether `goal` is a directive that only Aleph's one-file form has.
fn is_marker(engine: &Engine, goal: Term) -> bool {
    let name = engine.terms.name(goal);
    let sections = ["bg", "in_pos", "in_neg"];
    let section = name.strip_prefix("begin_").or(name.strip_prefix("end_"));
    name.starts_with("aleph") || section.is_some_and(|section| sections.contains(&section))
}
