//! The families of sprite types: those that a rule for one type applies to.

use super::{Immobiles, TypeInfo};
use crate::vgdl::{Description, KindId};

/// For each type, its place among a family's members, if it is one.
pub type Ranks = [Option<u8>; 256];

#[derive(Debug)]
pub struct Family {
    /// In the order in which a rule takes them.
    pub members: Vec<KindId>,
    pub ranks: Ranks,
    pub fixed: u32,
    /// The life bits of its removable sprites.
    pub removable: Vec<u64>,
    pub has_movable: bool,
}

/// One family for each type.
#[derive(Debug)]
pub struct TypeFamilies(Vec<Family>);

impl TypeFamilies {
    pub fn new(rules: &Description, types: &[TypeInfo], immobiles: &Immobiles) -> Self {
        let family_of = |members: &[KindId]| {
            let mut family = Family {
                members: members.to_vec(),
                ranks: [None; 256],
                fixed: 0,
                removable: Vec::new(),
                has_movable: false,
            };
            for (&member, rank) in members.iter().zip(0..) {
                family.ranks[usize::from(member)] = Some(rank);
                family.has_movable |= types[usize::from(member)].can_be_movable();
                for &immobile in immobiles.of_kind(member) {
                    let Some(bit) = immobiles.all[immobile as usize].life_bit else {
                        family.fixed += 1;
                        continue;
                    };
                    let word = bit as usize / 64;
                    family
                        .removable
                        .resize(family.removable.len().max(word + 1), 0);
                    family.removable[word] |= 1 << (bit % 64);
                }
            }
            family
        };
        let kinds = rules.kinds.all().iter();
        Self(kinds.map(|kind| family_of(&kind.family)).collect())
    }
}

impl std::ops::Index<KindId> for TypeFamilies {
    type Output = Family;

    #[inline]
    fn index(&self, kind: KindId) -> &Family {
        &self.0[usize::from(kind)]
    }
}
