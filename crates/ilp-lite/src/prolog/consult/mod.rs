//! Loads files of clauses and directives.

mod conditions;
mod directives;

use std::path::Path;

use search_core::input::{Error, ErrorKind, Source, quoted};

use self::conditions::Conditions;
use super::clauses::{Clause, Origin};
use super::database::Procedure;
use super::engine::Engine;
use super::lexer::Dialect;
use super::reader::Reader;
use super::terms::{Functor, Term};
use crate::clock::is_past;

const CLAUSES_BETWEEN_CLOCK_READINGS: usize = 1024;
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
        let (mut conditions, mut goals_for_the_end) = (Conditions::default(), Vec::new());
        for count in 1.. {
            let (term, line) = match reader.clause(&mut self.terms, &self.database.operators) {
                Ok(Some(clause)) => clause,
                Ok(None) => break,
                // A branch for another Prolog may be in another syntax.
                Err(_) if conditions.is_skipping() => {
                    reader.skip_clause();
                    continue;
                }
                Err(error) => return Err(blame_title(source, error)),
            };
            let origin = Origin {
                file,
                line: line as u32,
            };
            if count % CLAUSES_BETWEEN_CLOCK_READINGS == 0 {
                self.check_deadline(origin)?;
            }
            if conditions.take(self, term, origin)? || intercept(self, term, origin)? {
                continue;
            }
            match self
                .directive_of(term)
                .map(|goal| (goal, self.terms.view(goal)))
            {
                Some((_, ("initialization", &[goal]))) => goals_for_the_end.push((goal, origin)),
                Some((goal, _)) => self.obey(goal, origin, dialect, intercept)?,
                None => self.add_clause(term, origin)?,
            }
        }
        conditions.check_closed(self)?;
        for (goal, origin) in goals_for_the_end {
            self.obey(goal, origin, dialect, intercept)?;
        }
        self.database.settle();
        Ok(())
    }

    fn check_deadline(&self, origin: Origin) -> Result<(), Error> {
        if is_past(self.deadline) {
            let message = "the time limit was reached while reading this line";
            return Err(self.place(origin).error(ErrorKind::TooLarge, message));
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
        let mut clause = Clause::new(&self.terms, term, origin);
        // The library defines `_ : Goal` itself.
        if !self.terms.is_var(self.terms.unqualified(clause.head)) {
            clause.head = self.terms.unqualified(clause.head);
        }
        let Some(functor) = self.terms.functor(clause.head) else {
            return Err(self.place(origin).syntax(format!(
                "{} cannot be the head of a clause",
                self.quote(clause.head)
            )));
        };
        match self.terms.view(clause.head) {
            ("-->", [_, _]) if clause.body == Term::TRUE => {
                return self.add_grammar_rule(clause.head, origin);
            }
            ("=>", [_, _]) => return Err(self.place(origin).unsupported("a rule with `=>`")),
            ("term_expansion" | "goal_expansion", [_, _]) => {
                self.warn(
                    origin,
                    "expansion is not supported: the clauses are loaded as written",
                );
            }
            _ => {}
        }
        self.database.tables.forget();
        match self.database.own(functor) {
            Ok(procedure) => procedure.add(&self.terms, clause),
            Err(_) => return Err(self.redefinition(functor, origin)),
        }
        Ok(())
    }

    fn add_grammar_rule(&mut self, rule: Term, origin: Origin) -> Result<(), Error> {
        let clause = self.terms.var(self.terms.slots(rule));
        let goal = self.terms.named("$grammar_rule", &[rule, clause]);
        match self.loading(|engine| engine.instances(clause, goal, &[], 1)) {
            (found, None) if !found.is_empty() => self.add_clause(found[0], origin),
            (_, halt) => {
                self.check_deadline(origin)?;
                let cause = halt.map_or(String::new(), |halt| format!(": {halt}"));
                Err(self
                    .place(origin)
                    .syntax(format!("this grammar rule cannot be translated{cause}")))
            }
        }
    }

    /// The procedure of `functor`, as a file's own.
    pub fn own(&mut self, functor: Functor, origin: Origin) -> Result<&mut Procedure, Error> {
        if self.database.own(functor).is_err() {
            return Err(self.redefinition(functor, origin));
        }
        Ok(self.database.declare(functor))
    }

    fn redefinition(&self, functor: Functor, origin: Origin) -> Error {
        self.place(origin).syntax(match functor.0 {
            Term::COMMA => {
                "syntax error: a clause cannot start with `a, b`; is a comma meant as a full stop?"
                    .into()
            }
            _ => format!(
                "{} is built in, and cannot be defined again",
                quoted(&self.terms.show_functor(functor))
            ),
        })
    }

    /// The predicate that `name/arity` means.
    pub fn indicated(&self, indicator: Term) -> Option<Functor> {
        self.terms.indicated(indicator)
    }

    fn include(
        &mut self,
        files: Term,
        origin: Origin,
        dialect: Dialect,
        intercept: Intercept<'_>,
    ) -> Result<(), Error> {
        for file in self.terms.listed(files) {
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
