//! A table from two sprite types to the interactions between them.

use crate::Rules;
use crate::vgdl::KindId;

/// One interaction that applies when a sprite of type A overlaps one of type B.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pairing {
    pub interaction: u16,
    /// Whether A is the interaction's first sprite, and not its second.
    pub a_is_first: bool,
    /// The place of each type in the family that the rule names. Effects go by that order.
    pub first_rank: u8,
    pub second_rank: u8,
}

#[derive(Debug)]
pub(super) struct Pairs {
    /// One for each type, and a last one for the screen's edge.
    columns: usize,
    /// Entry `i` of the table is `pairings[starts[i]..starts[i + 1]]`, in running order.
    starts: Vec<u32>,
    pairings: Vec<Pairing>,
}

impl Pairs {
    pub fn new(rules: &Rules) -> Self {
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
        let mut pairs = Self {
            columns,
            starts: vec![0],
            pairings: Vec::new(),
        };
        for entry in table {
            pairs.pairings.extend(entry);
            pairs.starts.push(pairs.pairings.len() as u32);
        }
        pairs
    }

    #[inline]
    pub fn between(&self, a: KindId, b: KindId) -> &[Pairing] {
        self.entry(usize::from(a) * self.columns + usize::from(b))
    }

    /// Whether any rule applies between them.
    #[inline]
    pub fn meet(&self, a: KindId, b: KindId) -> bool {
        let index = usize::from(a) * self.columns + usize::from(b);
        self.starts[index] != self.starts[index + 1]
    }

    #[inline]
    pub fn at_edge(&self, a: KindId) -> &[Pairing] {
        self.entry((usize::from(a) + 1) * self.columns - 1)
    }

    #[inline]
    fn entry(&self, index: usize) -> &[Pairing] {
        &self.pairings[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
