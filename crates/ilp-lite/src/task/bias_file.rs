//! Reads Popper's `bias.pl`. Its facts and rules are run as Prolog, so that rules can derive
//! declarations. Its constraints are matched in [`super::constraints`].

use search_core::input::{Error, ErrorKind, Source, quoted, suggestion};

use super::bias::{Bias, MAX_ARITY, MAX_BODY, MAX_CLAUSES, MAX_PREDICATES, MAX_VARS, Signature};
use crate::prolog::{Dialect, Engine, Functor, Origin, Term};

const DECLARATIONS: &[(&str, usize)] = &[
    ("head_pred", 2),
    ("body_pred", 2),
    ("type", 2),
    ("direction", 2),
    ("constant", 2),
    ("max_vars", 1),
    ("max_body", 1),
    ("max_clauses", 1),
    ("enable_recursion", 0),
    ("enable_pi", 0),
    ("enable_negation", 0),
    ("magic_value_type", 1),
    ("magic_value", 2),
    ("magic_value_all", 0),
    ("max_magic", 1),
    ("numerical_pred", 2),
    ("threshold_type", 1),
    ("bounds", 3),
    ("max_numeric", 1),
    ("non_datalog", 0),
    ("allow_singletons", 0),
    ("bad_body", 2),
];
const PRELUDE: &str = "A != B :- A \\== B. A <= B :- A =< B. vars(_, _).";
const MOST_LITERALS_TO_TEST: usize = 100_000;

pub struct BiasFile<'a> {
    /// It shares its terms with the task, but not its clauses.
    pub engine: &'a mut Engine,
    name: &'a str,
    clauses: Vec<(Term, Origin)>,
}

pub fn read(engine: &mut Engine, source: &Source) -> Result<Bias, Error> {
    let background = std::mem::replace(&mut engine.database, Engine::new().database);
    let bias = BiasFile {
        engine,
        name: source.name(),
        clauses: Vec::new(),
    }
    .read(source);
    engine.database = background;
    let bias = bias?;
    if !bias.restrictions.on_facts.is_empty() {
        super::clause_facts::load_interpreter(engine)?;
    }
    Ok(bias)
}

impl BiasFile<'_> {
    fn read(&mut self, source: &Source) -> Result<Bias, Error> {
        self.engine
            .consult(&Source::new("prelude", PRELUDE), Dialect::AnswerSet)?;
        let mut constraints = Vec::new();
        self.engine
            .consult_with(source, Dialect::AnswerSet, &mut |engine, term, origin| {
                let constraint = engine.directive_of(term);
                match constraint {
                    Some(body) => constraints.push((body, origin)),
                    None => self.clauses.push((term, origin)),
                }
                Ok(constraint.is_some())
            })?;
        for &(name, arity) in DECLARATIONS {
            let name = self.engine.terms.atom(name);
            self.engine.database.declare((name, arity));
        }
        self.refuse_unused(&constraints)?;
        let mut bias = self.predicates()?;
        self.settings(&mut bias)?;
        self.bad_literals(&mut bias)?;
        self.constants(&mut bias)?;
        self.numerical(&mut bias)?;
        for (body, origin) in constraints {
            self.constrain(&mut bias, body, origin)?;
        }
        Ok(bias)
    }

    /// A line that no declaration or constraint depends on would be ignored in silence.
    fn refuse_unused(&mut self, constraints: &[(Term, Origin)]) -> Result<(), Error> {
        let terms = &mut self.engine.terms;
        let mut roots: Vec<_> = DECLARATIONS
            .iter()
            .map(|&(name, arity)| (terms.atom(name), arity))
            .collect();
        let goals = constraints
            .iter()
            .flat_map(|&(body, _)| terms.conjuncts(body));
        roots.extend(goals.filter_map(|goal| terms.functor(goal)));
        let (used, terms) = (self.engine.reachable(&roots)?, &self.engine.terms);
        for &(clause, origin) in &self.clauses {
            let head = terms.head_and_body(clause).0;
            if !terms
                .functor(head)
                .is_some_and(|functor| used.contains(&functor))
            {
                let hint = match DECLARATIONS
                    .iter()
                    .find(|known| known.0 == terms.name(head))
                {
                    Some((name, arity)) => format!(" (`{name}` takes {arity} argument(s))"),
                    None => suggestion(terms.name(head), DECLARATIONS.iter().map(|known| known.0)),
                };
                return Err(self.unsupported(clause, origin, &hint));
            }
        }
        Ok(())
    }

    pub fn unsupported(&self, line: Term, origin: Origin, hint: &str) -> Error {
        let message = format!("unsupported bias line {}{hint}", self.engine.quote(line));
        self.engine
            .place(origin)
            .error(ErrorKind::Unsupported, message)
    }

    /// `template` in each proof of `goal`.
    pub fn derive(
        &mut self,
        template: Term,
        goal: Term,
        origin: Origin,
    ) -> Result<Vec<Term>, Error> {
        let (found, halt) = self
            .engine
            .instances(template, goal, &[], MAX_PREDICATES + 1);
        let place = self.engine.place(origin);
        place.check_limit(found.len(), MAX_PREDICATES, "declarations")?;
        halt.map_or(Ok(found), |halt| {
            Err(place.syntax(format!("cannot work this line out: {halt}")))
        })
    }

    /// The arguments of each declaration of `name`, whether written or derived.
    pub fn declared(&mut self, name: &str) -> Result<Vec<(Vec<Term>, Origin)>, Error> {
        let mut found = Vec::new();
        for index in 0..self.clauses.len() {
            let (clause, origin) = self.clauses[index];
            let (head, body) = self.engine.terms.head_and_body(clause);
            if self.engine.terms.name(head) != name {
                continue;
            }
            let arity = self.engine.terms.args(head).len();
            for fact in self.derive(head, body, origin)? {
                if !self.engine.terms.is_ground(fact) || !DECLARATIONS.contains(&(name, arity)) {
                    return Err(self.unsupported(
                        clause,
                        origin,
                        ": it is not a whole declaration",
                    ));
                }
                found.push((self.engine.terms.args(fact).to_vec(), origin));
            }
            self.engine
                .place(origin)
                .check_limit(found.len(), MAX_PREDICATES, "declarations")?;
        }
        Ok(found)
    }

    pub fn signatures(&mut self, kind: &str) -> Result<Vec<Signature>, Error> {
        let mut signatures: Vec<Signature> = Vec::new();
        for (args, origin) in self.declared(kind)? {
            let (terms, place) = (&self.engine.terms, self.engine.place(origin));
            let Some(arity) = terms.natural(args[1]).filter(|_| terms.is_atom(args[0])) else {
                return Err(
                    place.syntax(format!("`{kind}` needs a name and a number of arguments"))
                );
            };
            place.check_limit(arity, MAX_ARITY, "arguments")?;
            if signatures
                .iter()
                .all(|known| known.functor != (args[0], arity))
            {
                signatures.push(Signature::new((args[0], arity), origin));
            }
        }
        Ok(signatures)
    }

    fn predicates(&mut self) -> Result<Bias, Error> {
        let mut all = self.signatures("head_pred")?;
        match &all[..] {
            [_] => all.extend(self.signatures("body_pred")?),
            [] => {
                return Err(super::at_start(
                    self.name,
                    "no `head_pred` says what to learn",
                ));
            }
            [_, second, ..] => {
                return Err(self
                    .engine
                    .place(second.origin)
                    .unsupported("a second `head_pred`"));
            }
        }
        for kind in ["type", "direction"] {
            for (args, origin) in self.declared(kind)? {
                self.describe(&mut all, kind, &args, origin)?;
            }
        }
        let mut bias = Bias::new(all.remove(0));
        let target = bias.head.functor;
        bias.has_recursion = all.iter().any(|signature| signature.functor == target);
        all.retain(|signature| signature.functor != target);
        bias.body = all;
        Ok(bias)
    }

    /// Gives the predicates of a name their types or directions.
    fn describe(
        &mut self,
        all: &mut [Signature],
        kind: &str,
        args: &[Term],
        origin: Origin,
    ) -> Result<(), Error> {
        let (terms, place) = (&self.engine.terms, self.engine.place(origin));
        let (name, parts) = (args[0], terms.conjuncts(args[1]));
        let functor: Functor = (name, parts.len());
        let Some(namesake) = all.iter().find(|signature| signature.functor.0 == name) else {
            return Ok(());
        };
        if all.iter().all(|signature| signature.functor != functor) {
            let shown = quoted(&terms.show_functor(namesake.functor));
            return Err(place.syntax(format!("{} {kind}(s) do not fit {shown}", parts.len())));
        }
        for signature in all
            .iter_mut()
            .filter(|signature| signature.functor == functor)
        {
            if kind == "type" {
                signature.types = Some(parts.clone());
                continue;
            }
            let mut inputs = 0;
            for (position, &part) in parts.iter().enumerate() {
                match terms.view(part) {
                    ("in", []) => inputs |= 1 << position,
                    ("out", []) => {}
                    _ => return Err(place.unknown("direction", &terms.show(part), ["in", "out"])),
                }
            }
            signature.inputs = Some(inputs);
        }
        Ok(())
    }

    pub fn number(
        &mut self,
        name: &str,
        least: usize,
        most: usize,
    ) -> Result<Option<usize>, Error> {
        let Some((args, origin)) = self.declared(name)?.pop() else {
            return Ok(None);
        };
        let number = self
            .engine
            .terms
            .natural(args[0])
            .filter(|number| (least..=most).contains(number));
        let message = format!("`{name}` needs a number from {least} to the limit of {most}");
        number
            .map(Some)
            .ok_or_else(|| self.engine.place(origin).syntax(message))
    }

    fn settings(&mut self, bias: &mut Bias) -> Result<(), Error> {
        bias.max_vars = self
            .number("max_vars", bias.head.arity(), MAX_VARS)?
            .unwrap_or(bias.max_vars);
        bias.max_body = self
            .number("max_body", 1, MAX_BODY)?
            .unwrap_or(bias.max_body);
        bias.max_clauses = self.number("max_clauses", 1, MAX_CLAUSES)?;
        bias.has_recursion |= !self.declared("enable_recursion")?.is_empty();
        bias.has_invention = !self.declared("enable_pi")?.is_empty();
        bias.has_negation = !self.declared("enable_negation")?.is_empty();
        if !self.declared("non_datalog")?.is_empty() {
            bias.required = 0;
        }
        Ok(())
    }

    /// Asks `bad_body/2` about each literal that could be written.
    fn bad_literals(&mut self, bias: &mut Bias) -> Result<(), Error> {
        let bad_body = (self.engine.terms.atom("bad_body"), 2);
        let Some(origin) = self.engine.origin_of(bad_body) else {
            return Ok(());
        };
        let (goal, mut tested) = (self.engine.terms.open(bad_body), 0usize);
        for (name, arity) in bias.body.iter().map(|signature| signature.functor) {
            let count = bias.max_vars.saturating_pow(arity as u32);
            tested = tested.saturating_add(count);
            self.engine.place(origin).check_limit(
                tested,
                MOST_LITERALS_TO_TEST,
                "literals for `bad_body` to test",
            )?;
            for code in 0..count {
                let digit = |place| code / bias.max_vars.pow(place as u32) % bias.max_vars;
                let (variables, terms): (Vec<_>, _) =
                    ((0..arity).map(digit).collect(), &mut self.engine.terms);
                let numbers: Vec<_> = variables
                    .iter()
                    .map(|&variable| terms.int(variable as i64))
                    .collect();
                let tuple = terms.conjunction(&numbers);
                match self.engine.holds(goal, &[name, tuple]) {
                    Ok(true) => drop(bias.bad_literals.insert((name, variables))),
                    Ok(false) => {}
                    Err(halt) => {
                        return Err(self
                            .engine
                            .place(origin)
                            .syntax(format!("cannot work this line out: {halt}")));
                    }
                }
            }
        }
        Ok(())
    }
}
