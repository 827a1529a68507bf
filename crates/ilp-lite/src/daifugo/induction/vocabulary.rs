//! The tests that exceptions are made of: general properties of a play, and of a play beside the one
//! before it. Each stands for a goal in `house.pl`.

use std::sync::LazyLock;

use crate::daifugo::background::atom;
use crate::daifugo::cards::{Card, Hand, Play, RANKS, Suit};
use crate::daifugo::exceptions::{Effect, Exception, Scope};
use crate::daifugo::relation::{Relation, every_play};
use crate::daifugo::words::with_article;

pub const ANY: usize = 0;
pub const IS_JOKER: usize = 1;
/// What `\+` adds to a description length, in nats.
pub const NEGATION: f64 = 0.7;

pub struct Test {
    goal: String,
    /// What is said of a play that passes it.
    words: String,
    /// Its description length, in nats.
    pub length: f64,
    pub relation: Relation,
    /// It does not hold at a lead merely for want of a play before.
    pub is_event: bool,
}

pub static FOR_SINGLES: LazyLock<Vec<Test>> =
    LazyLock::new(|| list(&[Hand::pack(1).cards().map(Play::from).collect()]));
pub static FOR_ALL_PLAYS: LazyLock<Vec<Test>> = LazyLock::new(|| list(&every_play()));

struct Builder<'p> {
    plays: &'p [Vec<Play>],
    tests: Vec<Test>,
}

fn list(plays: &[Vec<Play>]) -> Vec<Test> {
    let tests = Vec::new();
    let mut builder = Builder { plays, tests };
    builder.add_properties();
    builder.add_comparisons();
    builder.tests
}

impl Builder<'_> {
    fn push(&mut self, goal: &str, words: &str, length: f64, relation: Relation, is_event: bool) {
        self.tests.push(Test {
            goal: goal.into(),
            words: words.into(),
            length,
            relation,
            is_event,
        });
    }

    fn property(&mut self, goal: &str, words: &str, length: f64, holds: impl Fn(Play) -> bool) {
        self.push(
            goal,
            words,
            length,
            Relation::of_property(self.plays, holds),
            true,
        );
    }

    /// A property and its negation. `words` are the verb for each, and the rest.
    fn either(&mut self, goal: &str, words: [&str; 3], length: f64, holds: impl Fn(Play) -> bool) {
        let [yes, no, rest] = words;
        self.property(goal, &format!("{yes} {rest}"), length, &holds);
        let relation = Relation::of_property(self.plays, |play| !holds(play));
        self.push(
            &format!("\\+ {goal}"),
            &format!("{no} {rest}"),
            length + NEGATION,
            relation,
            false,
        );
    }

    fn add_properties(&mut self) {
        self.property("any", "is any play", 0.0, |_| true);
        self.either("is_joker", ["is", "is not", "a joker"], 2.5, Play::is_joker);
        self.property("is_sequence", "is a sequence", 2.5, Play::is_sequence);
        let kinds = [
            "a single card",
            "a pair",
            "three of a kind",
            "four of a kind",
        ];
        for (count, kind) in (1..).zip(kinds) {
            let is_it =
                |play: Play| play.count() == count && !play.is_sequence() && !play.is_joker();
            self.property(
                &format!("of_a_kind({count})"),
                &format!("is {kind}"),
                2.5,
                is_it,
            );
            let (goal, words) = (
                format!("size_at_least({})", count + 1),
                format!("has {} cards or more", count + 1),
            );
            self.property(&goal, &words, 3.0, |play| play.count() > count);
        }
        let all = |play: Play, test: &dyn Fn(Suit) -> bool| {
            !play.is_joker() && play.cards().all(|card| test(card.suit()))
        };
        for (is_red, colour) in [(false, "black"), (true, "red")] {
            let is_it = |play| all(play, &|suit| suit.is_red() == is_red);
            self.property(
                &format!("of_color({colour})"),
                &format!("is {colour}"),
                2.0,
                is_it,
            );
        }
        for suit in Suit::ALL {
            let (goal, rest) = (
                format!("of_mark({})", suit.name()),
                format!("of {}s", suit.name()),
            );
            self.either(&goal, ["is", "is not", &rest], 2.7, |play| {
                all(play, &|other| other == suit)
            });
        }
        for (strength, rank) in RANKS.into_iter().enumerate() {
            let (number, rank) = (rank.to_lowercase(), with_article(rank));
            let has_it = |play: Play| play.cards().any(|card| card.strength() == strength);
            self.either(
                &format!("has_rank({number})"),
                ["has", "lacks", &rank],
                3.5,
                has_it,
            );
            if (1..RANKS.len() - 1).contains(&strength) {
                let (goal, words) = (
                    format!("rank_at_least({number})"),
                    format!("is {rank} or higher"),
                );
                self.property(&goal, &words, 4.5, |play| {
                    (strength..RANKS.len()).contains(&play.strength())
                });
                let (goal, words) = (
                    format!("rank_at_most({number})"),
                    format!("is {rank} or lower"),
                );
                self.property(&goal, &words, 4.5, |play| play.strength() <= strength);
            }
        }
        for card in Card::all() {
            let words = format!(
                "has the {} of {}s",
                RANKS[card.strength()],
                card.suit().name()
            );
            let has_it = |play| Hand::from(play).holds(card.into());
            self.property(&format!("has_card({})", atom(card)), &words, 6.0, has_it);
        }
    }

    fn comparison(
        &mut self,
        goal: &str,
        words: &str,
        length: f64,
        holds: impl Fn(Play, Play) -> bool,
    ) {
        let relation = Relation::among(self.plays, |top, play| compares(top, play, &holds));
        self.push(
            goal,
            &format!("{words} the play before it"),
            length,
            relation,
            true,
        );
    }

    fn add_comparisons(&mut self) {
        let same_marks: fn(Play, Play) -> bool = |top, play| top.suits() == play.suits();
        let same_colors =
            |top: Play, play: Play| (top.count(), top.reds()) == (play.count(), play.reds());
        let overlaps = |top: Play, play: Play| {
            apart(top, play) < if top.is_sequence() { top.count() } else { 1 }
        };
        let likenesses = [
            (
                "same_marks",
                "has the same suit as",
                "differs in suit from",
                same_marks,
            ),
            (
                "same_colors",
                "has the same colour as",
                "differs in colour from",
                same_colors,
            ),
            (
                "overlaps",
                "shares a rank with",
                "shares no rank with",
                overlaps,
            ),
        ];
        for (goal, alike, unlike, holds) in likenesses {
            self.comparison(goal, alike, 1.5, holds);
            let event = format!("(both_suited, \\+ {goal})");
            self.comparison(&event, unlike, 1.6 + NEGATION, |top, play| {
                !holds(top, play)
            });
            let relation = Relation::among(self.plays, |top, play| !compares(top, play, holds));
            let words = format!("{unlike} the play before it");
            self.push(
                &format!("\\+ {goal}"),
                &words,
                1.5 + NEGATION,
                relation,
                false,
            );
        }
        self.comparison("higher", "is higher than", 1.5, |top, play| {
            play.strength() > top.strength()
        });
        self.comparison("lower", "is lower than", 1.5, |top, play| {
            play.strength() < top.strength()
        });
        let mut distance = |least: usize, most: usize, words: &str, length| {
            let holds = |top, play| (least..=most).contains(&apart(top, play));
            self.comparison(
                &format!("ranks_apart({least},{most})"),
                words,
                length,
                holds,
            );
        };
        distance(1, 1, "is next in rank to", 1.8);
        for ranks in 2..=6 {
            distance(ranks, ranks, &format!("is exactly {ranks} ranks from"), 4.0);
            distance(0, ranks, &format!("is at most {ranks} ranks from"), 4.0);
            distance(ranks, 12, &format!("is at least {ranks} ranks from"), 4.0);
        }
        for (goal, alike, _, holds) in &likenesses[..2] {
            let (goal, words) = (
                format!("({goal}, ranks_apart(1,1))"),
                format!("{alike} and is next in rank to"),
            );
            self.comparison(&goal, &words, 3.3, |top, play| {
                holds(top, play) && apart(top, play) == 1
            });
        }
    }
}

/// A joker has neither rank nor suit to compare.
fn compares(top: Option<Play>, play: Play, holds: impl Fn(Play, Play) -> bool) -> bool {
    top.is_some_and(|top| !top.is_joker() && !play.is_joker() && holds(top, play))
}

fn apart(top: Play, play: Play) -> usize {
    top.strength().abs_diff(play.strength())
}

/// Its tests are given by their places in a list.
impl Exception<usize> {
    /// As a fact of a rules file.
    pub fn clause(&self, tests: &[Test]) -> String {
        let effect = match self.effect.map(|&test| &tests[test].goal) {
            Effect::Reverse => "reverse".into(),
            Effect::EndTrick => "end_trick".into(),
            Effect::Require(goal) => format!("require({goal})"),
            Effect::Permit(goal) => format!("permit({goal})"),
        };
        let (event, named) = (
            &tests[self.event].goal,
            Scope::NAMED.iter().find(|named| named.1 == self.scope),
        );
        let condition = match (self.scope, named) {
            (_, Some((name, _))) => format!("{name}({event})"),
            (Scope::Last(plays @ 1..), _) => format!("last({plays},{event})"),
            _ => "always".into(),
        };
        let negation = if self.is_negated { "\\+ " } else { "" };
        format!("house_rule({effect}, {negation}{condition}).")
    }

    pub fn sentence(&self, tests: &[Test]) -> String {
        let event = &tests[self.event].words;
        let until_next =
            |end| format!("a play that {event} until the next such play or the end of the {end}");
        let (openings, condition) = match self.scope {
            Scope::Last(0) => (["At all times"; 2], String::new()),
            Scope::Last(1) => (["When ", "Unless "], format!("the last play {event}")),
            Scope::Last(plays) if self.event == ANY => {
                (["Once ", "Until "], format!("the trick has {plays} plays"))
            }
            Scope::Last(plays) => (
                ["When ", "Unless "],
                format!("each of the last {plays} plays {event}"),
            ),
            Scope::Lead => (["When ", "Unless "], format!("the lead {event}")),
            Scope::InTrick => (["Once ", "Until "], format!("a play in the trick {event}")),
            Scope::InGame => (["Once ", "Until "], format!("a play in the game {event}")),
            Scope::OddInTrick => (["From ", "Except from "], until_next("trick")),
            Scope::OddInGame => (["From ", "Except from "], until_next("game")),
        };
        let effect = match self.effect.map(|&test| &tests[test].words) {
            Effect::Reverse => "the order is reversed: stronger and weaker swap".into(),
            Effect::EndTrick => "the trick ends: nothing may follow".into(),
            Effect::Require(words) => format!("a play is allowed only if it {words}"),
            Effect::Permit(words) => format!("a play is also allowed if it {words}"),
        };
        format!(
            "{}{condition}, {effect}.",
            openings[usize::from(self.is_negated)]
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::daifugo::tabulation::Tabulator;

    #[test]
    fn each_test_is_what_its_goal_proves() {
        let mut plays = every_play();
        // Enough to meet each rank, size and form.
        plays[0] = plays[0].iter().copied().step_by(7).collect();
        plays[1..]
            .iter_mut()
            .for_each(|plays| *plays = plays.iter().copied().step_by(5).collect());
        for test in list(&plays) {
            let text = format!("house_rule(require({}), always).", test.goal);
            let mut tabulator = Tabulator::new(&crate::Source::new("test", &text)).unwrap();
            let proved = tabulator.exceptions(&plays).unwrap().remove(0).effect;
            assert!(proved == Effect::Require(test.relation), "{}", test.goal);
        }
    }
}
