//! Loads files of clauses and directives, and checks that what they call exists.

use std::path::Path;

use search_core::input::{Error, ErrorKind, Source, quoted};

use super::database::{Clause, Origin, Procedure};
use super::engine::Engine;
use super::lexer::Dialect;
use super::reader::Reader;
use super::terms::{Functor, Term};
use crate::hash::Set;

const MAX_FILE_BYTES: usize = 128 << 20;
const MAX_FILES: usize = 100;

/// Reads a file of Prolog text.
pub fn read_file(path: &Path) -> Result<Source, Error> {
    Source::read_up_to(path, MAX_FILE_BYTES)
}

/// Sees each clause first, and returns true if it has dealt with it.
pub type Intercept<'a> = &'a mut dyn FnMut(&mut Engine, Term, Origin) -> Result<bool, Error>;

impl Engine {
    pub fn consult(&mut self, source: &Source, dialect: Dialect) -> Result<(), Error> {
        self.consult_with(source, dialect, &mut |_, _, _| Ok(false))
    }

    pub fn consult_with(
        &mut self,
        source: &Source,
        dialect: Dialect,
        intercept: Intercept<'_>,
    ) -> Result<(), Error> {
        source
            .place(1)
            .check_limit(source.text().len(), MAX_FILE_BYTES, "bytes")?;
        let file = self.add_file(source.name());
        let mut reader = Reader::new(source, dialect);
        let blame = |error| blame_title(source, error);
        while let Some((term, line)) = reader
            .clause(&mut self.terms, &self.operators)
            .map_err(blame)?
        {
            let origin = Origin {
                file,
                line: line as u32,
            };
            if intercept(self, term, origin)? {
                continue;
            }
            match self.directive_of(term) {
                Some(goals) => {
                    for goal in self.terms.conjuncts(goals) {
                        self.obey(goal, origin, dialect, intercept)?;
                    }
                }
                None => self.add_clause(term, origin)?,
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, name: &str) -> u32 {
        self.files.push(name.into());
        self.files.len() as u32 - 1
    }

    pub fn directive_of(&self, term: Term) -> Option<Term> {
        match self.terms.view(term) {
            (":-" | "?-", &[goal]) => Some(goal),
            _ => None,
        }
    }

    /// A term as messages quote it.
    pub fn quote(&self, term: Term) -> String {
        let text = self.terms.show_clause(term);
        quoted(text.trim_end_matches(['.', ' ']))
    }

    pub fn add_clause(&mut self, term: Term, origin: Origin) -> Result<(), Error> {
        let clause = Clause::new(&self.terms, term, origin);
        let Some(functor) = self.terms.functor(clause.head) else {
            return Err(self.place(origin).syntax(format!(
                "{} cannot be the head of a clause",
                self.quote(clause.head)
            )));
        };
        if let (arrow @ ("-->" | "=>"), [_, _]) = self.terms.view(clause.head) {
            return Err(self
                .place(origin)
                .unsupported(format!("a rule with `{arrow}`")));
        }
        self.own(functor, origin)?.add(clause);
        Ok(())
    }

    /// The procedure of `functor`, as a file's own.
    pub fn own(&mut self, functor: Functor, origin: Origin) -> Result<&mut Procedure, Error> {
        match self.database.get(functor) {
            Some(Procedure {
                builtin: Some(_), ..
            }) => {
                let message = match functor.0 {
                    Term::COMMA => "syntax error: a clause cannot start with `a, b`; is a comma meant as a full stop?".into(),
                    _ => format!("{} is built in, and cannot be defined again", quoted(&self.terms.show_functor(functor))),
                };
                return Err(self.place(origin).syntax(message));
            }
            Some(Procedure {
                is_library: true, ..
            }) => self.database.define(functor, Vec::new()),
            _ => {}
        }
        Ok(self.database.declare(functor))
    }

    fn obey(
        &mut self,
        goal: Term,
        origin: Origin,
        dialect: Dialect,
        intercept: Intercept<'_>,
    ) -> Result<(), Error> {
        match self.terms.view(goal) {
            ("dynamic" | "discontiguous" | "multifile", &[predicates]) => {
                for indicator in self.listed(predicates) {
                    if let Some(functor) = self.indicated(indicator) {
                        self.own(functor, origin)?;
                    }
                }
            }
            ("op", &[priority, kind, names]) => {
                let priority = self
                    .terms
                    .natural(priority)
                    .filter(|&priority| priority <= 1200);
                for name in self.listed(names) {
                    let kind = self.terms.name(kind);
                    let is_named = self.terms.is_atom(name) && name != Term::COMMA;
                    if !priority.is_some_and(|priority| {
                        is_named && self.operators.define(priority as u16, kind, name)
                    }) {
                        return Err(self.place(origin).syntax(
                            "`op/3` needs a priority up to 1200, a kind such as `xfx`, and a name",
                        ));
                    }
                }
            }
            ("use_module" | "ensure_loaded", &[module, ..])
                if !self.terms.args(module).is_empty() => {}
            ("style_check" | "set_prolog_flag" | "module" | "encoding", _) => {}
            ("consult" | "ensure_loaded" | "include" | "use_module", &[files]) => {
                self.include(files, origin, dialect, intercept)?
            }
            ("[|]", _) => self.include(goal, origin, dialect, intercept)?,
            _ => self.warn(
                origin,
                format!("the directive {} is ignored", self.quote(goal)),
            ),
        }
        Ok(())
    }

    /// The members of a list or a conjunction.
    fn listed(&self, term: Term) -> Vec<Term> {
        match self.terms.items(term) {
            (items, Term::NIL) => items,
            _ => self.terms.conjuncts(term),
        }
    }

    /// The predicate that `name/arity` means.
    pub fn indicated(&self, indicator: Term) -> Option<Functor> {
        match self.terms.view(indicator) {
            ("/", &[name, arity]) if self.terms.is_atom(name) => {
                Some((name, self.terms.natural(arity)?))
            }
            _ => None,
        }
    }

    fn include(
        &mut self,
        files: Term,
        origin: Origin,
        dialect: Dialect,
        intercept: Intercept<'_>,
    ) -> Result<(), Error> {
        for file in self.listed(files) {
            let place = self.place(origin);
            if !self.terms.is_atom(file) {
                return Err(place.unsupported(format!("loading {}", self.quote(file))));
            }
            let written = Path::new(place.file).with_file_name(self.terms.name(file));
            let path = if written.is_file() {
                written
            } else {
                written.with_extension("pl")
            };
            let is_same =
                |name: &String| Path::new(name).canonicalize().ok() == path.canonicalize().ok();
            if !path.is_file() {
                let message = format!("cannot load {}: there is no such file", self.quote(file));
                return Err(place.error(ErrorKind::Unreadable, message));
            }
            if !self.files.iter().any(is_same) {
                place.check_limit(self.files.len(), MAX_FILES, "files")?;
                self.consult_with(&read_file(&path)?, dialect, intercept)?;
            }
        }
        Ok(())
    }

    /// Every predicate that `roots` can lead to, with them.
    ///
    /// # Errors
    /// A clause on the way calls a predicate that does not exist.
    pub fn reachable(&self, roots: &[Functor]) -> Result<Vec<Functor>, Error> {
        let (mut reached, mut seen) = (roots.to_vec(), Set::from_iter(roots.iter().copied()));
        let mut next = 0;
        while let Some(&functor) = reached.get(next) {
            next += 1;
            let procedure = self
                .database
                .get(functor)
                .filter(|procedure| !procedure.is_library);
            for clause in procedure.iter().flat_map(|procedure| &procedure.clauses) {
                let mut goals = Vec::from_iter((clause.body != Term::TRUE).then_some(clause.body));
                while let Some(goal) = goals.pop() {
                    let Some(called) = self.terms.functor(goal) else {
                        continue;
                    };
                    if self.database.get(called).is_none() {
                        return Err(self.unknown_predicate(called, clause.origin));
                    }
                    reached.extend(seen.insert(called).then_some(called));
                    goals.extend(self.goals_within(goal));
                }
            }
        }
        Ok(reached)
    }

    fn goals_within(&self, goal: Term) -> &[Term] {
        match self.terms.view(goal) {
            ("," | ";" | "->" | "*->" | "forall", goals @ [_, _]) => goals,
            ("\\+" | "not" | "once" | "ignore" | "call", goals @ [_]) => goals,
            ("findall" | "bagof" | "setof" | "aggregate_all", args @ [_, _, _])
            | ("^", args @ [_, _]) => &args[1..2],
            _ => &[],
        }
    }

    pub fn unknown_predicate(&self, functor: Functor, origin: Origin) -> Error {
        let defined = self
            .database
            .functors()
            .filter(|&known| self.origin_of(known).is_some());
        let defined: Vec<_> = defined
            .map(|known| self.terms.show_functor(known))
            .collect();
        self.place(origin).unknown(
            "predicate",
            &self.terms.show_functor(functor),
            defined.iter().map(String::as_str),
        )
    }
}

/// Adds a hint to an error in the first line of code, if that line looks like prose.
fn blame_title(source: &Source, mut error: Error) -> Error {
    let mut lines = source.text().lines().map(str::trim).zip(1..);
    let first = lines.find(|(text, _)| !text.is_empty() && !text.starts_with('%'));
    let is_prose = |text: &str| !["(", ":-", "/*"].iter().any(|code| text.contains(code));
    if first.is_some_and(|(text, line)| error.line == Some(line) && is_prose(text)) {
        error.message += "; start a title with `%`";
    }
    error
}
