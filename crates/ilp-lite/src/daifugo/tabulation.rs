//! Runs a rules file on every move, to make the tables that a game plays by.

use search_core::input::{Error, ErrorKind, Source};

use super::background::{
    GROUPS, HOUSE, SuitOrder, card_term, engine_with, group_term, rank_steps, table_one,
};
use super::cards::{MOST_JOKERS, Play};
use super::exceptions::{Effect, Exception, MOST_EXCEPTIONS, Scope};
use super::relation::{Relation, every_play};
use super::rules::{Combinations, Rules};
use crate::hash::Map;
use crate::prolog::{Dialect, Engine, Functor, Origin, Term};

/// The proofs for the rule, and those for each test of a house rule, may take this many steps.
const MOST_STEPS: usize = 50_000_000;

/// What a rules file may state beside its rule, in the order in which it is printed.
pub const STATEMENTS: [(&str, usize); 4] = [
    ("jokers", 1),
    ("sequences", 0),
    ("group_sizes", 1),
    ("house_rule", 2),
];

pub struct Tabulator {
    pub engine: Engine,
    /// Each play as a card, if it is one, and as a list.
    plays: Map<Play, [Term; 2]>,
    tests: Map<Term, Relation>,
    steps: usize,
    failure: Option<Error>,
}

impl Tabulator {
    /// Loads `source` over the background knowledge, which gives way to what it defines.
    pub fn new(source: &Source) -> Result<Self, Error> {
        static BACKGROUND: std::sync::LazyLock<Engine> = std::sync::LazyLock::new(|| {
            let mut engine = engine_with(
                &[
                    &table_one(SuitOrder::default()),
                    &rank_steps(),
                    GROUPS,
                    HOUSE,
                ]
                .concat(),
            );
            engine
                .database
                .procedures
                .iter_mut()
                .for_each(|procedure| procedure.is_library = true);
            engine
        });
        let mut engine = BACKGROUND.clone();
        engine.consult(source, Dialect::Progol)?;
        Ok(Self {
            engine,
            plays: Map::default(),
            tests: Map::default(),
            steps: 0,
            failure: None,
        })
    }

    pub fn functor(&mut self, name: &str, arity: usize) -> Functor {
        (self.engine.terms.atom(name), arity)
    }

    pub fn rules(&mut self) -> Result<Rules, Error> {
        let [singles, groups] = ["take_one", "take_group"].map(|name| self.functor(name, 2));
        let combinations = self.combinations(self.engine.origin_of(groups).is_some())?;
        self.engine.database.declare(singles);
        self.engine.reachable(&[singles, groups])?;
        let goals = [singles, groups].map(|functor| {
            (
                self.engine.terms.open(functor),
                self.engine.origin_of(functor).unwrap_or_default(),
            )
        });
        let rules = Rules::tabulate(combinations, |top, play| {
            let is_group = usize::from(top.count() + play.count() > 2);
            let inputs = [top, play].map(|play| self.terms_of(play)[is_group]);
            self.proves(goals[is_group], &inputs, || {
                format!("{play} may follow {top}")
            })
        });
        self.failure.take().map_or(Ok(()), Err)?;
        Ok(rules.with_exceptions(self.exceptions(&every_play())?))
    }

    fn terms_of(&mut self, play: Play) -> [Term; 2] {
        let terms = &mut self.engine.terms;
        *self.plays.entry(play).or_insert_with(|| {
            [
                play.single()
                    .map_or(Term::NIL, |card| card_term(terms, card)),
                group_term(terms, play),
            ]
        })
    }

    /// After the first failure, nothing more is run.
    fn proves(
        &mut self,
        (goal, origin): (Term, Origin),
        inputs: &[Term],
        claim: impl Fn() -> String,
    ) -> bool {
        if self.failure.is_some() {
            return false;
        }
        let proved = self.engine.holds(goal, inputs);
        self.steps += self.engine.steps_taken;
        let place = || self.engine.place(origin);
        self.failure = match &proved {
            Err(halt) => Some(place().syntax(format!("cannot tell whether {}: {halt}", claim()))),
            Ok(_) => (self.steps > MOST_STEPS).then(|| {
                let message = format!(
                    "the rule takes more than the limit of {MOST_STEPS} steps for all moves"
                );
                place().error(ErrorKind::TooLarge, message)
            }),
        };
        proved == Ok(true)
    }

    /// The arguments and the place of each fact of one of the [`STATEMENTS`].
    fn facts(&mut self, (name, arity): (&str, usize)) -> Result<Vec<(Vec<Term>, Origin)>, Error> {
        let functor = self.functor(name, arity);
        let clauses = self
            .engine
            .database
            .get(functor)
            .map_or(&[][..], |procedure| &procedure.clauses);
        match clauses.iter().find(|clause| !clause.is_ground_fact()) {
            Some(rule) => Err(self.refusal(
                rule.origin,
                &format!("`{name}` takes only facts without variables"),
            )),
            None => Ok(clauses
                .iter()
                .map(|fact| (self.engine.terms.args(fact.head).to_vec(), fact.origin))
                .collect()),
        }
    }

    fn refusal(&self, origin: Origin, message: &str) -> Error {
        self.engine.place(origin).syntax(message)
    }

    fn combinations(&mut self, has_groups: bool) -> Result<Combinations, Error> {
        let [jokers, sequences, sizes, _] = STATEMENTS;
        let mut combinations = if has_groups {
            Combinations::SETS
        } else {
            Combinations::SINGLES
        };
        for (args, origin) in self.facts(jokers)? {
            let count = self
                .engine
                .terms
                .natural(args[0])
                .filter(|&count| count <= MOST_JOKERS);
            combinations.jokers =
                count.ok_or_else(|| self.refusal(origin, "a pack has 0, 1 or 2 jokers"))?;
        }
        combinations.has_sequences = !self.facts(sequences)?.is_empty();
        for (args, origin) in self.facts(sizes)? {
            let terms = &self.engine.terms;
            let bit = |size| {
                terms
                    .natural(size)
                    .filter(|size| has_groups && (2..=4).contains(size))
            };
            let sizes = terms
                .listed(args[0])
                .into_iter()
                .try_fold(Combinations::SINGLES.sizes, |sizes, size| {
                    Some(sizes | 1 << bit(size)?)
                });
            let message =
                "`group_sizes` needs a list of sizes from 2 to 4, and a clause for `take_group/2`";
            combinations.sizes = sizes.ok_or_else(|| self.refusal(origin, message))?;
        }
        Ok(combinations)
    }

    /// The house rules, with tables for `plays`.
    pub fn exceptions(&mut self, plays: &[Vec<Play>]) -> Result<Vec<Exception>, Error> {
        let mut exceptions = Vec::new();
        for (args, origin) in self.facts(STATEMENTS[3])? {
            self.engine.place(origin).check_limit(
                exceptions.len() + 1,
                MOST_EXCEPTIONS,
                "house rules",
            )?;
            let Exception {
                effect,
                scope,
                event,
                is_negated,
            } = self.read(args[0], args[1], origin)?;
            exceptions.push(Exception {
                effect: effect.map(|&test| self.table(test, origin, plays)),
                scope,
                event: match scope {
                    Scope::Last(0) => Relation::default(),
                    _ => self.table(event, origin, plays),
                },
                is_negated,
            });
        }
        self.failure.take().map_or(Ok(exceptions), Err)
    }

    fn read(
        &self,
        effect: Term,
        condition: Term,
        origin: Origin,
    ) -> Result<Exception<Term>, Error> {
        let terms = &self.engine.terms;
        let expected = |what: &str, found| {
            self.refusal(
                origin,
                &format!("expected {what}, but found {}", self.engine.quote(found)),
            )
        };
        let effect = match terms.view(effect) {
            ("reverse", []) => Effect::Reverse,
            ("end_trick", []) => Effect::EndTrick,
            ("require", &[test]) => Effect::Require(test),
            ("permit", &[test]) => Effect::Permit(test),
            _ => {
                return Err(expected(
                    "reverse, end_trick, require(Test) or permit(Test)",
                    effect,
                ));
            }
        };
        let (is_negated, condition) = match terms.view(condition) {
            ("\\+", &[inner]) => (true, inner),
            _ => (false, condition),
        };
        let found = match terms.view(condition) {
            ("always", []) => Some((Scope::Last(0), Term::TRUE)),
            ("last", &[plays, event]) => terms
                .natural(plays)
                .and_then(|plays| Some((Scope::Last(plays.try_into().ok()?), event))),
            (name, &[event]) => Scope::NAMED
                .iter()
                .find(|named| named.0 == name)
                .map(|named| (named.1, event)),
            _ => None,
        };
        let conditions = "always, last(N,Test), or lead, in_trick, odd_in_trick, in_game or odd_in_game with a test";
        let (scope, event) = found.ok_or_else(|| expected(conditions, condition))?;
        Ok(Exception {
            effect,
            scope,
            event,
            is_negated,
        })
    }

    fn table(&mut self, test: Term, origin: Origin, plays: &[Vec<Play>]) -> Relation {
        if let Some(known) = self.tests.get(&test) {
            return known.clone();
        }
        let (functor, name) = (self.functor("passes_test", 3), self.engine.quote(test));
        let goal = (self.engine.terms.open(functor), origin);
        self.steps = 0;
        let relation = Relation::among(plays, |top, play| {
            let inputs = [
                test,
                top.map_or(Term::NIL, |top| self.terms_of(top)[1]),
                self.terms_of(play)[1],
            ];
            self.proves(goal, &inputs, || format!("{play} passes {name}"))
        });
        self.tests.insert(test, relation.clone());
        relation
    }
}
