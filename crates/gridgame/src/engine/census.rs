//! Counts the sprites of a family. States keep no counts: few ticks change one.

use super::scenery::Scenery;
use super::state::Layout;
use super::traits::Traits;
use super::{State, Storage};
use crate::Rules;
use crate::vgdl::KindId;

#[derive(Debug)]
struct Family {
    has_kind: Vec<bool>,
    fixed: u32,
    /// The life bits of its anchored sprites.
    anchored: Vec<u64>,
    has_mobiles: bool,
}

/// One family for each type: those that a rule for that type applies to.
#[derive(Debug)]
pub(super) struct Census(Vec<Family>);

impl Census {
    pub fn new(rules: &Rules, traits: &[Traits], scenery: &Scenery) -> Self {
        let family_of = |members: &[KindId]| {
            let mut family = Family {
                has_kind: vec![false; traits.len()],
                fixed: 0,
                anchored: Vec::new(),
                has_mobiles: false,
            };
            for member in members.iter().map(|&member| usize::from(member)) {
                family.has_kind[member] = true;
                family.has_mobiles |=
                    traits[member].storage == Storage::Mobile && !traits[member].is_avatar();
            }
            for prop in scenery
                .props
                .iter()
                .filter(|prop| family.has_kind[usize::from(prop.sprite.kind())])
            {
                match prop.life_bit {
                    None => family.fixed += 1,
                    Some(bit) => {
                        family.anchored.resize(bit as usize / 64 + 1, 0);
                        family.anchored[bit as usize / 64] |= 1 << (bit % 64);
                    }
                }
            }
            family
        };
        Self(
            rules
                .kinds
                .all()
                .iter()
                .map(|kind| family_of(&kind.family))
                .collect(),
        )
    }

    #[inline]
    pub fn includes(&self, family: KindId, kind: KindId) -> bool {
        self.0[usize::from(family)].has_kind[usize::from(kind)]
    }

    /// The live sprites of `family`.
    #[inline]
    pub fn count(&self, family: KindId, layout: &Layout, state: &State) -> u32 {
        let family = &self.0[usize::from(family)];
        let has = |kind: KindId| u32::from(family.has_kind[usize::from(kind)]);
        let anchored: u32 = family
            .anchored
            .iter()
            .zip(&state.words)
            .map(|(mask, word)| (mask & word).count_ones())
            .sum();
        let mobile = if family.has_mobiles {
            layout.mobiles(state).map(|sprite| has(sprite.kind())).sum()
        } else {
            0
        };
        let avatar = if state.head.corpse == 0 {
            has(state.head.avatar.kind())
        } else {
            0
        };
        family.fixed + anchored + mobile + avatar
    }
}
