//! A table from two sprite types to the interactions between them.

use crate::vgdl::{Description, KindId};

/// One interaction that applies when a sprite of type A overlaps one of type B.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub interaction: u16,
    /// Whether A is the interaction's first sprite, and not its second.
    pub a_is_first: bool,
    /// The place of each type in the family that the rule names. Effects go by that order.
    pub first_rank: u8,
    pub second_rank: u8,
}

impl Pairing {
    /// Of two, the lower runs first.
    #[inline]
    pub fn order(self) -> (u16, u8, u8) {
        (self.interaction, self.first_rank, self.second_rank)
    }
}

#[derive(Debug)]
pub struct Pairs {
    /// One for each type, and a last one for the screen's edge.
    columns: usize,
    /// Each entry is in running order.
    table: Vec<Box<[Pairing]>>,
}

impl Pairs {
    pub fn new(rules: &Description) -> Self {
        let edge = rules.kinds.all().len();
        let columns = edge + 1;
        let mut table = vec![Vec::new(); columns * columns];
        for (rule, interaction) in rules.interactions.iter().zip(0..) {
            let seconds = match rule.second {
                Some(second) => rules.kinds[second]
                    .family
                    .iter()
                    .map(|&kind| usize::from(kind))
                    .collect(),
                None => vec![edge],
            };
            for (&first, first_rank) in rules.kinds[rule.first].family.iter().zip(0..) {
                for (&second, second_rank) in seconds.iter().zip(0..) {
                    let pairing = |a_is_first| Pairing {
                        interaction,
                        a_is_first,
                        first_rank,
                        second_rank,
                    };
                    table[usize::from(first) * columns + second].push(pairing(true));
                    table[second * columns + usize::from(first)].push(pairing(false));
                }
            }
        }
        let table = table.into_iter().map(Vec::into_boxed_slice).collect();
        Self { columns, table }
    }

    #[inline]
    pub fn between(&self, a: KindId, b: KindId) -> &[Pairing] {
        &self.table[usize::from(a) * self.columns + usize::from(b)]
    }

    #[inline]
    pub fn at_edge(&self, a: KindId) -> &[Pairing] {
        &self.table[(usize::from(a) + 1) * self.columns - 1]
    }
}
