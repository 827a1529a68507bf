//! Rules as a Prolog program, and the file that holds them.

use std::fmt::Write;

use search_core::input::{Error, ErrorKind, Place, Source};

use super::background::{GROUPS, SuitOrder, atom, card_term, engine_with, group_term, table_one};
use super::cards::{Card, Play, Suit};
use super::facts::card_of;
use super::paper::Relearner;
use super::rules::Rules;
use crate::prolog::{Dialect, Engine, Functor, Term};

/// All proofs of a rulebook together may take this many steps.
const MOST_STEPS: usize = 50_000_000;

/// A Prolog program for `take_one/2`, and perhaps `take_group/2`, with the [`Rules`] that it proves.
#[derive(Clone, Debug)]
pub struct Rulebook {
    name: String,
    text: String,
    clauses: Vec<String>,
    rules: Rules,
    moves: Vec<(Card, Card)>,
    order: SuitOrder,
}

impl Rulebook {
    /// Reads a rules file, as [`text`](Self::text) writes it or as a person does. Background
    /// predicates that it does not define are supplied.
    ///
    /// # Errors
    /// The file is malformed, has no rule, or its rule loops or calls an unknown predicate.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let mut engine = engine_with(&(table_one(SuitOrder::default()) + GROUPS));
        engine
            .database
            .procedures
            .iter_mut()
            .for_each(|procedure| procedure.is_library = true);
        engine.consult(source, Dialect::Progol)?;
        let [singles, groups, played, colours] = ["take_one", "take_group", "played", "color_is"]
            .map(|name| (engine.terms.atom(name), 2));
        if engine
            .origin_of(singles)
            .or(engine.origin_of(groups))
            .is_none()
        {
            return Err(source.place(1).syntax(
                "there is no clause for `take_one/2`: `daifugo learn --out` writes a rules file",
            ));
        }
        let has_groups = engine.origin_of(groups).is_some();
        engine.database.declare(singles);
        engine.reachable(&[singles, groups])?;
        let rules = tabulate(&mut engine, singles, has_groups.then_some(groups))?;
        let clauses_of = |functor| {
            engine
                .database
                .get(functor)
                .map_or(Vec::new(), |procedure| procedure.clauses.clone())
        };
        let mut moves = Vec::new();
        for fact in clauses_of(played) {
            let card = |position: usize| {
                card_of(
                    &engine.terms,
                    engine.terms.args(fact.head)[position],
                    &Default::default(),
                )
            };
            moves.push(
                card(0)
                    .and_then(|top| Ok((top, card(1)?)))
                    .map_err(|cause| engine.place(fact.origin).syntax(cause.to_string()))?,
            );
        }
        let suits = Vec::from_iter(
            clauses_of(colours)
                .iter()
                .filter_map(|fact| Suit::read(engine.terms.name(engine.terms.args(fact.head)[0]))),
        );
        let mut clauses = Vec::new();
        for clause in [clauses_of(singles), clauses_of(groups)].concat() {
            let whole = engine.terms.clause(clause.head, &[clause.body]);
            clauses.push(engine.terms.show_clause(whole));
        }
        Ok(Self {
            name: source.name().into(),
            text: source.text().into(),
            clauses,
            rules,
            moves,
            order: SuitOrder::new(&suits).unwrap_or_default(),
        })
    }

    /// A file with `clauses`, the `moves` that they were learned from, and the background knowledge.
    pub(super) fn write(
        clauses: &[String],
        moves: &[(Card, Card)],
        order: SuitOrder,
    ) -> Result<Self, Error> {
        let has_groups = clauses
            .iter()
            .any(|clause| clause.starts_with("take_group"));
        let mut text =
            String::from("% Daifugo rules. take_one(A,B): card B may be played on card A.\n");
        if has_groups {
            text += "% take_group(A,B): the same for lists of cards, where either has several.\n";
        }
        text += &(clauses.join("\n") + "\n\n% The single cards played, each after the top card.\n");
        for row in moves.chunks(6) {
            let facts = row
                .iter()
                .map(|&(top, card)| format!("played({},{}).", atom(top), atom(card)));
            let _infallible = writeln!(text, "{}", Vec::from_iter(facts).join(" "));
        }
        text += &format!(
            "\n% Background knowledge.\n{}{}",
            table_one(order),
            if has_groups { GROUPS } else { "" }
        );
        Self::parse(&Source::new("rules", &text))
    }

    /// The clauses of the rule, as Prolog text.
    pub fn clauses(&self) -> &[String] {
        &self.clauses
    }

    /// What the program proves, from running it on every pair.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The whole file. For learned rules, SWI-Prolog loads it as it is.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn relearner(&self) -> Result<Relearner, Error> {
        if self.moves.is_empty() {
            return Err(Place::new(&self.name, 1)
                .syntax("there are no `played/2` facts to learn from again"));
        }
        Ok(Relearner::new(&self.moves, self.order))
    }
}

fn tabulate(
    engine: &mut Engine,
    singles: Functor,
    groups: Option<Functor>,
) -> Result<Rules, Error> {
    let terms = &mut engine.terms;
    let cards = Vec::from_iter(Play::all().map(|play| {
        play.single()
            .map_or(Term::NIL, |card| card_term(terms, card))
    }));
    let lists = Vec::from_iter(Play::all().map(|play| group_term(terms, play)));
    let (mut failure, mut steps) = (None, 0);
    let mut proves = |top: Play, play: Play| {
        let (functor, values) = groups
            .filter(|_| top.count() + play.count() > 2)
            .map_or((singles, &cards), |groups| (groups, &lists));
        if failure.is_some() {
            return false;
        }
        let goal = engine.terms.open(functor);
        let proved = engine.holds(goal, &[values[top.index()], values[play.index()]]);
        steps += engine.steps_taken;
        failure = match &proved {
            Err(halt) => Some((
                functor,
                ErrorKind::Syntax,
                format!("cannot tell whether {play} may follow {top}: {halt}"),
            )),
            Ok(_) => (steps > MOST_STEPS).then(|| {
                (
                    functor,
                    ErrorKind::TooLarge,
                    format!(
                        "the rule takes more than the limit of {MOST_STEPS} steps for all moves"
                    ),
                )
            }),
        };
        proved == Ok(true)
    };
    let rules = match groups {
        Some(_) => Rules::for_groups(proves),
        None => Rules::for_singles(|top, card| proves(top.into(), card.into())),
    };
    failure.map_or(Ok(rules), |(functor, kind, message)| {
        Err(engine
            .place(engine.origin_of(functor).unwrap_or_default())
            .error(kind, message))
    })
}
