//! Regret matching: how one player chooses where the others cannot see the choice.

use search_core::Dice;

use crate::analysis::draw_index;

/// What a player has learned of one action.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActionStats<Action> {
    pub action: Action,
    pub visits: u64,
    pub mean: f64,
    /// How much better it would have done than the strategy, never below 0.
    regret: f64,
    /// Its share of the strategies so far, the later ones weighing more.
    pub weight: f64,
}

/// One draw, with all that [`Bandit::update`] needs of it.
#[derive(Default)]
pub(super) struct Draw {
    /// The place in the bandit of each legal action, and its share of the strategy.
    strategy: Vec<(usize, f64)>,
    chosen: usize,
    /// The chance that it had, exploration included. None on an action's first try.
    chance: Option<f64>,
}

/// The actions of one player in one information set.
#[derive(Debug)]
pub(super) struct Bandit<Action> {
    pub actions: Vec<ActionStats<Action>>,
    pub visits: u64,
}

impl<Action: Copy + Eq> Bandit<Action> {
    pub const NEW: Self = Self {
        actions: Vec::new(),
        visits: 0,
    };

    fn place_of(&mut self, action: Action) -> usize {
        let known = self.actions.iter().position(|it| it.action == action);
        known.unwrap_or_else(|| {
            self.actions.push(ActionStats {
                action,
                visits: 0,
                mean: 0.0,
                regret: 0.0,
                weight: 0.0,
            });
            self.actions.len() - 1
        })
    }

    /// Tries each of the `legal` actions once, and then draws them in proportion to their regrets.
    pub fn choose(&mut self, legal: &[Action], draw: &mut Draw, dice: &mut Dice) -> Option<Action> {
        draw.strategy.clear();
        draw.strategy
            .extend(legal.iter().map(|&action| (self.place_of(action), 0.0)));
        let is_untried = |place: usize| self.actions[place].visits == 0;
        let has_untried = draw.strategy.iter().any(|it| is_untried(it.0));
        let best_mean =
            (draw.strategy.iter().map(|it| self.actions[it.0].mean)).reduce(f64::max)?;
        let has_regret = (draw.strategy.iter()).any(|it| self.actions[it.0].regret > 0.0);
        for (place, share) in &mut draw.strategy {
            *share = match (has_untried, has_regret) {
                (true, _) => f64::from(is_untried(*place)),
                (_, true) => self.actions[*place].regret,
                _ => f64::from(self.actions[*place].mean == best_mean),
            };
        }
        let total: f64 = draw.strategy.iter().map(|it| it.1).sum();
        draw.strategy.iter_mut().for_each(|it| it.1 /= total);

        // Exploring at this rate balances its cost against the noise of the estimates.
        let exploration = match has_untried {
            true => 0.0,
            false => libm::cbrt(self.visits.max(1) as f64).recip(),
        };
        let chance = |share: f64| (1.0 - exploration) * share + exploration / legal.len() as f64;
        let index = draw_index(draw.strategy.iter().map(|it| chance(it.1)), dice)?;
        let (place, share) = draw.strategy[index];
        (draw.chosen, draw.chance) = (place, (!has_untried).then(|| chance(share)));
        Some(legal[index])
    }

    pub fn update(&mut self, draw: &Draw, reward: f64) {
        self.visits += 1;
        if let Some(chance) = draw.chance {
            // Each mean stands in for the reward that was not seen. Dividing the chosen action's
            // surprise by its chance makes the estimate unbiased.
            let surprise = (reward - self.actions[draw.chosen].mean) / chance;
            let estimate = |place: usize, stats: &ActionStats<Action>| {
                stats.mean + if place == draw.chosen { surprise } else { 0.0 }
            };
            let terms = (draw.strategy.iter())
                .map(|&(place, share)| share * estimate(place, &self.actions[place]));
            let expected: f64 = terms.sum();
            for &(place, share) in &draw.strategy {
                let stats = &mut self.actions[place];
                stats.regret = (stats.regret + estimate(place, stats) - expected).max(0.0);
                stats.weight += share * self.visits as f64;
            }
        }
        let chosen = &mut self.actions[draw.chosen];
        chosen.visits += 1;
        chosen.mean += (reward - chosen.mean) / chosen.visits as f64;
    }
}
