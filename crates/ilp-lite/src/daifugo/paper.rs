//! The paper's use of Progol: to learn the rule, and to test a card by learning it again.

use search_core::input::Source;

use super::background::{SuitOrder, atom, card_term, table_one};
use super::cards::Card;
use crate::clock::Clock;
use crate::progol::{self, Evidence};
use crate::prolog::Term;
use crate::task::Task;

/// The paper does not print its modes. These give its rules, with their literals in its order.
/// Rule III has 7 body literals, more than CProgol allows by default.
const MODES: &str = "
:- modeh(1, take_one(+card, +card))?
:- modeb(1, mark_is(+card, -mark))?
:- modeb(1, number_is(+card, -number))?
:- modeb(1, color_is(+mark, -color))?
:- modeb(1, strong_than(+number, +number))?
:- set(posonly)?
:- set(c, 8)?
";

#[derive(Clone)]
pub struct Relearner {
    task: Task,
    evidence: Evidence,
    moves: Vec<Term>,
    rule: Vec<Term>,
}

impl Relearner {
    /// Learns from `moves`, of which there is at least one.
    pub fn new(moves: &[(Card, Card)], order: SuitOrder) -> Self {
        let cards = Card::all().map(|card| format!("card({}).\n", atom(card)));
        let examples = moves
            .iter()
            .map(|&(top, card)| format!("take_one({},{}).\n", atom(top), atom(card)));
        let text: String = [table_one(order), MODES.into()]
            .into_iter()
            .chain(cards)
            .chain(examples.take(1))
            .collect();
        let mut task = Task::from_progol(&Source::new("paper", &text))
            .expect("the paper's task is well formed");
        let evidence = Evidence::new(&mut task.engine, &task.modes, &[], &[]);
        let mut relearner = Self {
            task,
            evidence,
            moves: Vec::new(),
            rule: Vec::new(),
        };
        relearner.moves = moves
            .iter()
            .map(|&(top, card)| relearner.example(top, card))
            .collect();
        relearner.rule = relearner.learn(None);
        relearner
    }

    /// The rule, and as facts the moves that it does not cover.
    pub fn clauses(&self) -> Vec<String> {
        self.rule
            .iter()
            .map(|&clause| self.task.engine.terms.show_clause(clause))
            .collect()
    }

    /// Whether Progol writes the same text once `card` on `top` heads the examples.
    pub fn keeps_the_rule(&mut self, top: Card, card: Card) -> bool {
        let example = self.example(top, card);
        self.learn(Some(example)) == self.rule
    }

    fn example(&mut self, top: Card, card: Card) -> Term {
        let terms = &mut self.task.engine.terms;
        let (name, cards) = (
            terms.atom("take_one"),
            [top, card].map(|card| card_term(terms, card)),
        );
        terms.compound(name, &cards)
    }

    fn learn(&mut self, first: Option<Term>) -> Vec<Term> {
        let examples = Vec::from_iter(first.into_iter().chain(self.moves.iter().copied()));
        let theory = progol::learn(
            &mut self.task.engine,
            &mut Clock::start(None, None),
            &self.task.modes,
            &examples,
            &mut self.evidence,
        );
        [theory.clauses, theory.leftovers].concat()
    }
}
