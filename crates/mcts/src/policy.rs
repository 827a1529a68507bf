//! Which way a playout goes inside the tree.

use std::sync::LazyLock;

use search_core::Dice;

use crate::rollout::random_below;

/// What the tree knows of one action, for the player who may take it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// The playouts that took it.
    pub visits: u32,
    /// The playouts that could have taken it, this one included. With hidden information that
    /// differs from arm to arm.
    pub offers: u32,
    /// Its mean reward, from 0 for the lowest reward seen to 1 for the highest. It
    /// says nothing while `visits` is 0.
    pub mean: f32,
    /// `1 / sqrt(visits)`.
    pub uncertainty: f32,
    /// What to answer, to choose it.
    pub id: ArmId,
}

/// Names an [`Arm`] among those of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmId(pub(crate) u16);

/// Chooses among the actions of a node.
pub trait TreePolicy {
    /// The [`id`](Arm::id) of one of the `arms`. `None` ends the descent, and the rollout starts here.
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, dice: &mut Dice)
    -> Option<ArmId>;
}

/// Tries each arm once, in random order, and then the one with the highest
/// `mean + exploration * sqrt(ln(offers) / visits)`. The default exploration is √2.
#[derive(Clone, Copy, Debug)]
pub struct Uct {
    exploration: f32,
}

impl Uct {
    /// A higher `exploration` gives more playouts to arms that look bad. The least is 0.
    pub fn new(exploration: f32) -> Self {
        Self {
            exploration: exploration.max(0.0).min(f32::MAX),
        }
    }
}

impl Default for Uct {
    fn default() -> Self {
        Self::new(std::f32::consts::SQRT_2)
    }
}

impl TreePolicy for Uct {
    #[inline]
    fn choose(
        &mut self,
        arms: impl Iterator<Item = Arm> + Clone,
        dice: &mut Dice,
    ) -> Option<ArmId> {
        let (mut offers, mut urge) = (0, 0.0);
        let (mut highest, mut untried) = (0, 0);
        for arm in arms.clone() {
            if arm.offers != offers {
                (offers, urge) = (arm.offers, self.exploration * root_of_ln(arm.offers));
            }
            untried += usize::from(arm.visits == 0);
            // The bits of a positive float sort as it does, and a maximum of integers needs no branch.
            let bound = 1.0 + arm.mean + urge * arm.uncertainty;
            highest = highest.max(u64::from(bound.to_bits()) << 16 | u64::from(arm.id.0));
        }
        if untried > 0 {
            let mut passed = random_below(untried, dice) + 1;
            let mut chosen = 0;
            for arm in arms {
                chosen = if passed > 0 { arm.id.0 } else { chosen };
                passed = passed.saturating_sub(usize::from(arm.visits == 0));
            }
            return Some(ArmId(chosen));
        }
        (highest > 0).then_some(ArmId(highest as u16))
    }
}

/// The platform's own logarithm may differ in the last bit, and with it the whole search.
#[inline]
fn root_of_ln(count: u32) -> f32 {
    static SMALL: LazyLock<[f32; 2048]> =
        LazyLock::new(|| std::array::from_fn(|count| libm::logf(count as f32).sqrt()));
    let known = SMALL.get(count as usize).copied();
    known.unwrap_or_else(|| libm::logf(count as f32).sqrt())
}
