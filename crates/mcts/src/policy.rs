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
    /// Its share of the node's priors, from [`Leaf::set_priors`](crate::Leaf::set_priors).
    /// Otherwise all have the same.
    pub prior: f32,
    /// The playouts in which the player made this move here or later. It is 0 without
    /// [`GraphMcts::amaf`](crate::GraphMcts::amaf).
    pub amaf_visits: u32,
    /// Their mean reward.
    pub amaf_mean: f32,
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

/// A tree policy that also sees the action of each arm. Every [`TreePolicy`] is one.
///
/// ```
/// use mcts::{ActionPolicy, Arm, ArmId, Board, ConnectFour, GraphMcts, TreePolicy, Uct};
/// use search_core::Dice;
///
/// /// UCT that never looks at the outer columns.
/// struct Inner(Uct);
///
/// impl ActionPolicy<u8> for Inner {
///     fn choose_action(
///         &mut self,
///         arms: impl Iterator<Item = (u8, Arm)> + Clone,
///         dice: &mut Dice,
///     ) -> Option<ArmId> {
///         let inner = arms.filter(|(column, _)| (1..6).contains(column));
///         self.0.choose(inner.map(|(_, arm)| arm), dice)
///     }
/// }
///
/// let mut search = GraphMcts::default().tree_policy(Inner(Uct::default()));
/// let analysis = search.analyse(&ConnectFour::default(), &Board::default(), 200, 0);
/// assert_eq!(analysis.choices.iter().filter(|it| it.visits > 0).count(), 5);
/// ```
pub trait ActionPolicy<Action> {
    /// As [`TreePolicy::choose`].
    fn choose_action(
        &mut self,
        arms: impl Iterator<Item = (Action, Arm)> + Clone,
        dice: &mut Dice,
    ) -> Option<ArmId>;
}

impl<Action, P: TreePolicy> ActionPolicy<Action> for P {
    #[inline]
    fn choose_action(
        &mut self,
        arms: impl Iterator<Item = (Action, Arm)> + Clone,
        dice: &mut Dice,
    ) -> Option<ArmId> {
        self.choose(arms.map(|(_, arm)| arm), dice)
    }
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

/// AlphaZero's policy: the highest `mean + exploration * prior * sqrt(offers) / (1 + visits)`.
/// An untried arm has the mean of all playouts through the node. The default exploration is 1.5.
///
/// An arm whose [prior](Arm::prior) is 0 may never be tried. [`GraphMcts`](crate::GraphMcts) has
/// an example.
#[derive(Clone, Copy, Debug)]
pub struct Puct {
    exploration: f32,
}

impl Puct {
    /// A higher `exploration` trusts the priors for longer. It is kept within 0 and 10⁶.
    pub fn new(exploration: f32) -> Self {
        Self {
            exploration: within(exploration, 1e6),
        }
    }
}

impl Default for Puct {
    fn default() -> Self {
        Self::new(1.5)
    }
}

impl TreePolicy for Puct {
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, _: &mut Dice) -> Option<ArmId> {
        let (sum, visits) = arms.clone().fold((0.0, 0.0), |(sum, visits), arm| {
            (
                sum + arm.mean * arm.visits as f32,
                visits + arm.visits as f32,
            )
        });
        let untried = sum / visits.max(1.0);
        highest(arms, |arm| {
            let bonus = arm.prior * (arm.offers as f32).sqrt() / (1.0 + arm.visits as f32);
            (if arm.visits == 0 { untried } else { arm.mean }) + self.exploration * bonus
        })
    }
}

/// Rapid action value estimation (Gelly and Silver): UCT in which an arm with few visits borrows
/// from all playouts in which its move was made later.
///
/// The share of the [borrowed mean](Arm::amaf_mean) is `sqrt(k / (3 * visits + k))`, where `k` is
/// the `equivalence`. Untried arms come first, the most promising first.
///
/// ```
/// use mcts::{Board, ConnectFour, GraphMcts, Rave};
///
/// // A column means another move at each height, so a move is known by its cell.
/// let mut search = GraphMcts::default()
///     .tree_policy(Rave::default())
///     .amaf(|board: &Board, column| u16::from(8 * column + board.height(column)));
/// let analysis = search.analyse(&ConnectFour::default(), &Board::default(), 5_000, 0);
/// assert_eq!(analysis.best(), Some(3));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rave {
    exploration: f32,
    equivalence: f32,
}

impl Rave {
    /// `exploration` is as in [`Uct`]. At `equivalence` visits both means count the same. Each is
    /// kept within 0 and 10⁶. The defaults are 0.4 and 50.
    pub fn new(exploration: f32, equivalence: f32) -> Self {
        Self {
            exploration: within(exploration, 1e6),
            equivalence: within(equivalence, 1e6),
        }
    }
}

impl Default for Rave {
    fn default() -> Self {
        Self::new(0.4, 50.0)
    }
}

impl TreePolicy for Rave {
    fn choose(&mut self, arms: impl Iterator<Item = Arm> + Clone, _: &mut Dice) -> Option<ArmId> {
        highest(arms, |arm| {
            if arm.visits == 0 {
                return 1e7
                    * (1.0
                        + if arm.amaf_visits == 0 {
                            0.5
                        } else {
                            arm.amaf_mean
                        });
            }
            let share = match arm.amaf_visits {
                0 => 0.0,
                _ => (self.equivalence / (3.0 * arm.visits as f32 + self.equivalence)).sqrt(),
            };
            let bonus = self.exploration * sqrt_ln(arm.offers) * arm.uncertainty;
            arm.mean + share * (arm.amaf_mean - arm.mean) + bonus
        })
    }
}

/// Among equals it takes the most uncertain, and so a random one of those untried.
fn highest(arms: impl Iterator<Item = Arm>, bound: impl Fn(&Arm) -> f32) -> Option<ArmId> {
    let rated = arms.map(|arm| (bound(&arm), arm.uncertainty, arm.id));
    let best = rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|it| it.2)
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
