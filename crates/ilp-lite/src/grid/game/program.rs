//! Rules compiled to bit masks, and indexed by the type that takes the step.

use search_core::grid::Action;

use crate::grid::frame::Types;
use crate::grid::rule::{
    AHEAD, Condition, Effect, FACES, FLAGS, Facts, HERE, MOVER, NEW, Rule, TIME_UP, Topic,
};
use crate::grid::step::TypeInfo;

#[derive(Clone, Debug)]
pub struct CompiledRule {
    effect: Effect,
    required: Facts,
    forbidden: Facts,
    /// A quantity, a bound, and whether the quantity must be below it.
    comparisons: Box<[(u8, i32, bool)]>,
}

impl CompiledRule {
    fn new(rule: &Rule) -> Self {
        let (mut masks, mut comparisons) = ([Facts::default(); 2], Vec::new());
        for literal in &rule.body {
            let mask = &mut masks[usize::from(literal.is_negated)];
            match literal.condition {
                Condition::Flag(flag) => mask[FLAGS] |= flag,
                Condition::Has(set, kind) => mask[set] |= 1 << kind,
                Condition::AtLeast(quantity, least) => {
                    comparisons.push((quantity, least, literal.is_negated));
                }
            }
        }
        let [mut required, forbidden] = masks;
        match rule.effect {
            Effect::Pushes(kind) | Effect::Removes(kind) => required[AHEAD] |= 1 << kind,
            Effect::RemovesHere(kind) => required[HERE] |= 1 << kind,
            _ => {}
        }
        Self {
            effect: rule.effect,
            required,
            forbidden,
            comparisons: comparisons.into(),
        }
    }

    #[inline]
    fn fires(&self, facts: &Facts, amount: impl Fn(u8) -> i32) -> bool {
        let masks = self.required.iter().zip(&self.forbidden).zip(facts);
        masks.fold(0, |wrong, ((required, forbidden), set)| {
            wrong | required & !set | forbidden & set
        }) == 0
            && (self.comparisons.iter())
                .all(|&(it, bound, is_below)| (amount(it) < bound) == is_below)
    }
}

/// The effects of those `rules` that fire, in order.
#[inline]
pub fn firing<'a>(
    rules: &'a [CompiledRule],
    facts: &'a Facts,
    amount: impl Fn(u8) -> i32 + 'a,
) -> impl Iterator<Item = Effect> + 'a {
    rules
        .iter()
        .filter(move |it| it.fires(facts, &amount))
        .map(|it| it.effect)
}

/// The rules that can apply to a step of one type.
#[derive(Clone, Debug, Default)]
pub struct StepRules {
    /// Those that stop it, or make it push.
    pub row: Vec<CompiledRule>,
    pub effects: Vec<CompiledRule>,
}

#[derive(Debug)]
pub struct Program {
    pub info: TypeInfo,
    pub by_mover: Vec<StepRules>,
    pub endings: Vec<CompiledRule>,
    /// The types that some rule moves, adds or takes away.
    pub changing: Types,
    /// Whether it can matter where a sprite that stands still is facing, and that it is new.
    pub is_facing_read: bool,
    pub is_new_read: bool,
    pub can_be_won: bool,
    pub is_won_on_time: bool,
}

impl Program {
    /// The `rules` are in the order of their effects.
    pub fn new(rules: &[Rule], info: &TypeInfo, types: usize) -> Self {
        let mut program = Self {
            info: info.clone(),
            by_mover: vec![StepRules::default(); types],
            endings: Vec::new(),
            changing: info.sliding,
            is_facing_read: (info.keys.iter().flatten())
                .any(|it| it.filter(Action::Use) == Action::Use),
            is_new_read: false,
            can_be_won: false,
            is_won_on_time: false,
        };
        for rule in rules.iter().map(CompiledRule::new) {
            let flags = rule.required[FLAGS] | rule.forbidden[FLAGS];
            program.changing |= rule.effect.changed_types();
            program.is_facing_read |= flags & FACES != 0;
            program.is_new_read |= flags & NEW != 0;
            if rule.effect == Effect::Won {
                program.is_won_on_time |= flags & TIME_UP != 0;
                program.can_be_won |= rule.required[FLAGS] & TIME_UP == 0;
            }
            if rule.effect.topic() == Topic::Position {
                program.endings.push(rule);
                continue;
            }
            for (kind, own) in program.by_mover.iter_mut().enumerate() {
                if rule.required[MOVER] & !(1 << kind) | rule.forbidden[MOVER] & 1 << kind == 0 {
                    match rule.effect {
                        Effect::Stopped | Effect::Pushes(_) => own.row.push(rule.clone()),
                        _ => own.effects.push(rule.clone()),
                    }
                }
            }
        }
        program
    }
}
