//! What to learn: background knowledge, examples, and the programs to consider.

mod bias;
mod bias_file;
mod builder;
mod clause_facts;
mod constant_lines;
mod constraints;
mod examples;
mod held_out;
mod mode_files;
mod modes;
mod restrictions;
mod settings;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use search_core::input::{Error, ErrorKind, Place, Source, Warning, quoted};

pub(crate) use bias::{
    Bias, CoverageLimits, MAX_ARITY, MAX_CLAUSES, MAX_PREDICATES, MAX_VARS, Signature, Threshold,
    first_bits, without_bits,
};
pub use builder::{Direction, Predicate, TaskBuilder, Value};
pub(crate) use examples::{Example, Examples, frozen};
pub(crate) use modes::{Mode, Modes, Role};
pub(crate) use settings::{Score, Settings};

use crate::clock::deadline_after;
use crate::prolog::{Dialect, Engine, Functor, Origin, read_file};

/// A learning problem: background knowledge, examples and a language of programs.
///
/// Read one from files with [`open`](Self::open), or make one with [`builder`](Self::builder).
#[derive(Clone)]
pub struct Task {
    pub(crate) engine: Engine,
    pub(crate) examples: Examples,
    /// The examples to score a program on.
    pub(crate) tests: Option<Examples>,
    pub(crate) modes: Modes,
    /// Or else what the task has that the exact search cannot express.
    pub(crate) bias: Result<Bias, &'static str>,
    /// Whether the modes were declared, and not made from a bias.
    pub(crate) has_own_modes: bool,
}

impl Task {
    /// Starts a task whose aim is to define `target`.
    pub fn builder(target: Predicate) -> TaskBuilder {
        TaskBuilder::new(target)
    }

    /// Reads a task from files. `path` is one of:
    ///
    /// - a Popper folder, with `bk.pl`, `exs.pl` and `bias.pl`;
    /// - Aleph's `NAME.b`, `NAME.f` and `NAME.n`: any of them, `NAME` alone, or their folder;
    /// - one Progol or Aleph file that holds modes, background knowledge and examples.
    ///
    /// # Errors
    /// A file is missing or malformed, or the task is not one that can be learned.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(Engine::new(), path.as_ref())
    }

    /// As [`open`](Self::open), within this much of the thread's CPU time.
    ///
    /// # Errors
    /// As for [`open`](Self::open), or the time ran out.
    pub fn open_within(path: impl AsRef<Path>, limit: Duration) -> Result<Self, Error> {
        let mut engine = Engine::new();
        engine.deadline = deadline_after(Some(limit));
        let mut task = Self::read(engine, path.as_ref())?;
        task.engine.deadline = None;
        Ok(task)
    }

    fn read(engine: Engine, path: &Path) -> Result<Self, Error> {
        let popper_files = ["bk.pl", "exs.pl", "bias.pl"];
        let is_popper_file = popper_files.iter().any(|name| path.ends_with(name))
            && path.with_file_name("bias.pl").is_file();
        if path.is_dir() || is_popper_file {
            let folder = if is_popper_file {
                &path.with_file_name("")
            } else {
                path
            };
            if let Some(only) = only_mode_file(folder)
                .filter(|_| !popper_files.iter().any(|name| folder.join(name).exists()))
            {
                return Self::read(engine, &only);
            }
            let [background, examples, bias] =
                popper_files.map(|name| read_file(&folder.join(name)));
            return Self::read_popper(engine, &background?, &examples?, &bias?);
        }
        let stem = match path.extension().and_then(|extension| extension.to_str()) {
            Some("b" | "f" | "n") => path.with_extension(""),
            _ if !path.exists() && suffixed(path, "b").exists() => path.into(),
            _ => return mode_files::read(engine, &read_file(path)?, [None, None]),
        };
        let background = read_file(&suffixed(&stem, "b"))?;
        let [positives, negatives] = ["f", "n"].map(|extension| {
            let path = suffixed(&stem, extension);
            path.exists().then(|| read_file(&path)).transpose()
        });
        mode_files::read(
            engine,
            &background,
            [positives?.as_ref(), negatives?.as_ref()],
        )
    }

    /// Reads the texts of Popper's `bk.pl`, `exs.pl` and `bias.pl`.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_popper(
        background: &Source,
        examples: &Source,
        bias: &Source,
    ) -> Result<Self, Error> {
        Self::read_popper(Engine::new(), background, examples, bias)
    }

    fn read_popper(
        mut engine: Engine,
        background: &Source,
        examples: &Source,
        bias: &Source,
    ) -> Result<Self, Error> {
        engine.consult(background, Dialect::Prolog)?;
        let found = Examples::read(&mut engine, examples)?;
        let bias = bias_file::read(&mut engine, bias)?;
        Self::from_bias(engine, bias, found, examples.name())
    }

    /// Reads one text of modes, background knowledge and examples, as Progol or Aleph write it.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_progol(source: &Source) -> Result<Self, Error> {
        mode_files::read(Engine::new(), source, [None, None])
    }

    /// What could be read but is probably a mistake, such as a body predicate with no clauses.
    pub fn warnings(&self) -> &[Warning] {
        &self.engine.warnings
    }

    fn targets(&self) -> Vec<Functor> {
        self.modes.heads.iter().map(|head| head.functor).collect()
    }

    fn from_bias(
        mut engine: Engine,
        mut bias: Bias,
        examples: Examples,
        file: &str,
    ) -> Result<Self, Error> {
        check_examples(&mut engine, &examples, &[bias.head.functor], file)?;
        let body = bias
            .body
            .iter()
            .map(|signature| (signature.functor, signature.origin));
        let comparisons = bias.thresholds.iter();
        let body = body.chain(comparisons.map(|test| ((test.comparison, 2), test.origin)));
        let unknown = check_predicates(
            &mut engine,
            &[(bias.head.functor, bias.head.origin)],
            &body.collect::<Vec<_>>(),
        )?;
        bias.body
            .retain(|signature| !unknown.contains(&signature.functor));
        let modes = Modes::of(&mut engine.terms, &bias);
        Ok(Self {
            engine,
            examples,
            modes,
            tests: None,
            bias: Ok(bias),
            has_own_modes: false,
        })
    }

    fn from_modes(
        mut engine: Engine,
        mut modes: Modes,
        examples: Examples,
        file: &str,
    ) -> Result<Self, Error> {
        let [heads, body] = [&modes.heads, &modes.body]
            .map(|modes| Vec::from_iter(modes.iter().map(|mode| (mode.functor, mode.origin))));
        let targets = Vec::from_iter(heads.iter().map(|head| head.0));
        check_examples(&mut engine, &examples, &targets, file)?;
        let unknown = check_predicates(&mut engine, &heads, &body)?;
        modes.body.retain(|mode| !unknown.contains(&mode.functor));
        modes.settings.is_positive_only |=
            examples.negatives.is_empty() && modes.restrictions.on_programs.is_empty();
        let bias = modes.to_bias(&mut engine.terms);
        Ok(Self {
            engine,
            examples,
            modes,
            tests: None,
            bias,
            has_own_modes: true,
        })
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task")
            .field("positives", &self.examples.positives.len())
            .field("negatives", &self.examples.negatives.len())
            .finish_non_exhaustive()
    }
}

fn check_examples(
    engine: &mut Engine,
    examples: &Examples,
    targets: &[Functor],
    file: &str,
) -> Result<(), Error> {
    examples.check(engine, targets)?;
    if examples.positives.is_empty() {
        return Err(at_start(
            file,
            "no positive examples: the set to learn from is empty",
        ));
    }
    Ok(())
}

/// The targets are not defined yet, and all that the body predicates call is. A body predicate with
/// no clauses is only warned of, because generated bias files often list such. Returns those.
fn check_predicates(
    engine: &mut Engine,
    heads: &[(Functor, Origin)],
    body: &[(Functor, Origin)],
) -> Result<Vec<Functor>, Error> {
    for &(functor, origin) in heads {
        if let Some(defined) = engine.origin_of(functor) {
            let name = quoted(&engine.terms.show_functor(functor));
            return Err(engine.place(defined).syntax(format!(
                "{name} is the predicate to learn, so the background knowledge may not define it"
            )));
        }
        engine.own(functor, origin)?;
    }
    let (known, unknown): (Vec<_>, Vec<_>) = body
        .iter()
        .partition(|(functor, _)| engine.database.get(*functor).is_some());
    match (&known[..], &unknown[..]) {
        ([], []) => {
            return Err(engine
                .place(heads[0].1)
                .syntax("no predicate is declared for the bodies of clauses"));
        }
        ([], &[(functor, origin), ..]) => return Err(engine.unknown_predicate(functor, origin)),
        _ => {}
    }
    for &(functor, origin) in &unknown {
        let message = engine.unknown_predicate(functor, origin).message;
        engine.warn(origin, message + ": it has no clauses, so it is left out");
        // A rule that calls it fails.
        engine.database.declare(functor);
    }
    let roots: Vec<Functor> = known.iter().map(|&(functor, _)| functor).collect();
    engine.reachable(&roots)?;
    let mut all = Vec::from_iter(engine.database.functors());
    all.sort_unstable();
    if let Err(Error {
        file,
        line,
        message,
        ..
    }) = engine.reachable(&all)
    {
        let place = Place::new(&file, line.unwrap_or(1));
        engine
            .warnings
            .push(place.warning(message + ", in a rule that learning does not use"));
    }
    Ok(unknown.into_iter().map(|(functor, _)| functor).collect())
}

/// The one Aleph task in `folder`, or else its one Prolog file.
fn only_mode_file(folder: &Path) -> Option<PathBuf> {
    let paths: Vec<_> = folder
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    ["b", "pl"].into_iter().find_map(|wanted| {
        let mut found = paths.iter().filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == wanted)
        });
        found.next().filter(|_| found.next().is_none()).cloned()
    })
}

/// An error about something that `file` lacks.
fn at_start(file: &str, message: &str) -> Error {
    Place::new(file, 1).error(ErrorKind::Syntax, message)
}

/// Unlike `Path::with_extension`, it keeps a dot in the stem.
fn suffixed(stem: &Path, extension: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}
