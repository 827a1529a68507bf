//! Obeys declarations, and runs all other directives as goals.

use search_core::input::Error;

use super::Intercept;
use crate::prolog::operators::TextKind;
use crate::prolog::tables::Tabling;
use crate::prolog::{Dialect, Engine, Functor, HIGHEST_STEP_LIMIT, Halt, Origin, Term};

/// A directive runs once, and may build much of the database, so it gets more steps than a query.
const STEP_LIMITS_FOR_A_DIRECTIVE: u64 = 20;

impl Engine {
    pub(super) fn obey(
        &mut self,
        directive: Term,
        origin: Origin,
        dialect: Dialect,
        intercept: Intercept<'_>,
    ) -> Result<(), Error> {
        let goals = self.terms.conjuncts(directive);
        for (position, &goal) in goals.iter().enumerate() {
            let goal = self.terms.unqualified(goal);
            match self.terms.view(goal) {
                ("use_module" | "ensure_loaded", &[module, ..])
                    if self.terms.name(module) == "library" => {}
                ("consult" | "ensure_loaded" | "include" | "use_module", &[files])
                | ("use_module", &[files, _]) => {
                    self.include(files, origin, dialect, intercept)?;
                }
                ("[|]", _) => self.include(goal, origin, dialect, intercept)?,
                _ => {
                    if self.declare(goal, origin)? {
                        continue;
                    }
                    if self
                        .terms
                        .functor(goal)
                        .is_some_and(|called| self.database.get(called).is_none())
                    {
                        self.warn(
                            origin,
                            format!("the directive {} is ignored", self.quote(goal)),
                        );
                        continue;
                    }
                    let rest = self.terms.conjunction(&goals[position..]);
                    return self.run_directive(rest, origin);
                }
            }
        }
        Ok(())
    }

    /// Runs `query` with the step limit of a directive.
    pub(super) fn loading<T>(&mut self, query: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.step_limit;
        self.step_limit = HIGHEST_STEP_LIMIT.min(limit * STEP_LIMITS_FOR_A_DIRECTIVE);
        let result = query(self);
        self.step_limit = limit;
        result
    }

    fn run_directive(&mut self, goal: Term, origin: Origin) -> Result<(), Error> {
        let ended = self.loading(|engine| engine.holds(goal, &[]));
        self.check_deadline(origin)?;
        let fate = match ended {
            Ok(true) => return Ok(()),
            Ok(false) => "failed".into(),
            Err(halt @ Halt::Error(_)) => format!("raised an error: {halt}"),
            Err(halt) => format!("was cut short: {halt}"),
        };
        self.warn(origin, format!("the directive {} {fate}", self.quote(goal)));
        Ok(())
    }

    /// False if `goal` is no declaration.
    fn declare(&mut self, goal: Term, origin: Origin) -> Result<bool, Error> {
        match self.terms.view(goal) {
            (
                kind @ ("dynamic" | "thread_local" | "discontiguous" | "multifile"),
                &[predicates],
            ) => {
                let is_dynamic = matches!(kind, "dynamic" | "thread_local");
                for indicator in self.terms.listed(predicates) {
                    match self.indicated(indicator) {
                        Some(functor) => self.own(functor, origin)?.is_dynamic |= is_dynamic,
                        None => self.warn(
                            origin,
                            format!(
                                "{} is ignored: it is not `name/arity`",
                                self.quote(indicator)
                            ),
                        ),
                    }
                }
            }
            ("table", &[predicates]) => {
                for written in self.terms.listed(predicates) {
                    let Some((functor, tabling)) = self.tabling(written) else {
                        let what = format!("tabling as in {}", self.quote(written));
                        return Err(self.place(origin).unsupported(what));
                    };
                    self.own(functor, origin)?.tabling = Some(tabling);
                }
            }
            ("op", &[priority, kind, names]) => {
                self.declare_operators(priority, kind, names, origin)?
            }
            ("module", &[_, exports]) => {
                for export in self.terms.listed(exports) {
                    if let ("op", &[priority, kind, names]) = self.terms.view(export) {
                        self.declare_operators(priority, kind, names, origin)?;
                    }
                }
            }
            ("set_prolog_flag", &[flag, value]) => {
                let double_quotes = &mut self.database.operators.double_quotes;
                match (self.terms.name(flag), self.terms.name(value)) {
                    ("double_quotes", "codes") => *double_quotes = TextKind::Codes,
                    ("double_quotes", "chars") => *double_quotes = TextKind::Chars,
                    ("double_quotes", "atom") => *double_quotes = TextKind::Atom,
                    ("double_quotes", "string") => *double_quotes = TextKind::String,
                    // These would change answers. The other flags are about speed and messages.
                    ("unknown", "fail") | ("occurs_check" | "iso" | "prefer_rationals", "true") => {
                        self.warn(
                            origin,
                            format!("the directive {} is ignored", self.quote(goal)),
                        );
                    }
                    _ => {}
                }
            }
            (
                "style_check" | "module" | "encoding" | "meta_predicate" | "module_transparent"
                | "public",
                _,
            ) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn declare_operators(
        &mut self,
        priority: Term,
        kind: Term,
        names: Term,
        origin: Origin,
    ) -> Result<(), Error> {
        let priority = self
            .terms
            .natural(priority)
            .filter(|&priority| priority <= 1200);
        for name in self.terms.listed(names) {
            let (name, kind) = (self.terms.unqualified(name), self.terms.name(kind));
            let is_named = self.terms.is_atom(name) && name != Term::COMMA;
            if !priority.is_some_and(|priority| {
                is_named && self.database.operators.define(priority as u16, kind, name)
            }) {
                let message =
                    "`op/3` needs a priority up to 1200, a kind such as `xfx`, and a name";
                return Err(self.place(origin).syntax(message));
            }
        }
        Ok(())
    }

    /// Reads `name/arity`, or a call such as `path(_, _, min)`.
    fn tabling(&self, written: Term) -> Option<(Functor, Tabling)> {
        if let Some(functor) = self.indicated(written) {
            return Some((functor, Tabling::All));
        }
        let mut tabling = Tabling::All;
        for (position, &mode) in self.terms.args(written).iter().enumerate() {
            let position = position.try_into().ok()?;
            tabling = match (self.terms.view(mode), tabling) {
                _ if self.terms.is_var(mode) => continue,
                (("index" | "+", []), _) => continue,
                (("min", []), Tabling::All) => Tabling::Min(position),
                (("max", []), Tabling::All) => Tabling::Max(position),
                (("first" | "-", []), Tabling::All) => Tabling::First(position),
                _ => return None,
            };
        }
        Some((self.terms.functor(written)?, tabling))
    }
}
