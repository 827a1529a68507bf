//! Which way a playout goes inside the tree.

use std::sync::LazyLock;

use search_core::Dice;

/// Enough to put an untried arm first, and too little to matter to a tried one.
const LEAST_BONUS_WEIGHT: f32 = 1e-10;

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
    /// `1 / sqrt(visits)`. While `visits` is 0 it is a random number above 10²⁹.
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
    /// A higher `exploration` gives more playouts to arms that look bad. It is kept within 0 and 10⁶.
    pub fn new(exploration: f32) -> Self {
        Self {
            exploration: within(exploration, 1e6),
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
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, _: &mut Dice) -> Option<ArmId> {
        let weight_at = |offers| (self.exploration * sqrt_ln(offers)).max(LEAST_BONUS_WEIGHT);
        let mut offers = arms.clone().next()?.offers;
        let mut weight = weight_at(offers);
        let highest = arms.fold(i64::MIN, |highest, arm| {
            if arm.offers != offers {
                (offers, weight) = (arm.offers, weight_at(arm.offers));
            }
            // The bits of a positive float sort as it does, and a maximum of integers needs no branch.
            let bound = (arm.mean + weight * arm.uncertainty).to_bits() as i32;
            (i64::from(bound) << 16 | i64::from(arm.id.0)).max(highest)
        });
        Some(ArmId(highest as u16))
    }
}

/// `setting`, kept within 0 and `most`. NaN gives 0.
pub(crate) fn within(setting: f32, most: f32) -> f32 {
    if setting > 0.0 {
        setting.min(most)
    } else {
        0.0
    }
}

/// `sqrt(ln(count))`, from a table by the seven leading bits of `count`. That is exact below 128,
/// and within 0.2% above. The platform's own logarithm may differ in the last bit, and with it the
/// whole search.
#[inline]
pub(crate) fn sqrt_ln(count: u32) -> f32 {
    const DROPPED_BITS: u32 = 17;
    const ONE: u32 = 1f32.to_bits() >> DROPPED_BITS;
    static TABLE: LazyLock<[f32; 2048]> = LazyLock::new(|| {
        let count = |index| f32::from_bits((ONE + index as u32) << DROPPED_BITS);
        std::array::from_fn(|index| libm::logf(count(index)).sqrt())
    });
    let index = ((count as f32).to_bits() >> DROPPED_BITS).wrapping_sub(ONE);
    TABLE[(index as usize).min(2047)]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_close_to_the_formula() {
        for count in (1..5_000).chain([1 << 20, 3_000_000_000, u32::MAX]) {
            let exact = f64::from(count).ln().sqrt();
            assert!(
                (f64::from(super::sqrt_ln(count)) - exact).abs() <= 0.002 * exact,
                "{count}"
            );
        }
    }
}
