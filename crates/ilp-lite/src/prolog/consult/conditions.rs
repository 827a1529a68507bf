//! Conditional compilation: `:- if`, `:- elif`, `:- else` and `:- endif`.

use search_core::input::Error;

use crate::prolog::{Doubt, Engine, Origin, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Loading,
    /// No condition has held yet.
    Waiting,
    /// An earlier branch was loaded, or the whole `if` is in a skipped one.
    Past,
}

/// The `if`s of one file that are still open.
#[derive(Default)]
pub struct Conditions(Vec<(Branch, Origin)>);

impl Conditions {
    pub fn is_skipping(&self) -> bool {
        self.0.last().is_some_and(|open| open.0 != Branch::Loading)
    }

    /// True if `term` is one of the four directives, or is to be skipped.
    pub fn take(&mut self, engine: &mut Engine, term: Term, origin: Origin) -> Result<bool, Error> {
        let Some(goal) = engine.directive_of(term) else {
            return Ok(self.is_skipping());
        };
        let condition = match engine.terms.view(goal) {
            ("if", &[condition]) => {
                let branch = if self.is_skipping() {
                    Branch::Past
                } else {
                    test(engine, condition, origin)?
                };
                self.0.push((branch, origin));
                return Ok(true);
            }
            ("elif", &[condition]) => Some(condition),
            ("else", []) => Some(Term::TRUE),
            ("endif", []) => None,
            _ => return Ok(self.is_skipping()),
        };
        let Some((branch, opening)) = self.0.pop() else {
            let message = format!("{} has no `:- if` before it", engine.quote(goal));
            return Err(engine.place(origin).syntax(message));
        };
        match (condition, branch) {
            (Some(condition), Branch::Waiting) => {
                self.0.push((test(engine, condition, origin)?, opening))
            }
            (Some(_), _) => self.0.push((Branch::Past, opening)),
            (None, _) => {}
        }
        Ok(true)
    }

    pub fn check_closed(&self, engine: &Engine) -> Result<(), Error> {
        match self.0.last() {
            Some(&(_, origin)) => Err(engine
                .place(origin)
                .syntax("this `:- if` has no `:- endif`")),
            None => Ok(()),
        }
    }
}

fn test(engine: &mut Engine, condition: Term, origin: Origin) -> Result<Branch, Error> {
    match engine.loading(|engine| engine.holds(condition, &[])) {
        Ok(true) => return Ok(Branch::Loading),
        Ok(false) => {}
        Err(halt) if matches!(engine.doubt, Some(Doubt::Error | Doubt::Unbound)) => {
            engine.warn(origin, format!("this condition counts as false: {halt}"));
        }
        Err(halt) => {
            let message = format!("this condition cannot be decided: {halt}");
            return Err(engine.place(origin).syntax(message));
        }
    }
    Ok(Branch::Waiting)
}
