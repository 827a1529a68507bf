//! The conditions that a rule may set, for single cards and for cards played together.

use std::sync::LazyLock;

use search_core::store::BitSet;

use super::background::{
    GROUPS, SuitOrder, card_term, engine_with, group_term, rank_steps, table_one,
};
use super::cards::{Card, Play, can_meet};
use super::words::Number;
use crate::choices::{self, Features, Grid, Verdict};
use crate::prolog::{Engine, Origin, Term};
use crate::task::{Bias, Signature};

/// A predicate's name and types. Its first argument is an input if it is a group.
type Declaration = (&'static str, &'static [&'static str]);

const FOR_SINGLES: &[Declaration] = &[
    ("take_one", &["card", "card"]),
    ("mark_is", &["card", "mark"]),
    ("number_is", &["card", "number"]),
    ("color_is", &["mark", "color"]),
    ("strong_than", &["number", "number"]),
    ("just_above", &["number", "number"]),
];
const FOR_GROUPS: &[Declaration] = &[
    ("take_group", &["group", "group"]),
    ("several", &["group"]),
    ("count_is", &["group", "count"]),
    ("marks_are", &["group", "marks"]),
    ("colors_are", &["group", "colors"]),
    ("rank_is", &["group", "number"]),
    ("strong_than", &["number", "number"]),
    ("just_above", &["number", "number"]),
];

pub struct Vocabulary {
    pub number: Number,
    /// The contexts and options, weakest first.
    pub plays: Vec<Play>,
    pub features: Features,
    most_constants: usize,
}

pub static SINGLES: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(Number::Single));
pub static WITH_GROUPS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(Number::Group));

impl Vocabulary {
    fn new(number: Number) -> Self {
        let mut engine = engine_with(&(table_one(SuitOrder::default()) + &rank_steps() + GROUPS));
        let terms = &mut engine.terms;
        let ((plays, values), declarations, most_constants): ((Vec<_>, Vec<_>), _, _) = match number
        {
            Number::Single => (
                Card::all()
                    .map(|card| (Play::from(card), card_term(terms, card)))
                    .unzip(),
                FOR_SINGLES,
                2,
            ),
            Number::Group => (
                Play::all()
                    .map(|play| (play, group_term(terms, play)))
                    .unzip(),
                FOR_GROUPS,
                1,
            ),
        };
        let mut signatures = Vec::from_iter(
            declarations
                .iter()
                .map(|&declaration| signature(&mut engine, declaration)),
        );
        let mut bias = Bias::new(Signature {
            inputs: None,
            ..signatures.remove(0)
        });
        let kind = engine.terms.atom(declarations[0].1[0]);
        bias.type_counts.push((kind, 0, 2));
        // The rank just above a constant is another constant, so this predicate needs none.
        let just_above = (engine.terms.atom("just_above"), 2);
        let fixed = Vec::from_iter(
            signatures
                .iter()
                .filter(|signature| signature.functor != just_above)
                .flat_map(|signature| with_constants(&mut engine, signature, kind, &values)),
        );
        bias.body = [signatures, fixed].concat();
        let followers = |&top: &Play| {
            BitSet::of(
                plays.len(),
                (0..plays.len()).filter(|&next| can_meet(top, plays[next])),
            )
        };
        let features = Features::new(
            engine,
            &bias,
            just_above,
            &values,
            plays.iter().map(followers).collect(),
        )
        .expect("no limit is set");
        Self {
            number,
            plays,
            features,
            most_constants,
        }
    }

    fn indexes(&self, top: Play, play: Play) -> Option<(usize, usize)> {
        let index = |play| self.plays.binary_search(&play).ok();
        index(top).zip(index(play))
    }

    /// Whether it is this vocabulary's rule that decides the move.
    pub fn decides(&self, top: Play, play: Play) -> bool {
        (top.count() + play.count() == 2) == (self.number == Number::Single)
    }

    pub fn has(&self, grid: &Grid, top: Play, play: Play) -> bool {
        self.indexes(top, play)
            .is_some_and(|(top, play)| grid[top].contains(play))
    }

    /// At least one of `moves` is between its plays.
    pub fn learn(&self, moves: &[(Play, Play)], has_constants: bool) -> Verdict {
        let seen = moves
            .iter()
            .filter_map(|&(top, play)| self.indexes(top, play));
        let strengths = Vec::from_iter(self.plays.iter().map(|play| play.strength()));
        let most_constants = if has_constants {
            self.most_constants
        } else {
            0
        };
        choices::learn(&self.features, seen.collect(), &strengths, most_constants)
    }
}

fn signature(engine: &mut Engine, (name, types): Declaration) -> Signature {
    let plain = Signature::new((engine.terms.atom(name), types.len()), Origin::default());
    let inputs = (types[0] == "group").then_some(1);
    Signature {
        types: Some(types.iter().map(|kind| engine.terms.atom(kind)).collect()),
        inputs,
        ..plain
    }
}

/// A binary predicate with each value that it has in its second argument, and where both arguments
/// have one type, in its first.
fn with_constants(
    engine: &mut Engine,
    signature: &Signature,
    played: Term,
    plays: &[Term],
) -> Vec<Signature> {
    let Some(&[first, second]) = signature.types.as_deref() else {
        return Vec::new();
    };
    let (goal, mut signatures) = (engine.terms.open(signature.functor), Vec::new());
    for position in if first == second { 0..2 } else { 1..2 } {
        let (template, subjects) = (
            engine.terms.var(position),
            if first == played {
                plays
            } else {
                &[Term::FREE]
            },
        );
        let mut values = Vec::from_iter(
            subjects
                .iter()
                .flat_map(|&subject| engine.instances(template, goal, &[subject], usize::MAX).0),
        );
        values.sort_unstable();
        values.dedup();
        for value in values {
            let mut fixed = Signature {
                types: Some(vec![first]),
                ..signature.clone()
            };
            fixed.constants[position] = value;
            signatures.push(fixed);
        }
    }
    signatures
}
