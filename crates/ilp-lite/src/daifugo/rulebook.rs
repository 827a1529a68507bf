//! Rules as a Prolog program, and the file that holds them.

use std::fmt::Write;

use search_core::input::{Error, Place, Source};

use super::background::{GROUPS, HOUSE, SuitOrder, atom, rank_steps, table_one};
use super::cards::{Card, Suit};
use super::facts::card_of;
use super::paper::Relearner;
use super::rules::Rules;
use super::tabulation::{STATEMENTS, Tabulator};

/// A Prolog program for `take_one/2`, and perhaps `take_group/2` and `house_rule/2`, with the [`Rules`] that it proves.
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
        let mut tabulator = Tabulator::new(source)?;
        let [singles, groups, played, colours] =
            ["take_one", "take_group", "played", "color_is"].map(|name| tabulator.functor(name, 2));
        let statements = STATEMENTS.map(|(name, arity)| tabulator.functor(name, arity));
        let engine = &tabulator.engine;
        if engine
            .origin_of(singles)
            .or(engine.origin_of(groups))
            .is_none()
        {
            return Err(source.place(1).syntax(
                "there is no clause for `take_one/2`: `daifugo learn --out` writes a rules file",
            ));
        }
        let (rules, mut engine) = (tabulator.rules()?, tabulator.engine);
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
        for clause in Vec::from_iter(
            [singles, groups]
                .into_iter()
                .chain(statements)
                .flat_map(clauses_of),
        ) {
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
        let uses = |name| clauses.iter().any(|clause| clause.contains(name));
        let (has_groups, has_house_rules) =
            (uses("take_group"), uses("house_rule") || uses("sequences"));
        let mut text =
            String::from("% Daifugo rules. take_one(A,B): card B may be played on card A.\n");
        if has_groups {
            text += "% take_group(A,B): the same for lists of cards, where either has several.\n";
        }
        if has_house_rules {
            text += "% house_rule(Effect,Condition): an exception to that. may_follow/2 puts it all together.\n";
        }
        text += &(clauses.join("\n") + "\n\n% The single cards played, each after the top card.\n");
        for row in moves.chunks(6) {
            let facts = row
                .iter()
                .map(|&(top, card)| format!("played({},{}).", atom(top), atom(card)));
            let _infallible = writeln!(text, "{}", Vec::from_iter(facts).join(" "));
        }
        text += &format!("\n% Background knowledge.\n{}", table_one(order));
        text.extend(uses("just_above").then(rank_steps));
        text.extend((has_groups || has_house_rules).then_some(GROUPS));
        text.extend(has_house_rules.then(|| format!("\n{HOUSE}")));
        Self::parse(&Source::new("rules", &text))
    }

    /// The clauses of the rule and of its house rules, as Prolog text.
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
