//! The families of sprite types, and how many of each are asleep. States keep no counts: few
//! ticks change one.

use super::State;
use super::scenery::Scenery;
use super::state::Layout;
use super::traits::Traits;
use crate::Rules;
use crate::vgdl::KindId;

/// For each type, its place among a family's members, if it is one.
pub(super) type Ranks = [Option<u8>; 256];

#[derive(Debug)]
struct Family {
    members: Vec<KindId>,

    ranks: Ranks,
    fixed: u32,
    /// The life bits of its anchored props.
    anchored: Vec<u64>,
    has_loose: bool,
}

/// One family for each type: those that a rule for that type applies to.
#[derive(Debug)]
pub(super) struct Census(Vec<Family>);

impl Census {
    pub fn new(rules: &Rules, traits: &[Traits], scenery: &Scenery) -> Self {
        let family_of = |members: &[KindId]| {
            let mut family = Family {
                members: members.to_vec(),
                ranks: [None; 256],
                fixed: 0,
                anchored: Vec::new(),
                has_loose: false,
            };
            for (&member, rank) in members.iter().zip(0..) {
                family.ranks[usize::from(member)] = Some(rank);
                family.has_loose |= traits[usize::from(member)].can_be_loose();
                for &prop in scenery.of_kind(member) {
                    let Some(bit) = scenery.props[prop as usize].life_bit else {
                        family.fixed += 1;
                        continue;
                    };
                    let word = bit as usize / 64;
                    family
                        .anchored
                        .resize(family.anchored.len().max(word + 1), 0);
                    family.anchored[word] |= 1 << (bit % 64);
                }
            }
            family
        };
        let kinds = rules.kinds.all().iter();
        Self(kinds.map(|kind| family_of(&kind.family)).collect())
    }

    /// In the order in which a rule takes them.
    #[inline]
    pub fn members(&self, family: KindId) -> &[KindId] {
        &self.0[usize::from(family)].members
    }

    #[inline]
    pub fn ranks(&self, family: KindId) -> &Ranks {
        &self.0[usize::from(family)].ranks
    }

    /// The props and loose sprites of `family`.
    #[inline]
    pub fn count_asleep(&self, family: KindId, layout: &Layout, state: &State) -> u32 {
        let family = &self.0[usize::from(family)];
        let life_bits = family.anchored.iter().zip(&state.words);
        let anchored: u32 = life_bits
            .map(|(mask, word)| (mask & word).count_ones())
            .sum();
        let is_member = |kind: KindId| u32::from(family.ranks[usize::from(kind)].is_some());
        let loose = match family.has_loose {
            true => layout
                .loose(state)
                .map(|sprite| is_member(sprite.kind()))
                .sum(),
            false => 0,
        };
        family.fixed + anchored + loose
    }
}
