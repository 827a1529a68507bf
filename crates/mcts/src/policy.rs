//! Which way a playout goes inside the tree.

use std::sync::LazyLock;

use search_core::Dice;

use crate::rollout::random_below;

/// What the tree knows of one action, for the player who may take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arm {
    /// The playouts that took it.
    pub visits: u32,
    /// The playouts that could have taken it, this one included. With hidden information that
    /// differs from arm to arm.
    pub offers: u32,
    /// Its mean reward, from 0 for the lowest reward seen to 1 for the highest. It is finite, and
    /// says nothing while `visits` is 0.
    pub mean: f32,
    pub(crate) slot: u16,
}

/// Chooses among the actions of a node.
pub trait TreePolicy {
    /// One of the `arms`. `None` ends the descent, and the rollout starts here.
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, dice: &mut Dice) -> Option<Arm>;
}

/// Tries each arm once, in random order, and then the one with the highest
/// `mean + exploration * sqrt(ln(offers) / visits)`. The default exploration is √2.
#[derive(Clone, Copy, Debug)]
pub struct Uct {
    exploration: f32,
}

impl Uct {
    /// A higher `exploration` gives more playouts to arms that look bad.
    pub fn new(exploration: f32) -> Self {
        Self { exploration }
    }
}

impl Default for Uct {
    fn default() -> Self {
        Self::new(std::f32::consts::SQRT_2)
    }
}

impl TreePolicy for Uct {
    #[inline]
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, dice: &mut Dice) -> Option<Arm> {
        let (mut best, mut highest) = (None, f32::NEG_INFINITY);
        let (mut offers, mut logarithm) = (1, 0.0);
        for arm in arms.clone() {
            if arm.visits == 0 {
                let mut untried = arms.filter(|arm| arm.visits == 0);
                let count = untried.clone().count();
                return untried.nth(random_below(count, dice));
            }
            if arm.offers != offers {
                (offers, logarithm) = (arm.offers, ln(arm.offers));
            }
            let bound = arm.mean + self.exploration * (logarithm / arm.visits as f32).sqrt();
            if bound > highest {
                (best, highest) = (Some(arm), bound);
            }
        }
        best
    }
}

/// The platform's own logarithm may differ in the last bit, and with it the whole search.
#[inline]
fn ln(count: u32) -> f32 {
    static SMALL: LazyLock<[f32; 2048]> =
        LazyLock::new(|| std::array::from_fn(|count| libm::logf(count as f32)));
    let known = SMALL.get(count as usize).copied();
    known.unwrap_or_else(|| libm::logf(count as f32))
}
